/* The state of a count in bulk, which lasts from call to call. word_bulk.h does the counting. */
#ifndef TILE_BULK_H
#define TILE_BULK_H

#include "tile/complete/complete.h"

/* An array of bytes that grows. */
struct buffer {
    char *bytes;
    size_t used, room;
};

struct tile_bulk {
    const struct tile_sweep *sweep;
    struct control *control; /* Of the call in progress. */
    struct arena arena;
    enum status ending; /* STATUS_FOUND while all is well. */
    size_t spare_bytes;
    uint64_t work; /* Of the call in progress, in stocks that were carried. */
    int cells;
    int rank;            /* The one being passed, or 0 before the first call. */
    size_t next_arrival; /* Of that rank. */
    struct rank {
        struct buffer arrivals, lists;
        int last_reached; /* By a move from here, after which its lists are of no use. */
    } * ranks;
    uint64_t *free_ranks;
    uint64_t *ways; /* By stock. All zeros between windows. */
    uint32_t *stocks;
};

void bulk_release(struct tile_bulk *bulk, struct buffer *buffer);

/* Makes room for so many more bytes. False, with `ending` set, if there is none. */
bool bulk_enlarge(struct tile_bulk *bulk, struct buffer *buffer, size_t bytes);

#endif
