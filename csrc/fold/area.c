/* What sizes alone can tell: a colour that folds n times covers 2^n times its first tiles. */
#include "fold/prune.h"

/* A set of sums has bit n set for the sum n. */

static void add_raised(uint64_t *restrict into, const uint64_t *restrict sums, int words, int by) {
    int skip = by / 64, shift = by % 64;
    into[skip] |= sums[0] << shift;
    for (int i = skip + 1; i < words; i++)
        into[i] |= sums[i - skip] << shift | sums[i - skip - 1] >> 1 >> (63 - shift);
}

/* Adds to `into` the members of `allowed` that are `by` below one of `sums`. False if none is. */
static bool add_lowered(uint64_t *restrict into, const uint64_t *restrict sums,
                        const uint64_t *restrict allowed, int words, int by) {
    int skip = by / 64, shift = by % 64, last = words - 1 - skip;
    uint64_t any = sums[words - 1] >> shift & allowed[last];
    into[last] |= any;
    for (int i = 0; i < last; i++) {
        uint64_t lowered = sums[i + skip] >> shift | sums[i + skip + 1] << 1 << (63 - shift);
        into[i] |= lowered & allowed[i];
        any |= lowered & allowed[i];
    }
    return any != 0;
}

static void clear_sums(uint64_t *sums, int words) {
    for (int i = 0; i < words; i++)
        sums[i] = 0;
}

static int least_area(const struct colour *colour) {
    return colour->tiles << lowest_bit(colour->fold_counts);
}

/* How many cells more than its smallest live shape the colour covers after `folds` folds. */
static int growth(const struct colour *colour, int folds) {
    return (colour->tiles << folds) - least_area(colour);
}

/* The cells left over once each colour has its smallest live shape. */
static int spare_area(const struct search *search, colour_set colours, int area) {
    FOR_EACH_COLOUR(index, colours) {
        area -= least_area(&search->colours[index]);
    }
    return area;
}

/* Leaves a row of sets in `search->sums`, after two spare ones: the total growth that is possible
 * with no colours, then with the first, then with the first two, and so on. */
bool area_can_be_made(struct search *search, colour_set colours, int area) {
    int spare = spare_area(search, colours, area);
    if (spare < 0)
        return false;
    int words = spare / 64 + 1;
    uint64_t *made = search->sums + 2 * words;
    clear_sums(made, words);
    made[0] = 1;
    FOR_EACH_COLOUR(index, colours) {
        const struct colour *colour = &search->colours[index];
        clear_sums(made + words, words);
        for (uint32_t rest = colour->fold_counts; rest; rest &= rest - 1)
            if (growth(colour, lowest_bit(rest)) <= spare)
                add_raised(made + words, made, words, growth(colour, lowest_bit(rest)));
        made += words;
        search->work += 4L * words;
    }
    return made[spare / 64] & bit(spare % 64);
}

/* The sizes in a cover add up to the area, so a size that is in no such sum is in no cover. Walks
 * back through the colours with the sums that those before must make. */
bool prune_by_area(struct search *search, const struct task *task) {
    if (!area_can_be_made(search, task->colours, task->area))
        return false;
    int spare = spare_area(search, task->colours, task->area);
    int words = spare / 64 + 1;
    uint64_t *wanted = search->sums, *wanted_before = wanted + words;
    const uint64_t *made = search->sums + (2 + count_bits(task->colours)) * words;
    clear_sums(wanted, words);
    wanted[spare / 64] = bit(spare % 64);
    for (colour_set left = task->colours; left; left ^= bit(highest_bit(left))) {
        struct colour *colour = &search->colours[highest_bit(left)];
        uint32_t fitting = 0;
        made -= words;
        clear_sums(wanted_before, words);
        for (uint32_t rest = colour->fold_counts; rest; rest &= rest - 1) {
            int folds = lowest_bit(rest);
            if (growth(colour, folds) <= spare &&
                add_lowered(wanted_before, wanted, made, words, growth(colour, folds)))
                fitting |= UINT32_C(1) << folds;
        }
        if (fitting != colour->fold_counts)
            keep_shapes_folded(colour, fitting);
        uint64_t *spent = wanted;
        wanted = wanted_before;
        wanted_before = spent;
    }
    return true;
}

/* Finds the most cells that each number of extra folds could add, if shapes were free to overlap.
 * A cover needs at least as many folds as it takes for that to reach the area. */
int fold_floor(const struct search *search, colour_set colours, int area) {
    int most[FOLD_MAX_COLOURS * MAX_FOLDS + 1];
    int least_folds = 0, range = 0;
    most[0] = 0;
    FOR_EACH_COLOUR(index, colours) {
        const struct colour *colour = &search->colours[index];
        int fewest = lowest_bit(colour->fold_counts);
        int leeway = highest_bit(colour->fold_counts) - fewest;
        least_folds += fewest;
        for (int i = 0; i < leeway; i++, range++)
            most[range + 1] = most[range];
        for (int extra = range; extra > 0; extra--)
            for (int own = lesser(leeway, extra); own > 0; own--)
                if (colour->fold_counts & bit(fewest + own))
                    most[extra] =
                        greater(most[extra], most[extra - own] + growth(colour, fewest + own));
    }
    int spare = spare_area(search, colours, area), extra = 0;
    while (extra < range && most[extra] < spare)
        extra++;
    return least_folds + extra;
}
