/* An even sample of the positions at each depth of a search, from which its size is estimated.
 *
 * The caller holds the positions. It offers every move of those that were kept at one depth, and
 * the moves that are kept in turn are the sample of the next. */
#ifndef TILE_SAMPLE_H
#define TILE_SAMPLE_H

#include <stddef.h>

#include "base/bits.h"

struct sample {
    size_t room;      /* The most positions to keep at one depth. */
    size_t kept;      /* At this depth. */
    size_t offered;   /* For the next depth, so far. */
    double positions; /* How many the whole search is thought to have at this depth. */
    uint64_t random;
};

/* The sample of the first depth, which is the start alone. */
ALWAYS_INLINE struct sample first_sample(size_t room) {
    return (struct sample){.room = room, .kept = 1, .positions = 1, .random = 1};
}

/* Where to keep one more move, perhaps over an earlier one. From `room` on, it is not kept. */
ALWAYS_INLINE size_t offer_to_sample(struct sample *sample) {
    size_t earlier = sample->offered;
    sample->offered++;
    sample->random = mix(sample->random, earlier);
    if (earlier < sample->room)
        return earlier;
    return (size_t)((sample->random >> 32) * sample->offered >> 32);
}

ALWAYS_INLINE void sample_next_depth(struct sample *sample) {
    sample->positions *= (double)sample->offered / (double)sample->kept;
    sample->kept = sample->offered < sample->room ? sample->offered : sample->room;
    sample->offered = 0;
}

#endif
