/* A span is a gap where one of the planks could lie. A mask is a set of spans, in `words` words. */
#ifndef RIVER_SPANS_H
#define RIVER_SPANS_H

#include "base/arena.h"
#include "base/bits.h"
#include "river/river.h"

enum {
    MAX_HOLES = RIVER_MAX_SIDE * RIVER_MAX_SIDE,
    MAX_SPANS = 2 * RIVER_MAX_SIDE * (RIVER_MAX_SIDE - 1),
    MAX_WORDS = MAX_SPANS / 64
};

struct span {
    uint16_t low, high, length;
};

ALWAYS_INLINE int other_end(struct span span, int peg) {
    return span.low + span.high - peg;
}

struct spans {
    int count, words;
    struct span *list;
    uint64_t *planks;    /* Where they lie at the start. */
    uint64_t *at;        /* A mask for each hole: the spans that end there. */
    uint64_t *of_length; /* For each length. */
    uint64_t *touching;  /* For each span: those that share a peg with it, itself included. */
    uint64_t *clashing;  /* For each span: itself, and those that cross it. */
};

/* STATUS_FOUND if all is well. */
enum status river_spans(struct spans *spans, const struct river_board *board, struct arena *arena);

ALWAYS_INLINE bool mask_has(const uint64_t *mask, int span) {
    return mask[span >> 6] >> (span & 63) & 1;
}

ALWAYS_INLINE void mask_copy(uint64_t *to, const uint64_t *from, int words) {
    for (int i = 0; i < words; i++)
        to[i] = from[i];
}

ALWAYS_INLINE void mask_flip(uint64_t *mask, int span) {
    mask[span >> 6] ^= bit(span & 63);
}

/* Copies a mask, with one plank lifted or laid. */
ALWAYS_INLINE void mask_toggle(uint64_t *to, const uint64_t *from, int span, int words) {
    for (int i = 0; i < words; i++)
        to[i] = from[i] ^ (words == 1 || i == span >> 6 ? bit(span & 63) : 0);
}

ALWAYS_INLINE bool masks_meet(const uint64_t *one, const uint64_t *other, int words) {
    uint64_t both = 0;
    for (int i = 0; i < words; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): all are cleared. */
        both |= one[i] & other[i];
    return both;
}

ALWAYS_INLINE bool masks_equal(const uint64_t *one, const uint64_t *other, int words) {
    for (int i = 0; i < words; i++)
        if (one[i] != other[i])
            return false;
    return true;
}

/* Grows `near` to the spans that touch a plank in it, until it takes in no more planks. Those in it
 * are then an island, which can be walked. Returns the lowest of them, or MAX_SPANS. */
ALWAYS_INLINE int spread(const struct spans *spans, const uint64_t *planks, uint64_t *near,
                         int words) {
    uint64_t left[MAX_WORDS];
    mask_copy(left, planks, words);
    int lowest = MAX_SPANS;
    for (int i = 0; i < words;) {
        uint64_t fresh = left[i] & near[i];
        if (!fresh) {
            i++;
            continue;
        }
        int span = 64 * i + lowest_bit(fresh);
        left[i] ^= fresh & -fresh;
        lowest = span < lowest ? span : lowest;
        for (int j = 0; j < words; j++)
            near[j] |= spans->touching[span * words + j];
        i = 0;
    }
    return lowest;
}

#endif
