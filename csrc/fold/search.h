/* What the parts of the search share. */
#ifndef FOLD_SEARCH_H
#define FOLD_SEARCH_H

#include "fold/colour.h"
#include "fold/memo.h"

#define FOR_EACH_COLOUR(index, set)                                                                \
    for (int index##_rest = (int)(set), (index) = 0;                                               \
         index##_rest && ((index) = lowest_bit(index##_rest), true);                               \
         index##_rest &= index##_rest - 1)

struct search {
    struct colour colours[FOLD_MAX_COLOURS];
    int stride;
    int plane_words;
    uint64_t *vacant, *reached, *contested; /* Scratch planes. */
    uint64_t *sums;                         /* Scratch for the test on areas. */
    uint64_t *task_planes;                  /* One for each number of colours. */
    struct memo memo;
    struct control *control;
    long work; /* Since the last poll. */
    bool out_of_memory;
};

/* Counts work, in shapes or words handled, and polls when enough is done. True means stop. */
bool search_must_stop(struct search *search, long work);

/* Drops shapes that are in no cover of the task, until no rule drops more. False if the task has
 * no cover, or the search must stop. Otherwise every colour's survey is exact. */
bool prune(struct search *search, const struct task *task);

/* Drops shapes whose size is in no sum that makes the task's area. False if there is no sum. */
bool prune_by_area(struct search *search, const struct task *task);

/* Whether any choice of live sizes adds up to `area`. */
bool area_can_be_made(struct search *search, colour_set colours, int area);

/* A number of folds that no cover of `area` cells by these colours can be under. */
int fold_floor(const struct search *search, colour_set colours, int area);

/* Splits pruned colours into sets that cannot reach each other's cells, smallest first. */
int split_colours(const struct search *search, colour_set colours, colour_set *parts);

/* The task of covering all that one part of a split can reach. */
struct task task_of(struct search *search, colour_set part);

/* The number of covers by pruned colours, or `limit` if that is less. With a limit of 1, `boxes`
 * gets the cover. */
uint64_t count_covers(struct search *search, colour_set colours, uint64_t limit,
                      struct fold_box *boxes);

enum { NO_COVER = FOLD_MAX_COLOURS * MAX_FOLDS + 1 };

/* The fewest folds in a cover by pruned colours, with that cover in `boxes`; or NO_COVER if every
 * cover takes more than `budget`. */
int shortest_cover(struct search *search, colour_set colours, int budget, struct fold_box *boxes);

struct choice {
    struct shape shape;
    uint8_t colour;
};

/* Lists shapes of which every cover of a pruned task uses exactly one, the most promising first.
 * The caller frees the list. NULL is out of memory. */
struct choice *list_choices(const struct search *search, const struct task *task, int *count);

#endif
