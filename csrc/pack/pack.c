#include "pack/pack.h"

#include "base/control.h"
#include "pack/tetromino.h"

struct search {
    const uint16_t *boxes;
    int count;
    struct packing *packing;
    struct control *control;
    uint16_t rows[PACK_MAX_SIDE + 3];
};

static bool fits(const struct search *search, uint16_t box, int x, int y) {
    for (int row = 0; row < 4; row++) {
        unsigned cells = (unsigned)((box >> (4 * row)) & BOX_TOP) << x;
        if (cells && (y + row >= search->packing->side || cells >> search->packing->side ||
                      (cells & search->rows[y + row])))
            return false;
    }
    return true;
}

static void toggle(struct search *search, uint16_t box, int x, int y) {
    for (int row = 0; row < 4; row++)
        search->rows[y + row] ^= ((box >> (4 * row)) & BOX_TOP) << x;
}

static enum status place_from(struct search *search, int piece) {
    if (piece == search->count)
        return STATUS_FOUND;
    if (control_visit(search->control, 4096))
        return STATUS_STOPPED;
    uint16_t box = pushed_to_corner(search->boxes[piece]);
    for (int y = 0; y < search->packing->side; y++) {
        for (int x = 0; x < search->packing->side; x++) {
            if (!fits(search, box, x, y))
                continue;
            search->packing->x[piece] = (uint8_t)x;
            search->packing->y[piece] = (uint8_t)y;
            toggle(search, box, x, y);
            enum status status = place_from(search, piece + 1);
            toggle(search, box, x, y);
            if (status != STATUS_NONE)
                return status;
        }
    }
    return STATUS_NONE;
}

enum status pack_first(const uint16_t *boxes, int count, struct packing *packing,
                       struct control *control) {
    if (count < 1 || count > PACK_MAX_PIECES)
        return STATUS_BAD_INPUT;
    for (int piece = 0; piece < count; piece++)
        if (!is_tetromino(boxes[piece]))
            return STATUS_BAD_INPUT;
    struct search search = {boxes, count, packing, control, {0}};
    enum status status = STATUS_NONE;
    for (int side = 2; side <= PACK_MAX_SIDE && status == STATUS_NONE; side++) {
        packing->side = side;
        if (side * side >= TETROMINO_CELLS * count)
            status = place_from(&search, 0);
    }
    return status;
}
