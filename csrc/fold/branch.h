/* How a task is broken up: into parts that do not meet, and then by a choice of shapes. */
#ifndef FOLD_BRANCH_H
#define FOLD_BRANCH_H

#include "fold/state.h"

/* Splits pruned colours into sets that cannot reach each other's cells, smallest first. */
int split_colours(const struct search *search, colour_set colours, colour_set *parts);

/* The task of covering all that one part of a split can reach. */
struct task task_of(struct search *search, colour_set part);

struct choice {
    struct shape shape;
    uint8_t colour;
};

/* Lists shapes of which every cover of a pruned task uses exactly one, the most promising first.
 * The caller frees the list. NULL is out of memory. */
struct choice *list_choices(const struct search *search, const struct task *task, int *count);

#endif
