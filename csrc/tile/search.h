/* What the calls of tile.h share. The walk in walk.h is built once for each engine, which is a way
 * to hold the board: in one word for small boards, or as a grid for any. */
#ifndef TILE_SEARCH_H
#define TILE_SEARCH_H

#include "tile/diagram.h"
#include "tile/memo.h"

enum job { JOB_NEXT, JOB_WORK, JOB_COUNT };

struct engine {
    bool (*suits)(const struct tile_problem *problem);
    int (*key_words)(const struct tile_problem *problem);
    /* Tables that every thread reads, in one block; NULL if there is no memory. */
    void *(*new_tables)(const struct tile_search *search);
    enum status (*run)(struct tile_search *search, enum job job, struct control *control);
};

extern const struct engine tile_few_shapes_engine, tile_many_shapes_engine, tile_grid_engine;

struct tile_search {
    const struct tile_problem *problem;
    const struct engine *engine;
    void *tables;
    int *cell_at; /* By y * width + x, or -1. */
    struct memo memo;
    struct diagram diagram;

    bool *taken;
    int used_kind;
    struct tile_move *path; /* The last solution of JOB_NEXT. */
    int path_length;        /* -1 before the first. */
    atomic_int next_task;   /* Of JOB_WORK. */
    uint64_t limit, found;  /* Of JOB_COUNT, whose `value` is that of the first position. */
    uint32_t value;
};

ALWAYS_INLINE int size_of_shape(const struct tile_problem *problem, int shape) {
    return problem->shape_start[shape + 1] - problem->shape_start[shape];
}

/* The cell at (x, y), or -1 if that is not on the board. */
ALWAYS_INLINE int cell_at(const struct tile_search *search, int x, int y) {
    const struct tile_problem *problem = search->problem;
    bool inside = x >= 0 && x < problem->width && y >= 0 && y < problem->height;
    return inside ? search->cell_at[y * problem->width + x] : -1;
}

#endif
