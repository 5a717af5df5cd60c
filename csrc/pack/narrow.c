/* The search, built for boards of 2 words. */
#define BOARD_WORDS 2
#define SHAPE_LANES 1
#include "pack/first.h"

enum status first_in_narrow_square(const struct problem *problem, struct packing *packing,
                                   struct control *control) {
    return first_in_square(problem, packing, control);
}
