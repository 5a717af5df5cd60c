/* Places the laser, then follows the beam and settles each cell when a beam first enters it. Every
 * token of a solution lies on the beam, so this meets each solution exactly once. Solutions that
 * differ only in ways that no beam notices are met together. */
#include "laser/laser.h"

#include "base/control.h"
#include "laser/prune.h"
#include "laser/record.h"

enum { POLL_PERIOD = 1 << 15 };

static void follow(struct search *search, struct state *state);

/* False if that is one plain target too many. */
ALWAYS_INLINE bool light(const struct search *search, struct state *state, int cell, int kind) {
    state->lit |= only(cell);
    state->to_light--;
    if (kind == LASER_MUST_LIGHT)
        return true;
    if (state->hand.must_lights && (search->empty & only(cell))) {
        state->hand.must_lights--;
        return true;
    }
    state->plain_to_light--;
    return state->plain_to_light >= 0;
}

ALWAYS_INLINE bool send(const struct search *search, struct state *state, int cell, int way) {
    /* Even a beam that is lost may pass through the checkpoint on its way out. */
    bool matters = may_stop_a_beam(search, state) && search->rays[cell][way];
    if (!matters && is_bound_to_leave(search, state, cell, way))
        return search->stray_beams;
    push_beam(state, cell, way);
    return true;
}

/* Beams merge and loop only through splitters, so following each face once ends every loop. */
ALWAYS_INLINE bool split(const struct search *search, struct state *state, int cell, int effect) {
    uint64_t face = bit(2 * cell + (effect & N));
    if (state->splits & face)
        return true;
    state->splits |= face;
    return send(search, state, cell, effect & N ? LASER_NORTH : LASER_SOUTH) &&
           send(search, state, cell, effect & E ? LASER_EAST : LASER_WEST);
}

/* A beam going `way` meets a token. False means that no solution lies beyond. */
ALWAYS_INLINE bool hit(const struct search *search, struct state *state, int cell, int way,
                       int kind, int facing) {
    int effect = EFFECTS[kind][facing][way];
    if (effect == DEAD)
        return search->stray_beams;
    if (kind == LASER_SPLITTER && (state->unused & only(cell)))
        state->idle_splitters--;
    if (state->owing & state->unused & only(cell))
        state->owed_losses--;
    state->unused &= ~only(cell);
    if (kind == LASER_SPLITTER)
        return split(search, state, cell, effect);
    if (effect == LIT)
        return light(search, state, cell, kind);
    return effect == MUZZLE || send(search, state, cell, lowest_bit(effect));
}

ALWAYS_INLINE void meet(struct search *search, struct state *state, int cell, int way, int kind,
                        int facing) {
    if (hit(search, state, cell, way, kind, facing) && !has_too_few_beams(state)) {
        search->grid[cell] = (struct laser_token){(uint8_t)kind, (uint8_t)facing};
        follow(search, state);
    }
}

/* Tries each facing of the token that a beam has just reached. */
ALWAYS_INLINE void turn(struct search *search, const struct state *state, int cell, int way,
                        int kind) {
    for (int facing = 0; facing < FACINGS[kind]; facing++) {
        struct state next = *state;
        meet(search, &next, cell, way, kind, facing);
    }
}

/* Call this once the token has left the hand. */
ALWAYS_INLINE void put_down(const struct search *search, struct state *state, int cell) {
    state->tokens |= only(cell);
    state->unused |= only(cell);
    if (!turners_held(state) && !may_stop_a_beam(search, state))
        state->open = 0;
}

ALWAYS_INLINE void place_splitter(struct search *search, const struct state *state, int cell,
                                  int way) {
    struct state next = *state;
    next.hand.splitters--;
    put_down(search, &next, cell);
    turn(search, &next, cell, way, LASER_SPLITTER);
}

ALWAYS_INLINE void place_mirror(struct search *search, const struct state *state, int cell,
                                int way) {
    for (int facing = 0; facing < WAYS; facing++) {
        struct state next = *state;
        next.hand.mirrors--;
        put_down(search, &next, cell);
        if (next.hand.double_mirror && (EFFECTS[LASER_TARGET][facing][way] & ONWARD))
            next.undecided |= only(cell);
        meet(search, &next, cell, way, LASER_TARGET, facing);
    }
}

