/* The tables for one sweep: a walk once round a ring of zones (zones.h), line by line. Its stage k
 * is its first k + 1 zones together, and its credit there is their allowances less what it has
 * spent in them. Each cell of a piece bears a quarter of the piece's expense. */
#ifndef PACK_SWEEP_H
#define PACK_SWEEP_H

#include "pack/zones.h"

enum { CREDIT_BANDS = 32, MOST_EXPENSE = NO_LIMIT / TETROMINO_CELLS - 1 };

struct sweep {
    credits credit; /* At the start. */
    int stages;     /* That have a limit. The last needs none, since it is the whole board. */
    board stage[MOST_ZONES];
    board line[MOST_ZONES * PACK_MAX_SIDE + 1]; /* The rows or columns of each zone in turn. */
    int expense_shift;                          /* Scales expenses down to MOST_EXPENSE. */
    credits gap_charge[BOARD_CELLS];
    credits piece_charge[MAX_SHAPES][BOARD_CELLS];
    /* Entry [k][b] holds what charges stage k less than (b + 1) << band_shift. */
    int band_shift;
    board affordable_gaps[MOST_ZONES - 1][CREDIT_BANDS];
    struct anchors affordable[MOST_ZONES - 1][CREDIT_BANDS];
};

/* Rounding down, and capping what no packing can afford, only make the rule more lenient. */
static int scaled_down(const struct sweep *sweep, int expense) {
    expense >>= sweep->expense_shift;
    return expense < MOST_EXPENSE ? expense : MOST_EXPENSE;
}

static void charge_gaps(struct sweep *sweep, const struct weights *weights,
                        const struct state *state) {
    EACH_CELL(cell, state->free)
        sweep->gap_charge[cell] = 0;
    for (int k = 0; k < sweep->stages; k++) {
        board *affordable = sweep->affordable_gaps[k];
        for (int band = 0; band < CREDIT_BANDS; band++)
            affordable[band] = no_cells();
        EACH_CELL(cell, state->free) {
            int charge = scaled_down(sweep, weights->cell[cell]) * TETROMINO_CELLS *
                         has_cell(&sweep->stage[k], cell);
            sweep->gap_charge[cell] |= for_stage(k, charge);
            if (charge >> sweep->band_shift < CREDIT_BANDS)
                add_cell(&affordable[charge >> sweep->band_shift], cell);
        }
        for (int band = 1; band < CREDIT_BANDS; band++)
            affordable[band] = either(affordable[band], affordable[band - 1]);
    }
}

/* `in_stages` has, for each cell, a 1 for each stage that it is in. */
static void charge_shape(struct sweep *sweep, size_t s, const struct ring *ring,
                         const credits *in_stages, const struct weights *weights,
                         const struct square *square, const struct state *state) {
    board anchors = anchors_of(&state->anchors, s);
    EACH_CELL(anchor, anchors) {
        credits cells = 0;
        for (int part = 0; part < TETROMINO_CELLS; part++)
            cells += in_stages[anchor + square->shape[s].offset[part]];
        credits charge = cells * scaled_down(sweep, weights->cost[s][anchor] + ring->price[s]);
        sweep->piece_charge[s][anchor] = charge;
        for (int k = 0; k < sweep->stages; k++) {
            int band = credit_of(charge, k) >> sweep->band_shift;
            if (band < CREDIT_BANDS)
                add_anchor(&sweep->affordable[k][band], s, anchor);
        }
    }
}

static void charge_pieces(struct sweep *sweep, const struct ring *ring,
                          const struct weights *weights, const struct square *square,
                          const struct state *state) {
    credits in_stages[BOARD_CELLS];
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        in_stages[cell] = 0;
        for (int k = 0; k < sweep->stages; k++)
            in_stages[cell] |= for_stage(k, has_cell(&sweep->stage[k], cell));
    }
    for (int k = 0; k < sweep->stages; k++)
        for (int band = 0; band < CREDIT_BANDS; band++)
            clear_anchors(&sweep->affordable[k][band], square->groups);
    EACH_SHAPE_LEFT(s, state)
        charge_shape(sweep, s, ring, in_stages, weights, square, state);
    for (int k = 0; k < sweep->stages; k++)
        for (int band = 1; band < CREDIT_BANDS; band++)
            add_anchors(&sweep->affordable[k][band], &sweep->affordable[k][band - 1],
                        square->groups);
}

/* The sweep keeps its direction for half the ring. It then turns, to leave the next edge too. */
static void lay_out_lines(struct sweep *sweep, const struct ring *ring, int start,
                          const struct square *square) {
    board passed = no_cells(), *line = sweep->line;
    for (int k = 0; k < ring->zones; k++) {
        board zone = ring->zone[(start + k) % ring->zones];
        enum direction direction = ring->direction[(start + (k == 2)) % ring->zones];
        for (int i = 0; i < square->side; i++) {
            *line = both(zone, square->line[direction][i]);
            line += !is_empty(*line);
        }
        sweep->stage[k] = passed = either(passed, zone);
    }
}

static void lay_out_sweep(struct sweep *sweep, const struct ring *ring, int start,
                          const struct weights *weights, const struct square *square,
                          const struct state *state) {
    lay_out_lines(sweep, ring, start, square);
    int total = total_expense(ring, state);
    for (sweep->expense_shift = 0; total >> sweep->expense_shift > MOST_EXPENSE;)
        sweep->expense_shift++;
    int allowance[MOST_ZONES], allowed = 0;
    share_out(ring, TETROMINO_CELLS * scaled_down(sweep, total), allowance);
    sweep->credit = NO_LIMITS;
    sweep->stages = uses(SHORTCUT_ZONES) ? ring->zones - 1 : 0;
    for (int k = 0; k < sweep->stages; k++) {
        allowed += allowance[(start + k) % ring->zones];
        sweep->credit -= for_stage(k, NO_LIMIT - allowed);
    }
    for (sweep->band_shift = 0; allowed >> sweep->band_shift >= CREDIT_BANDS;)
        sweep->band_shift++;
    charge_gaps(sweep, weights, state);
    charge_pieces(sweep, ring, weights, square, state);
}

#endif
