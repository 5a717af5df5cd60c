/* The engine for sweeps in which no piece spans more than 64 ranks. A position's free cells are one
 * word, a window that slides along the order, and a few table look-ups give every placement that
 * fits on the first of them. The file that includes this sets SLOT_WORDS. */
#ifndef TILE_WORD_BOARD_H
#define TILE_WORD_BOARD_H

#include "tile/templates/word_tables.h"

enum { POLL_PERIOD = 1 << 15 };

struct board {
    const struct tables *tables;
    const int *starts;
    const uint64_t *free_at_start;
    int cells;
};

struct position {
    uint64_t free;
    slot_set in_stock, fitting;
    uint32_t stock, count_or_node;
    uint16_t slot, first_free, cells_left;
};

static struct board open_board(const struct tile_sweep *sweep, const uint64_t *free_at_start) {
    return (struct board){sweep->tables, sweep->starts, free_at_start, sweep->problem->cells};
}

ALWAYS_INLINE unsigned unopened(const struct board *board, const struct position *at) {
    return at->stock & board->tables->area_bits;
}

/* Fills in the placements that fit on the first free cell. False if there are none. */
ALWAYS_INLINE bool find_fitting(const struct tables *tables, struct position *at) {
    const slot_set *clear_of = tables->clear_of + (size_t)at->first_free * tables->bytes * 256;
    slot_set fitting = at->in_stock;
    uint64_t ahead = at->free >> 1, any = 0;
    for (int byte = 0; byte < tables->bytes; byte++, ahead >>= 8, clear_of += 256)
        for (int i = 0; i < SLOT_WORDS; i++)
            fitting.word[i] &= clear_of[ahead & 255].word[i];
    for (int i = 0; i < SLOT_WORDS; i++)
        any |= fitting.word[i];
    at->fitting = fitting;
    return any != 0;
}

ALWAYS_INLINE bool has_several(uint64_t cells) {
    return (cells & (cells - 1)) != 0;
}

/* A free cell with no free neighbour, or a pair with none, takes a piece that small or the open
 * cells of areas. And each area that is still to open needs a free cell. */
ALWAYS_INLINE bool has_bad_pocket(const struct tables *tables, const struct view *view,
                                  uint64_t free, uint32_t stock) {
    uint64_t touching = 0, touching_two = 0;
    for (int i = 0; i < view->strides; i++) {
        uint64_t lower = free & free >> view->stride[i].distance & view->stride[i].cells;
        uint64_t upper = lower << view->stride[i].distance;
        touching_two |= (touching & (lower | upper)) | (lower & upper);
        touching |= lower | upper;
    }
    uint64_t alone = free & ~touching & view->sure, ends = touching & ~touching_two & view->sure;
    uint64_t may_open = 0, paired = 0;
    uint32_t singles = stock & tables->singles;
    bool hopeless = false;
    for (unsigned areas = stock & tables->area_bits; areas; areas &= areas - 1) {
        uint64_t cells = view->area_cells[lowest_bit(areas)];
        bool is_passed = !((free | bit(63)) & cells);
        hopeless |= is_passed | (has_several(alone & cells) & !singles);
        may_open |= cells;
    }
    alone &= ~may_open;
    if (singles)
        return hopeless | (has_several(alone) & (singles == tables->one_single));
    /* A pair needs two open cells, which come from two areas. */
    for (int i = 0; !(stock & tables->pairs) && i < view->strides; i++) {
        int distance = view->stride[i].distance;
        uint64_t two_areas = may_open & may_open >> distance & view->stride[i].joins_areas;
        paired |= ends & ends >> distance & view->stride[i].cells & ~two_areas;
    }
    return hopeless | ((alone | paired) != 0);
}

/* Starts the window on the first cell from `rank` on that was free when the job began. */
static void jump_window(const struct board *board, struct position *at, int rank) {
    while (!(bits_from(board->free_at_start, rank) & 1))
        rank++;
    at->first_free = (uint16_t)rank;
    at->free = bits_from(board->free_at_start, rank);
}

ALWAYS_INLINE bool can_go_on(const struct tables *tables, struct position *at) {
    return find_fitting(tables, at) & !(at->stock & tables->view[at->first_free].overdue);
}

ALWAYS_INLINE void take_from_stock(const struct tables *tables, struct position *to,
                                   const struct position *from, int slot) {
    uint32_t stock = from->stock - tables->slot[slot].one;
    uint64_t ran_out = stock & tables->slot[slot].field ? 0 : UINT64_MAX;
    for (int i = 0; i < SLOT_WORDS; i++)
        to->in_stock.word[i] =
            from->in_stock.word[i] & ~(tables->slot[slot].same_kind.word[i] & ran_out);
    to->stock = stock;
}

ALWAYS_INLINE int list_moves(const struct board *board, const struct position *at,
                             struct position *restrict moves) {
    const struct tables *tables = board->tables;
    const struct view *view = tables->view + at->first_free;
    uint64_t beyond = bits_from(board->free_at_start, at->first_free + 64);
    int count = 0;
    for (int word = 0; word < SLOT_WORDS; word++) {
        for (uint64_t rest = at->fitting.word[word]; rest; rest &= rest - 1) {
            int slot = 64 * word + lowest_bit(rest);
            struct position *move = moves + count;
            uint64_t free = at->free ^ view->covers[slot];
            take_from_stock(tables, move, at, slot);
            move->slot = (uint16_t)slot;
            move->cells_left = (uint16_t)(at->cells_left - tables->slot[slot].size);
            if (free) {
                int shift = lowest_bit(free); /* Not 0, as the move covers the first cell. */
                move->first_free = (uint16_t)(at->first_free + shift);
                move->free = free >> shift | beyond << (64 - shift);
            } else if (move->cells_left) {
                jump_window(board, move, at->first_free + 64);
            } else {
                move->first_free = (uint16_t)board->cells;
                move->free = 0;
                count += !unopened(board, move);
                continue;
            }
            /* Both are worked out before either is tested, which spares a hard-to-guess branch. */
            bool goes_on = can_go_on(tables, move);
            bool is_dead = has_bad_pocket(tables, view, free, move->stock);
            count += goes_on & !is_dead;
        }
    }
    return count;
}

static bool first_position(const struct board *board, const struct tile_job *job,
                           struct position *start) {
    const struct tables *tables = board->tables;
    start->stock = tables->full_stock;
    start->in_stock = (slot_set){{0}};
    for (int slot = 0; slot < tables->slots; slot++)
        start->in_stock.word[slot / 64] |= tables->slot[slot].field ? bit(slot % 64) : 0;
    for (int i = 0; i < job->used_count; i++) {
        int slot = 0;
        while (slot < tables->slots && tables->slot[slot].kind != job->used[i])
            slot++;
        if (slot == tables->slots)
            return false;
        take_from_stock(tables, start, start, slot);
    }
    jump_window(board, start, 0);
    return can_go_on(tables, start) &&
           !has_bad_pocket(tables, tables->view + start->first_free, start->free, start->stock);
}

ALWAYS_INLINE int move_index(const struct board *board, const struct position *at,
                             const struct position *move) {
    return board->starts[at->first_free] + board->tables->view[at->first_free].listed[move->slot];
}

ALWAYS_INLINE struct key key_of(const struct board *board, const struct position *at) {
    uint32_t ranks_left = board->cells - at->first_free;
    return (struct key){&at->free, ranks_left << board->tables->stock_bits | at->stock};
}

#define key_span(board) 64
#define position_bytes(board) ((void)(board), sizeof(struct position))
#define entry_size(board) ((void)(board), (struct entry_size){1, 1})

#endif
