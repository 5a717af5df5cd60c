/* The one-word build, for up to 128 placements that start on one cell. */
#define SLOT_WORDS 2
#include "tile/sweep/word_bulk.h"

#include "tile/sweep/walk.h"

const struct build tile_word_128_build = {suits, prepare, run, count_in_bulk};