/* The beam ends on a dead side of the checkpoint. Another must pass through, or has done so. */
static void stop_at_checkpoint(struct search *search, const struct state *state, int cell,
                               int way) {
    int across = 1 - axis_of(way);
    struct state next = *state;
    next.hand.checkpoint = false;
    put_down(search, &next, cell);
    next.unused &= ~(state->crossed[across] & only(cell));
    meet(search, &next, cell, way, LASER_CHECKPOINT, across);
}

/* Tries the hand's tokens on each of the empty cells `ahead`, and then lets the beam cross it.
 * Splitters come first, while there are still mirrors to steer their beams with. */
ALWAYS_INLINE void cross(struct search *search, struct state *state, cells ahead, int way) {
    cells *crossed = &state->crossed[axis_of(way)];
    cells stops = 0;
    if (may_stop_a_beam(search, state) && !has_too_few_beams(state))
        stops = ahead & search->empty & ~*crossed;
    cells places = (ahead & state->open) | stops, before = *crossed;
    while (places) {
        int cell = nearest(places, way);
        bool is_open = state->open & only(cell);
        places &= ~only(cell);
        state->open &= ~only(cell);
        *crossed = before | (ahead & search->rays[cell][opposite(way)]);
        if (is_open && state->hand.splitters)
            place_splitter(search, state, cell, way);
        if (is_open && state->hand.mirrors)
            place_mirror(search, state, cell, way);
        if (stops & only(cell))
            stop_at_checkpoint(search, state, cell, way);
    }
    *crossed = before | ahead;
}

/* A beam has come to the back of an undecided mirror, which reflects it if it is the double one. */
static void try_double_mirror(struct search *search, const struct state *state, int cell, int way) {
    struct laser_token target = search->grid[cell], mirror = as_double_mirror(target);
    struct state next = *state;
    next.hand.double_mirror = false;
    next.undecided = 0;
    meet(search, &next, cell, way, LASER_MIRROR, mirror.facing);
    search->grid[cell] = target;
}

/* Follows every waiting beam to its end, branching wherever there is a choice. */
static void follow(struct search *search, struct state *state) {
    if (search->over)
        return;
    search->over = control_visit(search->control, POLL_PERIOD);
    if (search->over || is_hopeless(search, state))
        return;
    while (state->beam_count) {
        if (has_too_few_beams(state))
            return;
        int beam = pop_beam(state), way = beam % WAYS;
        cells ahead = search->rays[beam / WAYS][way];
        if (!(ahead & state->tokens)) {
            cross(search, state, ahead, way);
            if (!search->stray_beams)
                return;
            continue;
        }
        int end = nearest(ahead & state->tokens, way);
        cross(search, state, ahead & search->rays[end][opposite(way)], way);
        struct laser_token token = search->grid[end];
        if (state->unturned & only(end)) {
            state->unturned &= ~only(end);
            turn(search, state, end, way, token.kind);
            return;
        }
        if ((state->undecided & only(end)) &&
            !(EFFECTS[LASER_TARGET][token.facing][way] & ONWARD)) {
            try_double_mirror(search, state, end, way);
            state->undecided &= ~only(end);
        }
        if (!hit(search, state, end, way, token.kind, token.facing))
            return;
    }
    if (!turners_held(state) && !state->unused && state->to_light == 0)
        record_solutions(search, state);
}

/* Setting up. */

static bool fits_the_box(const struct laser_challenge *challenge) {
    int all[LASER_KINDS];
    for (int kind = 0; kind < LASER_KINDS; kind++)
        all[kind] = challenge->hand[kind];
    for (int cell = 0; cell < LASER_CELLS; cell++) {
        struct laser_token token = challenge->grid[cell];
        if (token.kind >= LASER_KINDS || token.facing > LASER_UNTURNED)
            return false;
        all[token.kind]++;
    }
    return all[LASER_LASER] == 1 && all[LASER_TARGET] + all[LASER_MUST_LIGHT] <= 5 &&
           all[LASER_SPLITTER] <= 2 && all[LASER_MIRROR] <= 1 && all[LASER_CHECKPOINT] <= 1 &&
           all[LASER_BLOCKER] <= 1 && !challenge->hand[LASER_BLOCKER] &&
           !challenge->hand[LASER_EMPTY];
}

