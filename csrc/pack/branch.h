/* Where to branch. Any cell would be right; a good one keeps the search small. */
#ifndef PACK_BRANCH_H
#define PACK_BRANCH_H

#include "pack/deduce.h"

enum { COUNT_DIGITS = 4, FEW_GAPS = 4, MAX_COVERS = TETROMINO_CELLS * MAX_SHAPES };

/* The cells that each part (first cell, second cell...) of each shape can lie on. */
struct reach {
    shape_lanes of[MAX_GROUPS][BOARD_WORDS][TETROMINO_CELLS];
};

/* A binary number for each bit of each lane. The top digit sticks, and means "eight or more". */
struct counts {
    shape_lanes digit[COUNT_DIGITS];
};

ALWAYS_INLINE void add_counts(struct counts *sum, const struct counts *more) {
    shape_lanes carry = {0};
    for (int i = 0; i < COUNT_DIGITS - 1; i++) {
        shape_lanes a = sum->digit[i], b = more->digit[i];
        sum->digit[i] = a ^ b ^ carry;
        carry = (a & b) | (carry & (a ^ b));
    }
    sum->digit[COUNT_DIGITS - 1] |= more->digit[COUNT_DIGITS - 1] | carry;
}

ALWAYS_INLINE void add_four(struct counts *sum, const shape_lanes bits[4]) {
    struct counts first = {{bits[0] ^ bits[1], bits[0] & bits[1], {0}, {0}}};
    struct counts second = {{bits[2] ^ bits[3], bits[2] & bits[3], {0}, {0}}};
    add_counts(&first, &second);
    add_counts(sum, &first);
}

/* Counts the ways to settle each cell, in binary, and fills in `reach`. Staying empty counts as two
 * ways, because it leaves more open than a piece does. */
ALWAYS_INLINE void count_ways(const struct square *square, const struct state *state,
                              struct reach *reach, board digit[COUNT_DIGITS]) {
    EACH_WORD(i) {
        struct counts ways = {{{0}, {state->may_stay_empty.word[i]}, {0}, {0}}};
        for (int g = 0; g < square->groups; g++) {
            const struct boards *anchors = &state->anchors.group[g];
            shape_lanes *parts = reach->of[g][i];
            parts[0] = anchors->word[i];
            for (int part = 1; part < TETROMINO_CELLS; part++)
                parts[part] = word_moved_later(anchors, i, square->group[g].offset[part]);
            add_four(&ways, parts);
        }
        for (int distance = SHAPE_LANES / 2; distance; distance /= 2) {
            struct counts others;
            for (int d = 0; d < COUNT_DIGITS; d++)
                others.digit[d] = swapped_lanes(ways.digit[d], distance);
            add_counts(&ways, &others);
        }
        for (int d = 0; d < COUNT_DIGITS; d++)
            digit[d].word[i] = ways.digit[d][0];
    }
}

/* A cell with only one way to be settled, or else the first of `cells` with the fewest. */
ALWAYS_INLINE int most_forced(const board digit[COUNT_DIGITS], board free, board cells) {
    board forced = without(free, either(digit[1], either(digit[2], digit[3])));
    if (!is_empty(forced))
        return first_cell(forced);
    if (is_empty(without(cells, digit[COUNT_DIGITS - 1])))
        return first_cell(cells);
    for (int i = COUNT_DIGITS - 1; i >= 0; i--) {
        board fewer = without(cells, digit[i]);
        if (!is_empty(fewer))
            cells = fewer;
    }
    return first_cell(cells);
}

/* A sweep stays on its first unfinished line, so it meets the same states again and again. When
 * few gaps are left to spend, tight cells anywhere are worth more. */
ALWAYS_INLINE board cells_to_choose_from(const struct plan *plan, struct state *state) {
    if (!plan->sweep || state->gaps <= (is_rationed(plan, state) ? 1 : FEW_GAPS))
        return state->free;
    while (is_empty(both(state->free, plan->sweep->line[state->line])))
        state->line++;
    return both(state->free, plan->sweep->line[state->line]);
}

/* Lists the placements that cover the cell, and returns their number. */
ALWAYS_INLINE int list_covers(const struct square *square, const struct reach *reach, size_t cell,
                              struct placement covers[MAX_COVERS]) {
    int count = 0;
    for (int pair = 0; pair < TETROMINO_CELLS; pair += 2) {
        /* Bit 2 * s + k is set if shape s can lay its part `pair + k` on the cell. */
        shape_lanes lanes = {0};
        for (int g = 0; g < square->groups; g++) {
            const shape_lanes *parts = reach->of[g][cell / 64] + pair;
            shape_lanes first = parts[0] >> cell % 64 & 1, second = parts[1] >> cell % 64 & 1;
            lanes |= (first + 2 * second) << 2 * square->group[g].shape;
        }
        for (uint64_t ways = in_any_lane(lanes); ways; ways &= ways - 1) {
            int shape = lowest_bit(ways) / 2, part = pair + lowest_bit(ways) % 2;
            covers[count++] = (struct placement){
                (uint8_t)shape, (uint8_t)(cell - square->shape[shape].offset[part])};
        }
    }
    return count;
}

/* Half the length of the border of the cells. A snug placement leaves it short. */
ALWAYS_INLINE int half_perimeter(const struct square *square, board cells) {
    board across = without(both(cells, earlier(cells, 1)), square->last_column);
    board down = both(cells, earlier(cells, square->side));
    return 2 * count_cells(cells) - count_cells(across) - count_cells(down);
}

#endif
