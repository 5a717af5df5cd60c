/* The fillit search. cffi reads this file: keep it to plain declarations.
 * docs/method/fillit.md defines the words of this folder, and gives an order to read it in. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include "base/base.h"

/* Side 16 always suffices. Any two pieces that are at most two cells high share a 4x4 box, and so
 * do any two that are at most two wide; 26 pieces then need 14 of the 16 boxes. */
enum { PACK_MAX_PIECES = 26, PACK_MAX_SIDE = 16 };

/* (x, y) is the top-left corner of each piece's bounding box. */
struct packing {
    int side;
    uint8_t x[PACK_MAX_PIECES];
    uint8_t y[PACK_MAX_PIECES];
};

/* Finds the packing of the smallest square that plain backtracking meets first. A piece is its
 * 4x4 box, with bit 4 * y + x set for each cell; anything but a tetromino is STATUS_BAD_INPUT. */
enum status pack_first(const uint16_t *boxes, int count, struct packing *packing,
                       struct control *control);

#endif
