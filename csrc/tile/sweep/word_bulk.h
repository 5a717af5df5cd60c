/* Counts a rank at a time, for the one-word build. With many kinds, most states differ only in
 * their stock. So all that have one window are kept together, its moves are worked out once, and a
 * move carries their whole list along. It gives up if it runs out of room. */
#ifndef TILE_WORD_BULK_H
#define TILE_WORD_BULK_H

#include "base/control.h"
#include "tile/sweep/bulk.h"
#include "tile/sweep/word_board.h"

/* A list is its length, and then a word for each stock. The word's low bits are the stock, and the
 * rest are the number of ways to reach it. */
enum { MOST_STOCK_BITS = 20, STOCK_MASK = (1 << MOST_STOCK_BITS) - 1 };
enum { WINDOWS_PER_POLL = 1 << 11, LISTS_AHEAD = 8 };
/* In stocks that are carried. */
enum { ARRIVAL_WORK = 12, WINDOW_WORK = 40, WORK_PER_EFFORT = 50 };

/* A move that leads to a window. */
struct arrival {
    uint64_t free;
    uint32_t list; /* Where the earlier rank has the list that it carries. */
    uint16_t rank;
    uint8_t slot, stands_for;
};

/* So many more bytes at its end, or NULL. */
ALWAYS_INLINE void *append(struct tile_bulk *bulk, struct buffer *buffer, size_t bytes) {
    if (buffer->used + bytes > buffer->room && !bulk_enlarge(bulk, buffer, bytes))
        return NULL;
    void *place = buffer->bytes + buffer->used;
    buffer->used += bytes;
    return place;
}

ALWAYS_INLINE const uint64_t *list_of(const struct tile_bulk *bulk, const struct arrival *arrival) {
    return (const uint64_t *)bulk->ranks[arrival->rank].lists.bytes + arrival->list;
}

/* Adds the ways of a list's stocks that have the move's piece. Returns how many stocks are met. */
ALWAYS_INLINE size_t carry(struct tile_bulk *bulk, const struct arrival *arrival, uint32_t overdue,
                           size_t met) {
    const struct tables *tables = bulk->sweep->tables;
    const uint64_t *restrict list = list_of(bulk, arrival);
    uint64_t *restrict ways = bulk->ways, times = arrival->stands_for;
    uint32_t *restrict stocks = bulk->stocks;
    uint32_t in_stock = tables->slot[arrival->slot].in_stock, one = tables->slot[arrival->slot].one;
    for (uint64_t i = 1, length = *list; i <= length; i++) {
        uint32_t stock = (uint32_t)(list[i] - one) & STOCK_MASK;
        /* A stock that does not fit adds no ways, to stock 0. */
        uint64_t fits = all_bits_if(both((list[i] & in_stock) != 0, !(stock & overdue)));
        stock &= (uint32_t)fits;
        uint64_t before = ways[stock];
        stocks[met] = stock;
        met += one_if(before == 0) & fits;
        ways[stock] = before + ((list[i] >> MOST_STOCK_BITS) * times & fits);
    }
    return met;
}

/* Files the moves from a window whose list is the rank's latest. `any` has each stock's bits. */
static void move_on(struct tile_bulk *bulk, int rank, uint64_t window, uint32_t list,
                    uint32_t any) {
    const struct board opened = open_board(bulk->sweep, bulk->free_ranks), *board = &opened;
    const struct tables *tables = board->tables;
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
        struct arrival *arrival = append(bulk, &bulk->ranks[reached].arrivals, sizeof *arrival);
        if (!arrival)
            return;
        uint8_t stands_for = bulk->sweep->stands_for[board->starts[rank] + view->listed[slots[i]]];
        *arrival = (struct arrival){next.free, list, (uint16_t)rank, slots[i], stands_for};
        if (reached > bulk->ranks[rank].last_reached)
            bulk->ranks[rank].last_reached = reached;
    }
}

/* Makes the list of the stocks that were met, and moves on from it. */
static void finish_window(struct tile_bulk *bulk, int rank, uint64_t window, size_t met) {
    struct buffer *lists = &bulk->ranks[rank].lists;
    if (!met)
        return;
    uint64_t *list = append(bulk, lists, (met + 1) * sizeof *list);
    if (!list)
        return;
    uint64_t any = 0, largest = 0;
    *list = met;
    for (size_t i = 0; i < met; i++) {
        uint32_t stock = bulk->stocks[i];
        largest |= bulk->ways[stock];
        list[i + 1] = bulk->ways[stock] << MOST_STOCK_BITS | stock;
        any |= list[i + 1];
        bulk->ways[stock] = 0;
    }
    if (largest >> (64 - MOST_STOCK_BITS))
        bulk->ending = STATUS_NONE;
    else if (rank < bulk->cells)
        move_on(bulk, rank, window, (uint32_t)(list - (uint64_t *)lists->bytes), any & STOCK_MASK);
}

ALWAYS_INLINE size_t bucket_of_window(uint64_t window, size_t buckets) {
    return (mix(0, window) >> 32) * buckets >> 32;
}

