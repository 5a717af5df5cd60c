/* What the parts of the sweep share. Here a cell is known by its rank: its place in the order.
 *
 * The walk in walk.h is built once for each engine, which is a way to hold a position:
 * in one word where that is enough, or in as many as it takes. */
#ifndef TILE_COMPLETE_H
#define TILE_COMPLETE_H

#include "tile/complete/diagram.h"
#include "tile/complete/memo.h"
#include "tile/problem.h"

/* One call of tile.h, with the arguments that it has. */
struct call {
    enum { CALL_LIST, CALL_MOVES, CALL_COUNT, CALL_ESTIMATE } name;
    struct tile_job *job;
    struct control *control;
    int wanted, *runs;
    const int *after;
    uint64_t enough;
    uint32_t *count;
    int samples;
    double nodes;
};

struct engine {
    bool (*suits)(const struct tile_sweep *sweep);
    /* Sets `key_words`, `node_effort` and `tables`, which every thread reads. */
    void (*prepare)(struct tile_sweep *sweep);
    enum status (*run)(struct tile_sweep *sweep, struct call *call);
    /* NULL if it cannot. */
    enum status (*count_in_bulk)(struct tile_bulk *bulk, struct tile_job *job, uint64_t *count);
};

extern const struct engine tile_word_64_engine, tile_word_128_engine, tile_word_256_engine,
    tile_word_wide_128_engine, tile_word_wide_1024_engine, tile_any_board_engine,
    tile_scarce_engine, tile_scarce_avx2_engine;

/* The copies of a kind that a position keeps track of. */
struct ration {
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
    int *order, *rank_of, *atlas;
    /* The placements whose first cell has rank r are those from starts[r] up to starts[r + 1]. */
    int *starts, *placements;
    uint8_t *stands_for;               /* For each, how many placements it is counted as. */
    bool brief, by_scarcity, portable; /* As in the plan. */
    bool is_pinned;                    /* Whether any is counted as more than one. */
    int pinned_item; /* The pinned cell's rank, or the number of cells plus the pinned kind; or -1.
                      */
    int reach;       /* The most ranks that one of them spans. */
    int most_moves;  /* The most of them that start on one rank. */
    struct ration *rations;
    bool has_minimums; /* Whether filling the board can leave a kind with too few copies laid. */

    const struct engine *engine;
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
    return count >= 64 ? UINT64_MAX : count > 0 ? bit(count) - 1 : 0;
}

/* The 64 bits of a set that start at bit `first`. */
ALWAYS_INLINE uint64_t bits_from(const uint64_t *set, int first) {
    const uint64_t *word = set + first / 64;
    return word[0] >> first % 64 | word[1] << 1 << (63 - first % 64);
}

#endif
