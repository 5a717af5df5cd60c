/* What a sweep may still spend in each of its stages (see zones.h), as one word.
 *
 *     bit 63             47              31              15             0
 *         1 unused        1 stage 2       1 stage 1       1 stage 0
 *
 * One subtraction charges every stage. A stage that runs into debt borrows the 1 above it. */
#ifndef PACK_CREDITS_H
#define PACK_CREDITS_H

#include <stdbool.h>

#include "base/bits.h"

typedef uint64_t credits;

enum { CREDIT_BITS = 16, NO_LIMIT = 0x7fff };
static const credits NO_LIMITS = UINT64_MAX;
static const credits GUARD_BITS = UINT64_C(0x8000800080008000);

ALWAYS_INLINE credits for_stage(int stage, int amount) {
    return (credits)amount << CREDIT_BITS * stage;
}

ALWAYS_INLINE int credit_of(credits credit, int stage) {
    return (int)(credit >> CREDIT_BITS * stage & NO_LIMIT);
}

ALWAYS_INLINE bool is_in_debt(credits credit) {
    return (credit & GUARD_BITS) != GUARD_BITS;
}

ALWAYS_INLINE bool is_at_least(credits credit, credits other) {
    return !is_in_debt(credit - (other & ~GUARD_BITS));
}

#endif
