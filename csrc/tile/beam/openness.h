/* The board as the beam search sees it.
 *
 * A state has a byte for each address: the openness of its cell, which is a weighted count of the
 * free cells around it, plus TAKEN unless it is free. That one number says whether a piece fits,
 * which cell is the most shut in, and how much longer a piece makes the border of the free cells.
 */
#ifndef TILE_OPENNESS_H
#define TILE_OPENNESS_H

#include "tile/beam/tree.h"

enum { TAKEN = 128, TOUCHING_WEIGHT = 4, NEARBY_WEIGHT = 1 };

struct state {
    uint64_t hash;
    float cost;
    int cells_left;
    int required;    /* The cells of the pieces that have yet to be laid to meet the minimums. */
    int imbalance;   /* The sum of the free cells' colours. */
    int leeway;      /* The sum of the squares of the imbalances of the pieces left. */
    uint16_t left[]; /* The copies of each kind. The openness follows. */
};

/* The board and the pieces as the beam sees them. Nothing here changes during a search. */
struct beam_tables {
    const struct tile_problem *problem;
    int *cell_at;
    int first_address, span; /* The addresses that a state has a byte for. */
    size_t state_bytes;
    bool all_connected;
    struct tree tree;
    struct shape_facts {
        int outline;   /* The border that it would make in the open. */
        int imbalance; /* On a cell of colour 1. */
    } * shape;
    struct kind_facts {
        float awkwardness;
        int leeway;
    } * kind;
    int full_openness; /* The openness of a cell in the open. */
    struct state *start;
};

void beam_prepare_tables(struct beam_tables *tables, const struct tile_problem *problem,
                         struct arena *arena);

/* Room for the floods of `beam_lay_piece`: a number for each address, at first 0, and each cell. */
struct floods {
    uint32_t *marks, latest;
    int *queue, *rim;
};

/* Lays a piece. False if that walls in a region that the pieces left cannot add up to. */
bool beam_lay_piece(const struct beam_tables *tables, struct state *state, int placement,
                    struct floods *floods);

/* Indexed by address, within the tables' span. */
ALWAYS_INLINE uint8_t *openness_of(const struct beam_tables *tables, struct state *state) {
    return (uint8_t *)(state->left + tables->problem->kinds) - tables->first_address;
}

/* Within 0.01, for a positive number. There is no maths library here. */
ALWAYS_INLINE float rough_log(float number) {
    union {
        float value;
        uint32_t bits;
    } parts = {number};
    float share = (float)(parts.bits & 0x7fffff) * 0x1p-23F;
    return 0.6931F *
           ((float)((int)(parts.bits >> 23) - 127) + share + 0.346F * share * (1 - share));
}

#endif
