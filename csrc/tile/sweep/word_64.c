/* The one-word build, for up to 64 placements that start on one cell. */
#define SLOT_WORDS 1
#include "tile/sweep/word_bulk.h"

#include "tile/sweep/walk.h"

const struct build tile_word_64_build = {suits, prepare, run, count_in_bulk};
