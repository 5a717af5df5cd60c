/* Ways to know that a branch has no solution. */
#ifndef LASER_PRUNE_H
#define LASER_PRUNE_H

#include "laser/reach.h"

/* With fewer tokens in hand than these, searching on is cheaper than looking over the grid, or than
 * working out where beams can reach. */
enum { HAND_WORTH_A_LOOK = 3, HAND_WORTH_A_REACH = 5 };

/* How many more beams may be lost; below 0 there is no solution. A beam lights one target or is
 * lost once, and a splitter's first use adds one beam. Its second face is reached only when two
 * beams meet head on, and two splitters can give back no more than the two which that costs. */
ALWAYS_INLINE int spare_beams(const struct state *state) {
    return state->beam_count + state->idle_splitters - state->to_light;
}

/* The spare beams must cover those that unused tokens are known to lose. */
ALWAYS_INLINE bool has_too_few_beams(const struct state *state) {
    return spare_beams(state) < state->owed_losses;
}

/* With nothing but crossed cells ahead, no token can ever stop this beam leaving the grid. */
ALWAYS_INLINE bool is_bound_to_leave(const struct search *search, const struct state *state,
                                     int cell, int way) {
    return !(search->rays[cell][way] & (state->tokens | state->open));
}

ALWAYS_INLINE bool may_light(const struct search *search, const struct state *state, int cell) {
    return state->plain_to_light > 0 || search->grid[cell].kind == LASER_MUST_LIGHT ||
           (state->hand.must_lights && (search->empty & only(cell)));
}

enum fate {
    UNKNOWN,
    LIGHTS_A_TARGET,
    LIGHTS_ONE_TOO_MANY,
    LOST,
    LOST_FURTHER_ON /* After another unused token, which is the one to count the loss. */
};

/* What a beam from `start` would come to, by way of the mirrors that are already set. Paths are the
 * same both ways, so only where that is UNKNOWN can a beam ever arrive from there. */
ALWAYS_INLINE enum fate fate_of(const struct search *search, const struct state *state, int start,
                                int way) {
    enum fate loss = LOST;
    for (int cell = start; !is_bound_to_leave(search, state, cell, way);) {
        cell = nearest(search->rays[cell][way] & (state->tokens | state->open), way);
        if ((state->open | state->unturned | only(start)) & only(cell))
            return UNKNOWN;
        int effect = EFFECTS[search->grid[cell].kind][search->grid[cell].facing][way];
        if (effect == MUZZLE || search->grid[cell].kind == LASER_SPLITTER)
            return UNKNOWN;
        if (!(effect & ONWARD)) {
            if (state->undecided & only(cell))
                return UNKNOWN;
            if (effect == DEAD)
                return loss;
            if ((state->lit & only(cell)) || may_light(search, state, cell))
                return LIGHTS_A_TARGET;
            return LIGHTS_ONE_TOO_MANY;
        }
        if (state->unused & only(cell))
            loss = LOST_FURTHER_ON;
        way = lowest_bit(effect);
    }
    return loss;
}

/* The sides of a cell, as a bit for each way. One that is shut stays shut along the branch. */
struct sides {
    int entries;    /* A beam could come in here. */
    int exits;      /* A beam could leave here without being lost. */
    int own_losses; /* A beam that left here would be lost before it met another unused token. */
    int forbidden;  /* No beam may leave here at all. */
};

ALWAYS_INLINE struct sides sides_of(const struct search *search, const struct state *state,
                                    int cell) {
    struct sides sides = {0, 0, 0, 0};
    for (int way = 0; way < WAYS; way++) {
        enum fate fate = fate_of(search, state, cell, way);
        if (fate == UNKNOWN)
            sides.entries |= 1 << way;
        if (fate == UNKNOWN || fate == LIGHTS_A_TARGET)
            sides.exits |= 1 << way;
        if (fate == LOST)
            sides.own_losses |= 1 << way;
        if (fate == LIGHTS_ONE_TOO_MANY && !may_stop_a_beam(search, state))
            sides.forbidden |= 1 << way;
    }
    return sides;
}

