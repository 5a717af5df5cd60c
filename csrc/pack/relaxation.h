/* The packing problem with fractions of pieces allowed: a linear program, `lp` for short. It is
 * solved roughly, by small repeated steps.
 *
 * Spread each shape's copies over its placements so that the most loaded cell carries as little as
 * it can. The solution says which placements look promising, and its dual gives each cell a weight
 * that says how scarce it is. Both are only advice: no answer depends on floating point. */
#ifndef PACK_RELAXATION_H
#define PACK_RELAXATION_H

#include "pack/state.h"

enum { LANES = 4, REACH = 3 * PACK_MAX_SIDE + LANES, SPAN = BOARD_CELLS + REACH };

typedef float lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t lane_mask __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
#define LANES_AT(pointer) (*(lanes *)(pointer))

struct relaxation {
    float weight[SPAN];
    float price[MAX_SHAPES]; /* Tends to the weight of the shape's lightest placement. */
    float peak;              /* Tends to the load on the most loaded cell. */
    float share[MAX_SHAPES][BOARD_CELLS];

    int from, to; /* The range of cells that holds the free ones, in whole lanes. */
    float free_cells;
    float weight_step[BOARD_CELLS];
    float price_step[MAX_SHAPES];
    int32_t allowed[MAX_SHAPES][BOARD_CELLS];
    float ahead[MAX_SHAPES][SPAN]; /* Each share one more step on, after REACH zeros. */
};

static const float BALANCE = 0.4F;   /* Of the primal steps against the dual ones. */
static const float OVERSHOOT = 1.7F; /* Anything under 2 converges. */

/* A scalar is not spread by itself where floats are worked out in more precision, as on x87. */
ALWAYS_INLINE lanes spread(float value) {
    return (lanes){value, value, value, value};
}

ALWAYS_INLINE lanes positive_part(lanes values) {
    return (lanes)((lane_mask)values & (values > 0));
}

ALWAYS_INLINE float sum_of(lanes values) {
    return (values[0] + values[1]) + (values[2] + values[3]);
}

/* Starts with even weights and shares. Each step size is one over the number of terms that its
 * variable meets, which keeps the iteration stable. */
static void start_relaxation(struct relaxation *lp, const struct square *square,
                             const struct state *state) {
    lp->from = first_cell(state->free) / LANES * LANES;
    lp->free_cells = (float)count_cells(state->free);
    lp->peak = 1;
    for (int cell = 0; cell < SPAN; cell++)
        lp->weight[cell] = 0;
    for (int cell = 0; cell < BOARD_CELLS; cell++)
        lp->weight_step[cell] = 0;
    EACH_SHAPE_LEFT(s, state) {
        board anchors = anchors_of(&state->anchors, s);
        float placements = (float)count_cells(anchors) + 1;
        lp->price[s] = TETROMINO_CELLS;
        lp->price_step[s] = 1 / (BALANCE * placements);
        for (int cell = 0; cell < BOARD_CELLS; cell++) {
            lp->allowed[s][cell] = 0;
            lp->share[s][cell] = lp->ahead[s][cell] = 0;
        }
        for (int cell = BOARD_CELLS; cell < SPAN; cell++)
            lp->ahead[s][cell] = 0;
        EACH_CELL(anchor, anchors) {
            lp->allowed[s][anchor] = -1;
            lp->share[s][anchor] = (float)state->left.of[s] / placements;
            for (int i = 0; i < TETROMINO_CELLS; i++)
                lp->weight_step[anchor + square->shape[s].offset[i]] += 1;
        }
    }
    EACH_CELL(cell, state->free) {
        lp->weight[cell] = 1;
        lp->weight_step[cell] = 1 / (BALANCE * (lp->weight_step[cell] + 1));
        lp->to = ((int)cell / LANES + 1) * LANES;
    }
}

/* Shares flow to the placements that weigh less than their shape's price, and the price rises
 * while the shares add up to too few copies. */
static void move_shares(struct relaxation *lp, size_t s, const int *offset, int copies_left) {
    const float *weight = lp->weight, price = lp->price[s];
    float *share = lp->share[s], *ahead = lp->ahead[s] + REACH;
    const int second = offset[1], third = offset[2], fourth = offset[3];
    const lanes step = spread(BALANCE / (TETROMINO_CELLS + 1));
    lanes copies = {0};
    for (int cell = lp->from, to = lp->to; cell < to; cell += LANES) {
        lanes covered = (LANES_AT(weight + cell) + LANES_AT(weight + cell + second)) +
                        (LANES_AT(weight + cell + third) + LANES_AT(weight + cell + fourth));
        lanes old = LANES_AT(share + cell);
        lanes next = positive_part(old + step * (spread(price) - covered));
        next = (lanes)((lane_mask)next & *(lane_mask *)(lp->allowed[s] + cell));
        lanes change = next - old;
        LANES_AT(share + cell) = old + spread(OVERSHOOT) * change;
        LANES_AT(ahead + cell) = next + change;
        copies += next + change;
    }
    lp->price[s] += OVERSHOOT * lp->price_step[s] * ((float)copies_left - sum_of(copies));
}

/* Cells loaded above the peak gain weight, and the peak moves to keep the mean weight at 1. */
static void move_weights(struct relaxation *lp, const struct square *square,
                         const struct state *state) {
    lanes total = {0};
    for (int cell = lp->from; cell < lp->to; cell += LANES)
        total += LANES_AT(lp->weight + cell);
    float peak_change = BALANCE * (sum_of(total) / lp->free_cells - 1);
    lanes peak_ahead = spread(lp->peak + 2 * peak_change);
    lp->peak += OVERSHOOT * peak_change;
    for (int cell = lp->from; cell < lp->to; cell += LANES) {
        lanes load = {0};
        EACH_SHAPE_LEFT(s, state) {
            const int *offset = square->shape[s].offset;
            const float *ahead = lp->ahead[s] + REACH + cell;
            load += (LANES_AT(ahead) + LANES_AT(ahead - offset[1])) +
                    (LANES_AT(ahead - offset[2]) + LANES_AT(ahead - offset[3]));
        }
        lanes old = LANES_AT(lp->weight + cell);
        lanes next = positive_part(old + LANES_AT(lp->weight_step + cell) * (load - peak_ahead));
        LANES_AT(lp->weight + cell) = old + spread(OVERSHOOT) * (next - old);
    }
}

/* Takes primal-dual steps, after Chambolle and Pock. */
static void relax(struct relaxation *lp, const struct square *square, const struct state *state,
                  int steps) {
    while (steps--) {
        EACH_SHAPE_LEFT(s, state)
            move_shares(lp, s, square->shape[s].offset, state->left.of[s]);
        move_weights(lp, square, state);
    }
}

#endif
