/* What follows from a state without branching: the bounds that cut the search. */
#ifndef PACK_DEDUCE_H
#define PACK_DEDUCE_H

#include "pack/colours.h"
#include "pack/failures.h"
#include "pack/weights.h"

enum { NO_QUOTA = 1 << 14, ANY_MIX_TALLY = 1 << 30 };

/* How one attempt at a state goes. */
struct plan {
    bool any_mix; /* Only the number of pieces matters, and not how many are of each shape. */
    bool sweeps;
    enum direction direction;
    board region;         /* Where gaps count against the state's quota. */
    uint32_t region_name; /* The same only for the same region, and from 1 to 255. */
    const struct weights *weights;
    int noise;          /* In the order of moves. */
    uint64_t last_node; /* The attempt is given up after it. */
};

/* Keeps the placements that are still free and affordable, and returns the cells that they cover.
 * If a shape that must be used is left with none, nothing is covered. */
ALWAYS_INLINE board update_anchors(const struct square *square, const struct plan *plan,
                                   struct state *state, const struct state *parent) {
    const struct weights *weights = plan->weights;
    const board *affordable =
        weights ? weights->affordable[state->slack >> weights->band_shift] : parent->anchors;
    board free = state->free, covered = no_cells();
    bool stranded = false;
    EACH_SHAPE_LEFT(s, state) {
        const struct shape *shape = &square->shape[s];
        board anchors = both(both(parent->anchors[s], affordable[s]), anchors_within(shape, free));
        state->anchors[s] = anchors;
        stranded |= is_empty(anchors);
        covered = either(covered, anchors);
        for (int i = 1; i < TETROMINO_CELLS; i++)
            covered = either(covered, later(anchors, shape->offset[i]));
    }
    if (stranded && !plan->any_mix && uses(SHORTCUT_STRANDED_SHAPES))
        return no_cells();
    return uses(SHORTCUT_DEAD_CELLS) ? covered : free;
}

/* Completes a state that is one move past `parent`, which it may be itself. False if it has no
 * packing that keeps to the plan. Cells that nothing can cover are gaps in every packing, so they
 * leave the free cells now and are charged to every budget. */
ALWAYS_INLINE bool deduce(const struct square *square, const struct plan *plan, struct state *state,
                          const struct state *parent) {
    const struct weights *weights = plan->weights;
    if (state->slack < 0)
        return false;
    board covered = update_anchors(square, plan, state, parent);
    board dead = without(state->free, covered);
    int gaps = count_cells(covered) - TETROMINO_CELLS * state->pieces;
    if (!is_empty(without(dead, parent->may_stay_empty)) || gaps < 0)
        return false;
    int quota = state->quota - count_cells(both(dead, plan->region));
    if (quota < 0)
        return false;
    board may_stay_empty = gaps ? both(parent->may_stay_empty, covered) : no_cells();
    if (quota == 0)
        may_stay_empty = without(may_stay_empty, plan->region);
    if (weights) {
        EACH_CELL(cell, dead)
            state->slack -= weights->cell[cell];
        if (state->slack < 0)
            return false;
        int band = state->slack >> weights->band_shift;
        may_stay_empty = both(may_stay_empty, weights->affordable_gaps[band]);
    }
    /* Laying a piece changes nothing that the colours see. */
    bool recolour = gaps <= 1 && gaps != parent->gaps && !plan->any_mix && uses(SHORTCUT_COLOURS);
    bool quota_is_met = quota >= gaps || is_empty(both(covered, plan->region));
    state->quota = quota_is_met ? NO_QUOTA : quota;
    state->free = covered;
    state->gaps = gaps;
    state->may_stay_empty = may_stay_empty;
    return !recolour || colours_allow(square, state);
}

/* A state that fails under a quota may still have packings, so the quota is part of the key. */
ALWAYS_INLINE struct failure key_of(const struct plan *plan, const struct state *state) {
    struct failure key;
    EACH_WORD(i)
        key.free[i] = state->free.word[i];
    key.tally =
        plan->any_mix ? ANY_MIX_TALLY | state->shapes_left << 5 | state->pieces : state->tally;
    key.terms = state->quota == NO_QUOTA ? 0 : (uint16_t)(plan->region_name << 8 | state->quota);
    key.pieces = (uint16_t)state->pieces;
    return key;
}

#endif
