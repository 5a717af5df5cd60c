/* The states known to have no packing. Whole keys are kept, so a collision only forgets. */
#ifndef PACK_FAILURES_H
#define PACK_FAILURES_H

#include <stdlib.h>

#include "pack/board.h"

/* The table grows only once it has been filled three times over: recent failures are the useful
 * ones, and touching fresh memory is most of the time that an easy file takes. */
enum { FAILURES_FIRST_BITS = 9, FAILURES_LAST_BITS = 21 };

struct failure {
    uint64_t free[BOARD_WORDS];
    uint32_t tally; /* 0 marks an empty slot: a state with no piece left never fails. */
    uint16_t terms; /* The quota under which it failed, or 0 if it has no packing at all. */
    uint16_t pieces;
};

struct failures {
    struct failure *slots;
    int bits;
    size_t added;
};

ALWAYS_INLINE struct failure *slot_for(const struct failures *table, struct failure key) {
    uint64_t hash = mix(0, (uint64_t)key.terms << 32 | key.tally);
    EACH_WORD(i)
        hash = mix(hash, key.free[i]);
    return &table->slots[hash >> (65 - table->bits) << 1];
}

/* One slot of the two keeps the failure with more pieces, which cost more; the other the latest. */
ALWAYS_INLINE void put_failure(struct failures *table, struct failure key) {
    struct failure *slot = slot_for(table, key);
    bool dearer = key.pieces >= slot[0].pieces;
    slot[1] = dearer ? slot[0] : key;
    if (dearer)
        slot[0] = key;
}

/* Starts a zeroed table, or grows one. False if there is no memory. */
static bool failures_resize(struct failures *table, int bits) {
    struct failures old = *table;
    struct failure *slots = malloc(sizeof *slots << bits);
    if (!slots)
        return false;
    table->slots = slots;
    table->bits = bits;
    for (size_t i = 0; i < bit(bits); i++)
        slots[i] = (struct failure){{0}, 0, 0, 0};
    for (size_t i = 0; old.slots && i < bit(old.bits); i++)
        if (old.slots[i].tally)
            put_failure(table, old.slots[i]);
    free(old.slots);
    return true;
}

ALWAYS_INLINE bool is_same_failure(const struct failure *slot, struct failure key) {
    uint64_t differences = (slot->tally ^ key.tally) | (slot->terms ^ key.terms);
    EACH_WORD(i)
        differences |= slot->free[i] ^ key.free[i];
    return !differences;
}

ALWAYS_INLINE bool has_failed(const struct failures *table, struct failure key) {
    const struct failure *slot = slot_for(table, key);
    return is_same_failure(slot, key) || is_same_failure(slot + 1, key);
}

/* False if there is no memory. */
ALWAYS_INLINE bool add_failure(struct failures *table, struct failure key) {
    put_failure(table, key);
    bool crowded = ++table->added > 3 * bit(table->bits) && table->bits < FAILURES_LAST_BITS;
    return !crowded || failures_resize(table, table->bits + 2);
}

#endif
