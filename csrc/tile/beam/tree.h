/* Every way to cover one given cell, as a tree in which pieces grow from it cell by cell.
 *
 * Pieces that start alike share a branch, so one taken cell rules them all out. The nodes are
 * listed parent first, and each knows where its branch ends: a walk is one loop that steps or
 * skips. */
#ifndef TILE_TREE_H
#define TILE_TREE_H

#include "tile/problem.h"

struct node {
    int offset;     /* From the cell to cover. */
    int branch_end; /* The first node that does not descend from this one. */
    int depth;      /* How many cells come before it. */
    int shape;      /* The shape that it completes, or -1. Such a node has no children. */
    int anchor;     /* That shape's first cell, from the cell to cover. */
};

struct tree {
    struct node *node;
    int start[TILE_MAX_FACINGS + 1]; /* The tree for a cell of each facing, up to the next. */
};

/* `example` has a cell for each shape that it can lie on, or -1. */
void tree_build(struct tree *tree, const struct tile_problem *problem, const int *cell_at,
                const int *example, struct arena *arena);

/* Copies a tree, perhaps onto itself, with only the kinds that are `wanted`. `scratch` has room for
 * a number a node, and one more. */
void tree_filter(struct tree *kept, const struct tree *whole, const struct tile_problem *problem,
                 const bool *wanted, int *scratch);

#endif
