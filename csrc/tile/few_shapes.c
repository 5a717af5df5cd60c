/* Small boards, with up to 64 shapes. */
#define SHAPE_WORDS 1
#include "tile/word_board.h"

#include "tile/walk.h"

const struct engine tile_few_shapes_engine = {suits, count_key_words, new_tables, run};
