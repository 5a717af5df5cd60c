/* Places the laser, then follows the beam and settles each cell when a beam first enters it.
 * Every token of a solution lies on the beam, so this meets each solution exactly once. */
#include "laser/laser.h"

#include "base/control.h"
#include "laser/prune.h"

enum { POLL_PERIOD = 1 << 15 };

static void follow(struct search *search, struct state *state);

static void record_solution(struct search *search, const struct state *state) {
    struct laser_solutions *solutions = search->solutions;
    uint64_t to_go = search->limit - ++solutions->count;
    if (to_go == 0)
        search->over = true;
    if (to_go >= solutions->room)
        return;
    for (int cell = 0; cell < LASER_CELLS; cell++)
        solutions->kept[solutions->room - 1 - to_go][cell] =
            state->tokens & only(cell) ? search->grid[cell] : search->challenge->grid[cell];
}

ALWAYS_INLINE bool light(struct state *state, int cell, int kind) {
    state->lit |= only(cell);
    state->to_light--;
    return kind == LASER_MUST_LIGHT || --state->plain_to_light >= 0;
}

ALWAYS_INLINE bool send(const struct search *search, struct state *state, int cell, int way) {
    if (is_bound_to_leave(search, state, cell, way))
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
    state->unused &= ~only(cell);
    if (kind == LASER_SPLITTER)
        return split(search, state, cell, effect);
    if (effect == LIT)
        return light(state, cell, kind);
    return effect == MUZZLE || send(search, state, cell, lowest_bit(effect));
}

/* Tries each facing of the token that a beam has just reached. */
ALWAYS_INLINE void turn(struct search *search, const struct state *state, int cell, int way,
                        int kind) {
    for (int facing = 0; facing < FACINGS[kind]; facing++) {
        struct state next = *state;
        if (hit(search, &next, cell, way, kind, facing) && spare_beams(&next) >= 0) {
            search->grid[cell] = (struct laser_token){(uint8_t)kind, (uint8_t)facing};
            follow(search, &next);
        }
    }
}

/* Tries each token of the hand in the beam's way. */
ALWAYS_INLINE void place(struct search *search, const struct state *state, int cell, int way) {
    struct state next = *state;
    next.tokens |= only(cell);
    next.unused |= only(cell);
    if (--next.hand_size == 0)
        next.open = 0;
#pragma GCC unroll 8 /* Each kind then gets code of its own. */
    for (int kind = LASER_SPLITTER; kind <= LASER_MIRROR; kind++) {
        if (held(state, kind)) {
            next.hand = state->hand - one_in_hand(kind);
            turn(search, &next, cell, way, kind);
        }
    }
}

/* Follows every waiting beam to its end, branching wherever there is a choice. */
static void follow(struct search *search, struct state *state) {
    if (search->over || (search->over = control_visit(search->control, POLL_PERIOD)))
        return;
    if (is_hopeless(search, state))
        return;
    while (state->beam_count) {
        if (spare_beams(state) < 0)
            return;
        int beam = pop_beam(state), way = beam % WAYS;
        cells ahead = search->rays[beam / WAYS][way];
        bool leaves = !(ahead & state->tokens);
        int end = leaves ? 0 : nearest(ahead & state->tokens, way);
        if (!leaves)
            ahead &= ~search->rays[end][way];

        while (ahead & state->open) {
            int cell = nearest(ahead & state->open, way);
            state->open &= ~only(cell);
            place(search, state, cell, way);
        }
        if (leaves) {
            if (!search->stray_beams)
                return;
        } else if (state->unturned & only(end)) {
            state->unturned &= ~only(end);
            turn(search, state, end, way, search->grid[end].kind);
            return;
        } else if (!hit(search, state, end, way, search->grid[end].kind, search->grid[end].facing))
            return;
    }
    if (!state->hand && !state->unused && state->to_light == 0 && !search->over)
        record_solution(search, state);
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
    struct state state = {
        .idle_splitters = (int8_t)challenge->hand[LASER_SPLITTER],
        .to_light = (int8_t)challenge->targets,
        .plain_to_light = (int8_t)(challenge->targets - challenge->hand[LASER_MUST_LIGHT]),
    };
    for (int kind = LASER_SPLITTER; kind <= LASER_MIRROR; kind++) {
        state.hand += challenge->hand[kind] * one_in_hand(kind);
        state.hand_size = (int8_t)(state.hand_size + challenge->hand[kind]);
    }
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
    return state;
}

static void fire(struct search *search, const struct state *state, int cell, int facing) {
    struct state next = *state;
    next.tokens |= only(cell);
    next.open = state->hand ? state->open & ~only(cell) : 0;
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
