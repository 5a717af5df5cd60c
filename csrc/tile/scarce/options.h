/* The lists that the engine in scarce.h works on.
 *
 * An item is a cell or a kind, and has a bit. An option is a placement, as the set of its items. A
 * list keeps its options word by word, so that four are sifted or counted at once. */
#ifndef TILE_OPTIONS_H
#define TILE_OPTIONS_H

#include "tile/complete/complete.h"

enum { LANES = 4, MOST_WORDS = TILE_MAX_SCARCE_ITEMS / 64, NO_ITEM = -1 };

typedef uint64_t lanes __attribute__((vector_size(8 * LANES), aligned(8)));

/* Word w of option i is at `masks[w * pitch + i]`. After the last come LANES more, for padding. */
struct list {
    uint64_t *masks;
    int count, pitch;
};

/* How the items are numbered. Once few are left, they get new numbers, to take fewer words. */
struct numbering {
    int words;
    uint64_t plural[MOST_WORDS]; /* The kinds that may outlast a piece of theirs. */
    uint64_t pinned[MOST_WORDS];
    int16_t item[64 * MOST_WORDS]; /* The first number of each: a cell's rank, or after those. */
};

ALWAYS_INLINE lanes *lanes_at(const struct list *list, int word, int option) {
    return (lanes *)(list->masks + word * list->pitch + option);
}

ALWAYS_INLINE void pad(const struct list *list, int words, uint64_t with) {
    for (int word = 0; word < words; word++)
        *lanes_at(list, word, list->count) = (lanes){0} + with;
}

static bool has_items(const struct list *list, int option, int words) {
    while (words && !list->masks[(words - 1) * list->pitch + option])
        words--;
    return words;
}

#ifdef WITH_AVX2
/* Appends those of four options that `keep` is set for. Returns the new count. */
ALWAYS_INLINE int append(const struct list *to, int count, const lanes *four, lanes keep,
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
        *lanes_at(to, word, count) = (lanes)_mm256_permutevar8x32_epi32((__m256i)four[word], order);
    return count + __builtin_popcount(kept);
}
#endif

/* Copies the options that have one of these items or, unless `with`, none. `found` gets all their
 * items. The padding must be such that it is not copied. */
