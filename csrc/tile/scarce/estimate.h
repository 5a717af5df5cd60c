/* Guesses the effort of a whole search by scarcity. */
#ifndef TILE_SCARCE_ESTIMATE_H
#define TILE_SCARCE_ESTIMATE_H

#include "tile/complete/sample.h"
#include "tile/scarce/explore.h"

static void extend_path(int *longer, const int *path, int length, int move) {
    for (int step = 0; step < length; step++)
        longer[step] = path[step];
    longer[length] = move;
}

/* Follows an even sample of the positions at each depth, and scales up by their moves. A position
 * is held as the moves that lead to it. `moves` has room for those of any position. */
static void estimate(struct search *search, struct position *start, int *moves) {
    size_t samples = search->call->samples, pitch = search->sweep->problem->cells;
    int *layer = NEW(&search->arena, 2 * samples * pitch, int);
    if (!layer)
        return;
    int *next_layer = layer + samples * pitch;
    struct sample sample = first_sample(samples);
    for (int depth = 0; sample.kept && !search->has_ended; depth++) {
        uint64_t work_before = search->work;
        for (size_t i = 0; i < sample.kept; i++) {
            const int *path = layer + i * pitch;
            search->moves = moves;
            explore_after(search, start, path, depth);
            for (const int *move = moves; move < search->moves; move++) {
                size_t place = offer_to_sample(&sample);
                if (place < samples)
                    extend_path(next_layer + place * pitch, path, depth, *move);
            }
        }
        double scale = sample.positions / (double)sample.kept;
        search->call->nodes += scale * (double)(search->work - work_before) / WORK_PER_EFFORT;
        sample_next_depth(&sample);
        int *spent = layer;
        layer = next_layer;
        next_layer = spent;
    }
}

#endif
