/* The wide one-word engine, for up to 128 placements that start on one cell. */
#define SLOT_WORDS 2
#define WIDE
#include "tile/sweep/word_board.h"

#include "tile/sweep/walk.h"

const struct engine tile_word_wide_128_engine = {suits, prepare, run, NULL};
