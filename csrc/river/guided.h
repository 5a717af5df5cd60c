/* The search for boards with many planks, whose layouts are too many to list. */
#ifndef RIVER_GUIDED_H
#define RIVER_GUIDED_H

#include "river/spans.h"

struct guided;

/* NULL if the arena has failed. */
struct guided *river_guided(const struct spans *spans, const struct river_board *board, int finish,
                            bool by_steps, struct arena *arena);

/* As river_solve, except that `several` is set only where that is easy to see. It is also
 * STATUS_STOPPED once it has done `most_work`, and may then be called again with more. */
enum status river_guided_solve(struct guided *search, int64_t most_work,
                               struct river_solution *solution, struct control *control);

#endif
