/* Colouring arguments, which decide where the last gap can be. */
#ifndef PACK_COLOURS_H
#define PACK_COLOURS_H

#include "pack/state.h"

static int sum_mod_4(board cells, const board stripes[4]) {
    return count_cells(both(cells, stripes[1])) + 2 * count_cells(both(cells, stripes[2])) +
           3 * count_cells(both(cells, stripes[3]));
}

/* For a state with at most one cell to spare: false if no packing exists, else may_stay_empty
 * keeps only the cells that can be that gap.
 *
 * Moving a piece one column moves four cells, so what it adds to the sum of x, mod 4, is the same
 * wherever it lies, and likewise for y: the rest of each sum is the gap's. On a checkerboard a T
 * covers an odd number of dark cells and any other piece two, which fixes the gap's colour. */
static bool colours_allow(const struct square *square, struct state *state) {
    int x = sum_mod_4(state->free, square->x_mod_4);
    int y = sum_mod_4(state->free, square->y_mod_4);
    int dark = count_cells(both(state->free, square->dark));
    EACH_SHAPE_LEFT(s, state) {
        x -= state->left.of[s] * square->shape[s].x_sum;
        y -= state->left.of[s] * square->shape[s].y_sum;
        dark -= state->left.of[s] * square->shape[s].is_t;
    }
    if (state->gaps == 0)
        return !(x & 3) && !(y & 3) && !(dark & 1);
    state->may_stay_empty =
        both(state->may_stay_empty, both(square->x_mod_4[x & 3], square->y_mod_4[y & 3]));
    return !((x + y + dark) & 1) && !is_empty(state->may_stay_empty);
}

#endif
