/* Counts a rank at a time, for the one-word build. With many kinds, most states differ only in
 * their stock. So all that have one window are kept together, its moves are worked out once, and a
 * move carries their whole list along. It gives up if it runs out of room. */
#ifndef TILE_WORD_BULK_H
#define TILE_WORD_BULK_H

#include "base/control.h"
#include "tile/sweep/bulk.h"
#include "tile/sweep/word_board.h"

enum { WINDOWS_PER_POLL = 1 << 11, LISTS_AHEAD = 8, SIFTED_AT_ONCE = 256 };
/* In stocks that are carried. */
enum { ARRIVAL_WORK = 12, WINDOW_WORK = 40, WORK_PER_EFFORT = 50 };

ALWAYS_INLINE const struct list *list_of(const struct tile_bulk *bulk,
                                         const struct arrival *arrival) {
    return (const struct list *)(bulk->chunks[arrival->chunk].words + arrival->start);
}

/* What a move does to the entries of a list. */
struct carrier {
    uint32_t in_stock, one, overdue, stock_mask;
    int stock_bits;
    uint64_t times;
};

ALWAYS_INLINE bool can_carry(struct carrier by, uint32_t entry) {
    return both((entry & by.in_stock) != 0, !((entry - by.one) & by.overdue));
}

/* Returns how many stocks are met, which was `met` before. */
ALWAYS_INLINE size_t add_ways(const struct tile_bulk *bulk, struct carrier by, uint64_t entry,
                              size_t met) {
    uint32_t stock = ((uint32_t)entry - by.one) & by.stock_mask;
    uint64_t before = bulk->ways[stock];
    bulk->stocks[met] = stock;
    bulk->ways[stock] = before + (entry >> by.stock_bits) * by.times;
    return met + one_if(before == 0);
}

/* Adds the ways of a list's stocks that have the move's piece. Returns how many stocks are met. */
ALWAYS_INLINE size_t carry(const struct tile_bulk *bulk, const struct list *list, struct carrier by,
                           size_t met) {
    for (uint32_t i = 0; i < list->large; i++)
        if (can_carry(by, (uint32_t)list->entries[i]))
            met = add_ways(bulk, by, list->entries[i], met);
    const uint32_t *small = (const uint32_t *)(list->entries + list->large);
    for (int left = (int)list->small; left > 0; left -= SIFTED_AT_ONCE, small += SIFTED_AT_ONCE) {
        uint32_t sifted[SIFTED_AT_ONCE];
        int count = 0;
        for (int i = 0; i < smaller(left, SIFTED_AT_ONCE); i++) {
            sifted[count] = small[i];
            count += one_if(can_carry(by, small[i]));
        }
        for (int i = 0; i < count; i++)
            met = add_ways(bulk, by, sifted[i], met);
    }
    return met;
}

/* The moves from one window. */
struct departures {
    int count, last_rank;
    uint32_t in_stock; /* A stock that has none of these bits can make none of them. */
    struct departure {
        uint64_t free;
        uint16_t rank;
        uint8_t slot;
    } move[MAX_SLOTS];
};

/* `any` has the bits of each of the window's stocks. */
static void find_departures(const struct tile_bulk *bulk, uint64_t window, uint32_t any,
                            struct departures *found) {
    const struct board opened = open_board(bulk->sweep, bulk->free_ranks), *board = &opened;
    const struct tables *tables = board->tables;
    int rank = bulk->progress.rank;
    const struct view *view = tables->view + rank;
    struct position at, next;
    at.free = window;
    at.stock = any;
    at.first_free = (uint16_t)rank;
    for (int i = 0; i < SLOT_WORDS; i++)
        at.in_stock.word[i] = 0;
    for (int slot = 0; slot < tables->slots;
         slot += bulk->sweep->copies[tables->slot[slot].kind].slots)
        for (int i = 0; i < SLOT_WORDS; i++)
            at.in_stock.word[i] |=
                any & tables->slot[slot].in_stock ? tables->slot[slot].same_kind.word[i] : 0;
    find_fitting(tables, &at);
    slot_number slots[MAX_SLOTS + 1];
    int sifted = sift_slots(tables, view, &at, slots);
    found->count = 0;
    found->last_rank = rank;
    found->in_stock = 0;
    for (int i = 0; i < sifted; i++) {
        uint64_t rest = window ^ view->covers[slots[i]];
        int shift = rest ? lowest_bit(rest) : 64;
        int reached = smaller(rank + shift, board->cells);
        take_from_stock(tables, &next, &at, slots[i]);
        next.first_free = (uint16_t)reached;
        uint64_t beyond = bits_from(board->free_at_start, rank + 64);
        /* Two shifts, since one by 64 is undefined. */
        next.free = rest >> 1 >> (shift - 1) | beyond << (64 - shift);
        if (reached < board->cells && !find_fitting(tables, &next))
            continue;
        found->move[found->count] = (struct departure){next.free, (uint16_t)reached, slots[i]};
        found->count++;
        found->last_rank = larger(found->last_rank, reached);
        found->in_stock |= tables->slot[slots[i]].in_stock;
    }
}

