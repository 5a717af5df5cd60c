/* The weight bound, in exact integers.
 *
 * Give the cells any weights at all. In a packing, every piece weighs at least as much as the
 * lightest placement of its shape, and all of them together with the gaps weigh what the free cells
 * do. The difference is the slack. Each gap spends its weight from the slack, and each piece what
 * it weighs over that lightest placement, so nothing that costs more than the slack can be used. */
#ifndef PACK_WEIGHTS_H
#define PACK_WEIGHTS_H

#include "pack/state.h"

enum { WEIGHT_UNIT = 1024, MAX_WEIGHT = 256 * WEIGHT_UNIT, COST_BANDS = 32 };

struct weights {
    int cell[BOARD_CELLS];
    int lightest[MAX_SHAPES];
    int cost[MAX_SHAPES][BOARD_CELLS]; /* What a placement weighs over the lightest. */
    /* Entry b holds what costs less than (b + 1) << band_shift. */
    int band_shift;
    board affordable_gaps[COST_BANDS];
    struct anchors affordable[COST_BANDS];
};

ALWAYS_INLINE int weight_of(const struct weights *weights, const struct shape *shape,
                            size_t anchor) {
    const int *cell = weights->cell + anchor;
    return cell[0] + cell[shape->offset[1]] + cell[shape->offset[2]] + cell[shape->offset[3]];
}

/* Rounds the proposed weights for this state and those below it. Returns the slack. */
static int weigh(struct weights *weights, const float *proposed, const struct square *square,
                 const struct state *state) {
    int slack = 0;
    EACH_CELL(cell, state->free) {
        float scaled = proposed[cell] * WEIGHT_UNIT;
        weights->cell[cell] = scaled > 0 ? (scaled < MAX_WEIGHT ? (int)scaled : MAX_WEIGHT) : 0;
        slack += weights->cell[cell];
    }
    EACH_SHAPE_LEFT(s, state) {
        int lightest = TETROMINO_CELLS * MAX_WEIGHT;
        board anchors = anchors_of(&state->anchors, s);
        EACH_CELL(anchor, anchors) {
            int weight = weight_of(weights, &square->shape[s], anchor);
            lightest = weight < lightest ? weight : lightest;
        }
        weights->lightest[s] = lightest;
        slack -= state->left.of[s] * lightest;
    }
    return slack;
}

/* The least shift to the right that leaves the value no larger than `most`. */
static int shift_to_fit(int value, int most) {
    int shift = 0;
    while (value >> shift > most)
        shift++;
    return shift;
}

/* Sorts gaps and placements by cost, so that a node drops all the dear ones with one mask. */
static void sort_into_bands(struct weights *weights, int slack, const struct square *square,
                            const struct state *state) {
    int shift = shift_to_fit(slack, COST_BANDS - 1);
    weights->band_shift = shift;
    int bands = (slack >> shift) + 1;
    for (int band = 0; band < bands; band++) {
        weights->affordable_gaps[band] = no_cells();
        clear_anchors(&weights->affordable[band], square->groups);
    }
    EACH_CELL(cell, state->free) {
        if (weights->cell[cell] <= slack)
            add_cell(&weights->affordable_gaps[weights->cell[cell] >> shift], cell);
    }
    EACH_SHAPE_LEFT(s, state) {
        board anchors = anchors_of(&state->anchors, s);
        EACH_CELL(anchor, anchors) {
            int cost = weight_of(weights, &square->shape[s], anchor) - weights->lightest[s];
            weights->cost[s][anchor] = cost;
            if (cost <= slack)
                add_anchor(&weights->affordable[cost >> shift], s, anchor);
        }
    }
    for (int band = 1; band < bands; band++) {
        board *gaps = weights->affordable_gaps + band;
        gaps[0] = either(gaps[0], gaps[-1]);
        add_anchors(&weights->affordable[band], &weights->affordable[band - 1], square->groups);
    }
}

/* With every cell weighing the same, only gaps cost anything. That holds for any mix of shapes. */
static void weigh_evenly(struct weights *weights, const struct square *square,
                         struct state *state) {
    EACH_CELL(cell, state->free)
        weights->cell[cell] = WEIGHT_UNIT;
    EACH_SHAPE_LEFT(s, state)
        weights->lightest[s] = TETROMINO_CELLS * WEIGHT_UNIT;
    state->slack = state->gaps * WEIGHT_UNIT;
    sort_into_bands(weights, state->slack, square, state);
}

#endif