/* Copies the given tokens to `search->grid`. */
static struct state first_state(struct search *search) {
    const struct laser_challenge *challenge = search->challenge;
    const uint8_t *hand = challenge->hand;
    struct state state = {
        .hand.splitters = (int8_t)hand[LASER_SPLITTER],
        .hand.mirrors = (int8_t)(hand[LASER_TARGET] + hand[LASER_MUST_LIGHT] + hand[LASER_MIRROR]),
        .hand.must_lights = (int8_t)hand[LASER_MUST_LIGHT],
        .hand.double_mirror = hand[LASER_MIRROR],
        .hand.checkpoint = hand[LASER_CHECKPOINT],
        .idle_splitters = (int8_t)hand[LASER_SPLITTER],
        .to_light = (int8_t)challenge->targets,
        .plain_to_light = (int8_t)(challenge->targets - hand[LASER_MUST_LIGHT]),
    };
    for (int cell = 0; cell < LASER_CELLS; cell++) {
        struct laser_token token = challenge->grid[cell];
        if (token.kind == LASER_EMPTY)
            state.open |= only(cell);
        if (token.kind == LASER_EMPTY || token.kind == LASER_BLOCKER)
            continue;
        if (token.facing == LASER_UNTURNED)
            state.unturned |= only(cell);
        else
            token.facing %= FACINGS[token.kind];
        search->grid[cell] = token;
        state.tokens |= only(cell);
        if (token.kind == LASER_SPLITTER)
            state.idle_splitters++;
        if (token.kind == LASER_MUST_LIGHT)
            state.plain_to_light--;
    }
    state.unused = state.tokens;
    search->empty = state.open;
    return state;
}

static void fire(struct search *search, const struct state *state, int cell, int facing) {
    struct state next = *state;
    next.open &= ~only(cell);
    put_down(search, &next, cell);
    next.unturned &= ~only(cell);
    next.unused &= ~only(cell);
    push_beam(&next, cell, facing);
    search->grid[cell] = (struct laser_token){LASER_LASER, (uint8_t)facing};
    follow(search, &next);
}

static void fire_from_each_place(struct search *search, const struct state *state) {
    bool in_hand = search->challenge->hand[LASER_LASER];
    for (int cell = 0; cell < LASER_CELLS; cell++) {
        struct laser_token given = search->challenge->grid[cell];
        if (given.kind != (in_hand ? LASER_EMPTY : LASER_LASER))
            continue;
        for (int facing = 0; facing < WAYS; facing++) {
            if (in_hand)
                search->control->fraction = (double)(cell * WAYS + facing) / (LASER_CELLS * WAYS);
            if (in_hand || given.facing == LASER_UNTURNED || given.facing == facing)
                fire(search, state, cell, facing);
        }
    }
}

enum status laser_search(const struct laser_challenge *challenge, uint64_t limit,
                         struct laser_solutions *solutions, struct control *control) {
    if (!fits_the_box(challenge) || challenge->targets < 1 ||
        challenge->targets > LASER_MAX_TARGETS || limit == 0)
        return STATUS_BAD_INPUT;

    /* Filled field by field: an initialiser this large would become a call to memset. */
    struct search search;
    search.challenge = challenge;
    search.stray_beams = challenge->stray_beams;
    search.limit = limit;
    search.solutions = solutions;
    search.control = control;
    search.over = false;
    for (int cell = 0; cell < LASER_CELLS; cell++)
        for (int way = 0; way < WAYS; way++)
            search.rays[cell][way] = ray_from(cell, way);
    solutions->count = 0;

    struct state state = first_state(&search);
    if (state.plain_to_light >= 0)
        fire_from_each_place(&search, &state);
    if (control->stopped)
        return STATUS_STOPPED;
    return solutions->count ? STATUS_FOUND : STATUS_NONE;
}
