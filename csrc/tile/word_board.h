/* The engine for boards of up to 64 cells: the free cells are one word, and a few table look-ups
 * give every shape that fits on the first of them. The file that includes this sets SHAPE_WORDS. */
#ifndef TILE_WORD_BOARD_H
#define TILE_WORD_BOARD_H

#include "tile/word_tables.h"

enum { POLL_PERIOD = 1 << 15, KEYS_KNOWN_BEFORE_ENTERING = true };

struct board {
    const struct tables *tables;
};

struct position {
    uint64_t free;
    shape_set in_stock, fitting;
    uint32_t stock, value;
    uint16_t shape, first_free, cells_left, unopened;
};

/* Fills in the first free cell and the shapes that fit there. False if there are none. */
ALWAYS_INLINE bool find_fitting(const struct tables *tables, struct position *at) {
    int cell = lowest_bit(at->free);
    const shape_set *clear_of = tables->clear_of + (size_t)cell * tables->bytes * 256;
    shape_set fitting = at->in_stock;
    uint64_t ahead = at->free >> cell >> 1, any = 0;
    for (int byte = 0; byte < tables->bytes; byte++, ahead >>= 8, clear_of += 256)
        for (int i = 0; i < SHAPE_WORDS; i++)
            fitting.word[i] &= clear_of[ahead & 255].word[i];
    for (int i = 0; i < SHAPE_WORDS; i++)
        any |= fitting.word[i];
    at->first_free = (uint16_t)cell;
    at->fitting = fitting;
    return any != 0;
}

/* A free cell with no free neighbour, or a pair with none, is too small for any piece. Only the
 * open cells of areas can account for it, and each area still needs a free cell. */
ALWAYS_INLINE bool is_cut_off(const struct tables *tables, uint64_t free, unsigned areas) {
    uint64_t touching = 0, touching_two = 0;
    for (int i = 0; i < tables->strides; i++) {
        uint64_t lower = free & free >> tables->stride[i].distance & tables->stride[i].cells;
        uint64_t upper = lower << tables->stride[i].distance;
        touching_two |= (touching & (lower | upper)) | (lower & upper);
        touching |= lower | upper;
    }
    uint64_t alone = tables->strides ? free & ~touching : 0, ends = touching & ~touching_two;
    uint64_t may_open = 0, paired = 0;
    bool hopeless = false;
    for (; areas; areas &= areas - 1) {
        uint64_t cells = tables->area_cells[lowest_bit(areas)], lone = alone & cells;
        hopeless |= !(free & cells) | ((lone & (lone - 1)) != 0);
        may_open |= cells;
    }
    /* A pair needs two open cells, which come from two areas. */
    for (int i = 0; tables->pairs_are_too_small && i < tables->strides; i++) {
        int distance = tables->stride[i].distance;
        uint64_t two_areas = may_open & may_open >> distance & tables->stride[i].joins_areas;
        paired |= ends & ends >> distance & tables->stride[i].cells & ~two_areas;
    }
    return hopeless | (((alone & ~may_open) | paired) != 0);
}

ALWAYS_INLINE bool is_alive(const struct tables *tables, struct position *at) {
    if (!at->free)
        return !at->unopened;
    /* Both are worked out before either is tested, which spares a hard-to-guess branch. */
    bool fits = find_fitting(tables, at), cut_off = is_cut_off(tables, at->free, at->unopened);
    return fits & !cut_off;
}

ALWAYS_INLINE void take_from_stock(const struct tables *tables, struct position *to,
                                   const struct position *from, int shape) {
    uint32_t stock = from->stock - tables->shape[shape].one;
    uint64_t ran_out = stock & tables->shape[shape].field ? 0 : UINT64_MAX;
    for (int i = 0; i < SHAPE_WORDS; i++)
        to->in_stock.word[i] =
            from->in_stock.word[i] & ~(tables->shape[shape].same_kind.word[i] & ran_out);
    to->stock = stock;
    to->unopened = (uint16_t)(stock & tables->area_bits);
}

ALWAYS_INLINE int list_moves(const struct board *board, const struct position *at,
                             struct position *restrict moves) {
    const struct tables *tables = board->tables;
    const uint64_t *covers = tables->covers[at->first_free];
    int count = 0;
    for (int word = 0; word < SHAPE_WORDS; word++) {
        for (uint64_t rest = at->fitting.word[word]; rest; rest &= rest - 1) {
            int shape = 64 * word + lowest_bit(rest);
            struct position *move = moves + count;
            take_from_stock(tables, move, at, shape);
            move->free = at->free ^ covers[shape];
            move->shape = (uint16_t)shape;
            move->cells_left = (uint16_t)(at->cells_left - tables->shape[shape].size);
            count += is_alive(tables, move);
        }
    }
    return count;
}

static enum status open_board(struct board *board, const struct tile_search *search,
                              struct position *first) {
    const struct tile_problem *problem = search->problem;
    const struct tables *tables = board->tables = search->tables;
    *first = (struct position){.unopened = (uint16_t)tables->area_bits};
    for (int cell = 0; cell < problem->cells; cell++)
        first->free |= search->taken[cell] ? 0 : bit(cell);
    first->cells_left = (uint16_t)count_bits(first->free);
    int used_shape = -1;
    for (int shape = 0; shape < problem->shapes; shape++) {
        int kind = problem->shape_kind[shape];
        first->in_stock.word[shape / 64] |= bit(shape % 64);
        first->stock |= tables->shape[shape].one * problem->copies[kind];
        used_shape = kind == search->used_kind ? shape : used_shape;
    }
    if (used_shape >= 0)
        take_from_stock(tables, first, first, used_shape);
    return is_alive(tables, first) ? STATUS_FOUND : STATUS_NONE;
}

/* A position is the whole state, so the board has nothing to keep up. */
#define close_board(board) ((void)0)
#define enter(board, at, move) ((void)0)
#define leave(board, at, move) ((void)0)

ALWAYS_INLINE int key_words(const struct board *board) {
    (void)board;
    return 1;
}

ALWAYS_INLINE struct key key_of(const struct board *board, const struct position *at) {
    (void)board;
    return (struct key){&at->free, (uint32_t)at->cells_left << STOCK_BITS | at->stock};
}

#endif
