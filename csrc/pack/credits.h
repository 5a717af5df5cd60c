/* What a sweep may still spend in each of its stages (see zones.h). Each stage has one lane of a
 * vector, so that one subtraction charges them all. */
#ifndef PACK_CREDITS_H
#define PACK_CREDITS_H

#include <stdbool.h>

#include "base/bits.h"

enum { MOST_ZONES = 8, NO_LIMIT = INT16_MAX };

typedef int16_t credits __attribute__((vector_size(2 * MOST_ZONES), aligned(8)));

ALWAYS_INLINE credits no_limits(void) {
    return (credits){0} + NO_LIMIT;
}

ALWAYS_INLINE bool is_in_debt(credits credit) {
    typedef uint64_t words __attribute__((vector_size(sizeof(credits))));
    const uint64_t signs = UINT64_C(0x8000800080008000);
    words packed = (words)credit;
    return (packed[0] | packed[1]) & signs;
}

ALWAYS_INLINE bool is_at_least(credits credit, credits other) {
    return !is_in_debt(credit - other);
}

#endif
