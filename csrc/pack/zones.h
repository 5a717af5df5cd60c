/* Zones: the rule that keeps a sweep from squandering what makes packing easy.
 *
 * Gaps, heavy placements and handy shapes are what a search uses up first, and then lacks. The
 * expense of a move is what it spends of the slack (weights.h) plus a price for its shape, so every
 * packing has the same total. Cut the board into a ring of zones, and share that total among them
 * as allowances. Now walk round the ring with a packing, adding allowances and taking off expenses.
 * The balance ends where it began, so a walk that starts at its lowest point is never in debt. One
 * sweep from each zone, none of which may run into debt, therefore finds every packing.
 *
 * That holds for any cut, any prices and any shares. They decide only the time. */
#ifndef PACK_ZONES_H
#define PACK_ZONES_H

#include "pack/weights.h"

enum { MOST_ZONES = 4 };

struct ring {
    int zones;
    board zone[MOST_ZONES];
    enum direction direction[MOST_ZONES]; /* Of the sweep that starts in each zone. */
    float share[MOST_ZONES];              /* Of the total expense, in any unit. */
    int price[MAX_SHAPES];                /* Never negative. */
};

/* The base 2 logarithm to within 0.09, read from the exponent and the digits of a float. */
static float rough_log(float value) {
    enum { DIGITS = 23, EXPONENT_OF_ONE = 127 };
    union {
        float value;
        int32_t bits;
    } number = {value};
    return (float)(number.bits - (EXPONENT_OF_ONE << DIGITS)) / (1 << DIGITS);
}

/* What any packing of the state spends. */
static int total_expense(const struct ring *ring, const struct state *state) {
    int expense = state->slack;
    EACH_SHAPE_LEFT(s, state)
        expense += ring->price[s] * state->left.of[s];
    return expense;
}

/* The cells that a sweep in this direction meets first, as near to half as whole lines come. */
static board first_half(const struct square *square, board cells, enum direction direction) {
    board half = no_cells();
    for (const board *line = square->line[direction];
         2 * count_cells(half) + count_cells(both(cells, *line)) < count_cells(cells); line++)
        half = either(half, both(cells, *line));
    return half;
}

/* The first guess, which survey.h improves: shares by size, and a price for being rare. One zone
 * gets a little extra, lest two sweeps both allow exactly half of an even number of gaps. */
static void guess_shares_and_prices(struct ring *ring, const struct square *square,
                                    const struct state *state, int price_of_halving) {
    for (int z = 0; z < ring->zones; z++)
        ring->share[z] = (float)count_cells(ring->zone[z]) / (float)count_cells(state->free);
    ring->share[0] *= 1.05F;
    float most = 1;
    EACH_SHAPE_LEFT(s, state)
        most = (float)state->left.of[s] > most ? (float)state->left.of[s] : most;
    EACH_SHAPE_LEFT(s, state) {
        float halvings = is_singled_out(square, s) ? 0 : rough_log(most / (float)state->left.of[s]);
        ring->price[s] = (int)((float)price_of_halving * halvings);
    }
}

static void cut_in_halves(struct ring *ring, const struct square *square, const struct state *state,
                          enum direction direction) {
    ring->zones = 2;
    ring->zone[0] = first_half(square, state->free, direction);
    ring->zone[1] = without(state->free, ring->zone[0]);
    ring->direction[0] = direction;
    ring->direction[1] = opposite(direction);
}

/* Clockwise from the top left. Each sweep leaves the edge that its first two zones share. */
static void cut_in_quarters(struct ring *ring, const struct square *square,
                            const struct state *state) {
    board top = first_half(square, state->free, DOWNWARD);
    board left = first_half(square, state->free, RIGHTWARD);
    ring->zones = 4;
    ring->zone[0] = both(top, left);
    ring->zone[1] = without(top, left);
    ring->zone[2] = without(state->free, either(top, left));
    ring->zone[3] = without(left, top);
    ring->direction[0] = DOWNWARD;
    ring->direction[1] = LEFTWARD;
    ring->direction[2] = UPWARD;
    ring->direction[3] = RIGHTWARD;
}

/* Whole numbers, none negative, that add up to exactly `total`. */
static void share_out(const struct ring *ring, int total, int allowance[MOST_ZONES]) {
    float shares = 0;
    for (int z = 0; z < ring->zones; z++)
        shares += ring->share[z];
    int unshared = total;
    for (int z = 1; z < ring->zones; z++) {
        int due = (int)((float)total * ring->share[z] / shares);
        allowance[z] = due < unshared ? due : unshared;
        unshared -= allowance[z];
    }
    allowance[0] = unshared;
}

#endif
