/* The rules that drop shapes, and the bounds that sizes give. */
#ifndef FOLD_PRUNE_H
#define FOLD_PRUNE_H

#include "fold/state.h"

/* Drops shapes that are in no cover of the task, until no rule drops more. False if the task has
 * no cover, or the search must stop. Otherwise every colour's survey is exact. */
bool prune(struct search *search, const struct task *task);

/* Drops shapes whose size is in no sum that makes the task's area. False if there is no sum. */
bool prune_by_area(struct search *search, const struct task *task);

/* Whether any choice of live sizes adds up to `area`. */
bool area_can_be_made(struct search *search, colour_set colours, int area);

/* A number of folds that no cover of `area` cells by these colours can be under. */
int fold_floor(const struct search *search, colour_set colours, int area);

#endif
