/* The tiling search. cffi reads this file: keep it to plain declarations.
 *
 * Cells are covered in the order given, always the first free one next. A kind is a set of equal
 * pieces, and a shape is one way for a kind to lie. An area's open cell is treated as a piece too:
 * area a has kind a and shape a, one cell that must be used and that fits only on that area. */
#ifndef TILE_TILE_H
#define TILE_TILE_H

#include "base/base.h"

enum { TILE_MAX_AREAS = 4 };

/* The caller vouches for these arrays, and keeps them until `tile_free`. */
struct tile_problem {
    int width, height;
    int cells;
    const int *cell_x, *cell_y;
    const int *cell_area; /* Or -1. */
    const int *cell_step; /* What leaving it open adds to the index of the selection. */
    int areas;
    int kinds;
    const int *copies;
    int shapes;
    const int *shape_kind;
    /* Shape s has the offsets from shape_start[s] up to shape_start[s + 1]. They are measured from
     * the cell of the shape that comes first in the order of cells, which is listed first. */
    const int *shape_start, *offset_x, *offset_y;
    /* If every piece is connected, the size of the smallest and a divisor of all sizes; else 1. */
    int least_size, size_divisor;
    uint32_t modulus; /* Counts are taken modulo this; with 0 they are exact or overflow. */
    size_t memo_bytes, diagram_bytes;
    bool snug_first; /* On large boards, try the promising shapes first and not those listed first.
                      */
};

struct tile_move {
    int cell, shape;
};

struct tile_search;

enum status tile_new(const struct tile_problem *problem, struct tile_search **search,
                     struct control *control);
void tile_free(struct tile_search *search);

/* Sets the position for the calls below: these cells are taken, and one piece of `used_kind` is
 * gone unless that is -1. What the search has learnt from other positions is kept. */
void tile_begin(struct tile_search *search, const int *taken, int taken_count, int used_kind);

/* The next solution of a problem without areas. `moves` has room for one a cell. */
enum status tile_next(struct tile_search *search, struct tile_move *moves, int *move_count,
                      struct control *control);

/* Does nearly all the work of `tile_count` or `tile_trace`, and reports progress. While the search
 * is shared, any number of threads may call it at once, and they divide that work. */
enum status tile_work(struct tile_search *search, struct control *control);
void tile_share(struct tile_search *search, bool shared);

/* Counts the solutions of a problem without areas, or stops once there are `limit`. */
enum status tile_count(struct tile_search *search, uint64_t limit, uint64_t *count,
                       struct control *control);

/* Adds to `counts` the solutions of each selection. Call `tile_trace` once and, if it finds any,
 * `tile_tally`; with two areas or more, several threads may call that, each with its own counts. */
enum status tile_trace(struct tile_search *search, struct control *control);
enum status tile_tally(struct tile_search *search, uint64_t *counts, struct control *control);

#endif
