/* The tables for one sweep: a walk once round a ring of zones (zones.h), line by line. Its stage k
 * is its first k + 1 zones together, and its credit there is their allowances less what it has
 * spent in them. Each cell of a piece bears a quarter of the piece's expense. */
#ifndef PACK_SWEEP_H
#define PACK_SWEEP_H

#include "pack/zones.h"

enum { CREDIT_BANDS = 32, MOST_EXPENSE = NO_LIMIT / TETROMINO_CELLS - 1 };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it is little beside the tables. */
struct sweep {
    credits credit; /* At the start. */
    int stages;     /* That have a limit. The last needs none, since it is the whole board. */
    board stage[MOST_ZONES];
    board line[BOARD_CELLS]; /* Of each zone in turn. */
    int expense_shift;       /* Scales expenses down to MOST_EXPENSE. */
    credits gap_charge[BOARD_CELLS];
    credits piece_charge[MAX_SHAPES][BOARD_CELLS];
    /* Entry [k][b] holds what charges stage k less than (b + 1) << band_shift. The last band
     * holds everything. */
    int band_shift;
    board affordable_gaps[MOST_ZONES - 1][CREDIT_BANDS];
    struct anchors affordable[MOST_ZONES - 1][CREDIT_BANDS];
};

ALWAYS_INLINE int band_of(const struct sweep *sweep, int amount) {
    int band = amount >> sweep->band_shift;
    return band < CREDIT_BANDS ? band : CREDIT_BANDS - 1;
}

/* Rounding down, and capping what no packing can afford, only make the rule more lenient. */
static int scaled_down(const struct sweep *sweep, int expense) {
    expense >>= sweep->expense_shift;
    return expense < MOST_EXPENSE ? expense : MOST_EXPENSE;
}

/* `in_stages` has, for each cell, a 1 for each stage that it is in. */
static void charge_gaps(struct sweep *sweep, const credits *in_stages,
                        const struct weights *weights, const struct state *state) {
    for (int k = 0; k < sweep->stages; k++)
        for (int band = 0; band < CREDIT_BANDS; band++)
            sweep->affordable_gaps[k][band] = no_cells();
    EACH_CELL(cell, state->free) {
        int16_t expense =
            (int16_t)(TETROMINO_CELLS * scaled_down(sweep, expense_of(weights->cell[cell], 1)));
        credits charge = in_stages[cell] * expense;
        sweep->gap_charge[cell] = charge;
        for (int k = 0; k < sweep->stages; k++)
            add_cell(&sweep->affordable_gaps[k][band_of(sweep, charge[k])], cell);
    }
    for (int k = 0; k < sweep->stages; k++) {
        board *affordable = sweep->affordable_gaps[k];
        for (int band = 1; band < CREDIT_BANDS; band++)
            affordable[band] = either(affordable[band], affordable[band - 1]);
    }
}

static void charge_shape(struct sweep *sweep, size_t s, const struct ring *ring,
                         const credits *in_stages, const struct weights *weights,
                         const struct square *square, const struct state *state) {
    board anchors = anchors_of(&state->anchors, s);
    EACH_CELL(anchor, anchors) {
        credits cells = {0};
        for (int part = 0; part < TETROMINO_CELLS; part++)
            cells += in_stages[anchor + square->shape[s].offset[part]];
        int16_t expense =
            (int16_t)scaled_down(sweep, expense_of(weights->cost[s][anchor], 0) + ring->price[s]);
        credits charge = cells * expense;
        sweep->piece_charge[s][anchor] = charge;
        for (int k = 0; k < sweep->stages; k++)
            add_anchor(&sweep->affordable[k][band_of(sweep, charge[k])], s, anchor);
    }
}

static void charge_pieces(struct sweep *sweep, const struct ring *ring, const credits *in_stages,
                          const struct weights *weights, const struct square *square,
                          const struct state *state) {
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

static void charge_moves(struct sweep *sweep, const struct ring *ring,
                         const struct weights *weights, const struct square *square,
                         const struct state *state) {
    credits in_stages[BOARD_CELLS];
    EACH_CELL(cell, state->free) {
        in_stages[cell] = (credits){0};
        for (int k = 0; k < sweep->stages; k++)
            in_stages[cell][k] = has_cell(&sweep->stage[k], cell);
    }
    charge_gaps(sweep, in_stages, weights, state);
    charge_pieces(sweep, ring, in_stages, weights, square, state);
}

/* Through halves a sweep goes straight on. Through more zones it turns with the ring. */
static void lay_out_lines(struct sweep *sweep, const struct ring *ring, int start,
                          const struct square *square) {
    bool goes_straight = ring->zones == 2;
    board passed = no_cells();
    int count = 0;
    for (int k = 0; k < ring->zones; k++) {
        int z = (start + k) % ring->zones;
        board lines[MOST_LINES];
        cut_in_lines(lines, square, ring->zone[z], ring->direction[goes_straight ? start : z]);
        for (int i = 0; i < MOST_LINES; i++)
            if (!is_empty(lines[i]))
                sweep->line[count++] = lines[i];
        passed = either(passed, ring->zone[z]);
        sweep->stage[k] = passed;
    }
}

static void lay_out_sweep(struct sweep *sweep, const struct ring *ring, int start,
                          const struct weights *weights, const struct square *square,
                          const struct state *state) {
    lay_out_lines(sweep, ring, start, square);
    int total = total_expense(ring, state);
    sweep->expense_shift = shift_to_fit(total, MOST_EXPENSE);
    int allowance[MOST_ZONES], allowed = 0;
    share_out(ring, TETROMINO_CELLS * scaled_down(sweep, total), allowance);
    sweep->credit = no_limits();
    sweep->stages = uses(SHORTCUT_ZONES) ? ring->zones - 1 : 0;
    for (int k = 0; k < sweep->stages; k++) {
        allowed += allowance[(start + k) % ring->zones];
        sweep->credit[k] = (int16_t)allowed;
    }
    /* A sweep seldom has more in hand than one and a half even allowances: the bands span that. */
    int banded = 3 * TETROMINO_CELLS * scaled_down(sweep, total) / (2 * ring->zones);
    sweep->band_shift = shift_to_fit(banded, CREDIT_BANDS - 1);
    charge_moves(sweep, ring, weights, square, state);
}

#endif
