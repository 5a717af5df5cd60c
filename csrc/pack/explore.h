/* The depth-first search of one attempt: cover a chosen cell in each way, then leave it empty. */
#ifndef PACK_EXPLORE_H
#define PACK_EXPLORE_H

#include "base/control.h"
#include "pack/branch.h"
#include "pack/relaxation.h"

enum verdict { FITS, FAILS, UNDECIDED, STOPPED, NO_MEMORY };
enum { POLL_PERIOD = 16384 };

struct search {
    struct square square;
    struct failures failures;
    struct control *control;
    struct plan plan;
    uint64_t random;
    struct placement found[PACK_MAX_PIECES]; /* By the number of pieces left after each. */
    struct weights weights;
    struct relaxation relaxation;
    /* The children of every state on the path. A placement or a gap is among them once at most,
     * since the cell that it was listed for is settled. */
    struct state states[(TETROMINO_SHAPES + 1) * BOARD_CELLS + 2];
};

struct move {
    struct placement at;
    int promise;
    const struct state *result;
};

static int random_below(struct search *search, int limit) {
    search->random = search->random * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (int)((search->random >> 32) * (uint64_t)limit >> 32);
}

/* Snug moves come first, with those that waste little, that use a plentiful shape, or that the
 * relaxation favours. */
ALWAYS_INLINE int promise_of(struct search *search, struct placement at,
                             const struct state *result) {
    int promise = 16 * (result->gaps - half_perimeter(&search->square, result->free)) +
                  4 * result->left.of[at.shape] + random_below(search, search->plan.noise);
    if (search->plan.weights) {
        promise += result->slack / (WEIGHT_UNIT / 32);
        promise += (int)(128 * search->relaxation.share[at.shape][at.anchor]);
    }
    return promise;
}

/* Deduces the child and starts to fetch its slot in the table, which is seldom in the cache. */
ALWAYS_INLINE bool survives(struct search *search, struct state *child, const struct state *state) {
    control_visit(search->control, POLL_PERIOD);
    if (!deduce(&search->square, &search->plan, child, state))
        return false;
    __builtin_prefetch(slot_for(&search->failures, key_of(&search->plan, child)));
    return true;
}

/* The placements on the cell that survive, best first, with their results in `children`. */
ALWAYS_INLINE int list_moves(struct search *search, const struct state *state, int cell,
                             struct move *moves, struct state *children) {
    const struct square *square = &search->square;
    struct placement covers[MAX_COVERS];
    int count = 0;
    for (int i = 0, cover_count = list_covers(square, state, cell, covers); i < cover_count; i++) {
        struct state *child = children + count;
        place(square, child, state, covers[i]);
        if (search->plan.weights)
            child->slack -= cost_of(search->plan.weights, square, covers[i]);
        if (!survives(search, child, state))
            continue;
        struct move move = {covers[i], promise_of(search, covers[i], child), child};
        int rank = count++;
        for (; rank > 0 && moves[rank - 1].promise < move.promise; rank--)
            moves[rank] = moves[rank - 1];
        moves[rank] = move;
    }
    return count;
}

ALWAYS_INLINE bool leave_empty(struct search *search, const struct state *state, int cell,
                               struct state *child) {
    if (!has_cell(&state->may_stay_empty, cell))
        return false;
    inherit(child, state);
    child->free = without(state->free, search->square.only[cell]);
    child->quota -= has_cell(&search->plan.region, cell);
    if (search->plan.weights)
        child->slack -= search->plan.weights->cell[cell];
    return survives(search, child, state);
}

/* On FITS, `search->found` holds the packing. `children` is unused room in `search->states`. */
static enum verdict explore(struct search *search, const struct state *state,
                            struct state *children) {
    if (state->pieces == 0)
        return FITS;
    struct failure key = key_of(&search->plan, state);
    if (uses(SHORTCUT_FAILURES) && has_failed(&search->failures, key))
        return FAILS;
    if (search->control->stopped)
        return STOPPED;
    if (search->control->nodes > search->plan.last_node)
        return UNDECIDED;

    int cell = choose_cell(&search->square, &search->plan, state);
    struct move moves[MAX_COVERS];
    int count = list_moves(search, state, cell, moves, children);
    struct state *with_gap = children + count;
    bool gap_survives = leave_empty(search, state, cell, with_gap);

    enum verdict verdict = FAILS;
    for (int i = 0; i < count && verdict == FAILS; i++) {
        search->found[state->pieces - 1] = moves[i].at;
        verdict = explore(search, moves[i].result, with_gap + gap_survives);
    }
    if (verdict == FAILS && gap_survives)
        verdict = explore(search, with_gap, with_gap + 1);
    if (verdict == FAILS && !add_failure(&search->failures, key))
        return NO_MEMORY;
    return verdict;
}

#endif
