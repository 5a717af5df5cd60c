/* The peer: piece-order backtracking on bitboards that skips permutations of equal pieces, as the
 * fastest public fillit does. It takes the place of csrc/pack behind the same reader and printer.
 */
#include "pack/pack.h"
#include "pack/tetromino.h"

struct piece {
    uint64_t rows; /* Four rows of 16 bits. */
    int width, height;
    int twin; /* The last earlier piece of the same shape, or -1. */
};

typedef uint64_t four_rows __attribute__((aligned(2), may_alias));

static bool place_from(const struct piece *pieces, int index, int count, uint16_t *board,
                       struct packing *packing) {
    if (index == count)
        return true;
    const struct piece *piece = pieces + index;
    int x = piece->twin < 0 ? 0 : packing->x[piece->twin];
    int y = piece->twin < 0 ? 0 : packing->y[piece->twin];
    for (int side = packing->side; y + piece->height <= side; y++, x = 0) {
        four_rows *window = (four_rows *)(board + y);
        for (uint64_t before = *window; x + piece->width <= side; x++) {
            if (before & piece->rows << x)
                continue;
            packing->x[index] = (uint8_t)x;
            packing->y[index] = (uint8_t)y;
            *window = before | piece->rows << x;
            if (place_from(pieces, index + 1, count, board, packing))
                return true;
            *window = before;
        }
    }
    return false;
}

enum status pack_first(const uint16_t *boxes, int count, struct packing *packing,
                       struct control *control) {
    (void)control;
    struct piece pieces[PACK_MAX_PIECES];
    for (int i = 0; i < count; i++) {
        struct piece *piece = pieces + i;
        *piece = (struct piece){.twin = -1};
        for (uint64_t cells = pushed_to_corner(boxes[i]); cells; cells &= cells - 1) {
            int x = lowest_bit(cells) % 4, y = lowest_bit(cells) / 4;
            piece->rows |= bit(16 * y + x);
            piece->width = x < piece->width ? piece->width : x + 1;
            piece->height = y + 1;
        }
        for (int earlier = 0; earlier < i; earlier++)
            if (pieces[earlier].rows == piece->rows)
                piece->twin = earlier;
    }
    uint16_t board[PACK_MAX_SIDE + 3] = {0};
    for (packing->side = 2;; packing->side++)
        if (packing->side * packing->side >= TETROMINO_CELLS * count &&
            place_from(pieces, 0, count, board, packing))
            return STATUS_FOUND;
}
