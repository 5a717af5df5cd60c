/* The folding tiles search. cffi reads this file: keep it to plain declarations. */
#ifndef FOLD_FOLD_H
#define FOLD_FOLD_H

#include "base/base.h"

enum { FOLD_MAX_SIDE = 256, FOLD_MAX_COLOURS = 26 };

/* `cells` holds the rows end to end: 'A' to 'Z' for a tile, '.' if empty, '#' for a hole.
 * Any other character, or a side outside 1 to FOLD_MAX_SIDE, is STATUS_BAD_INPUT. */
struct fold_grid {
    int width, height;
    const char *cells;
};

/* A rectangle of cells, with all four edges included. */
struct fold_box {
    uint8_t left, top, right, bottom;
};

/* Fills the grid, with the fewest folds if asked. `boxes` has FOLD_MAX_COLOURS entries, from 'A';
 * each colour in the grid gets its final bounding box, which determines its folds. */
enum status fold_solve(const struct fold_grid *grid, bool fewest, struct fold_box *boxes,
                       struct control *control);

/* Counts final colourings, and stops at `limit`, which must not be 0. */
enum status fold_count(const struct fold_grid *grid, uint64_t limit, uint64_t *count,
                       struct control *control);

#endif
