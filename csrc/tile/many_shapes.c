/* Small boards, with up to 256 shapes. */
#define SHAPE_WORDS 4
#include "tile/word_board.h"

#include "tile/walk.h"

const struct engine tile_many_shapes_engine = {suits, count_key_words, new_tables, run};
