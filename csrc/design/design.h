/* Counts the tilings of one board by many sets of pieces, with the work shared between the sets.
 * cffi reads this file: keep it to plain declarations.
 *
 * A solution lays its pieces in one order, each on the first free cell. What its first half of the
 * pieces can cover, and what its second half can, is the same in every set that has those pieces.
 * So halves are worked out once, and a set's count only pairs those that meet.
 */
#ifndef DESIGN_DESIGN_H
#define DESIGN_DESIGN_H

#include "base/base.h"

enum { DESIGN_MAX_CELLS = 64, DESIGN_MAX_AREAS = 8, DESIGN_MAX_NUMBER = 65535 };

/* Cell n is bit n of a mask. Areas do not overlap, and each leaves one cell open. */
struct design_cell {
    uint64_t touching;
    int area;       /* Or -1. */
    int selection;  /* What leaving it open adds to the index of a selection. */
    int first, end; /* The placements whose lowest cell it is. */
};

struct design_placement {
    uint64_t cells;
    int kind;
    int size; /* Which of the `sizes` it has, from 0. */
};

/* The caller vouches for all this. Kinds, selections and stocks are at most DESIGN_MAX_NUMBER. */
struct design_problem {
    int cells, areas, kinds, placements, selections, sizes;
    int smallest; /* No piece fits in fewer cells that are cut off from the rest. */
    const struct design_cell *cell;
    const struct design_placement *placement;
    /* A stock stands for the sizes that are left to lay, and is 0 at first. At `stock * sizes +
     * size` is the stock after a piece of that size, or -1 if no set has one left. */
    const int *stock_after;
    const uint64_t *once; /* For each kind: a bit of its own if there is one copy, or else 0. */
    size_t most_bytes;
};

struct design;

/* Both give STATUS_OVERFLOW if the memory is too little. One thread at a time may use a design. */
enum status design_new(const struct design_problem *problem, struct design **design,
                       struct control *control);

/* Writes the solutions of each selection. The set is the `kinds` of its pieces, in rising order. */
enum status design_count(struct design *design, const int *kinds, int pieces, uint64_t *counts,
                         struct control *control);

void design_free(struct design *design);

#endif
