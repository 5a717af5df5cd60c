/* The build for sweeps in which no piece spans more than 64 ranks. A position's free cells are one
 * word, a window that slides along the order, and a few table look-ups give every placement that
 * fits on the first of them. The file that includes this sets SLOT_WORDS, and
 * WIDE for a slower build that has a larger stock, minimums, and counts of any size. */
#ifndef TILE_WORD_BOARD_H
#define TILE_WORD_BOARD_H

#include "tile/sweep/word_tables.h"

enum { POLL_PERIOD = 1 << 15 };
enum { WINDOWS_AT_ONCE = 2 };

struct board {
    const struct tables *tables;
    const int *starts;
    const uint64_t *free_at_start;
    int cells, limbs;
};

struct position {
#ifdef WIDE
    union {
        uint64_t key[2];
        struct {
            uint64_t free, stock;
        };
    };
#else
    uint64_t free;
    stock_word stock;
#endif
    uint32_t count_or_node;
    slot_set in_stock, fitting;
    uint16_t slot, first_free, cells_left;
    uint16_t required; /* If wide: the cells of the pieces that the minimums still ask for. */
};

static struct board open_board(const struct tile_sweep *sweep, const uint64_t *free_at_start) {
    return (struct board){sweep->tables, sweep->starts, free_at_start, sweep->problem->cells,
                          sweep->limbs};
}

ALWAYS_INLINE unsigned unopened(const struct board *board, const struct position *at) {
    return (unsigned)(at->stock & board->tables->area_bits);
}

/* Fills in the placements that fit on the first free cell. False if there are none. */
ALWAYS_INLINE bool find_fitting(const struct tables *tables, struct position *at) {
    const slot_set *clear_of = tables->view[at->first_free].clear_of;
    slot_set fitting;
    uint64_t ahead = at->free >> 1, any = 0;
    for (int i = 0; i < SLOT_WORDS; i++)
        fitting.word[i] = at->in_stock.word[i];
    for (int byte = 0; byte < tables->bytes; byte++, ahead >>= 8, clear_of += 256)
        for (int i = 0; i < SLOT_WORDS; i++)
            fitting.word[i] &= clear_of[ahead & 255].word[i];
    for (int i = 0; i < SLOT_WORDS; i++) {
        at->fitting.word[i] = fitting.word[i];
        any |= fitting.word[i];
    }
    return any != 0;
}

/* The windows of two positions, which every processor can work on at once. */
typedef uint64_t window_pair __attribute__((vector_size(8 * WINDOWS_AT_ONCE)));

ALWAYS_INLINE window_pair but_the_first(window_pair cells) {
    return cells & (cells - 1);
}

/* The cells that rule each position out. A free cell with no free neighbour, or a pair with none,
 * takes a piece that small, or the open cells of areas. */
ALWAYS_INLINE window_pair bad_pockets(const struct tables *tables, const struct view *view,
                                      window_pair free, stock_word stock) {
    window_pair touching = {0}, touching_two = {0}, bad = {0};
    for (int i = 0; i < view->strides; i++) {
        window_pair lower = free & free >> view->stride[i].distance & view->stride[i].cells;
        window_pair upper = lower << view->stride[i].distance;
        touching_two |= (touching & (lower | upper)) | (lower & upper);
        touching |= lower | upper;
    }
    window_pair alone = free & ~touching & view->fully_known,
                ends = touching & ~touching_two & view->fully_known;
    uint64_t may_open = 0;
    for (stock_word areas = stock & tables->area_bits; areas; areas &= areas - 1) {
        bad |= but_the_first(alone & view->area_cells[lowest_bit(areas)]);
        may_open |= view->area_cells[lowest_bit(areas)];
    }
    alone &= ~may_open;
    if (stock & tables->singles) {
        bool has_just_one = (stock & tables->singles) == tables->one_single;
        return has_just_one ? but_the_first(alone) : (window_pair){0};
    }
    if (stock & tables->pairs)
        return bad | alone;
    /* A pair needs two open cells, which come from two areas. */
    for (int i = 0; i < view->strides; i++) {
        int distance = view->stride[i].distance;
        uint64_t two_areas = may_open & may_open >> distance & view->stride[i].joins_areas;
        bad |= ends & ends >> distance & (view->stride[i].cells & ~two_areas);
    }
    return bad | alone;
}

/* Starts the window on the first cell from `rank` on that was free when the request began. */
static void jump_window(const struct board *board, struct position *at, int rank) {
    while (!(bits_from(board->free_at_start, rank) & 1))
        rank++;
    at->first_free = (uint16_t)rank;
    at->free = bits_from(board->free_at_start, rank);
}

ALWAYS_INLINE bool can_go_on(const struct tables *tables, struct position *at) {
    bool has_moves = find_fitting(tables, at);
    bool is_on_time = !(at->stock & tables->view[at->first_free].overdue);
    bool has_room = !IS_WIDE || at->required <= at->cells_left;
    return both(both(has_moves, is_on_time), has_room);
}

