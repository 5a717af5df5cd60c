/* Reads a fillit file, to the letter. */
#ifndef FILLIT_READER_H
#define FILLIT_READER_H

#include "pack/pack.h"

/* Both fill `boxes` and return the number of pieces, or 0 for anything but a valid file. */
int parse_pieces(const char *text, size_t length, uint16_t boxes[PACK_MAX_PIECES]);
int read_pieces(const char *path, uint16_t boxes[PACK_MAX_PIECES]);

#endif
