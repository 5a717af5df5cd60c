/* How the items are numbered. Once few are left, they get new numbers, to take fewer words. */
#ifndef TILE_SCARCE_NUMBERING_H
#define TILE_SCARCE_NUMBERING_H

#include "tile/scarce/options.h"

struct numbering {
    int words;
    uint64_t multiple[MOST_WORDS]; /* The kinds other than those of exactly one piece. */
    uint64_t pinned[MOST_WORDS];
    int16_t item[64 * MOST_WORDS]; /* The original number of each: a cell's rank, or after those. */
};

/* From the numbers of one numbering to those of the next. */
struct renumbering {
    int words; /* Of a set in the old numbers. */
    const uint64_t *kept;
    int16_t number[64 * MOST_WORDS]; /* The new number of each kept item. */
};

/* Writes the kept items of a set in their new numbers. `to` may be `from`: no number grows, so each
 * word is read before anything is written to it. */
ALWAYS_INLINE void renumber_set(const struct renumbering *change, uint64_t *to,
                                const uint64_t *from, size_t pitch) {
    for (int word = 0; word < change->words; word++) {
        uint64_t items = from[word * pitch] & change->kept[word];
        to[word * pitch] = 0;
        for (uint64_t rest = items; rest; rest &= rest - 1)
            add_item(to, pitch, change->number[64 * word + lowest_bit(rest)]);
    }
}

/* Gives new numbers to the `kept` items, and writes the list and the `open` set in those. */
static void renumber(struct numbering *now, const struct numbering *before, const uint64_t *kept,
                     struct list *list, uint64_t *open) {
    struct renumbering change;
    change.words = before->words;
    change.kept = kept;
    int count = 0;
    for (int word = 0; word < before->words; word++) {
        for (uint64_t rest = kept[word]; rest; rest &= rest - 1) {
            int old_number = 64 * word + lowest_bit(rest);
            now->item[count] = before->item[old_number];
            change.number[old_number] = (int16_t)count;
            count++;
        }
    }
    now->words = (count + 63) / 64;
    renumber_set(&change, now->multiple, before->multiple, 1);
    renumber_set(&change, now->pinned, before->pinned, 1);
    renumber_set(&change, open, open, 1);
    for (int option = 0; option < list->count; option++)
        renumber_set(&change, list->masks + option, list->masks + option, list->pitch);
}

#endif
