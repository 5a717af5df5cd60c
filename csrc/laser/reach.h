/* Where beams could still go, if every open cell could both pass them and turn them either way. */
#ifndef LASER_REACH_H
#define LASER_REACH_H

#include "laser/state.h"

/* For each way, the cells that a beam going that way could enter. */
struct reach {
    cells going[WAYS];
};

/* The cells that beams enter when they leave `from`, up to the first token. */
ALWAYS_INLINE cells shine(cells from, int way, cells tokens) {
    cells entered = stepped(from, way);
    for (int step = 2; step < LASER_SIDE; step++)
        entered |= stepped(entered & ~tokens, way);
    return entered;
}

/* The ways that a beam might go on from a token, however it is turned or decided. */
ALWAYS_INLINE int ways_on(const struct search *search, const struct state *state, int cell,
                          int way) {
    struct laser_token token = search->grid[cell];
    if (state->undecided & only(cell))
        token = as_double_mirror(token);
    if (!(state->unturned & only(cell)))
        return EFFECTS[token.kind][token.facing][way] & ONWARD;
    int ways = 0;
    for (int facing = 0; facing < FACINGS[token.kind]; facing++)
        ways |= EFFECTS[token.kind][facing][way];
    return ways & ONWARD;
}

static inline struct reach reach_of(const struct search *search, const struct state *state) {
    struct reach reach = {{0, 0, 0, 0}};
    cells leaving[WAYS] = {0, 0, 0, 0};
    for (int index = 0; index < state->beam_count; index++) {
        int beam = beam_at(state, index);
        leaving[beam % WAYS] |= only(beam / WAYS);
    }
    while (leaving[0] | leaving[1] | leaving[2] | leaving[3]) {
#pragma GCC unroll 4
        for (int way = 0; way < WAYS; way++) {
            cells fresh = shine(leaving[way], way, state->tokens) & ~reach.going[way];
            leaving[way] = 0;
            reach.going[way] |= fresh;
            leaving[(way + 1) % WAYS] |= fresh & state->open;
            leaving[(way + 3) % WAYS] |= fresh & state->open;
            for (fresh &= state->tokens; fresh; fresh &= fresh - 1) {
                int cell = lowest_bit(fresh);
                for (int ways = ways_on(search, state, cell, way); ways; ways &= ways - 1)
                    leaving[lowest_bit(ways)] |= only(cell);
            }
        }
    }
    return reach;
}

/* The sides of a cell by which a beam could come in, as a bit for each way. */
ALWAYS_INLINE int entries_of(const struct reach *reach, int cell) {
    int entries = 0;
    for (int side = 0; side < WAYS; side++)
        if (reach->going[opposite(side)] & only(cell))
            entries |= 1 << side;
    return entries;
}

#endif
