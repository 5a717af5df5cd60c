/* Turns a finished beam into solutions, by making the choices that the search has left open. */
#ifndef LASER_RECORD_H
#define LASER_RECORD_H

#include "laser/state.h"

/* Each is empty if there was no such choice to make. */
struct choices {
    cells must_lights, double_mirror, checkpoint;
};

static struct laser_token token_at(const struct search *search, const struct state *state,
                                   struct choices chosen, int cell) {
    if (chosen.checkpoint & only(cell)) {
        bool is_level = state->crossed[axis_of(LASER_EAST)] & only(cell);
        return (struct laser_token){LASER_CHECKPOINT, is_level ? LASER_EAST : LASER_NORTH};
    }
    if (!(state->tokens & only(cell)))
        return search->challenge->grid[cell];
    struct laser_token token = search->grid[cell];
    if (chosen.double_mirror & only(cell))
        return as_double_mirror(token);
    if (chosen.must_lights & only(cell))
        token.kind = LASER_MUST_LIGHT;
    return token;
}

static void record(struct search *search, const struct state *state, struct choices chosen) {
    if (search->over)
        return;
    struct laser_solutions *solutions = search->solutions;
    solutions->count++;
    uint64_t to_go = search->limit - solutions->count;
    if (to_go == 0)
        search->over = true;
    if (to_go >= solutions->room)
        return;
    for (int cell = 0; cell < LASER_CELLS; cell++)
        solutions->kept[solutions->room - 1 - to_go][cell] = token_at(search, state, chosen, cell);
}

/* The checkpoint changes nothing on an empty cell that beams cross along one axis only. */
static void choose_checkpoint(struct search *search, const struct state *state,
                              struct choices chosen) {
    if (!state->hand.checkpoint) {
        record(search, state, chosen);
        return;
    }
    cells places = (state->crossed[0] ^ state->crossed[1]) & search->empty & ~state->tokens;
    for (; places; places &= places - 1) {
        chosen.checkpoint = only(lowest_bit(places));
        record(search, state, chosen);
    }
}

static void choose_double_mirror(struct search *search, const struct state *state,
                                 struct choices chosen) {
    if (!state->hand.double_mirror) {
        choose_checkpoint(search, state, chosen);
        return;
    }
    for (cells places = state->undecided; places; places &= places - 1) {
        chosen.double_mirror = only(lowest_bit(places));
        choose_checkpoint(search, state, chosen);
    }
}

/* Any of the lit targets that came from the hand may be its must-light ones. */
static void record_solutions(struct search *search, const struct state *state) {
    cells lit = state->lit & search->empty;
    for (cells some = lit;; some = (some - 1) & lit) {
        if (count_bits(some) == search->challenge->hand[LASER_MUST_LIGHT])
            choose_double_mirror(search, state, (struct choices){.must_lights = some});
        if (!some)
            return;
    }
}

#endif
