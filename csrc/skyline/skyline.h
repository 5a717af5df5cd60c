/* Fills a rectangle with smaller ones. cffi reads this file: keep it to plain declarations. */
#ifndef SKYLINE_SKYLINE_H
#define SKYLINE_SKYLINE_H

#include "base/base.h"

enum { SKYLINE_MAX_SIDE = 127, SKYLINE_MAX_SHAPES = 64 };

/* One way for a kind of rectangle to lie. They come kind by kind, the larger kinds first. */
struct skyline_shape {
    int kind, width, height;
};

/* All the copies are used, so their area must be the board's. */
struct skyline_problem {
    int width, height, kinds, shapes;
    const int *copies;
    const struct skyline_shape *shape;
};

struct skyline_move {
    int shape, x, y;
};

/* Writes a move for each copy. `seed` shuffles the order of the tries. STATUS_NONE is a proof that
 * there is no solution only if the search took fewer than `most_nodes`. */
enum status skyline_fill(const struct skyline_problem *problem, uint64_t seed, uint64_t most_nodes,
                         struct skyline_move *moves, struct control *control);

#endif
