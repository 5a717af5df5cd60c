/* A search in progress. */
#ifndef LASER_STATE_H
#define LASER_STATE_H

#include "laser/board.h"

enum { BEAM_BITS = 8, AXES = 2 };

/* Every mirror is put down as a plain target mirror. Which is the double mirror, which must be lit
 * and where the checkpoint goes are left open until a beam could tell the difference. */
struct hand {
    int8_t splitters;
    int8_t mirrors;     /* Of all kinds. */
    int8_t must_lights; /* Those for which no target from the hand has been lit yet. */
    bool double_mirror; /* Whether it is still to be chosen. */
    bool checkpoint;
};

/* What changes along a branch. It is copied, so nothing has to be undone. */
struct state {
    uint64_t beams;  /* A stack of those still to follow, a byte each: cell * WAYS + way. */
    uint64_t splits; /* The splitters that have sent beams out, a bit for each face. */
    cells tokens;    /* All but the blocker, which a beam does not notice. */
    cells open;      /* Where a token from the hand may go: empty, and crossed by no beam. */
    cells unturned;  /* Given tokens whose facing is still to be chosen. */
    cells unused;    /* Tokens that the beam has yet to use. */
    cells lit;
    cells owing;         /* Tokens that are known to lose a beam when they are used. */
    cells undecided;     /* Mirrors from the hand, any one of which may yet be the double mirror. */
    cells crossed[AXES]; /* By beams going north or south, and east or west. */
    struct hand hand;
    int8_t beam_count;     /* At most 5: the laser's, and one for each face of two splitters. */
    int8_t idle_splitters; /* In hand or on the grid, and not yet used. */
    int8_t owed_losses;    /* How many of `owing` are still unused. */
    int8_t to_light;       /* How many more targets. */
    int8_t plain_to_light; /* How many of those are not must-light. */
};

struct search {
    struct laser_token grid[LASER_CELLS]; /* Cells outside `state.tokens` may be stale. */
    cells rays[LASER_CELLS][WAYS];
    cells empty; /* In the challenge. */
    const struct laser_challenge *challenge;
    bool stray_beams;
    uint64_t limit;
    struct laser_solutions *solutions;
    struct control *control;
    bool over;
};

/* The tokens in hand that can turn a beam. */
ALWAYS_INLINE int turners_held(const struct state *state) {
    return state->hand.splitters + state->hand.mirrors;
}

/* Whether the checkpoint could yet be put down across a beam's path. */
ALWAYS_INLINE bool may_stop_a_beam(const struct search *search, const struct state *state) {
    return search->stray_beams && state->hand.checkpoint;
}

ALWAYS_INLINE void push_beam(struct state *state, int cell, int way) {
    state->beams = state->beams << BEAM_BITS | (uint64_t)(cell * WAYS + way);
    state->beam_count++;
}

ALWAYS_INLINE int beam_at(const struct state *state, int index) {
    return (uint8_t)(state->beams >> (BEAM_BITS * index));
}

ALWAYS_INLINE int pop_beam(struct state *state) {
    int beam = (uint8_t)state->beams;
    state->beams >>= BEAM_BITS;
    state->beam_count--;
    return beam;
}

#endif
