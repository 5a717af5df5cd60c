/* The lists that the search by scarcity works on.
 *
 * An item is a cell or a kind, and has a bit. An option is a placement, as the set of its items. A
 * list keeps its options word by word, so that four are sifted or counted at once. */
#ifndef TILE_SCARCE_OPTIONS_H
#define TILE_SCARCE_OPTIONS_H

#include "tile/problem.h"

enum { OPTIONS_AT_ONCE = 4, MOST_WORDS = TILE_MAX_SCARCE_ITEMS / 64, NO_ITEM = -1 };

typedef uint64_t four_words __attribute__((vector_size(8 * OPTIONS_AT_ONCE), aligned(8)));

/* Word w of option i is at `masks[w * pitch + i]`. After the last come OPTIONS_AT_ONCE more, for
 * padding. */
struct list {
    uint64_t *masks;
    int count, pitch;
};

ALWAYS_INLINE four_words *four_at(const struct list *list, int word, int option) {
    return (four_words *)(list->masks + word * list->pitch + option);
}

ALWAYS_INLINE void pad(const struct list *list, int words, uint64_t with) {
    for (int word = 0; word < words; word++)
        *four_at(list, word, list->count) = (four_words){0} + with;
}

static bool has_items(const struct list *list, int option, int words) {
    for (int word = 0; word < words; word++)
        if (list->masks[word * list->pitch + option])
            return true;
    return false;
}

/* The words of a set are `pitch` apart: 1 for a plain set, and the list's own for an option. */
static void add_item(uint64_t *set, size_t pitch, int item) {
    set[item / 64 * pitch] |= bit(item % 64);
}

#ifdef WITH_AVX2
/* Appends those of four options whose top bit is set in `keep`. Returns the new count. */
ALWAYS_INLINE int append(const struct list *to, int count, const four_words *four, four_words keep,
                         int words) {
#define ORDER(a, b, c, d)                                                                          \
    { 2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1 }
    static const _Alignas(32) int32_t KEPT_FIRST[16][8] = {
        ORDER(0, 0, 0, 0), ORDER(0, 0, 0, 0), ORDER(1, 0, 0, 0), ORDER(0, 1, 0, 0),
        ORDER(2, 0, 0, 0), ORDER(0, 2, 0, 0), ORDER(1, 2, 0, 0), ORDER(0, 1, 2, 0),
        ORDER(3, 0, 0, 0), ORDER(0, 3, 0, 0), ORDER(1, 3, 0, 0), ORDER(0, 1, 3, 0),
        ORDER(2, 3, 0, 0), ORDER(0, 2, 3, 0), ORDER(1, 2, 3, 0), ORDER(0, 1, 2, 3)};
    unsigned kept = _mm256_movemask_pd((__m256d)keep);
    __m256i order = _mm256_load_si256((const __m256i *)KEPT_FIRST[kept]);
    for (int word = 0; word < words; word++)
        *four_at(to, word, count) =
            (four_words)_mm256_permutevar8x32_epi32((__m256i)four[word], order);
    return count + __builtin_popcount(kept);
}
#endif

/* Copies the options that have an item, which are known to be so many. Padding must be zeros. */
ALWAYS_INLINE void pick(struct list *to, const struct list *from, int item, int wanted, int words) {
    const struct list source = *from, target = *to;
    int count = 0;
#ifdef WITH_AVX2
    for (int option = 0; count < wanted; option += OPTIONS_AT_ONCE) {
        four_words four[MOST_WORDS];
        for (int word = 0; word < words; word++)
            four[word] = *four_at(&source, word, option);
        four_words in_top_bit = four[words > 1 ? item / 64 : 0] << (63 - item % 64);
        count = append(&target, count, four, in_top_bit, words);
    }
#else
    for (int option = 0; count < wanted; option++) {
        for (int word = 0; word < words; word++)
            target.masks[word * target.pitch + count] = source.masks[word * source.pitch + option];
        count += (int)(source.masks[item / 64 * source.pitch + option] >> item % 64 & 1);
    }
#endif
    to->count = count;
}

/* Copies the options that have none of these items. `found` gets all their items. Padding must be
 * ones. */
ALWAYS_INLINE void sift(struct list *to, const struct list *from, const uint64_t *items,
                        uint64_t *found, int words) {
    const struct list source = *from, target = *to;
    int count = 0;
#ifdef WITH_AVX2
    four_words all[MOST_WORDS], wanted[MOST_WORDS];
    for (int word = 0; word < words; word++) {
        all[word] = (four_words){0};
        wanted[word] = (four_words){0} + items[word];
    }
    for (int option = 0; option < source.count; option += OPTIONS_AT_ONCE) {
        four_words four[MOST_WORDS], shared = {0};
        for (int word = 0; word < words; word++) {
            four[word] = *four_at(&source, word, option);
            shared |= four[word] & wanted[word];
        }
        four_words keep = (four_words)(shared == 0);
        for (int word = 0; word < words; word++)
            all[word] |= four[word] & keep;
        count = append(&target, count, four, keep, words);
    }
    for (int word = 0; word < words; word++)
        found[word] = all[word][0] | all[word][1] | all[word][2] | all[word][3];
#else
    uint64_t wanted[MOST_WORDS];
    for (int word = 0; word < words; word++)
        wanted[word] = items[word];
    for (int option = 0; option < source.count; option++) {
        uint64_t shared = 0;
        for (int word = 0; word < words; word++) {
            uint64_t mask = source.masks[word * source.pitch + option];
            target.masks[word * target.pitch + count] = mask;
            shared |= mask & wanted[word];
        }
        count += one_if(shared == 0);
    }
    for (int word = 0; word < words; word++) {
        uint64_t all = 0;
        for (int option = 0; option < count; option++)
            all |= target.masks[word * target.pitch + option];
        found[word] = all;
    }
#endif
    to->count = count;
}

#endif