enum { CANNOT_PASS = 9 }; /* More beams than there ever are. */

/* The best that beams could still do with a token. */
struct prospect {
    bool can_be_lit;
    int losses;     /* The fewest beams that are lost if one passes through or reflects. */
    int own_losses; /* The same, without those that another token counts. */
};

ALWAYS_INLINE int fewer(int so_far, int ways) {
    int count = count_bits(ways);
    return count < so_far ? count : so_far;
}

ALWAYS_INLINE struct prospect prospect_of(struct laser_token token, bool unturned,
                                          struct sides sides) {
    struct prospect best = {false, CANNOT_PASS, CANNOT_PASS};
    int first = unturned ? 0 : token.facing, last = unturned ? FACINGS[token.kind] - 1 : first;
    for (int facing = first; facing <= last; facing++) {
        for (int left = sides.entries; left; left &= left - 1) {
            int effect = EFFECTS[token.kind][facing][opposite(lowest_bit(left))];
            if (effect == LIT) {
                best.can_be_lit = true;
            } else if (effect != DEAD && !(effect & sides.forbidden)) {
                best.losses = fewer(best.losses, effect & ~sides.exits);
                best.own_losses = fewer(best.own_losses, effect & sides.own_losses);
            }
        }
    }
    return best;
}

/* Every token must be used through the sides still open, so this keeps splitters and checkpoints
 * out of corners and drops a branch that walls a token in. A target that cannot reflect must be
 * among those lit, and enough must be left to light. A token that can only lose beams uses up spare
 * ones, unless it is a target and is lit instead; it is noted in `state->owing`. */
static inline bool has_stranded_token(const struct search *search, struct state *state) {
    int may_lose = search->stray_beams ? spare_beams(state) : 0;
    struct reach reach = {{ALL_CELLS, ALL_CELLS, ALL_CELLS, ALL_CELLS}};
    if (turners_held(state) >= HAND_WORTH_A_REACH)
        reach = reach_of(search, state);
    int losses = 0, to_be_lit = 0, lit_or_losing = 0;
    int lightable = 0;
    for (cells left = state->tokens & ~state->lit; left; left &= left - 1) {
        int cell = lowest_bit(left);
        struct laser_token token = search->grid[cell];
        bool unused = state->unused & only(cell);
        if (!unused && !is_target(token.kind))
            continue;
        struct sides sides = sides_of(search, state, cell);
        sides.entries &= entries_of(&reach, cell);
        struct prospect prospect = prospect_of(token, state->unturned & only(cell), sides);
        if (!may_light(search, state, cell))
            prospect.can_be_lit = false;
        if (prospect.can_be_lit)
            lightable++;
        if (token.kind == LASER_MUST_LIGHT) {
            if (!prospect.can_be_lit)
                return true;
        } else if (!unused) {
            continue;
        } else if (prospect.losses > may_lose) {
            if (!prospect.can_be_lit)
                return true;
            to_be_lit++;
        } else if (!prospect.can_be_lit) {
            losses += prospect.own_losses;
            if (prospect.own_losses)
                state->owing |= only(cell);
        } else if (prospect.own_losses) {
            lit_or_losing++;
        }
    }
    state->owed_losses = (int8_t)count_bits(state->owing & state->unused);
    int lights_left = state->plain_to_light - to_be_lit;
    if (state->unused & search->empty)
        lights_left += state->hand.must_lights;
    if (lit_or_losing > lights_left)
        losses += lit_or_losing - lights_left;
    lightable += state->hand.mirrors;
    return lights_left < 0 || losses > may_lose || lightable < state->to_light;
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

ALWAYS_INLINE bool is_hopeless(const struct search *search, struct state *state) {
    return turners_held(state) >= HAND_WORTH_A_LOOK &&
           (has_too_many_beams(search, state) || has_stranded_token(search, state));
}

#endif
