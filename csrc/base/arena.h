/* Blocks of memory that are freed together. Start with all zeros. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdbool.h>
#include <stdlib.h>

struct arena {
    void **latest; /* Each block starts with the address of the one before. */
    bool failed;   /* Whether any request got NULL, so that one test serves for many. */
};

static inline void *arena_get(struct arena *arena, size_t bytes) {
    enum { HEADER = 16 }; /* Keeps malloc's alignment. */
    void **block = malloc(HEADER + bytes);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    *block = arena->latest;
    arena->latest = block;
    return (char *)block + HEADER;
}

static inline void arena_free(struct arena *arena) {
    for (void **block; (block = arena->latest); free(block))
        arena->latest = *block;
}

#define NEW(arena, count, type) ((type *)arena_get(arena, (size_t)(count) * sizeof(type)))

#endif
