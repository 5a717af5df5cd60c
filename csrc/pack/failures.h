/* The states known to have no packing. Whole keys are kept, so a collision only forgets. */
#ifndef PACK_FAILURES_H
#define PACK_FAILURES_H

#include <stdlib.h>

#include "pack/board.h"
#include "pack/credits.h"

/* The table grows only once it has been filled several times over, and more as it gets larger:
 * recent failures are the useful ones, and memory that is fresh or out of the cache is slow. */
enum { FAILURES_FIRST_BITS = 9, FAILURES_CACHED_BITS = 17, FAILURES_LAST_BITS = 19 };

enum { CACHE_LINE = 64 };

static void *next_cache_line(void *memory) {
    return (char *)memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
}

struct failure {
    board free;
    uint32_t tally; /* 0 marks an empty slot: a state with no piece left never fails. */
    /* A state that fails for want of credit may still have packings, so such a failure holds only
     * for the same sweep with no more credit. Other failures have sweep 0 and no limits. */
    uint32_t sweep_number;
    credits credit;
};

struct failures {
    void *memory;
    struct failure *slots; /* In `memory`, so that a pair of slots straddles few cache lines. */
    int bits;
    size_t added;
};

ALWAYS_INLINE struct failure *slot_for(const struct failures *table, struct failure key) {
    uint64_t hash = mix(0, (uint64_t)key.sweep_number << 32 | key.tally);
    EACH_WORD(i)
        hash = mix(hash, key.free.word[i]);
    return &table->slots[hash >> (65 - table->bits) << 1];
}

/* One slot of the two keeps the failure with more cells, which cost more; the other the latest. */
ALWAYS_INLINE void put_failure(struct failures *table, struct failure key) {
    struct failure *slot = slot_for(table, key);
    bool dearer = count_cells(key.free) >= count_cells(slot[0].free);
    slot[1] = dearer ? slot[0] : key;
    if (dearer)
        slot[0] = key;
}

/* Starts a zeroed table, or grows one. False if there is no memory. */
static bool failures_resize(struct failures *table, int bits) {
    struct failures old = *table;
    void *memory = malloc((sizeof *old.slots << bits) + CACHE_LINE);
    if (!memory)
        return false;
    struct failure *slots = next_cache_line(memory);
    table->memory = memory;
    table->slots = slots;
    table->bits = bits;
    for (size_t i = 0; i < bit(bits); i++)
        slots[i] = (struct failure){no_cells(), 0, 0, {0}};
    for (size_t i = 0; old.slots && i < bit(old.bits); i++)
        if (old.slots[i].tally)
            put_failure(table, old.slots[i]);
    free(old.memory);
    return true;
}

ALWAYS_INLINE bool implies_failure(const struct failure *slot, struct failure key) {
    uint64_t differences = (slot->tally ^ key.tally) | (slot->sweep_number ^ key.sweep_number);
    EACH_WORD(i)
        differences |= slot->free.word[i] ^ key.free.word[i];
    return !differences && is_at_least(slot->credit, key.credit);
}

ALWAYS_INLINE bool has_failed(const struct failures *table, struct failure key) {
    const struct failure *slot = slot_for(table, key);
    return implies_failure(slot, key) || implies_failure(slot + 1, key);
}

/* False if there is no memory. */
ALWAYS_INLINE bool add_failure(struct failures *table, struct failure key) {
    put_failure(table, key);
    size_t fillings = table->bits < FAILURES_CACHED_BITS ? 3 : 20;
    bool crowded = ++table->added > fillings * bit(table->bits) && table->bits < FAILURES_LAST_BITS;
    return !crowded || failures_resize(table, table->bits + 2);
}

#endif
