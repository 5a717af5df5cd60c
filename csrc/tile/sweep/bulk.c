#include "tile/sweep/bulk.h"

void bulk_release(struct tile_bulk *bulk, struct buffer *buffer) {
    bulk->spare_bytes += buffer->room;
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

bool bulk_enlarge(struct tile_bulk *bulk, struct buffer *buffer, size_t bytes) {
    size_t room = (buffer->used + bytes + buffer->used / 2 + 7) / 8 * 8;
    if (room > bulk->spare_bytes) {
        bulk->ending = STATUS_NONE;
        return false;
    }
    struct buffer larger = {malloc(room), buffer->used, room};
    if (!larger.bytes) {
        bulk->ending = STATUS_NO_MEMORY;
        return false;
    }
    for (size_t word = 0; word < buffer->used / 8; word++)
        ((uint64_t *)larger.bytes)[word] = ((const uint64_t *)buffer->bytes)[word];
    bulk->spare_bytes -= room;
    bulk_release(bulk, buffer);
    *buffer = larger;
    return true;
}

enum status tile_bulk_new(const struct tile_sweep *sweep, size_t bytes, struct tile_bulk **result,
                          struct control *control) {
    struct arena arena = {0};
    struct tile_bulk *bulk = NEW(&arena, 1, struct tile_bulk);
    struct rank *ranks = NEW(&arena, sweep->problem->cells + 1, struct rank);
    if (arena.failed) {
        arena_free(&arena);
        return STATUS_NO_MEMORY;
    }
    for (int rank = 0; rank <= sweep->problem->cells; rank++)
        ranks[rank] = (struct rank){0};
    bulk->sweep = sweep;
    bulk->control = control;
    bulk->arena = arena;
    bulk->ending = STATUS_FOUND;
    bulk->spare_bytes = bytes;
    bulk->cells = sweep->problem->cells;
    bulk->rank = 0;
    bulk->next_arrival = 0;
    bulk->ranks = ranks;
    *result = bulk;
    return STATUS_FOUND;
}

void tile_bulk_free(struct tile_bulk *bulk) {
    for (int rank = 0; rank <= bulk->cells; rank++) {
        free(bulk->ranks[rank].arrivals.bytes);
        free(bulk->ranks[rank].lists.bytes);
    }
    struct arena arena = bulk->arena;
    arena_free(&arena);
}

enum status tile_bulk_count(struct tile_bulk *bulk, struct tile_request *request, uint64_t *count,
                            struct control *control) {
    if (!bulk->sweep->build->count_in_bulk)
        return STATUS_NONE;
    bulk->control = control;
    return bulk->sweep->build->count_in_bulk(bulk, request, count);
}
