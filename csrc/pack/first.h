/* From "does the rest fit?" to the first packing: each piece in turn takes the earliest anchor from
 * which the rest still fits, which is where plain backtracking would leave it. */
#ifndef PACK_FIRST_H
#define PACK_FIRST_H

#include "pack/fit.h"

enum { FEW_ANCHORS = 2 };

/* A packing of the pieces left, as the anchors of each shape. */
struct witness {
    board anchors[MAX_SHAPES];
};

static void take_witness(struct witness *witness, const struct search *search, int pieces) {
    for (int s = 0; s < search->square.shapes; s++)
        witness->anchors[s] = no_cells();
    for (int i = 0; i < pieces; i++)
        add_cell(&witness->anchors[search->found[i].shape], search->found[i].anchor);
}

/* Copies can swap places, so an anchor that fails for one fails for all. */
static void strike(struct state *state, int shape, board anchors) {
    if (uses(SHORTCUT_STRIKES))
        set_anchors(&state->anchors, shape, without(anchors_of(&state->anchors, shape), anchors));
}

/* Sets up `rest` for the question whether the other pieces fit round this placement. */
static void lay_first(struct search *search, struct state *rest, const struct state *state,
                      int shape, int anchor) {
    struct placement at = {(uint8_t)shape, (uint8_t)anchor};
    place(&search->square, rest, state, at);
    search->found[rest->pieces] = at;
}

/* Makes one copy of the shape a shape of its own, which can lie only at these anchors. */
static void single_out(struct square *square, struct state *to, const struct state *from, int shape,
                       board anchors) {
    int single = square->shapes;
    lay_out_shape(square, single, square->shape[shape].box);
    square->shape[single].tally_unit = (uint32_t)from->pieces << SINGLED_OUT_SHIFT;
    square->groups = groups_for(single + 1);
    copy_state(square, to, from);
    take_copy(square, to, shape);
    to->left.of[single] = 1;
    to->shapes_left |= bit(single);
    to->tally += square->shape[single].tally_unit;
    set_anchors(&to->anchors, single, anchors);
}

/* Takes the packing just found as the witness, and returns the anchors that would improve on it. */
static board improve_witness(struct witness *witness, struct search *search, int pieces, int shape,
                             board anchors) {
    for (int i = 0; i < pieces; i++)
        if (is_singled_out(&search->square, search->found[i].shape))
            search->found[i].shape = (uint8_t)shape;
    take_witness(witness, search, pieces);
    return cells_before(anchors, first_cell(witness->anchors[shape]));
}

/* Does any packing have the shape at one of the doubtful anchors? Far from them their searches
 * would be alike, so one search with a copy singled out does for them all. Each packing that it
 * finds leaves fewer in doubt. They only ever get fewer, so failures stay true, and the search goes
 * on from where it was. For the last few, a fresh search is the quicker. */
static enum verdict fit_at_any(struct search *search, const struct state *state, int shape,
                               struct witness *witness, board *doubtful) {
    struct square *square = &search->square;
    struct state parent, rest;
    struct race race;
    single_out(square, &parent, state, shape, *doubtful);
    inherit(&rest, &parent);
    enum verdict verdict = fit_cheaply(search, &rest, &parent);
    bool racing = verdict == UNDECIDED;
    if (racing)
        verdict = begin_race(search, &race, &rest, &parent) ? run_race(search, &race) : FAILS;
    while (verdict == FITS) {
        *doubtful = improve_witness(witness, search, state->pieces, shape, *doubtful);
        if (!racing || count_cells(*doubtful) <= FEW_ANCHORS)
            break;
        set_anchors(&rest.anchors, square->shapes,
                    both(anchors_of(&rest.anchors, square->shapes), *doubtful));
        verdict = run_race(search, &race);
    }
    square->groups = groups_for(square->shapes);
    return verdict;
}

static enum verdict fit_at(struct search *search, const struct state *state, int shape,
                           struct witness *witness, board *doubtful) {
    struct state rest;
    lay_first(search, &rest, state, shape, first_cell(*doubtful));
    enum verdict verdict = fit(search, &rest, state);
    if (verdict == FITS)
        *doubtful = improve_witness(witness, search, state->pieces, shape, *doubtful);
    return verdict;
}

