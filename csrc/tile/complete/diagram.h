/* The states that lead to a solution and still have an area to open, as a graph.
 *
 * Which cells were left open is not part of a state, so one search serves every selection. The
 * graph is far smaller than that search, and a second pass over it sorts the solutions out. */
#ifndef TILE_DIAGRAM_H
#define TILE_DIAGRAM_H

#include <stdatomic.h>

#include "tile/tile.h"

enum { NO_CELL = 0xffff };

/* A node is a run of edges, and is named by the index of the first. Index 0 is no node. A node is
 * added after those that it leads to, so edges always point to a lower index. */
struct edge {
    uint32_t target;
    uint16_t opened; /* The rank that this move leaves open, or NO_CELL. */
    bool opens_last; /* Then `target` is not a node but the number of ways to finish. */
    bool ends_node;
};

struct diagram {
    struct edge *edges;
    size_t capacity;
    _Atomic size_t used;
};

/* The paths from `root` whose first open cell is, in turn, this part's. */
struct share {
    uint32_t root;
    int part, parts;
};

enum status diagram_tally(struct diagram *diagram, const struct tile_problem *problem,
                          const int *order, struct share share, uint64_t *counts,
                          struct control *control);

#endif
