/* Helpers on one 64-bit word. */
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE uint64_t bit(int index) {
    return UINT64_C(1) << index;
}

/* `word` must not be 0. */
ALWAYS_INLINE int lowest_bit(uint64_t word) {
    return __builtin_ctzll(word);
}

/* Spelled out because a portable build turns the builtin into a library call. */
ALWAYS_INLINE int count_bits(uint64_t word) {
    word -= (word >> 1) & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + ((word >> 2) & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)((word * UINT64_C(0x0101010101010101)) >> 56);
}

/* Folds one more word into a hash. The high bits are the well mixed ones. */
ALWAYS_INLINE uint64_t mix(uint64_t hash, uint64_t word) {
    hash ^= word;
    return (hash ^ (hash >> 32)) * UINT64_C(0x9e3779b97f4a7c15);
}

#endif
