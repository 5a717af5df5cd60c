/* The wide one-word build, for up to 128 placements that start on one cell. */
#define SLOT_WORDS 2
#define WIDE
#include "tile/sweep/word_board.h"

#include "tile/sweep/walk.h"

const struct build tile_word_wide_128_build = {suits, prepare, run, NULL};