/* Writes the stocks that were met and have one of these bits. Returns how many words that took. */
static uint32_t write_list(struct tile_bulk *bulk, struct list *list, size_t met, uint32_t wanted) {
    int stock_bits = ((const struct tables *)bulk->sweep->tables)->stock_bits;
    uint32_t large = 0, small = 0;
    for (size_t i = 0; i < met; i++) {
        uint32_t stock = bulk->stocks[i];
        uint64_t ways = bulk->ways[stock], entry = ways << stock_bits | stock;
        bulk->ways[stock] = 0;
        if (ways >> (32 - stock_bits)) {
            /* The bits that this leaves spare also keep a window's sums from overflowing. */
            if (ways >> (64 - MOST_STOCK_BITS))
                bulk->ending = STATUS_NONE;
            list->entries[large] = entry;
            large++;
        } else {
            bulk->stocks[small] = (uint32_t)entry;
            small += one_if((stock & wanted) != 0);
        }
    }
    list->large = large;
    list->small = small;
    for (uint32_t i = 0; i < small; i++)
        ((uint32_t *)(list->entries + large))[i] = bulk->stocks[i];
    bulk->progress.windows++;
    bulk->progress.states += large + small;
    return 1 + large + (small + 1) / 2;
}

/* Makes the list of the stocks that were met, and files the moves that carry it on. */
static void depart(struct tile_bulk *bulk, const struct departures *moves, size_t met) {
    const struct view *view = ((const struct tables *)bulk->sweep->tables)->view;
    const uint8_t *stands_for = bulk->sweep->stands_for + bulk->sweep->starts[bulk->progress.rank];
    const slot_number *listed = view[bulk->progress.rank].listed;
    const int *number = &bulk->ranks[moves->last_rank].chunk;
    uint32_t most_words = 1 + (uint32_t)met;
    bool has_room =
        *number >= 0 && bulk->chunks[*number].used + most_words <= bulk->chunks[*number].room;
    if (!has_room && !bulk_add_chunk(bulk, moves->last_rank, most_words))
        return;
    struct chunk *chunk = bulk->chunks + *number;
    uint32_t start = chunk->used;
    chunk->used += write_list(bulk, (struct list *)(chunk->words + start), met, moves->in_stock);
    for (const struct departure *move = moves->move; move < moves->move + moves->count; move++) {
        struct rank *to = bulk->ranks + move->rank;
        if (to->count == to->room && !bulk_enlarge_arrivals(bulk, to))
            return;
        to->arrivals[to->count] = (struct arrival){move->free, start, (uint16_t)*number, move->slot,
                                                   stands_for[listed[move->slot]]};
        to->count++;
    }
}

/* Moves on from a window once all its arrivals are in, or adds up the solutions after the last. */
static void finish_window(struct tile_bulk *bulk, uint64_t window, size_t met) {
    if (bulk->progress.rank == bulk->cells) {
        for (size_t i = 0; i < met; i++)
            if (__builtin_add_overflow(bulk->progress.solutions, bulk->ways[bulk->stocks[i]],
                                       &bulk->progress.solutions))
                bulk->ending = STATUS_NONE;
        return;
    }
    uint32_t any = 0;
    for (size_t i = 0; i < met; i++)
        any |= bulk->stocks[i];
    struct departures moves;
    find_departures(bulk, window, any, &moves);
    if (moves.count) {
        depart(bulk, &moves, met);
        return;
    }
    for (size_t i = 0; i < met; i++)
        bulk->ways[bulk->stocks[i]] = 0;
}