/* A counting sort. `ends` has room for one more than the buckets, and gets where each ends. */
static void sort_into_buckets(struct arrival *to, const struct arrival *from, size_t count,
                              uint32_t *ends, size_t buckets) {
    for (size_t bucket = 0; bucket <= buckets; bucket++)
        ends[bucket] = 0;
    for (size_t i = 0; i < count; i++)
        ends[1 + bucket_of_window(from[i].free, buckets)]++;
    for (size_t bucket = 0; bucket < buckets; bucket++)
        ends[bucket + 1] += ends[bucket];
    for (size_t i = 0; i < count; i++) {
        size_t bucket = bucket_of_window(from[i].free, buckets);
        to[ends[bucket]] = from[i];
        ends[bucket]++;
    }
}

ALWAYS_INLINE void sort_by_window(struct arrival *arrivals, size_t first, size_t end) {
    for (size_t i = first + 1; i < end; i++) {
        struct arrival arrival = arrivals[i];
        size_t place = i;
        for (; place > first && arrivals[place - 1].free > arrival.free; place--)
            arrivals[place] = arrivals[place - 1];
        arrivals[place] = arrival;
    }
}

/* Puts the arrivals at one window next to each other, by sorting on a hash of it. */
static void bring_together(struct tile_bulk *bulk, struct buffer *arrivals) {
    size_t count = arrivals->used / sizeof(struct arrival), buckets = count / 2 + 1;
    struct buffer sorted = {0}, places = {0};
    struct arrival *to = append(bulk, &sorted, arrivals->used);
    uint32_t *ends = NULL;
    if (to)
        ends = append(bulk, &places, (buckets + 1) * sizeof *ends);
    if (ends) {
        sort_into_buckets(to, (const struct arrival *)arrivals->bytes, count, ends, buckets);
        size_t first = 0;
        for (size_t bucket = 0; bucket < buckets; bucket++) {
            sort_by_window(to, first, ends[bucket]);
            first = ends[bucket];
        }
    }
    bulk_release(bulk, &places);
    bulk_release(bulk, arrivals);
    *arrivals = sorted;
}

/* Works through the arrivals at the current rank. False if it stops before their end. */
static bool pass_rank(struct tile_bulk *bulk, uint64_t most_work) {
    const struct tables *tables = bulk->sweep->tables;
    int rank = bulk->rank;
    struct buffer *arrivals = &bulk->ranks[rank].arrivals;
    if (arrivals->used && !bulk->next_arrival)
        bring_together(bulk, arrivals);
    const struct arrival *arrival = (const struct arrival *)arrivals->bytes;
    uint32_t overdue = rank < bulk->cells ? tables->view[rank].overdue : 0;
    size_t count = arrivals->used / sizeof *arrival, met = 0;
    for (size_t i = bulk->next_arrival; i < count && bulk->ending == STATUS_FOUND; i++) {
        if (i + LISTS_AHEAD < count)
            __builtin_prefetch(list_of(bulk, arrival + i + LISTS_AHEAD));
        bulk->work += ARRIVAL_WORK + *list_of(bulk, arrival + i);
        met = carry(bulk, arrival + i, overdue, met);
        if (i + 1 < count && arrival[i + 1].free == arrival[i].free)
            continue;
        finish_window(bulk, rank, arrival[i].free, met);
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

/* Frees what the rank that was just passed has used up. */
static void next_rank(struct tile_bulk *bulk) {
    int rank = bulk->rank;
    bulk_release(bulk, &bulk->ranks[rank].arrivals);
    for (int earlier = larger(rank - 64, 0); earlier < rank; earlier++)
        if (bulk->ranks[earlier].last_reached <= rank)
            bulk_release(bulk, &bulk->ranks[earlier].lists);
    bulk->rank++;
    bulk->next_arrival = 0;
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
    finish_window(bulk, 0, bulk->free_ranks[0], 1);
    bulk->rank = 1;
}

static enum status count_in_bulk(struct tile_bulk *bulk, struct tile_request *request,
                                 uint64_t *count) {
    uint64_t most_work =
        request->effort < UINT32_MAX ? request->effort * WORK_PER_EFFORT : UINT64_MAX;
    bulk->work = 0;
    if (bulk->rank == 0)
        begin_in_bulk(bulk);
    while (bulk->ending == STATUS_FOUND && bulk->rank <= bulk->cells && pass_rank(bulk, most_work))
        next_rank(bulk);
    request->effort = bulk->work / WORK_PER_EFFORT;
    request->paused = bulk->rank <= bulk->cells;
    const struct buffer *last = &bulk->ranks[bulk->cells].lists;
    *count = 0;
    if (bulk->ending != STATUS_FOUND || request->paused)
        return bulk->ending;
    for (size_t i = 1; i < last->used / 8; i++)
        *count += ((const uint64_t *)last->bytes)[i] >> MOST_STOCK_BITS;
    return bulk->ending;
}

#endif
