/* The one-word engine, for up to 256 placements that start on one cell. */
#define SLOT_WORDS 4
#include "tile/sweep/word_bulk.h"

#include "tile/sweep/walk.h"

const struct engine tile_word_256_engine = {suits, prepare, run, count_in_bulk};
