/* What follows from a state without branching: the bounds that cut the search. */
#ifndef PACK_DEDUCE_H
#define PACK_DEDUCE_H

#include "pack/colours.h"
#include "pack/failures.h"
#include "pack/relaxation.h"
#include "pack/sweep.h"

/* How one attempt at a state goes. */
struct plan {
    /* 0, or an `any_mix_label` if only the number of pieces matters and not their shapes. */
    uint32_t any_mix;
    const struct weights *weights;       /* Or NULL. */
    const struct relaxation *relaxation; /* Or NULL. It gave the weights. */
    const struct sweep *sweep;           /* Or NULL, to branch anywhere. A sweep needs weights. */
    uint32_t sweep_number;               /* The same only for sweeps that charge the same. */
    int noise;                           /* In the order of moves. */
};

/* Is the state in a stage of a sweep that has a limit? */
ALWAYS_INLINE bool is_rationed(const struct plan *plan, const struct state *state) {
    return plan->sweep && state->stage < plan->sweep->stages;
}

/* Keeps the placements that are still free and affordable, and returns the cells that they cover.
 * If a shape that must be used is left with none, nothing is covered. */
ALWAYS_INLINE board update_anchors(const struct square *square, const struct plan *plan,
                                   struct state *state, const struct state *parent) {
    const struct anchors *within_slack = &parent->anchors, *within_credit = &parent->anchors;
    if (plan->weights)
        within_slack = &plan->weights->affordable[state->slack >> plan->weights->band_shift];
    if (is_rationed(plan, state)) {
        int band = band_of(plan->sweep, state->credit[state->stage]);
        within_credit = &plan->sweep->affordable[state->stage][band];
    }
    board free = state->free;
    struct boards covered = {{{0}}};
    shape_lanes stranded = {0};
    for (int g = 0; g < square->groups; g++) {
        const struct shape_group *group = &square->group[g];
        shape_lanes is_left = -(state->shapes_left >> group->shape & 1), anywhere = {0};
        struct boards anchors;
        EACH_WORD(i) {
            shape_lanes word = parent->anchors.group[g].word[i] & within_slack->group[g].word[i] &
                               within_credit->group[g].word[i] & is_left & free.word[i];
            for (int part = 1; part < TETROMINO_CELLS; part++)
                word &= word_moved_earlier(free, i, group->offset[part]);
            state->anchors.group[g].word[i] = anchors.word[i] = word;
            anywhere |= word;
            covered.word[i] |= word;
            for (int part = 1; part < TETROMINO_CELLS; part++)
                covered.word[i] |= word_moved_later(&anchors, i, group->offset[part]);
        }
        stranded |= is_left & (shape_lanes)(anywhere == 0);
    }
    if (!plan->any_mix && uses(SHORTCUT_STRANDED_SHAPES) && in_any_lane(stranded))
        return no_cells();
    if (uses(SHORTCUT_DEAD_CELLS))
        EACH_WORD(i)
            free.word[i] = in_any_lane(covered.word[i]);
    return free;
}

/* False if the gap is more than the state can afford. */
ALWAYS_INLINE bool pay_for_gap(const struct plan *plan, struct state *state, size_t cell) {
    if (plan->weights)
        state->slack -= plan->weights->cell[cell];
    if (plan->sweep)
        state->credit -= plan->sweep->gap_charge[cell];
    return state->slack >= 0 && !is_in_debt(state->credit);
}

ALWAYS_INLINE bool pay_for_piece(const struct plan *plan, struct state *state,
                                 struct placement at) {
    if (plan->weights)
        state->slack -= plan->weights->cost[at.shape][at.anchor];
    if (plan->sweep)
        state->credit -= plan->sweep->piece_charge[at.shape][at.anchor];
    return state->slack >= 0 && !is_in_debt(state->credit);
}

/* A stage with no free cell is charged no more, so its limit is lifted: states that differ only in
 * what they saved there are then the same. */
ALWAYS_INLINE void pass_finished_stages(const struct plan *plan, struct state *state) {
    while (is_rationed(plan, state) &&
           is_empty(both(state->free, plan->sweep->stage[state->stage]))) {
        state->credit[state->stage] = NO_LIMIT;
        state->stage++;
    }
}

ALWAYS_INLINE board affordable_gaps(const struct plan *plan, const struct state *state,
                                    board gaps) {
    if (plan->weights)
        gaps =
            both(gaps, plan->weights->affordable_gaps[state->slack >> plan->weights->band_shift]);
    if (is_rationed(plan, state)) {
        int band = band_of(plan->sweep, state->credit[state->stage]);
        gaps = both(gaps, plan->sweep->affordable_gaps[state->stage][band]);
    }
    return gaps;
}

/* Completes a state that is one move past `parent`, which it may be itself. False if it has no
 * packing that keeps to the plan. Cells that nothing can cover are gaps in every packing, so they
 * leave the free cells now and are paid for. */
ALWAYS_INLINE bool deduce(const struct square *square, const struct plan *plan, struct state *state,
                          const struct state *parent) {
    board covered = update_anchors(square, plan, state, parent);
    board dead = without(state->free, covered);
    int gaps = count_cells(covered) - TETROMINO_CELLS * state->pieces;
    if (!is_empty(without(dead, parent->may_stay_empty)) || gaps < 0)
        return false;
    EACH_CELL(cell, dead)
        if (!pay_for_gap(plan, state, cell))
            return false;
    /* Laying a piece changes nothing that the colours see. */
    bool recolour = gaps <= 1 && gaps != parent->gaps && !plan->any_mix && uses(SHORTCUT_COLOURS);
    state->free = covered;
    state->gaps = gaps;
    pass_finished_stages(plan, state);
    state->may_stay_empty =
        gaps ? affordable_gaps(plan, state, both(parent->may_stay_empty, covered)) : no_cells();
    return !recolour || colours_allow(square, state);
}

ALWAYS_INLINE struct failure key_of(const struct plan *plan, const struct state *state) {
    struct failure key;
    key.free = state->free;
    key.tally = plan->any_mix ? any_mix_tally(plan->any_mix, state) : state->tally;
    key.sweep_number = is_rationed(plan, state) ? plan->sweep_number : 0;
    key.credit = state->credit;
    return key;
}

#endif
