/* Every way to cover one given cell, as a tree in which pieces grow from it cell by cell.
 *
 * Pieces that start alike share a branch, so one taken cell rules them all out. The twigs are
 * listed parent first, and each knows where its branch ends: a walk is one loop that steps or
 * skips. */
#ifndef TILE_GROWTH_H
#define TILE_GROWTH_H

#include "tile/problem.h"

struct twig {
    int offset;     /* From the cell to cover. */
    int branch_end; /* The first twig that does not grow from this one. */
    int depth;      /* How many cells come before it. */
    int shape;      /* The shape that it completes, or -1. Nothing grows from such a twig. */
    int anchor;     /* That shape's first cell, from the cell to cover. */
};

struct growth {
    struct twig *twig;
    int start[TILE_MAX_FACINGS + 1]; /* The tree for a cell of each facing, up to the next. */
};

/* `example` has a cell for each shape that it can lie on, or -1. False if there is no memory. */
bool growth_plant(struct growth *growth, const struct tile_problem *problem, const int *atlas,
                  const int *example);

/* Copies a tree, perhaps onto itself, with only the kinds that are `wanted`. `scratch` has room for
 * a number a twig, and one more. */
void growth_prune(struct growth *pruned, const struct growth *whole,
                  const struct tile_problem *problem, const bool *wanted, int *scratch);

#endif
