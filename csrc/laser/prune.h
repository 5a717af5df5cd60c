/* Ways to know that a branch has no solution. */
#ifndef LASER_PRUNE_H
#define LASER_PRUNE_H

#include "laser/state.h"

/* How many more beams may be lost; below 0 there is no solution. A beam lights one target or is
 * lost once, and a splitter's first use adds one beam. Its second face is reached only when two
 * beams meet head on, and two splitters can give back no more than the two which that costs. */
ALWAYS_INLINE int spare_beams(const struct state *state) {
    return state->beam_count + state->idle_splitters - state->to_light;
}

/* With nothing but crossed cells ahead, no token can ever stop this beam leaving the grid. */
ALWAYS_INLINE bool is_bound_to_leave(const struct search *search, const struct state *state,
                                     int cell, int way) {
    return !(search->rays[cell][way] & (state->tokens | state->open));
}

/* What a beam from `start` would come to, by way of the mirrors that are already set: DEAD if it
 * would be lost, LIT at a target, and ONWARD where anything may still happen. Paths are the same
 * both ways, so only in the last case can a beam ever arrive from there. */
ALWAYS_INLINE int far_end(const struct search *search, const struct state *state, int start,
                          int way) {
    for (int cell = start; !is_bound_to_leave(search, state, cell, way);) {
        cell = nearest(search->rays[cell][way] & (state->tokens | state->open), way);
        if ((state->open | state->unturned | only(start)) & only(cell))
            return ONWARD;
        int effect = EFFECTS[search->grid[cell].kind][search->grid[cell].facing][way];
        if (effect == DEAD || effect == LIT)
            return effect;
        if (effect == MUZZLE || search->grid[cell].kind == LASER_SPLITTER)
            return ONWARD;
        way = lowest_bit(effect);
    }
    return DEAD;
}

/* The sides of a cell, as a bit for each way. One that is shut stays shut along the branch. */
struct sides {
    int entries; /* A beam could come in here. */
    int exits;   /* A beam could leave here without being lost. */
};

ALWAYS_INLINE struct sides sides_of(const struct search *search, const struct state *state,
                                    int cell) {
    struct sides sides = {0, 0};
    for (int way = 0; way < WAYS; way++) {
        int end = far_end(search, state, cell, way);
        sides.entries |= (end == ONWARD) << way;
        sides.exits |= (end != DEAD) << way;
    }
    return sides;
}

enum { CANNOT_PASS = 9 }; /* More beams than there ever are. */

/* The best that beams could still do with a token. */
struct prospect {
    bool can_be_lit;
    int losses_to_pass; /* The fewest beams that are lost if one passes through or reflects. */
};

ALWAYS_INLINE struct prospect prospect_of(struct laser_token token, bool unturned,
                                          struct sides sides) {
    struct prospect best = {false, CANNOT_PASS};
    int first = unturned ? 0 : token.facing, last = unturned ? FACINGS[token.kind] - 1 : first;
    for (int facing = first; facing <= last; facing++) {
        for (int left = sides.entries; left; left &= left - 1) {
            int effect = EFFECTS[token.kind][facing][opposite(lowest_bit(left))];
            int shut = effect & ~sides.exits, losses = (shut != 0) + ((shut & (shut - 1)) != 0);
            if (effect == LIT)
                best.can_be_lit = true;
            else if (effect != DEAD && losses < best.losses_to_pass)
                best.losses_to_pass = losses;
        }
    }
    return best;
}

/* Every token must be used through the sides still open, so this keeps splitters and checkpoints
 * out of corners and drops a branch that walls a token in. A token that can only lose beams needs
 * some to spare, a target that cannot reflect must be among those lit, and enough must be left to
 * light. */
static inline bool has_stranded_token(const struct search *search, const struct state *state) {
    int may_lose = search->stray_beams ? spare_beams(state) : 0;
    int plain_to_be_lit = 0;
    int lightable = held(state, LASER_TARGET) + held(state, LASER_MUST_LIGHT);
    for (cells left = state->tokens & ~state->lit; left; left &= left - 1) {
        int cell = lowest_bit(left);
        struct laser_token token = search->grid[cell];
        bool unused = state->unused & only(cell);
        if (!unused && !is_target(token.kind))
            continue;
        struct prospect prospect =
            prospect_of(token, state->unturned & only(cell), sides_of(search, state, cell));
        lightable += prospect.can_be_lit;
        if (token.kind == LASER_MUST_LIGHT) {
            if (!prospect.can_be_lit)
                return true;
        } else if (unused && prospect.losses_to_pass > may_lose) {
            if (!prospect.can_be_lit)
                return true;
            plain_to_be_lit++;
        }
    }
    return plain_to_be_lit > state->plain_to_light || lightable < state->to_light;
}

/* Where no beam may be lost, each splitter adds a beam that needs a target, unless it also takes
 * one in by merging. That uses all four of its sides, so a splitter with a shut side cannot. */
static inline bool has_too_many_beams(const struct search *search, const struct state *state) {
    int beams = 1;
    for (cells left = state->tokens; left && !search->stray_beams; left &= left - 1) {
        int cell = lowest_bit(left);
        if (search->grid[cell].kind == LASER_SPLITTER &&
            sides_of(search, state, cell).exits != ONWARD)
            beams++;
    }
    return beams > search->challenge->targets;
}

/* With fewer tokens in hand than this, searching on is cheaper than looking over the grid. */
enum { HAND_WORTH_A_LOOK = 3 };

ALWAYS_INLINE bool is_hopeless(const struct search *search, const struct state *state) {
    return state->hand_size >= HAND_WORTH_A_LOOK &&
           (has_too_many_beams(search, state) || has_stranded_token(search, state));
}

#endif
