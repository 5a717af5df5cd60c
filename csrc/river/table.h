/* The states that a search has met, in the order met, which is a breadth-first search's queue. */
#ifndef RIVER_TABLE_H
#define RIVER_TABLE_H

#include "river/spans.h"

/* The planks and the place tell states apart: the plank in hand is the one that is missing. */
struct state {
    uint32_t stage;  /* The lifts and lays that led here. */
    uint32_t parent; /* Only in the search by steps, and the guided one. */
    uint16_t place;  /* Where the hiker is. Each search has its own way to say so. */
    uint8_t held;
    bool useful; /* Whether it is known to lie on a best solution. */
    uint64_t planks[];
};

struct table {
    int words;
    uint32_t count, room, most;
    char *states;
    uint32_t *slots;         /* Twice `room` of them. Each is 0, or a state's number and 1. */
    struct control *control; /* Polled while a large table grows. */
    enum status failure;     /* STATUS_FOUND until a state could not be added. */
};

/* Makes the first room, or doubles it. False is a failure. */
bool river_table_grow(struct table *table);

/* An empty table that will never take over `memory` bytes. Close it even if it has failed. */
void river_table_open(struct table *table, int words, size_t memory, struct control *control);

void river_table_close(struct table *table);

/* The address lasts until the next state is added. */
ALWAYS_INLINE struct state *state_at(const struct table *table, uint32_t number, int words) {
    return (struct state *)(table->states +
                            number * (sizeof(struct state) + words * sizeof(uint64_t)));
}

/* The state's slot, or the empty one where it belongs. */
ALWAYS_INLINE uint32_t *slot_of(const struct table *table, const uint64_t *planks, int place,
                                int words) {
    uint64_t hash = (uint64_t)place * UINT64_C(0xd6e8feb86659fd93),
             slots = 2 * (uint64_t)table->room;
    for (int i = 0; i < words; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a mask has all of its words. */
        hash = mix(hash, planks[i]);
    for (uint64_t at = (hash >> 32) * slots >> 32;; at = at + 1 == slots ? 0 : at + 1) {
        if (!table->slots[at])
            return table->slots + at;
        const struct state *state = state_at(table, table->slots[at] - 1, words);
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it was written. */
        if (state->place == place && masks_equal(state->planks, planks, words))
            return table->slots + at;
    }
}

/* The number of a state, which is added if it is new. After a failure it is 0. */
ALWAYS_INLINE uint32_t meet(struct table *table, const uint64_t *planks, int place, int held,
                            uint32_t stage, int words) {
    if (table->count == table->room && !river_table_grow(table))
        return 0;
    uint32_t *slot = slot_of(table, planks, place, words);
    if (!*slot) {
        struct state *state = state_at(table, table->count, words);
        state->stage = stage;
        state->place = (uint16_t)place;
        state->held = (uint8_t)held;
        state->useful = false;
        mask_copy(state->planks, planks, words);
        *slot = ++table->count;
    }
    return *slot - 1;
}

#endif
