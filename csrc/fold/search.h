/* Chooses one shape for each colour so that together they cover the grid exactly. */
#ifndef FOLD_SEARCH_H
#define FOLD_SEARCH_H

#include "fold/prune.h"

/* The number of covers by pruned colours, or `limit` if that is less. With a limit of 1, `boxes`
 * gets the cover. */
uint64_t count_covers(struct search *search, colour_set colours, uint64_t limit,
                      struct fold_box *boxes);

enum { NO_COVER = FOLD_MAX_COLOURS * MAX_FOLDS + 1 };

/* The fewest folds in a cover by pruned colours, with that cover in `boxes`; or NO_COVER if every
 * cover takes more than `budget`. */
int shortest_cover(struct search *search, colour_set colours, int budget, struct fold_box *boxes);

#endif
