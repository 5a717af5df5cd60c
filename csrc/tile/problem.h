/* Reading a problem: from addresses to cells, and from shapes to placements. */
#ifndef TILE_PROBLEM_H
#define TILE_PROBLEM_H

#include "base/arena.h"
#include "tile/arithmetic.h"
#include "tile/tile.h"

enum { END_OF_RUN = -1 };

/* The cell at each address, or -1; with `order`, its place in that. */
static inline int *new_cells_by_address(const struct tile_problem *problem, const int *order,
                                        struct arena *arena) {
    int *cell_at = NEW(arena, problem->addresses, int);
    if (!cell_at)
        return NULL;
    for (int address = 0; address < problem->addresses; address++)
        cell_at[address] = -1;
    for (int place = 0; place < problem->cells; place++) {
        int cell = order ? order[place] : place;
        cell_at[problem->cell[cell].address] = place;
    }
    return cell_at;
}

/* For a shape that lies on the board, with its first cell at this address. */
ALWAYS_INLINE bool suits_clues(const struct tile_problem *problem, const struct tile_shape *shape,
                               int address) {
    if (!problem->clue)
        return true;
    int met = 0;
    for (int i = 0; i < shape->offsets.count; i++) {
        int kind = problem->clue[address + problem->offset[shape->offsets.first + i]];
        if (kind == shape->kind)
            met++;
        else if (kind >= 0)
            return false;
    }
    return met >= problem->kind[shape->kind].clues;
}

/* Writes the cells under a shape laid on a cell. False if it cannot lie there. */
ALWAYS_INLINE bool look_under(const struct tile_problem *problem, const int *cell_at, int shape,
                              int cell, int *under) {
    const struct tile_shape *laid = problem->shape + shape;
    const struct tile_cell *at = problem->cell + cell;
    if (laid->facing != at->facing || (laid->kind < problem->areas && laid->kind != at->area))
        return false;
    const int *offset = problem->offset + laid->offsets.first;
    for (int i = 0; i < laid->offsets.count; i++) {
        under[i] = cell_at[at->address + offset[i]];
        if (under[i] < 0)
            return false;
    }
    return suits_clues(problem, laid, at->address);
}

ALWAYS_INLINE int kind_of(const struct tile_problem *problem, int placement) {
    return problem->shape[placement / problem->cells].kind;
}

#endif
