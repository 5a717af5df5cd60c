/* A search in progress. */
#ifndef LASER_STATE_H
#define LASER_STATE_H

#include "laser/board.h"

enum { BEAM_BITS = 8, HAND_BITS = 4 };

/* What changes along a branch. It is copied, so nothing has to be undone. */
struct state {
    uint64_t beams;  /* A stack of those still to follow, a byte each: cell * WAYS + way. */
    uint64_t splits; /* The splitters that have sent beams out, a bit for each face. */
    cells tokens;    /* All but the blocker, which a beam does not notice. */
    cells open;      /* Where a token from the hand may go: empty, and crossed by no beam. */
    cells unturned;  /* Given tokens whose facing is still to be chosen. */
    cells unused;    /* Tokens that the beam has yet to use. */
    cells lit;
    uint32_t hand; /* HAND_BITS for each kind. */
    int8_t hand_size;
    int8_t beam_count;     /* At most 5: the laser's, and one for each face of two splitters. */
    int8_t idle_splitters; /* In hand or on the grid, and not yet used. */
    int8_t to_light;       /* How many more targets. */
    int8_t plain_to_light; /* How many of those are not must-light. */
};

struct search {
    struct laser_token grid[LASER_CELLS]; /* Cells outside `state.tokens` may be stale. */
    cells rays[LASER_CELLS][WAYS];
    const struct laser_challenge *challenge;
    bool stray_beams;
    uint64_t limit;
    struct laser_solutions *solutions;
    struct control *control;
    bool over;
};

ALWAYS_INLINE uint32_t one_in_hand(int kind) {
    return UINT32_C(1) << (HAND_BITS * kind);
}

ALWAYS_INLINE int held(const struct state *state, int kind) {
    return (int)(state->hand >> (HAND_BITS * kind)) & ((1 << HAND_BITS) - 1);
}

ALWAYS_INLINE void push_beam(struct state *state, int cell, int way) {
    state->beams = state->beams << BEAM_BITS | (uint64_t)(cell * WAYS + way);
    state->beam_count++;
}

ALWAYS_INLINE int pop_beam(struct state *state) {
    int beam = (uint8_t)state->beams;
    state->beams >>= BEAM_BITS;
    state->beam_count--;
    return beam;
}

#endif
