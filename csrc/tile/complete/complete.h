/* What the two complete searches share: the sweep, and the search by scarcity. Here a cell is known
 * by its rank: its place in the order.
 *
 * Each search is compiled several times, and each result is a build. The sweep has one for each way
 * to hold a position, and the search by scarcity one for each kind of processor. */
#ifndef TILE_COMPLETE_H
#define TILE_COMPLETE_H

#include "tile/complete/diagram.h"
#include "tile/complete/memo.h"
#include "tile/problem.h"

/* One call of tile.h, with the arguments that it has. */
struct call {
    enum { CALL_LIST, CALL_MOVES, CALL_COUNT, CALL_ESTIMATE } name;
    struct tile_request *request;
    struct control *control;
    int wanted, *runs;
    const int *after;
    uint64_t enough;
    uint32_t *count;
    int samples;
    double nodes;
};

struct build {
    bool (*suits)(const struct tile_sweep *sweep);
    /* Sets `key_words`, `node_effort` and `tables`, which every thread reads. */
    void (*prepare)(struct tile_sweep *sweep);
    enum status (*run)(struct tile_sweep *sweep, struct call *call);
    /* NULL if this build has no count in bulk. */
    void (*count_in_bulk)(struct tile_bulk *bulk, struct tile_request *request);
};

extern const struct build tile_word_64_build, tile_word_128_build, tile_word_256_build,
    tile_word_wide_128_build, tile_word_wide_1024_build, tile_any_board_build, tile_scarce_build,
    tile_scarce_avx2_build;

/* The copies of a kind that a position keeps track of. */
struct copies {
    int counted;   /* How many at the start; 0 if their number never matters. */
    int spare;     /* How many of those a solution may leave over. */
    bool endless;  /* Whether more can be laid when those are gone. */
    int last_rank; /* If all must be laid, the last rank that one starts on; else past the end. */
    int slots;     /* The most placements that start on one rank. */
};

struct tile_sweep {
    const struct tile_problem *problem;
    struct arena arena;
    int limbs, fewest_remembered;
    size_t lanes_from;
    int *order, *rank_of, *cell_at;
    /* The placements whose first cell has rank r are those from starts[r] up to starts[r + 1]. */
    int *starts, *placements;
    uint8_t *stands_for;               /* For each, how many placements it is counted as. */
    bool brief, by_scarcity, portable; /* As in the plan. */
    bool is_pinned;                    /* Whether any is counted as more than one. */
    /* The pinned cell's rank, or the number of cells plus the pinned kind; or -1. */
    int pinned_item;
    int reach;      /* The most ranks that one placement spans. */
    int most_moves; /* The most placements that start on one rank. */
    struct copies *copies;
    bool has_minimums; /* Whether filling the board can leave a kind with too few copies laid. */

    const struct build *build;
    void *tables;
    int key_words, node_effort;
    struct memo memo;
    struct diagram diagram;
};

/* Fills in everything from `order` to `has_minimums`. */
enum status tile_list_placements(struct tile_sweep *sweep, const struct tile_plan *plan,
                                 struct control *control);

ALWAYS_INLINE int bits_for(int number) {
    return number ? 32 - __builtin_clz(number) : 0;
}

/* So many of the lowest bits, as far as a word has them. */
ALWAYS_INLINE uint64_t first_bits(int count) {
    if (count >= 64)
        return UINT64_MAX;
    return count > 0 ? bit(count) - 1 : 0;
}

ALWAYS_INLINE bool has_bit(const uint64_t *set, unsigned index) {
    return set[index / 64] >> index % 64 & 1;
}

/* The 64 bits of a set that start at bit `first`. */
ALWAYS_INLINE uint64_t bits_from(const uint64_t *set, int first) {
    const uint64_t *word = set + first / 64;
    /* Two shifts, since one by 64 is undefined. */
    return word[0] >> first % 64 | word[1] << 1 << (63 - first % 64);
}

#endif
