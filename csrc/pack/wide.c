/* The search, built for boards of 4 words. */
#define BOARD_WORDS 4
#define SHAPE_LANES 1
#include "pack/first.h"

enum status first_in_wide_square(const struct problem *problem, struct packing *packing,
                                 struct control *control) {
    return first_in_square(problem, packing, control);
}
