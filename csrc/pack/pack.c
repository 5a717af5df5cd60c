#include "pack/pack.h"

#include "base/processor.h"
#include "pack/problem.h"

static void add_piece(struct problem *problem, uint16_t box) {
    int shape = 0;
    while (shape < problem->shapes && problem->box[shape] != box)
        shape++;
    if (shape == problem->shapes) {
        problem->shapes++;
        problem->box[shape] = box;
        problem->copies[shape] = 0;
    }
    problem->copies[shape]++;
    problem->shape_of[problem->pieces++] = (uint8_t)shape;
}

static enum status first_in_best_build(const struct problem *problem, struct packing *packing,
                                       struct control *control) {
    if (packing->side > NARROW_MAX_SIDE || !uses(SHORTCUT_NARROW_BOARD))
        return first_in_wide_square(problem, packing, control);
#ifdef __x86_64__
    if (uses(SHORTCUT_AVX2) && has_avx2())
        return first_with_avx2(problem, packing, control);
#endif
    return first_in_narrow_square(problem, packing, control);
}

enum status pack_first(const uint16_t *boxes, int count, struct packing *packing,
                       struct control *control) {
    if (count < 1 || count > PACK_MAX_PIECES)
        return STATUS_BAD_INPUT;
    struct problem problem;
    problem.pieces = problem.shapes = 0;
    for (int piece = 0; piece < count; piece++) {
        if (!is_tetromino(boxes[piece]))
            return STATUS_BAD_INPUT;
        add_piece(&problem, pushed_to_corner(boxes[piece]));
    }
    enum status status = STATUS_NONE;
    for (int side = 2; side <= PACK_MAX_SIDE && status == STATUS_NONE; side++) {
        if (side * side < TETROMINO_CELLS * count)
            continue;
        packing->side = side;
        status = first_in_best_build(&problem, packing, control);
    }
    return status;
}
