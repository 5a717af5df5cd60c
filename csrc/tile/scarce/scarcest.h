/* Counting the options of every item at once, to find the item that has the fewest. */
#ifndef TILE_SCARCE_SCARCEST_H
#define TILE_SCARCE_SCARCEST_H

#include "tile/scarce/options.h"

enum { DIGITS = 5, MOST_DIGITS = 29 };
/* From this count on, an item that `count_options` gave up on might well have fewer. */
enum { TOO_MANY_TO_TRUST = 12 };

typedef uint64_t two_words __attribute__((vector_size(16)));

/* Adds a bit and a carry to a binary digit, in each of 64 counters at once. Returns the carry. */
ALWAYS_INLINE uint64_t add_digit(uint64_t *digit, uint64_t added, uint64_t carry) {
    uint64_t odd = *digit ^ added;
    uint64_t next_carry = (*digit & added) | (odd & carry);
    *digit = odd ^ carry;
    return next_carry;
}

/* The same for 128 counters. */
ALWAYS_INLINE two_words add_two_digits(two_words *digit, two_words added, two_words carry) {
    two_words odd = *digit ^ added;
    two_words next_carry = (*digit & added) | (odd & carry);
    *digit = odd ^ carry;
    return next_carry;
}

/* Counts the options of one word's items, in binary: `digits[d]` has digit d of each count. Each
 * of the four places of a vector counts up to 7 by itself, and the items that pass that in some
 * place are returned. The padding must be zeros. */
ALWAYS_INLINE uint64_t count_options(const struct list *list, int word, uint64_t digits[DIGITS]) {
    four_words ones = {0}, twos = {0}, fours = {0}, more = {0};
    for (int option = 0; option < list->count; option += OPTIONS_AT_ONCE) {
        four_words four = *four_at(list, word, option), two = ones & four, carry = twos & two;
        ones ^= four;
        twos ^= two;
        more |= fours & carry;
        fours ^= carry;
    }
    /* Add the upper two places to the lower two, and then those to each other. */
    two_words sum[4] = {{ones[0], ones[1]}, {twos[0], twos[1]}, {fours[0], fours[1]}, {0, 0}};
    sum[3] = add_two_digits(&sum[0], (two_words){ones[2], ones[3]}, sum[3]);
    sum[3] = add_two_digits(&sum[1], (two_words){twos[2], twos[3]}, sum[3]);
    sum[3] = add_two_digits(&sum[2], (two_words){fours[2], fours[3]}, sum[3]);
    uint64_t carry = 0;
    for (int digit = 0; digit < DIGITS - 1; digit++) {
        digits[digit] = sum[digit][0];
        carry = add_digit(&digits[digit], sum[digit][1], carry);
    }
    digits[DIGITS - 1] = carry;
    return more[0] | more[1] | more[2] | more[3];
}

struct scarcest {
    int item, options;
};

/* From the highest digit down, keeps the items that have a 0 there, if any has. */
ALWAYS_INLINE struct scarcest least_count(const uint64_t *digits, int length, uint64_t items) {
    int count = items ? 0 : 1 << length;
    for (int digit = length - 1; digit >= 0; digit--) {
        uint64_t fewer = items & ~digits[digit];
        items = fewer ? fewer : items;
        count += one_if(!fewer) << digit;
    }
    return (struct scarcest){lowest_bit_or_last(items), count};
}

/* As `count_options`, for counts of any size. */
static void count_many_options(const struct list *list, int word, uint64_t digits[MOST_DIGITS]) {
    for (int digit = 0; digit < MOST_DIGITS; digit++)
        digits[digit] = 0;
    /* So few cannot overflow in any place. */
    enum { AT_ONCE = 7 * OPTIONS_AT_ONCE };
    for (int first = 0; first < list->count; first += AT_ONCE) {
        struct list some = {list->masks + first, smaller(list->count - first, AT_ONCE),
                            list->pitch};
        uint64_t added[DIGITS], carry = 0;
        count_options(&some, word, added);
        for (int digit = 0; digit < DIGITS; digit++)
            carry = add_digit(&digits[digit], added[digit], carry);
        for (int digit = DIGITS; carry; digit++)
            carry = add_digit(&digits[digit], 0, carry);
    }
}

/* The same as `scarcest`, for the few positions whose items all have many options. */
static struct scarcest scarcest_of_many(const struct list *list, const uint64_t *open, int words) {
    struct scarcest best = {NO_ITEM, INT32_MAX};
    for (int word = 0; word < words; word++) {
        uint64_t digits[MOST_DIGITS];
        count_many_options(list, word, digits);
        struct scarcest own = least_count(digits, MOST_DIGITS, open[word]);
        if (own.options < best.options)
            best = (struct scarcest){64 * word + own.item, own.options};
    }
    return best;
}

/* Of the `open` items, one that has the fewest options, or very nearly. */
ALWAYS_INLINE struct scarcest scarcest(const struct list *list, const uint64_t *open, int words) {
    struct scarcest best = {NO_ITEM, 1 << DIGITS};
    for (int word = 0; word < words; word++) {
        uint64_t digits[DIGITS];
        uint64_t uncounted = count_options(list, word, digits);
        struct scarcest own = least_count(digits, DIGITS, open[word] & ~uncounted);
        best.item = own.options < best.options ? 64 * word + own.item : best.item;
        best.options = smaller(own.options, best.options);
    }
    return best.options < TOO_MANY_TO_TRUST ? best : scarcest_of_many(list, open, words);
}

#endif