/* Tries the shape's anchors in order until one fits. Those that are hard to settle are put off, and
 * added to `doubtful`; after a few of them, so are all the later ones. */
static enum verdict try_anchors(struct search *search, struct state *state, int shape,
                                struct witness *witness, board *doubtful) {
    const struct square *square = &search->square;
    board anchors = both(anchors_of(&state->anchors, shape),
                         anchors_within(&square->shape[shape], state->free));
    if (uses(SHORTCUT_WITNESS))
        anchors = cells_before(anchors, first_cell(witness->anchors[shape]));
    EACH_CELL(anchor, anchors) {
        if (count_cells(*doubtful) >= FEW_ANCHORS) {
            add_cell(doubtful, anchor);
            continue;
        }
        struct state rest;
        lay_first(search, &rest, state, shape, (int)anchor);
        enum verdict verdict = uses(SHORTCUT_SINGLING_OUT) ? fit_cheaply(search, &rest, state)
                                                           : fit(search, &rest, state);
        if (verdict == FITS)
            take_witness(witness, search, state->pieces);
        if (verdict == FAILS)
            strike(state, shape, square->only[anchor]);
        else if (verdict == UNDECIDED)
            add_cell(doubtful, anchor);
        else
            return verdict;
    }
    return FITS;
}

/* Moves the witness's earliest copy of the shape to the earliest anchor that any packing gives it.
 */
static enum verdict find_earliest(struct search *search, struct state *state, int shape,
                                  struct witness *witness) {
    board doubtful = no_cells();
    enum verdict verdict = try_anchors(search, state, shape, witness, &doubtful);
    doubtful = cells_before(doubtful, first_cell(witness->anchors[shape]));
    while (verdict == FITS && !is_empty(doubtful))
        verdict = count_cells(doubtful) == 1 ? fit_at(search, state, shape, witness, &doubtful)
                                             : fit_at_any(search, state, shape, witness, &doubtful);
    if (verdict != FAILS)
        return verdict;
    strike(state, shape, doubtful);
    return FITS;
}

static enum verdict place_in_order(struct search *search, const struct problem *problem,
                                   struct packing *packing) {
    const struct square *square = &search->square;
    struct state state;
    struct witness witness;
    if (!lay_out(&search->square, &state, problem, packing->side))
        return FAILS;
    struct state whole;
    inherit(&whole, &state);
    enum verdict verdict = fit(search, &whole, &state);
    if (verdict != FITS)
        return verdict;
    take_witness(&witness, search, state.pieces);
    for (int piece = 0; piece < problem->pieces; piece++) {
        int shape = problem->shape_of[piece];
        verdict = find_earliest(search, &state, shape, &witness);
        if (verdict != FITS)
            return verdict;
        int anchor = first_cell(witness.anchors[shape]);
        remove_cell(&witness.anchors[shape], anchor);
        place(square, &state, &state, (struct placement){(uint8_t)shape, (uint8_t)anchor});
        packing->x[piece] = (uint8_t)(anchor % square->side - square->shape[shape].anchor_x);
        packing->y[piece] = (uint8_t)(anchor / square->side);
    }
    return FITS;
}

static enum status first_in_square(const struct problem *problem, struct packing *packing,
                                   struct control *control) {
    void *memory = malloc(sizeof(struct search) + CACHE_LINE);
    if (!memory)
        return STATUS_NO_MEMORY;
    struct search *search = next_cache_line(memory);
    search->sweeps_numbered = 0;
    search->control = control;
    search->random = 0;
    search->failures = (struct failures){NULL, NULL, 0, 0};
    enum verdict verdict = failures_resize(&search->failures, FAILURES_FIRST_BITS)
                               ? place_in_order(search, problem, packing)
                               : NO_MEMORY;
    free(search->failures.memory);
    free(memory);
    return verdict == FITS      ? STATUS_FOUND
           : verdict == FAILS   ? STATUS_NONE
           : verdict == STOPPED ? STATUS_STOPPED
                                : STATUS_NO_MEMORY;
}

#endif
