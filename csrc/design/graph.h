/* Every way to fill the board from the pool, if a kind could be used again and again.
 *
 * A node is what is still free. An edge leaves some first cells open and lays a piece on the next,
 * or it is the last step, which lays none. Only what leads to a full board is kept. */
#ifndef DESIGN_GRAPH_H
#define DESIGN_GRAPH_H

#include "base/arena.h"
#include "design/design.h"

enum { FULL_BOARD = 0, LAST_STEP = DESIGN_MAX_NUMBER }; /* A node, and an edge's kind. */

struct edge {
    uint32_t node;
    uint16_t kind, selection;
};

/* The edges of node n are those from `starts[n]` up to `starts[n + 1]`, by rising kind.
 * Every way on from the node uses the single pieces in `needs[n]`. */
struct edges {
    uint32_t *starts;
    uint64_t *needs;
    struct edge *edge;
};

struct graph {
    uint32_t nodes, edges, empty_board;
    struct edges forward, backward;
};

/* STATUS_NONE if the board cannot be filled. */
enum status design_graph(const struct design_problem *problem, struct graph *graph,
                         struct arena *arena, struct control *control);

#endif
