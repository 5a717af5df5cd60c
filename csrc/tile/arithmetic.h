/* Small sums and choices that all the tiling searches use. */
#ifndef TILE_ARITHMETIC_H
#define TILE_ARITHMETIC_H

#include <stdbool.h>

#include "base/bits.h"

ALWAYS_INLINE int smaller(int one, int other) {
    return one < other ? one : other;
}

ALWAYS_INLINE int larger(int one, int other) {
    return one > other ? one : other;
}

ALWAYS_INLINE int common_divisor(int one, int other) {
    while (other) {
        int rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

/* The sum, or the largest word if it is more. */
ALWAYS_INLINE uint64_t capped_sum(uint64_t one, uint64_t other) {
    return one > UINT64_MAX - other ? UINT64_MAX : one + other;
}

/* The product, or the largest word if it is more. */
ALWAYS_INLINE uint64_t capped_product(uint64_t one, uint64_t other) {
    uint64_t product;
    bool overflowed = __builtin_mul_overflow(one, other, &product);
    return overflowed ? UINT64_MAX : product;
}

/* `lowest_bit` for a word that may be 0, which gives 63. */
ALWAYS_INLINE int lowest_bit_or_last(uint64_t word) {
    return lowest_bit(word | bit(63));
}

/* The three below stand in for an `if` in the hottest loops, and only there. Whether a piece fits
 * is too irregular for the processor to predict, and a wrong guess costs more than the work that
 * the `if` would save. */

/* For a list whose next entry is always written, and is kept by counting it. */
ALWAYS_INLINE int one_if(bool condition) {
    return (int)condition;
}

/* A mask that keeps a whole word, or none of it. */
ALWAYS_INLINE uint64_t all_bits_if(bool condition) {
    return -(uint64_t)condition;
}

/* `&&` with no branch between its sides. */
ALWAYS_INLINE bool both(bool one, bool other) {
    return one & other;
}

#endif
