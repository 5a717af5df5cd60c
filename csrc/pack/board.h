/* A set of cells. The cell (x, y) is bit y * side + x, so lower bits come first in reading order.
 * The file that includes the search sets BOARD_WORDS. */
#ifndef PACK_BOARD_H
#define PACK_BOARD_H

#include <stdbool.h>
#include <stddef.h>

#include "base/bits.h"

enum { BOARD_CELLS = 64 * BOARD_WORDS };

typedef struct {
    uint64_t word[BOARD_WORDS];
} board;

#define EACH_WORD(i) for (int i = 0; (i) < BOARD_WORDS; (i)++)
#define EACH_CELL(cell, cells)                                                                     \
    for (int word_ = 0; word_ < BOARD_WORDS; word_++)                                              \
        for (uint64_t rest_ = (cells).word[word_], cell;                                           \
             rest_ && ((cell) = 64 * word_ + lowest_bit(rest_), true); rest_ &= rest_ - 1)

ALWAYS_INLINE board no_cells(void) {
    board none;
    EACH_WORD(i)
        none.word[i] = 0;
    return none;
}

ALWAYS_INLINE board both(board a, board b) {
    EACH_WORD(i)
        a.word[i] &= b.word[i];
    return a;
}

ALWAYS_INLINE board either(board a, board b) {
    EACH_WORD(i)
        a.word[i] |= b.word[i];
    return a;
}

ALWAYS_INLINE board without(board a, board b) {
    EACH_WORD(i)
        a.word[i] &= ~b.word[i];
    return a;
}

ALWAYS_INLINE bool is_empty(board cells) {
    uint64_t any = 0;
    EACH_WORD(i)
        any |= cells.word[i];
    return !any;
}

ALWAYS_INLINE int count_cells(board cells) {
    int count = 0;
    EACH_WORD(i)
        count += count_bits(cells.word[i]);
    return count;
}

ALWAYS_INLINE bool has_cell(const board *cells, size_t cell) {
    return cells->word[cell / 64] >> (cell % 64) & 1;
}

ALWAYS_INLINE void add_cell(board *cells, size_t cell) {
    cells->word[cell / 64] |= bit((int)(cell % 64));
}

ALWAYS_INLINE void remove_cell(board *cells, size_t cell) {
    cells->word[cell / 64] &= ~bit((int)(cell % 64));
}

/* BOARD_CELLS if there is none. */
ALWAYS_INLINE int first_cell(board cells) {
    EACH_WORD(i)
        if (cells.word[i])
            return 64 * i + lowest_bit(cells.word[i]);
    return BOARD_CELLS;
}

ALWAYS_INLINE board cells_before(board cells, int limit) {
    EACH_WORD(i)
        if (limit < 64 * (i + 1))
            cells.word[i] &= limit > 64 * i ? bit(limit % 64) - 1 : 0;
    return cells;
}

/* Every cell moved 1 to 63 places earlier in reading order. */
ALWAYS_INLINE board earlier(board cells, uint64_t places) {
    board moved;
    EACH_WORD(i) {
        uint64_t next = i + 1 < BOARD_WORDS ? cells.word[i + 1] : 0;
        moved.word[i] = cells.word[i] >> places | next << (64 - places);
    }
    return moved;
}

#endif
