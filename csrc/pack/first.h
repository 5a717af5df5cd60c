/* From "does the rest fit?" to the first packing: each piece in turn takes the earliest anchor from
 * which the rest still fits, which is where plain backtracking would leave it. */
#ifndef PACK_FIRST_H
#define PACK_FIRST_H

#include "pack/fit.h"

/* A packing of the pieces left, as the anchors of each shape. */
struct witness {
    board anchors[TETROMINO_SHAPES];
};

static void take_witness(struct witness *witness, const struct search *search, int pieces) {
    for (int s = 0; s < search->square.shapes; s++)
        witness->anchors[s] = no_cells();
    for (int i = 0; i < pieces; i++)
        add_cell(&witness->anchors[search->found[i].shape], search->found[i].anchor);
}

/* Moves the witness's earliest copy of the shape to the earliest anchor that any packing gives it.
 * Copies can swap places, so an anchor that fails for one is struck for all. */
static enum verdict find_earliest(struct search *search, struct state *state, int shape,
                                  struct witness *witness) {
    const struct square *square = &search->square;
    board candidates =
        both(state->anchors[shape], anchors_within(&square->shape[shape], state->free));
    for (int anchor; (anchor = first_cell(candidates)) < BOARD_CELLS;
         remove_cell(&candidates, anchor)) {
        if (uses(SHORTCUT_WITNESS) && has_cell(&witness->anchors[shape], anchor))
            break;
        struct placement at = {(uint8_t)shape, (uint8_t)anchor};
        struct state rest;
        place(square, &rest, state, at);
        search->found[rest.pieces] = at;
        enum verdict verdict = fit(search, &rest, state);
        if (verdict == FITS)
            take_witness(witness, search, state->pieces);
        if (verdict != FAILS)
            return verdict;
        if (uses(SHORTCUT_STRIKES))
            remove_cell(&state->anchors[shape], anchor);
    }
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
    struct search *search = malloc(sizeof *search);
    if (!search)
        return STATUS_NO_MEMORY;
    search->control = control;
    search->random = 0;
    search->failures = (struct failures){NULL, 0, 0};
    enum verdict verdict = failures_resize(&search->failures, FAILURES_FIRST_BITS)
                               ? place_in_order(search, problem, packing)
                               : NO_MEMORY;
    free(search->failures.slots);
    free(search);
    return verdict == FITS      ? STATUS_FOUND
           : verdict == FAILS   ? STATUS_NONE
           : verdict == STOPPED ? STATUS_STOPPED
                                : STATUS_NO_MEMORY;
}

#endif
