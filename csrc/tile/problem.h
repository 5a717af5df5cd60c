/* Reading a problem: from addresses to cells, and from shapes to placements. */
#ifndef TILE_PROBLEM_H
#define TILE_PROBLEM_H

#include "base/arena.h"
#include "base/bits.h"
#include "tile/tile.h"

enum { END_OF_RUN = -1 };

/* The cell at each address, or -1; with `order`, its place in that. */
static inline int *new_atlas(const struct tile_problem *problem, const int *order,
                             struct arena *arena) {
    int *atlas = NEW(arena, problem->addresses, int);
    for (int address = 0; atlas && address < problem->addresses; address++)
        atlas[address] = -1;
    for (int i = 0; atlas && i < problem->cells; i++)
        atlas[problem->cell[order ? order[i] : i].address] = i;
    return atlas;
}

/* For a shape that lies on the board, with its first cell at this address. */
ALWAYS_INLINE bool suits_clues(const struct tile_problem *problem, const struct tile_shape *shape,
                               int address) {
    int met = 0;
    for (int i = 0; problem->clue && i < shape->offsets.count; i++) {
        int kind = problem->clue[address + problem->offset[shape->offsets.first + i]];
        if (kind >= 0 && kind != shape->kind)
            return false;
        met += kind >= 0;
    }
    return !problem->clue || met >= problem->kind[shape->kind].clues;
}

/* Writes what the atlas has under a shape laid on a cell. False if it cannot lie there. */
ALWAYS_INLINE bool look_under(const struct tile_problem *problem, const int *atlas, int shape,
                              int cell, int *under) {
    const struct tile_shape *laid = problem->shape + shape;
    const struct tile_cell *at = problem->cell + cell;
    if (laid->facing != at->facing || (laid->kind < problem->areas && laid->kind != at->area))
        return false;
    const int *offset = problem->offset + laid->offsets.first;
    for (int i = 0; i < laid->offsets.count; i++)
        if ((under[i] = atlas[at->address + offset[i]]) < 0)
            return false;
    return suits_clues(problem, laid, at->address);
}

ALWAYS_INLINE int kind_of(const struct tile_problem *problem, int placement) {
    return problem->shape[placement / problem->cells].kind;
}

ALWAYS_INLINE int common_divisor(int one, int other) {
    while (other) {
        int rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

#endif
