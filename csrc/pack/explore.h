/* The depth-first search of one attempt: cover a chosen cell in each way, then leave it empty. */
#ifndef PACK_EXPLORE_H
#define PACK_EXPLORE_H

#include "base/control.h"
#include "pack/branch.h"

enum verdict { FITS, FAILS, UNDECIDED, STOPPED, NO_MEMORY };
enum { POLL_PERIOD = 16384, MAX_MOVES = MAX_COVERS + 1 };

struct search {
    struct square square;
    struct failures failures;
    struct control *control;
    struct plan plan;
    uint64_t random;
    struct placement found[PACK_MAX_PIECES]; /* By the number of pieces left after each. */
    uint32_t sweeps_numbered;
    uint64_t last_node; /* The attempt is given up after it. */
    struct weights weights, even_weights;
    struct sweep sweep;
    struct relaxation relaxation;
    /* The children of every state on the path. A placement or a gap is among them once at most,
     * since the cell that it was listed for is settled. */
    struct state states[(MAX_SHAPES + 1) * BOARD_CELLS + 2];
};

struct move {
    struct placement at;
    int promise;
    struct state *result;
};

static int random_below(struct search *search, int limit) {
    search->random = search->random * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (int)((search->random >> 32) * (uint64_t)limit >> 32);
}

/* Moves come first that waste little, that use a plentiful shape, or that the relaxation favours.
 * So do snug ones, except in a sweep, whose lines keep it snug. */
ALWAYS_INLINE int promise_of(struct search *search, struct placement at,
                             const struct state *result) {
    int border = search->plan.sweep ? 0 : half_perimeter(&search->square, result->free);
    int promise = 16 * (result->gaps - border) + 4 * result->left.of[at.shape] +
                  random_below(search, search->plan.noise);
    if (search->plan.relaxation) {
        promise += result->slack / (WEIGHT_UNIT / 32);
        promise += (int)(128 * search->plan.relaxation->share[at.shape][at.anchor]);
    }
    return promise;
}

ALWAYS_INLINE bool survives(struct search *search, struct state *child, const struct state *state) {
    control_visit(search->control, POLL_PERIOD);
    return deduce(&search->square, &search->plan, child, state);
}

ALWAYS_INLINE bool leave_empty(struct search *search, const struct state *state, int cell,
                               struct state *child) {
    if (!has_cell(&state->may_stay_empty, cell))
        return false;
    inherit(child, state);
    child->free = without(state->free, search->square.only[cell]);
    return pay_for_gap(&search->plan, child, cell) && survives(search, child, state);
}

/* Chooses a cell and lists the ways to settle it that survive: placements, best first, and then the
 * gap. Their results go to `children`. */
ALWAYS_INLINE int list_moves(struct search *search, struct state *state,
                             struct move moves[MAX_MOVES], struct state *children) {
    const struct square *square = &search->square;
    struct reach reach;
    board ways[COUNT_DIGITS];
    count_ways(square, state, &reach, ways);
    int cell = most_forced(ways, state->free, cells_to_choose_from(&search->plan, state));
    struct placement covers[MAX_COVERS];
    int cover_count = list_covers(square, &reach, cell, covers), count = 0;
    for (int i = 0; i < cover_count; i++) {
        struct state *child = children + count;
        place(square, child, state, covers[i]);
        if (!pay_for_piece(&search->plan, child, covers[i]) || !survives(search, child, state))
            continue;
        struct move move = {covers[i], promise_of(search, covers[i], child), child};
        int rank = count++;
        for (; rank > 0 && moves[rank - 1].promise < move.promise; rank--)
            moves[rank] = moves[rank - 1];
        moves[rank] = move;
    }
    moves[count] = (struct move){{0, 0}, 0, children + count};
    return count + leave_empty(search, state, cell, children + count);
}

/* On FITS, `search->found` holds the packing. `children` is unused room in `search->states`. */
static enum verdict explore(struct search *search, struct state *state, struct state *children) {
    if (state->pieces == 0)
        return FITS;
    if (search->control->stopped)
        return STOPPED;
    if (search->control->nodes > search->last_node)
        return UNDECIDED;

    /* The table is seldom in the cache, so the moves are listed while the slot is fetched. Only
     * states with a choice are kept there: the others are quicker to walk through again. */
    struct failure key = key_of(&search->plan, state);
    __builtin_prefetch(slot_for(&search->failures, key));
    struct move moves[MAX_MOVES];
    int count = list_moves(search, state, moves, children);
    bool worth_keeping = count > 1 && uses(SHORTCUT_FAILURES);
    if (worth_keeping && has_failed(&search->failures, key))
        return FAILS;

    enum verdict verdict = FAILS;
    for (int i = 0; i < count && verdict == FAILS; i++) {
        search->found[state->pieces - 1] = moves[i].at; /* The next piece overwrites a gap's. */
        verdict = explore(search, moves[i].result, children + count);
    }
    if (verdict == FAILS && worth_keeping && !add_failure(&search->failures, key))
        return NO_MEMORY;
    return verdict;
}

static void plan_sweep(struct search *search, const struct ring *ring, int start,
                       const struct state *root) {
    lay_out_sweep(&search->sweep, ring, start, search->plan.weights, &search->square, root);
    search->plan.sweep = &search->sweep;
}

/* Makes `state` the root as the plan sees it. False if that has no packing. */
static bool begin_at(struct search *search, struct state *state, const struct state *root) {
    inherit(state, root);
    if (search->plan.sweep)
        state->credit = search->plan.sweep->credit;
    return deduce(&search->square, &search->plan, state, root);
}

static enum verdict attempt(struct search *search, const struct state *root, uint64_t nodes) {
    struct state *state = search->states;
    search->last_node = search->control->nodes + nodes;
    return begin_at(search, state, root) ? explore(search, state, state + 1) : FAILS;
}

#endif