ALWAYS_INLINE void sift(struct list *to, const struct list *from, const uint64_t *items, bool with,
                        uint64_t *found, int words) {
    const struct list source = *from, target = *to;
    int count = 0;
#ifdef WITH_AVX2
    lanes all[MOST_WORDS], wanted[MOST_WORDS];
    for (int word = 0; word < words; word++)
        all[word] = (lanes){0}, wanted[word] = all[word] + items[word];
    for (int option = 0; option < source.count; option += LANES) {
        lanes four[MOST_WORDS], shared = {0};
        for (int word = 0; word < words; word++)
            shared |= (four[word] = *lanes_at(&source, word, option)) & wanted[word];
        lanes keep = (lanes)(with ? shared != 0 : shared == 0);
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
        for (int word = 0; word < words; word++)
            shared |= (target.masks[word * target.pitch + count] =
                           source.masks[word * source.pitch + option]) &
                      wanted[word];
        count += (shared != 0) == with;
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

/* Adds a bit and a carry to a binary digit, in each of many counters at once. Returns the carry. */
#define ADD_DIGIT(digit, bit, carry)                                                               \
    __extension__({                                                                                \
        __typeof__(digit) odd = (digit) ^ (bit), out = ((digit) & (bit)) | (odd & (carry));        \
        (digit) = odd ^ (carry);                                                                   \
        out;                                                                                       \
    })

enum { DIGITS = 5, MANY = 1 << DIGITS };

/* Counts the options of one word's items, in binary: `digits[d]` has digit d of each count. Each
 * lane counts up to 7 by itself, and the items that pass that in some lane are returned. The
 * padding must be zeros. */
ALWAYS_INLINE uint64_t count_options(const struct list *list, int word, uint64_t digits[DIGITS]) {
    lanes ones = {0}, twos = {0}, fours = {0}, more = {0};
    for (int option = 0; option < list->count; option += LANES) {
        lanes four = *lanes_at(list, word, option), two = ones & four, carry = twos & two;
        ones ^= four;
        twos ^= two;
        more |= fours & carry;
        fours ^= carry;
    }
    typedef uint64_t pair __attribute__((vector_size(16)));
    pair sum[4] = {{ones[0], ones[1]}, {twos[0], twos[1]}, {fours[0], fours[1]}, {0, 0}};
    sum[3] = ADD_DIGIT(sum[0], ((pair){ones[2], ones[3]}), sum[3]);
    sum[3] = ADD_DIGIT(sum[1], ((pair){twos[2], twos[3]}), sum[3]);
    sum[3] = ADD_DIGIT(sum[2], ((pair){fours[2], fours[3]}), sum[3]);
    uint64_t carry = 0;
    for (int digit = 0; digit < DIGITS - 1; digit++) {
        digits[digit] = sum[digit][0];
        carry = ADD_DIGIT(digits[digit], sum[digit][1], carry);
    }
    digits[DIGITS - 1] = carry;
    return more[0] | more[1] | more[2] | more[3];
}

/* The same as `scarcest`, for the few positions whose items all have many options. */
static int scarcest_of_many(const struct list *list, const uint64_t *open, int words) {
    int best = 0, fewest = list->count + 1;
    for (int word = 0; word < words; word++) {
        int counts[64];
        for (int item = 0; item < 64; item++)
            counts[item] = open[word] >> item & 1 ? 0 : fewest;
        for (int option = 0; option < list->count; option++)
            for (uint64_t rest = list->masks[word * list->pitch + option]; rest; rest &= rest - 1)
                counts[lowest_bit(rest)]++;
        for (int item = 0; item < 64; item++)
            if (counts[item] < fewest)
                fewest = counts[best = item], best += 64 * word;
    }
    return best;
}

/* Of the `open` items, one that has the fewest options, or very nearly. */
ALWAYS_INLINE int scarcest(const struct list *list, const uint64_t *open, int words) {
    int best = NO_ITEM, fewest = MANY;
    for (int word = 0; word < words; word++) {
        uint64_t digits[DIGITS], items = open[word] & ~count_options(list, word, digits);
        int count = items ? 0 : MANY;
        for (int digit = DIGITS - 1; digit >= 0; digit--) {
            uint64_t fewer = items & ~digits[digit];
            items = fewer ? fewer : items;
            count += !fewer << digit;
        }
        best = count < fewest ? 64 * word + lowest_bit(items | bit(63)) : best;
        fewest = count < fewest ? count : fewest;
    }
    return fewest < 12 ? best : scarcest_of_many(list, open, words);
}

/* Gives new numbers to the `kept` items, and writes the list and the `open` set in those. */
static void renumber(struct numbering *now, const struct numbering *before, const uint64_t *kept,
                     struct list *list, uint64_t *open) {
    int16_t number[64 * MOST_WORDS];
    int count = 0;
    for (int word = 0; word < before->words; word++) {
        for (uint64_t rest = kept[word]; rest; rest &= rest - 1) {
            now->item[count] = before->item[64 * word + lowest_bit(rest)];
            number[64 * word + lowest_bit(rest)] = (int16_t)count++;
        }
    }
    now->words = (count + 63) / 64;
    for (int set = -3; set < list->count; set++) {
        const uint64_t *from = set == -3   ? before->plural
                               : set == -2 ? before->pinned
                               : set < 0   ? open
                                           : list->masks + set;
        uint64_t *to = set == -3   ? now->plural
                       : set == -2 ? now->pinned
                       : set < 0   ? open
                                   : list->masks + set;
        size_t pitch = set < 0 ? 1 : list->pitch;
        for (int word = 0; word < before->words; word++) {
            uint64_t rest = from[word * pitch] & kept[word];
            for (to[word * pitch] = 0; rest; rest &= rest - 1) {
                int item = number[64 * word + lowest_bit(rest)];
                to[item / 64 * pitch] |= bit(item % 64);
            }
        }
    }
}

struct tables {
    struct numbering numbering;
    struct list whole;         /* In the order in which the sweep lists them. */
    uint64_t open[MOST_WORDS]; /* The items to cover exactly once: cells, and kinds of one piece. */
    int *field;                /* The bit of a key at which each kind's copies start. */
    _Atomic int fewest_remembered; /* Open items. */
};

/* Whether positions that differ only in how many of this kind are laid have the same future. */
static bool is_uncounted(const struct tile_sweep *sweep, int kind) {
    return sweep->rations[kind].endless && !sweep->problem->kind[kind].least;
}

static bool suits(const struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    return sweep->by_scarcity && sweep->limbs <= 3 && !problem->areas &&
           problem->cells + problem->kinds <= 64 * MOST_WORDS;
}

static void add_item(uint64_t *set, size_t pitch, int item) {
    set[item / 64 * pitch] |= bit(item % 64);
}

static void describe_items(struct tile_sweep *sweep, struct tables *tables) {
    const struct tile_problem *problem = sweep->problem;
    struct numbering *numbering = &tables->numbering;
    int field = problem->cells;
    numbering->words = (problem->cells + problem->kinds + 63) / 64;
    for (int word = 0; word < MOST_WORDS; word++)
        tables->open[word] = numbering->plural[word] = numbering->pinned[word] = 0;
    for (int item = 0; item < problem->cells + problem->kinds; item++) {
        const struct tile_kind *kind =
            item < problem->cells ? NULL : problem->kind + item - problem->cells;
        numbering->item[item] = (int16_t)item;
        add_item(!kind || (kind->least == 1 && kind->most == 1) ? tables->open : numbering->plural,
                 1, item);
    }
    add_item(numbering->pinned, 1, sweep->pinned_item);
    for (int k = 0; k < problem->kinds; k++) {
        int width = bits_for(problem->kind[k].most);
        tables->field[k] = field % 64 + width > 64 ? (field | 63) + 1 : field;
        field = tables->field[k] + width;
    }
    sweep->key_words = field / 64 + 1;
}

static void prepare(struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    int options = sweep->starts[problem->cells], pitch = options + LANES;
    size_t all_words = (size_t)pitch * ((problem->cells + problem->kinds + 63) / 64);
    struct tables *tables = sweep->tables = NEW(&sweep->arena, 1, struct tables);
    uint64_t *masks = NEW(&sweep->arena, all_words, uint64_t);
    int *fields = NEW(&sweep->arena, problem->kinds, int);
    sweep->key_words = sweep->node_effort = 1;
    if (sweep->arena.failed)
        return;
    tables->whole = (struct list){masks, options, pitch};
    tables->field = fields;
    atomic_init(&tables->fewest_remembered, 64 * MOST_WORDS);
    describe_items(sweep, tables);
    for (size_t i = 0; i < all_words; i++)
        masks[i] = 0;
    for (int option = 0; option < options; option++) {
        int placement = sweep->placements[option];
        const struct tile_shape *shape = problem->shape + placement / problem->cells;
        const int *atlas = sweep->atlas + problem->cell[placement % problem->cells].address;
        for (int i = 0; i < shape->offsets.count; i++)
            add_item(masks + option, pitch, atlas[problem->offset[shape->offsets.first + i]]);
        /* Even an uncounted kind has its item, or a gap and a spare cube would be one option. */
        add_item(masks + option, pitch, problem->cells + shape->kind);
    }
}

#endif
