/* Zones: the rule that keeps a sweep from squandering what makes packing easy.
 *
 * Gaps, heavy placements and handy shapes are what a search uses up first, and then lacks. A
 * move's expense is a charge for a gap or a price for its shape, and a part of the slack that it
 * spends (weights.h), so every packing has the same total. Cut the board into a ring of zones, and
 * share that total among them as allowances. Now walk round the ring with a packing, adding
 * allowances and taking off expenses. The balance ends where it began, so a walk that starts at its
 * lowest point is never in debt. One sweep from each zone, none of which may run into debt,
 * therefore finds every packing.
 *
 * That holds for any cut, any prices and any shares. They decide only the time. */
#ifndef PACK_ZONES_H
#define PACK_ZONES_H

#include "pack/weights.h"

/* A sweep in this direction meets the cells by rising `x * column + y * row`. Cells that it meets
 * together are a line: a row, a column or a diagonal. */
struct direction {
    int x, y;
};

static const struct direction DOWNWARD = {0, 1}, RIGHTWARD = {1, 0};

enum { MOST_LINES = 2 * PACK_MAX_SIDE - 1 };

struct ring {
    int zones;
    board zone[MOST_ZONES];
    struct direction direction[MOST_ZONES];
    float share[MOST_ZONES]; /* Of the total expense, in any unit. */
    int price[MAX_SHAPES];   /* Never negative. */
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

/* Slack counts for little beside gaps. Some cells weigh nothing, and a sweep that paid only in
 * slack would squander its gaps there. Rounding down is safe: it never makes the moves of a packing
 * cost more than their total. */
static int expense_of(int slack, int gaps) {
    return (slack + 3 * WEIGHT_UNIT * gaps) / 4;
}

/* What any packing of the state spends. */
static int total_expense(const struct ring *ring, const struct state *state) {
    int expense = expense_of(state->slack, state->gaps);
    EACH_SHAPE_LEFT(s, state)
        expense += ring->price[s] * state->left.of[s];
    return expense;
}

static struct direction turned_clockwise(struct direction direction) {
    return (struct direction){-direction.y, direction.x};
}

/* Sorts the cells into the lines of a sweep, of which some may be empty. */
static void cut_in_lines(board line[MOST_LINES], const struct square *square, board cells,
                         struct direction direction) {
    int side = square->side;
    int first = (direction.x < 0 ? 1 - side : 0) + (direction.y < 0 ? 1 - side : 0);
    for (int i = 0; i < MOST_LINES; i++)
        line[i] = no_cells();
    EACH_CELL(cell, cells) {
        int column = (int)cell % side, row = (int)cell / side;
        add_cell(&line[direction.x * column + direction.y * row - first], cell);
    }
}

/* The cells that a sweep in this direction meets first, as near to half as whole lines come. */
static board first_half(const struct square *square, board cells, struct direction direction) {
    board lines[MOST_LINES], half = no_cells();
    cut_in_lines(lines, square, cells, direction);
    for (const board *line = lines; 2 * count_cells(half) + count_cells(*line) < count_cells(cells);
         line++)
        half = either(half, *line);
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
                          struct direction direction) {
    ring->zones = 2;
    ring->zone[0] = first_half(square, state->free, direction);
    ring->zone[1] = without(state->free, ring->zone[0]);
    ring->direction[0] = direction;
    ring->direction[1] = turned_clockwise(turned_clockwise(direction));
}

/* Each quarter is cut along its diagonal, so that the zones are wedges round the middle. A wedge is
 * swept from the corner where the edge of the square meets the wedge before. */
static void cut_in_eighths(struct ring *ring, const struct square *square,
                           const struct state *state) {
    board top = first_half(square, state->free, DOWNWARD);
    board left = first_half(square, state->free, RIGHTWARD);
    board quarters[] = {both(top, left), without(top, left),
                        without(state->free, either(top, left)), without(left, top)};
    struct direction direction = {1, -1};
    ring->zones = MOST_ZONES;
    for (int z = 0; z < MOST_ZONES; z += 2) {
        ring->zone[z] = first_half(square, quarters[z / 2], direction);
        ring->zone[z + 1] = without(quarters[z / 2], ring->zone[z]);
        ring->direction[z] = direction;
        direction = turned_clockwise(direction);
        ring->direction[z + 1] = direction;
    }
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