ALWAYS_INLINE void take_from_stock(const struct tables *tables, struct position *to,
                                   const struct position *from, int slot) {
    stock_word stock = from->stock;
    if (IS_WIDE) {
        stock_word copies_left = stock & tables->slot[slot].field;
        bool was_required = copies_left > tables->slot[slot].spare;
        to->required = (uint16_t)(from->required - (was_required ? tables->slot[slot].size : 0));
        /* An endless kind may be laid when its counted copies are gone. */
        stock -= copies_left ? tables->slot[slot].one : 0;
    } else {
        stock -= tables->slot[slot].one;
    }
    uint64_t ran_out = all_bits_if(!(stock & tables->slot[slot].in_stock));
    for (int i = 0; i < SLOT_WORDS; i++)
        to->in_stock.word[i] =
            from->in_stock.word[i] & ~(tables->slot[slot].same_kind.word[i] & ran_out);
    to->stock = stock;
}

/* Lists the slots that fit and leave no bad pocket. Pockets are judged by the stock before the
 * move, which is the same for all, and can only rule out fewer. */
ALWAYS_INLINE int sift_slots(const struct tables *tables, const struct view *view,
                             const struct position *at, slot_number *restrict slots) {
    int count = 0;
    for (int word = 0; word < slot_words(tables); word++) {
        for (uint64_t rest = at->fitting.word[word]; rest;) {
            /* The lowest bit of each is its slot; 0 if there is none. */
            uint64_t waiting[WINDOWS_AT_ONCE];
            window_pair covers = {0};
            for (int i = 0; i < WINDOWS_AT_ONCE; i++) {
                waiting[i] = rest;
                covers[i] = view->covers[64 * word + lowest_bit_or_last(rest)];
                rest &= rest - 1;
            }
            window_pair bad = bad_pockets(tables, view, at->free ^ covers, at->stock);
            for (int i = 0; i < WINDOWS_AT_ONCE; i++) {
                slots[count] = (slot_number)(64 * word + lowest_bit_or_last(waiting[i]));
                count += one_if(both(!bad[i], waiting[i] != 0));
            }
        }
    }
    return count;
}

ALWAYS_INLINE struct position *list_moves(const struct board *board,
                                          const struct position *restrict at,
                                          struct position *restrict moves) {
    const struct tables *tables = board->tables;
    const struct view *view = tables->view + at->first_free;
    uint64_t beyond = bits_from(board->free_at_start, at->first_free + 64);
    slot_number slots[MAX_SLOTS + 1];
    struct position *move = moves;
    int sifted = sift_slots(tables, view, at, slots);
    for (int i = 0; i < sifted; i++) {
        int slot = slots[i];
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
            bool lacks_pieces = IS_WIDE && move->required;
            if (!unopened(board, move) && !lacks_pieces)
                move++;
            continue;
        }
        move += one_if(can_go_on(tables, move));
    }
    return move;
}

static bool first_position(const struct board *board, const struct tile_request *request,
                           struct position *start) {
    const struct tables *tables = board->tables;
    if (tables->required > board->cells)
        return false;
    start->stock = tables->full_stock;
    start->required = (uint16_t)tables->required;
    for (int i = 0; i < SLOT_WORDS; i++)
        start->in_stock.word[i] = 0;
    for (int slot = 0; slot < tables->slots; slot++)
        if (tables->slot[slot].in_stock)
            start->in_stock.word[slot / 64] |= bit(slot % 64);
    for (int i = 0; i < request->used_count; i++) {
        int slot = 0;
        while (slot < tables->slots && tables->slot[slot].kind != request->used[i])
            slot++;
        if (slot == tables->slots)
            return false;
        take_from_stock(tables, start, start, slot);
    }
    jump_window(board, start, 0);
    if (!can_go_on(tables, start))
        return false;
    window_pair bad = bad_pockets(tables, tables->view + start->first_free,
                                  (window_pair){start->free}, start->stock);
    return !bad[0];
}

ALWAYS_INLINE int move_index(const struct board *board, const struct position *at,
                             const struct position *move) {
    return board->starts[at->first_free] + board->tables->view[at->first_free].listed[move->slot];
}

ALWAYS_INLINE struct key key_of(const struct board *board, const struct position *at) {
    uint32_t ranks_left = board->cells - at->first_free;
#ifdef WIDE
    return (struct key){at->key, ranks_left};
#else
    return (struct key){&at->free, ranks_left << board->tables->stock_bits | at->stock};
#endif
}

ALWAYS_INLINE int key_span(const struct board *board) {
    (void)board;
    return 64;
}

ALWAYS_INLINE size_t position_bytes(const struct board *board) {
    (void)board;
    return sizeof(struct position);
}

ALWAYS_INLINE struct entry_size entry_size(const struct board *board) {
    return (struct entry_size){KEY_WORDS, IS_WIDE ? board->limbs : 1};
}

#endif
