/* The state of a count in bulk, which lasts from call to call. word_bulk.h does the counting. */
#ifndef TILE_BULK_H
#define TILE_BULK_H

#include "tile/complete/complete.h"

enum { MOST_STOCK_BITS = 20, MOST_CHUNKS = 4096 };

/* The states of one window. An entry's low bits are a stock, and the rest are the number of ways
 * to reach it. Most entries fit in 32 bits, and those come after the `large` ones. */
struct list {
    uint32_t large, small;
    uint64_t entries[];
};

/* Holds lists that are of no use once one rank is passed. */
struct chunk {
    uint64_t *words; /* NULL if it is not in use. */
    uint32_t used, room;
    int last_rank;
};

/* A move that leads to a window, and where the list is that it carries. */
struct arrival {
    uint64_t free;
    uint32_t start;
    uint16_t chunk;
    uint8_t slot, stands_for;
};

struct rank {
    struct arrival *arrivals;
    size_t count, room;
    int chunk; /* The latest that has this as its last rank, or -1. */
};

struct tile_bulk {
    const struct tile_sweep *sweep;
    struct control *control; /* Of the call in progress. */
    struct arena arena;
    enum status ending; /* STATUS_FOUND while all is well. */
    size_t spare_bytes;
    uint64_t work; /* Of the call in progress, in stocks that were carried. */
    int cells;
    struct tile_bulk_progress progress; /* Its rank is 0 before the first call. */
    size_t next_arrival;                /* Of that rank. */
    struct rank *ranks;
    struct chunk *chunks;
    int chunk_count;
    uint64_t *free_ranks;
    uint64_t *ways;   /* By stock. All zeros between windows. */
    uint32_t *stocks; /* Those that have ways. */
};

/* If there is no room for what they need, these three set `ending` and give false. */

bool bulk_enlarge_arrivals(struct tile_bulk *bulk, struct rank *rank);
bool bulk_add_chunk(struct tile_bulk *bulk, int last_rank, uint32_t words);
/* Puts the arrivals at one window next to each other. */
bool bulk_sort_arrivals(struct tile_bulk *bulk, struct rank *rank);

/* Frees what the rank that was just passed has used up. */
void bulk_next_rank(struct tile_bulk *bulk);

#endif
