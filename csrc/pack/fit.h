/* Do the pieces left fit in the free cells? Cheap attempts come first, and costlier ones follow
 * with ever more nodes. The table of failures carries each attempt's work to the next. */
#ifndef PACK_FIT_H
#define PACK_FIT_H

#include "pack/explore.h"
#include "pack/torus.h"

enum {
    QUICK_TRIES = 3,
    QUICK_NODES = 1000,
    RESTART_NOISE = 64,
    RELAXATION_ROUNDS = 24,
    RELAXATION_STEPS = 16,
    FIRST_SWEEP_NODES = 4000,
    OTHER_AXIS_DIVISOR = 16,
    ANY_MIX_SHARE = 64,
    QUICK_SHARE_DIVISOR = 200,
};

static enum verdict attempt(struct search *search, const struct state *root, int quota,
                            uint64_t nodes) {
    struct state *state = search->states;
    inherit(state, root);
    state->quota = quota;
    search->plan.last_node = search->control->nodes + nodes;
    if (!deduce(&search->square, &search->plan, state, root))
        return FAILS;
    return explore(search, state, state + 1);
}

/* Short searches in shuffled orders, `nodes` in all. Where packings are plentiful, this escapes a
 * bad first move sooner than one long search does. */
static enum verdict try_quickly(struct search *search, const struct state *root, uint64_t nodes) {
    search->plan.sweeps = false;
    enum verdict verdict = UNDECIDED;
    for (; nodes >= QUICK_NODES && verdict == UNDECIDED && uses(SHORTCUT_QUICK_TRIES);
         nodes -= QUICK_NODES) {
        verdict = attempt(search, root, NO_QUOTA, QUICK_NODES);
        search->plan.noise = RESTART_NOISE;
    }
    return verdict;
}

/* Gives the plan cell weights from the relaxation. False if they show that nothing fits. */
static bool adopt_weights(struct search *search, struct state *state) {
    const struct square *square = &search->square;
    start_relaxation(&search->relaxation, square, state);
    for (int round = 0; round < RELAXATION_ROUNDS; round++) {
        relax(&search->relaxation, square, state, RELAXATION_STEPS);
        state->slack = weigh(&search->weights, search->relaxation.weight, square, state);
        if (state->slack < 0)
            return false;
    }
    sort_into_bands(&search->weights, state->slack, square, state);
    search->plan.weights = &search->weights;
    return deduce(square, &search->plan, state, state);
}

/* Cut the board in two. A packing with g gaps has at most g / 2 of them on the near side, or else
 * fewer than the rest on the far side. So two sweeps find every packing, each from its own edge and
 * with that quota for its own side. Neither can squander all the gaps early, which is where a
 * single sweep spends nearly all its time. */
static enum verdict sweep_from_both_edges(struct search *search, const struct state *root,
                                          enum direction direction, uint64_t nodes) {
    struct plan *plan = &search->plan;
    plan->sweeps = true;
    plan->direction = direction;
    if (root->gaps == 0 || !uses(SHORTCUT_HALVES))
        return attempt(search, root, NO_QUOTA, nodes);

    /* The side with the larger quota gets more of the cells, which evens out the work. */
    int near_quota = root->gaps / 2;
    int near_cells = count_cells(root->free) * (near_quota + 1) / (root->gaps + 1);
    const board *line = search->square.line[direction];
    board near = no_cells();
    int lines = 0;
    while (lines < search->square.side &&
           count_cells(both(root->free, near)) + count_cells(both(root->free, line[lines])) / 2 <
               near_cells)
        near = either(near, line[lines++]);

    plan->region = near;
    plan->region_name = 1 + 2 * (DIRECTIONS * lines + direction);
    enum verdict from_near = attempt(search, root, near_quota, nodes);
    if (from_near != FAILS && from_near != UNDECIDED)
        return from_near;
    plan->direction = direction ^ 1;
    plan->region = without(root->free, near);
    plan->region_name++;
    enum verdict from_far = attempt(search, root, root->gaps - near_quota - 1, nodes);
    return from_far == FAILS ? from_near : from_far;
}

/* If no mix of these shapes can put this many pieces in the free cells, the given mix cannot. That
 * question has far fewer states, since the ways to reach the same cells with different pieces are
 * all one. It starts again from the anchors of `parent`: what was deduced since rests on the mix.
 */
static enum verdict sweep_any_mix(struct search *search, const struct state *state,
                                  const struct state *parent, enum direction direction,
                                  uint64_t nodes) {
    struct plan own_plan = search->plan;
    search->plan = (struct plan){.any_mix = true, .noise = 1};
    struct state mix;
    inherit(&mix, state);
    EACH_SHAPE_LEFT(s, state)
        mix.left.of[s] = (uint8_t)state->pieces;
    enum verdict verdict = deduce(&search->square, &search->plan, &mix, parent)
                               ? sweep_from_both_edges(search, &mix, direction, nodes)
                               : FAILS;
    search->plan = own_plan;
    return verdict;
}

/* Pieces that lie along the sweep's line leave it less ragged, so fewer states differ. */
static enum direction best_direction(const struct square *square, const struct state *state) {
    int tallness = 0;
    EACH_SHAPE_LEFT(s, state) {
        tallness += state->left.of[s] * (square->shape[s].height - square->shape[s].width);
    }
    return tallness > 0 ? RIGHTWARD : DOWNWARD;
}

/* Sweeps do most of the work, and the rest share in it: any mix suits few shapes, restarts suit
 * many, and the other axis is insurance. */
static enum verdict try_in_turn(struct search *search, const struct state *state,
                                const struct state *parent) {
    enum direction best = best_direction(&search->square, state);
    enum direction other = best == DOWNWARD ? RIGHTWARD : DOWNWARD;
    int shapes = count_bits(state->shapes_left);
    bool no_mix_may_fit = shapes > 1 && uses(SHORTCUT_ANY_MIX);
    enum verdict verdict = UNDECIDED;
    for (uint64_t nodes = FIRST_SWEEP_NODES; verdict == UNDECIDED; nodes += nodes / 2) {
        if (no_mix_may_fit) {
            verdict = sweep_any_mix(search, state, parent, best,
                                    nodes * ANY_MIX_SHARE / (shapes * shapes * shapes));
            no_mix_may_fit = verdict != FITS;
            verdict = verdict == FITS ? UNDECIDED : verdict;
        }
        if (verdict == UNDECIDED)
            verdict = sweep_from_both_edges(search, state, best, nodes);
        if (verdict == UNDECIDED)
            verdict = try_quickly(search, state, nodes * shapes * shapes / QUICK_SHARE_DIVISOR);
        if (verdict == UNDECIDED)
            verdict = sweep_from_both_edges(search, state, other, nodes / OTHER_AXIS_DIVISOR);
    }
    return verdict;
}

/* `state` is at most one move past `parent`, which has never been deduced. On FITS, `search->found`
 * holds the packing. */
static enum verdict fit(struct search *search, struct state *state, const struct state *parent) {
    search->plan = (struct plan){.noise = 1};
    state->quota = NO_QUOTA;
    if (!deduce(&search->square, &search->plan, state, parent))
        return FAILS;
    if (state->pieces == 0)
        return FITS;
    enum verdict verdict = try_quickly(search, state, QUICK_TRIES * QUICK_NODES);
    if (verdict != UNDECIDED)
        return verdict;
    if (uses(SHORTCUT_TORUS) && !torus_allows(&search->square, state))
        return FAILS;
    if (uses(SHORTCUT_WEIGHTS) && !adopt_weights(search, state))
        return FAILS;
    return try_in_turn(search, state, parent);
}

#endif
