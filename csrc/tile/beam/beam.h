/* One attempt of the beam search: lay one more piece in each of many states, keep the cheapest of
 * the results, and go on until a state is full or none is left.
 *
 * A state covers its most shut-in cell next. Its cost is the border of its free cells, less the
 * awkwardness of the pieces that it has laid: so the handy pieces and a smooth region are left for
 * the end. Costs are in units of the border that one cell has in the open. */
#ifndef TILE_BEAM_H
#define TILE_BEAM_H

#include "tile/beam/openness.h"

enum { MOST_URGENCY = 4 };

struct candidate {
    float score, cost; /* `score` is the cost, plus a penalty for an imbalance of colours. */
    int parent, placement;
};

struct step {
    int parent, placement;
};

struct beam {
    const struct beam_tables *tables;
    struct control *control;
    uint64_t random;
    uint64_t work;        /* In nodes looked at, and the like. */
    float *bonus;         /* What laying each kind takes off the cost in this attempt. */
    const float *urgency; /* For each cell: from 0 to MOST_URGENCY. */
    bool *in_stock;
    struct tree tree;
    int *scratch, *sums, kinds_in_tree;
    uint8_t *grid; /* One state's openness, with every address. */
    struct floods floods;

    /* The parts that depend on the width. */
    char *states, *next_states;
    struct candidate *heap; /* The worst is first. */
    uint64_t *seen;
    struct step *steps; /* How each state of each depth came about. */
    int width, count, candidates, widest, steps_used, layer_start;
    bool was_full; /* If no layer was, a wider beam would have done no better. */
};

ALWAYS_INLINE struct state *state_in(const struct beam *beam, char *states, int index) {
    return (struct state *)(states + index * beam->tables->state_bytes);
}

/* From 0 up to 1. */
ALWAYS_INLINE float random_fraction(struct beam *beam) {
    beam->random = beam->random * UINT64_C(6364136223846793005) + 1;
    return (float)(int)(beam->random >> 40) * 0x1p-24F;
}

/* `pieces` is the most that a solution can have. After a failure, `states` has the last layer. */
enum status beam_run(struct beam *beam, int pieces, int *run);

#endif