/* Works through the arrivals at the current rank. False if it stops before their end. */
static bool pass_rank(struct tile_bulk *bulk, uint64_t most_work) {
    const struct tables *tables = bulk->sweep->tables;
    struct rank *rank = bulk->ranks + bulk->progress.rank;
    if (rank->count && !bulk->next_arrival && !bulk_sort_arrivals(bulk, rank))
        return false;
    const struct arrival *arrival = rank->arrivals;
    struct carrier by = {.stock_bits = tables->stock_bits};
    by.stock_mask = (uint32_t)first_bits(tables->stock_bits);
    if (bulk->progress.rank < bulk->cells)
        by.overdue = tables->view[bulk->progress.rank].overdue;
    size_t count = rank->count, met = 0;
    for (size_t i = bulk->next_arrival; i < count && bulk->ending == STATUS_FOUND; i++) {
        if (i + LISTS_AHEAD < count)
            __builtin_prefetch(list_of(bulk, arrival + i + LISTS_AHEAD));
        const struct list *list = list_of(bulk, arrival + i);
        by.in_stock = tables->slot[arrival[i].slot].in_stock;
        by.one = tables->slot[arrival[i].slot].one;
        by.times = arrival[i].stands_for;
        met = carry(bulk, list, by, met);
        bulk->work += ARRIVAL_WORK + list->large + list->small;
        if (i + 1 < count && arrival[i + 1].free == arrival[i].free)
            continue;
        if (met)
            finish_window(bulk, arrival[i].free, met);
        met = 0;
        bulk->work += WINDOW_WORK;
        if (control_visit(bulk->control, WINDOWS_PER_POLL))
            bulk->ending = STATUS_STOPPED;
        if (bulk->work > most_work) {
            bulk->next_arrival = i + 1;
            return false;
        }
    }
    return bulk->ending == STATUS_FOUND;
}

/* Files the moves from the empty board. */
static void begin_in_bulk(struct tile_bulk *bulk) {
    const struct tables *tables = bulk->sweep->tables;
    if (tables->stock_bits > MOST_STOCK_BITS || bulk->sweep->problem->areas) {
        bulk->ending = STATUS_NONE;
        return;
    }
    int words = bulk->cells / 64 + 4;
    bulk->free_ranks = NEW(&bulk->arena, words, uint64_t);
    bulk->ways = NEW(&bulk->arena, bit(tables->stock_bits), uint64_t);
    bulk->stocks = NEW(&bulk->arena, bit(tables->stock_bits) + 1, uint32_t);
    if (bulk->arena.failed) {
        bulk->ending = STATUS_NO_MEMORY;
        return;
    }
    for (int word = 0; word < words; word++)
        bulk->free_ranks[word] = first_bits(bulk->cells - 64 * word);
    for (size_t stock = 0; stock < bit(tables->stock_bits); stock++)
        bulk->ways[stock] = 0;
    bulk->ways[tables->full_stock] = 1;
    bulk->stocks[0] = tables->full_stock;
    finish_window(bulk, bulk->free_ranks[0], 1);
    bulk->progress.rank = 1;
}

static void count_in_bulk(struct tile_bulk *bulk, struct tile_request *request) {
    uint64_t most_work =
        request->effort < UINT32_MAX ? request->effort * WORK_PER_EFFORT : UINT64_MAX;
    bulk->work = 0;
    if (bulk->progress.rank == 0)
        begin_in_bulk(bulk);
    while (bulk->ending == STATUS_FOUND && bulk->progress.rank <= bulk->cells &&
           pass_rank(bulk, most_work))
        bulk_next_rank(bulk);
    request->effort = bulk->work / WORK_PER_EFFORT;
    request->paused = bulk->progress.rank <= bulk->cells;
}

#endif
