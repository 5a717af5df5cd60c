/* Where to branch. Any cell would be right; a good one keeps the search small. */
#ifndef PACK_BRANCH_H
#define PACK_BRANCH_H

#include "pack/deduce.h"

enum { COVER_DIGITS = 4, FEW_GAPS = 4, MAX_COVERS = TETROMINO_CELLS * TETROMINO_SHAPES };

/* A binary counter for every cell at once. Its top digit sticks, and means "eight or more". */
ALWAYS_INLINE void count_cover(board digit[COVER_DIGITS], board cells) {
    for (int i = 0; i < COVER_DIGITS - 1; i++) {
        board carry = both(digit[i], cells);
        digit[i] = just_one_of(digit[i], cells);
        cells = carry;
    }
    digit[COVER_DIGITS - 1] = either(digit[COVER_DIGITS - 1], cells);
}

/* A cell with only one way to be settled, or else the first of `cells` with the fewest. Staying
 * empty counts as two ways, because it leaves more open than a piece does. */
ALWAYS_INLINE int most_forced(const struct square *square, const struct state *state, board cells) {
    board digit[COVER_DIGITS] = {no_cells(), state->may_stay_empty, no_cells(), no_cells()};
    EACH_SHAPE_LEFT(s, state) {
        count_cover(digit, state->anchors[s]);
        for (int i = 1; i < TETROMINO_CELLS; i++)
            count_cover(digit, later(state->anchors[s], square->shape[s].offset[i]));
    }
    board forced = without(state->free, either(digit[1], either(digit[2], digit[3])));
    if (!is_empty(forced))
        return first_cell(forced);
    if (is_empty(without(cells, digit[COVER_DIGITS - 1])))
        return first_cell(cells);
    for (int i = COVER_DIGITS - 1; i >= 0; i--) {
        board fewer = without(cells, digit[i]);
        if (!is_empty(fewer))
            cells = fewer;
    }
    return first_cell(cells);
}

/* A sweep stays on its first unfinished line, so it meets the same states again and again. When
 * few gaps are left to spend, tight cells anywhere are worth more. */
ALWAYS_INLINE int choose_cell(const struct square *square, const struct plan *plan,
                              const struct state *state) {
    board cells = state->free;
    if (plan->sweeps && state->gaps > (state->quota == NO_QUOTA ? FEW_GAPS : 1)) {
        const board *line = square->line[plan->direction];
        while (is_empty(both(cells, *line)))
            line++;
        cells = both(cells, *line);
    }
    return most_forced(square, state, cells);
}

/* Lists the placements that cover the cell, and returns their number. */
ALWAYS_INLINE int list_covers(const struct square *square, const struct state *state, int cell,
                              struct placement covers[MAX_COVERS]) {
    int count = 0;
    EACH_SHAPE_LEFT(s, state)
        for (int i = 0; i < TETROMINO_CELLS; i++) {
            /* Written without a branch, which the processor would often guess wrongly. */
            int anchor = cell - square->shape[s].offset[i];
            covers[count] = (struct placement){(uint8_t)s, (uint8_t)anchor};
            count += (anchor >= 0) & has_cell(&state->anchors[s], (unsigned)anchor % BOARD_CELLS);
        }
    return count;
}

/* Half the length of the border of the cells. A snug placement leaves it short. */
ALWAYS_INLINE int half_perimeter(const struct square *square, board cells) {
    board across = without(both(cells, earlier(cells, 1)), square->line[LEFTWARD][0]);
    board down = both(cells, earlier(cells, square->side));
    return 2 * count_cells(cells) - count_cells(across) - count_cells(down);
}

#endif
