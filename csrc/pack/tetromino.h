/* Tetrominoes as 4x4 boxes: bit 4 * y + x is the cell (x, y). */
#ifndef PACK_TETROMINO_H
#define PACK_TETROMINO_H

#include "base/base.h"
#include "base/bits.h"

enum { TETROMINO_CELLS = 4, TETROMINO_SHAPES = 19, BOX_TOP = 0x000f, BOX_LEFT = 0x1111 };

/* Four cells are connected exactly when at least three pairs of them touch. */
static inline bool is_tetromino(uint16_t box) {
    int touching = count_bits(box & (box >> 1) & ~(BOX_LEFT << 3)) + count_bits(box & (box >> 4));
    return count_bits(box) == TETROMINO_CELLS && touching >= 3;
}

/* `box` must not be empty. */
static inline uint16_t pushed_to_corner(uint16_t box) {
    while (!(box & BOX_TOP))
        box >>= 4;
    while (!(box & BOX_LEFT))
        box >>= 1;
    return box;
}

#endif
