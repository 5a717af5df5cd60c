/* A set of cells. The cell (x, y) is bit y * side + x, so lower bits come first in reading order.
 * The file that includes the search sets BOARD_WORDS. */
#ifndef PACK_BOARD_H
#define PACK_BOARD_H

#include <stdbool.h>

#include "base/bits.h"

enum { BOARD_CELLS = 64 * BOARD_WORDS, BOARD_PAIRS = BOARD_WORDS / 2 };

/* Two words at a time is what every 64-bit processor's vector unit can do. */
typedef uint64_t word_pair __attribute__((vector_size(16)));

typedef union {
    word_pair pair[BOARD_PAIRS];
    uint64_t word[BOARD_WORDS];
} board;

#define EACH_PAIR(i) for (int i = 0; (i) < BOARD_PAIRS; (i)++)
#define EACH_WORD(i) for (int i = 0; (i) < BOARD_WORDS; (i)++)
#define EACH_CELL(cell, cells)                                                                     \
    for (int word_ = 0; word_ < BOARD_WORDS; word_++)                                              \
        for (uint64_t rest_ = (cells).word[word_], cell;                                           \
             rest_ && ((cell) = 64 * word_ + lowest_bit(rest_), true); rest_ &= rest_ - 1)

ALWAYS_INLINE board no_cells(void) {
    board none;
    EACH_PAIR(i)
        none.pair[i] = (word_pair){0, 0};
    return none;
}

ALWAYS_INLINE board both(board a, board b) {
    EACH_PAIR(i)
        a.pair[i] &= b.pair[i];
    return a;
}

ALWAYS_INLINE board either(board a, board b) {
    EACH_PAIR(i)
        a.pair[i] |= b.pair[i];
    return a;
}

ALWAYS_INLINE board without(board a, board b) {
    EACH_PAIR(i)
        a.pair[i] &= ~b.pair[i];
    return a;
}

ALWAYS_INLINE board just_one_of(board a, board b) {
    EACH_PAIR(i)
        a.pair[i] ^= b.pair[i];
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
    EACH_PAIR(i) {
        word_pair sums = cells.pair[i] - (cells.pair[i] >> 1 & 0x5555555555555555);
        sums = (sums & 0x3333333333333333) + (sums >> 2 & 0x3333333333333333);
        sums = (sums + (sums >> 4)) & 0x0f0f0f0f0f0f0f0f;
        count += (int)((sums[0] + sums[1]) * 0x0101010101010101 >> 56);
    }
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

/* Every cell moved 1 to 63 places earlier in reading order. */
ALWAYS_INLINE board earlier(board cells, uint64_t places) {
    board moved;
    EACH_PAIR(i) {
        word_pair next = {cells.pair[i][1], i + 1 < BOARD_PAIRS ? cells.pair[i + 1][0] : 0};
        moved.pair[i] = cells.pair[i] >> places | next << (64 - places);
    }
    return moved;
}

ALWAYS_INLINE board later(board cells, uint64_t places) {
    board moved;
    EACH_PAIR(i) {
        word_pair previous = {i > 0 ? cells.pair[i - 1][1] : 0, cells.pair[i][0]};
        moved.pair[i] = cells.pair[i] << places | previous >> (64 - places);
    }
    return moved;
}

#endif
