/* The calls of tile.h for a count in bulk, and its memory. */
#include "tile/sweep/bulk.h"

enum { FIRST_CHUNK = 1 << 9, LARGEST_CHUNK = 1 << 15 }; /* In words. */

static void *take(struct tile_bulk *bulk, size_t bytes) {
    if (bytes > bulk->spare_bytes) {
        bulk->ending = STATUS_OVERFLOW;
        return NULL;
    }
    void *block = malloc(bytes);
    if (block)
        bulk->spare_bytes -= bytes;
    else
        bulk->ending = STATUS_NO_MEMORY;
    return block;
}

static void give_back(struct tile_bulk *bulk, void *block, size_t bytes) {
    bulk->spare_bytes += bytes;
    free(block);
}

static void replace_arrivals(struct tile_bulk *bulk, struct rank *rank, struct arrival *arrivals,
                             size_t room) {
    give_back(bulk, rank->arrivals, rank->room * sizeof *arrivals);
    rank->arrivals = arrivals;
    rank->room = room;
}

bool bulk_enlarge_arrivals(struct tile_bulk *bulk, struct rank *rank) {
    size_t room = rank->room + rank->room / 2 + 16;
    struct arrival *arrivals = take(bulk, room * sizeof *arrivals);
    if (!arrivals)
        return false;
    for (size_t i = 0; i < rank->count; i++)
        arrivals[i] = rank->arrivals[i];
    replace_arrivals(bulk, rank, arrivals, room);
    return true;
}

bool bulk_add_chunk(struct tile_bulk *bulk, int last_rank, uint32_t words) {
    int latest = bulk->ranks[last_rank].chunk, number = 0;
    uint32_t room = FIRST_CHUNK;
    if (latest >= 0)
        room = smaller(2 * (int)bulk->chunks[latest].room, LARGEST_CHUNK);
    if (room < words)
        room = words;
    while (number < bulk->chunk_count && bulk->chunks[number].words)
        number++;
    if (number == MOST_CHUNKS) {
        bulk->ending = STATUS_OVERFLOW;
        return false;
    }
    uint64_t *block = take(bulk, room * sizeof *block);
    if (!block)
        return false;
    bulk->chunks[number] = (struct chunk){block, 0, room, last_rank};
    bulk->chunk_count = larger(bulk->chunk_count, number + 1);
    bulk->ranks[last_rank].chunk = number;
    return true;
}

void bulk_next_rank(struct tile_bulk *bulk) {
    int rank = bulk->progress.rank;
    replace_arrivals(bulk, bulk->ranks + rank, NULL, 0);
    for (struct chunk *chunk = bulk->chunks; chunk < bulk->chunks + bulk->chunk_count; chunk++) {
        if (chunk->words && chunk->last_rank == rank) {
            give_back(bulk, chunk->words, chunk->room * sizeof *chunk->words);
            chunk->words = NULL;
        }
    }
    bulk->progress.rank++;
    bulk->next_arrival = 0;
}

ALWAYS_INLINE size_t bucket_of_window(uint64_t window, size_t buckets) {
    return (mix(0, window) >> 32) * buckets >> 32;
}

/* A counting sort. `ends` has room for one more than the buckets, and gets where each ends. */
static void sort_into_buckets(struct arrival *to, const struct arrival *from, size_t count,
                              uint32_t *ends, size_t buckets) {
    for (size_t bucket = 0; bucket <= buckets; bucket++)
        ends[bucket] = 0;
    for (size_t i = 0; i < count; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it is below `buckets`. */
        ends[1 + bucket_of_window(from[i].free, buckets)]++;
    for (size_t bucket = 0; bucket < buckets; bucket++)
        ends[bucket + 1] += ends[bucket];
    for (size_t i = 0; i < count; i++) {
        size_t bucket = bucket_of_window(from[i].free, buckets);
        to[ends[bucket]] = from[i];
        ends[bucket]++;
    }
}

ALWAYS_INLINE void sort_by_window(struct arrival *arrivals, size_t first, size_t end) {
    for (size_t i = first + 1; i < end; i++) {
        struct arrival arrival = arrivals[i];
        size_t place = i;
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): all are written. */
        for (; place > first && arrivals[place - 1].free > arrival.free; place--)
            arrivals[place] = arrivals[place - 1];
        arrivals[place] = arrival;
    }
}

bool bulk_sort_arrivals(struct tile_bulk *bulk, struct rank *rank) {
    size_t buckets = rank->count / 2 + 1, ends_bytes = (buckets + 1) * sizeof(uint32_t);
    uint32_t *ends = take(bulk, ends_bytes);
    if (!ends)
        return false;
    struct arrival *sorted = take(bulk, rank->count * sizeof *sorted);
    if (sorted) {
        sort_into_buckets(sorted, rank->arrivals, rank->count, ends, buckets);
        size_t first = 0;
        for (size_t bucket = 0; bucket < buckets; bucket++) {
            sort_by_window(sorted, first, ends[bucket]);
            first = ends[bucket];
        }
        replace_arrivals(bulk, rank, sorted, rank->count);
    }
    give_back(bulk, ends, ends_bytes);
    return sorted != NULL;
}

enum status tile_bulk_new(const struct tile_sweep *sweep, size_t bytes, struct tile_bulk **result,
                          struct control *control) {
    struct arena arena = {0};
    struct tile_bulk *bulk = NEW(&arena, 1, struct tile_bulk);
    struct rank *ranks = NEW(&arena, sweep->problem->cells + 1, struct rank);
    struct chunk *chunks = NEW(&arena, MOST_CHUNKS, struct chunk);
    if (arena.failed) {
        arena_free(&arena);
        return STATUS_NO_MEMORY;
    }
    for (int rank = 0; rank <= sweep->problem->cells; rank++)
        ranks[rank] = (struct rank){.chunk = -1};
    bulk->sweep = sweep;
    bulk->control = control;
    bulk->arena = arena;
    bulk->ending = STATUS_FOUND;
    bulk->spare_bytes = bytes;
    bulk->cells = sweep->problem->cells;
    bulk->progress = (struct tile_bulk_progress){0};
    bulk->next_arrival = 0;
    bulk->ranks = ranks;
    bulk->chunks = chunks;
    bulk->chunk_count = 0;
    *result = bulk;
    return STATUS_FOUND;
}

void tile_bulk_free(struct tile_bulk *bulk) {
    for (int rank = 0; rank <= bulk->cells; rank++)
        free(bulk->ranks[rank].arrivals);
    for (int number = 0; number < bulk->chunk_count; number++)
        free(bulk->chunks[number].words);
    struct arena arena = bulk->arena;
    arena_free(&arena);
}

enum status tile_bulk_count(struct tile_bulk *bulk, struct tile_request *request,
                            struct tile_bulk_progress *progress, struct control *control) {
    if (!bulk->sweep->build->count_in_bulk)
        return STATUS_NONE;
    bulk->control = control;
    bulk->sweep->build->count_in_bulk(bulk, request);
    *progress = bulk->progress;
    return bulk->ending;
}
