/* Counts a rank at a time, for the one-word engine. With many kinds, most states differ only in
 * their stock. So all that have one window are kept together, its moves are worked out once, and a
 * move carries their whole list along. It cannot pause, and gives up if it runs out of room. */
#ifndef TILE_BULK_H
#define TILE_BULK_H

#include "base/control.h"
#include "tile/word_board.h"

/* A list is its length, and then a word for each stock: the ways to reach it, and below them it. */
enum { MOST_STOCK_BITS = 20, WINDOWS_PER_POLL = 1 << 11, LISTS_AHEAD = 8 };

/* A move that leads to a window. */
struct arrival {
    uint64_t free;
    uint32_t list; /* Where the earlier rank has the list that it carries. */
    uint16_t rank;
    uint8_t slot, stands_for;
};

struct pile {
    char *bytes;
    size_t used, room;
};

struct bulk {
    const struct board *board;
    const struct tile_sweep *sweep;
    struct control *control;
    enum status failure; /* STATUS_NONE while all is well. */
    size_t spare_bytes;
    struct rank {
        struct pile arrivals, lists;
        int last_reached; /* By a move from here, after which its lists are of no use. */
    } * ranks;
    uint64_t *ways; /* By stock. All zeros between windows. */
    uint32_t *stocks;
};

static void release(struct bulk *bulk, struct pile *pile) {
    bulk->spare_bytes += pile->room;
    free(pile->bytes);
    *pile = (struct pile){0};
}

static bool enlarge(struct bulk *bulk, struct pile *pile, size_t bytes) {
    size_t room = (pile->used + bytes + pile->used / 2 + 7) / 8 * 8;
    struct pile larger = {room <= bulk->spare_bytes ? malloc(room) : NULL, pile->used, room};
    if (!larger.bytes) {
        bulk->failure = room <= bulk->spare_bytes ? STATUS_NO_MEMORY : STATUS_OVERFLOW;
        return false;
    }
    for (size_t word = 0; word < pile->used / 8; word++)
        ((uint64_t *)larger.bytes)[word] = ((const uint64_t *)pile->bytes)[word];
    bulk->spare_bytes -= room;
    release(bulk, pile);
    *pile = larger;
    return true;
}

/* So many more bytes at its end, or NULL. */
ALWAYS_INLINE void *pile_on(struct bulk *bulk, struct pile *pile, size_t bytes) {
    if (pile->used + bytes > pile->room && !enlarge(bulk, pile, bytes))
        return NULL;
    return pile->bytes + (pile->used += bytes) - bytes;
}

ALWAYS_INLINE const uint64_t *list_of(const struct bulk *bulk, const struct arrival *arrival) {
    return (const uint64_t *)bulk->ranks[arrival->rank].lists.bytes + arrival->list;
}

/* Adds the ways of a list's stocks that have the move's piece. Returns how many stocks are met. */
ALWAYS_INLINE size_t carry(struct bulk *bulk, const struct arrival *arrival, uint32_t overdue,
                           size_t met) {
    const struct tables *tables = bulk->board->tables;
    const uint64_t *restrict list = list_of(bulk, arrival);
    uint64_t *restrict ways = bulk->ways, times = arrival->stands_for;
    uint32_t *restrict stocks = bulk->stocks;
    uint32_t in_stock = tables->slot[arrival->slot].in_stock, one = tables->slot[arrival->slot].one;
    for (uint64_t i = 1, length = *list; i <= length; i++) {
        uint32_t stock = (uint32_t)(list[i] - one) & (bit(MOST_STOCK_BITS) - 1);
        uint64_t fits = -(uint64_t)(((list[i] & in_stock) != 0) & !(stock & overdue));
        uint64_t before = ways[stock &= (uint32_t)fits];
        stocks[met] = stock;
        met += (before == 0) & fits;
        ways[stock] = before + ((list[i] >> MOST_STOCK_BITS) * times & fits);
    }
    return met;
}

/* Files the moves from a window whose list is the rank's latest. `any` has each stock's bits. */
static void move_on(struct bulk *bulk, int rank, uint64_t window, uint32_t list, uint32_t any) {
    const struct board *board = bulk->board;
    const struct tables *tables = board->tables;
    const struct view *view = tables->view + rank;
    struct position at, next;
    at.free = window;
    at.stock = any;
    at.first_free = (uint16_t)rank;
    for (int i = 0; i < SLOT_WORDS; i++)
        at.in_stock.word[i] = 0;
    for (int slot = 0; slot < tables->slots;
         slot += bulk->sweep->rations[tables->slot[slot].kind].slots)
        for (int i = 0; i < SLOT_WORDS; i++)
            at.in_stock.word[i] |=
                any & tables->slot[slot].in_stock ? tables->slot[slot].same_kind.word[i] : 0;
    find_fitting(tables, &at);
    slot_number slots[MAX_SLOTS + 1];
    for (int i = 0, sifted = sift_slots(tables, view, &at, slots); i < sifted; i++) {
        uint64_t rest = window ^ view->covers[slots[i]];
        int shift = rest ? lowest_bit(rest) : 64,
            reached = rank + shift < board->cells ? rank + shift : board->cells;
        take_from_stock(tables, &next, &at, slots[i]);
        next.first_free = (uint16_t)reached;
        next.free = rest >> 1 >> (shift - 1) | bits_from(board->free_at_start, rank + 64)
                                                   << (64 - shift);
        if (reached < board->cells && !find_fitting(tables, &next))
            continue;
        struct arrival *arrival = pile_on(bulk, &bulk->ranks[reached].arrivals, sizeof *arrival);
        if (!arrival)
            return;
        uint8_t stands_for = bulk->sweep->stands_for[board->starts[rank] + view->listed[slots[i]]];
        *arrival = (struct arrival){next.free, list, (uint16_t)rank, slots[i], stands_for};
        if (reached > bulk->ranks[rank].last_reached)
            bulk->ranks[rank].last_reached = reached;
    }
}

/* Makes the list of the stocks that were met, and moves on from it. */
static void settle(struct bulk *bulk, int rank, uint64_t window, size_t met) {
    struct pile *lists = &bulk->ranks[rank].lists;
    uint64_t *list = met ? pile_on(bulk, lists, (met + 1) * sizeof *list) : NULL, any = 0,
             largest = 0;
    if (!list)
        return;
    *list = met;
    for (size_t i = 0; i < met; i++) {
        uint32_t stock = bulk->stocks[i];
        largest |= bulk->ways[stock];
        any |= list[i + 1] = bulk->ways[stock] << MOST_STOCK_BITS | stock;
        bulk->ways[stock] = 0;
    }
    if (largest >> (64 - MOST_STOCK_BITS))
        bulk->failure = STATUS_OVERFLOW;
    else if (rank < bulk->board->cells)
        move_on(bulk, rank, window, (uint32_t)(list - (uint64_t *)lists->bytes),
                any & (bit(MOST_STOCK_BITS) - 1));
}

/* Puts the arrivals at one window next to each other, by sorting on a hash of it. */
static void bring_together(struct bulk *bulk, struct pile *arrivals) {
    size_t count = arrivals->used / sizeof(struct arrival), buckets = count / 2 + 1;
    struct pile sorted = {0}, places = {0};
    struct arrival *to = pile_on(bulk, &sorted, arrivals->used),
                   *from = (struct arrival *)arrivals->bytes;
    uint32_t *ends = to ? pile_on(bulk, &places, (buckets + 1) * sizeof *ends) : NULL;
    if (ends) {
        for (size_t bucket = 0; bucket <= buckets; bucket++)
            ends[bucket] = 0;
        for (size_t i = 0; i < count; i++)
            ends[1 + ((mix(0, from[i].free) >> 32) * buckets >> 32)]++;
        for (size_t bucket = 0; bucket < buckets; bucket++)
            ends[bucket + 1] += ends[bucket];
        for (size_t i = 0; i < count; i++)
            to[ends[(mix(0, from[i].free) >> 32) * buckets >> 32]++] = from[i];
        for (size_t bucket = 0, first = 0; bucket < buckets; first = ends[bucket++]) {
            for (size_t i = first + 1; i < ends[bucket]; i++) {
                struct arrival arrival = to[i];
                size_t place = i;
                for (; place > first && to[place - 1].free > arrival.free; place--)
                    to[place] = to[place - 1];
                to[place] = arrival;
            }
        }
    }
    release(bulk, &places);
    release(bulk, arrivals);
    *arrivals = sorted;
}

static void pass_rank(struct bulk *bulk, int rank) {
    struct pile *pile = &bulk->ranks[rank].arrivals;
    if (pile->used)
        bring_together(bulk, pile);
    const struct arrival *arrival = (const struct arrival *)pile->bytes;
    uint32_t overdue = rank < bulk->board->cells ? bulk->board->tables->view[rank].overdue : 0;
    size_t count = pile->used / sizeof *arrival, met = 0;
    for (size_t i = 0; i < count && bulk->failure == STATUS_NONE; i++) {
        if (i + LISTS_AHEAD < count)
            __builtin_prefetch(list_of(bulk, arrival + i + LISTS_AHEAD));
        met = carry(bulk, arrival + i, overdue, met);
        if (i + 1 == count || arrival[i + 1].free != arrival[i].free) {
            settle(bulk, rank, arrival[i].free, met);
            met = 0;
            if (control_visit(bulk->control, WINDOWS_PER_POLL))
                bulk->failure = STATUS_STOPPED;
        }
    }
    release(bulk, pile);
    for (int earlier = rank > 64 ? rank - 64 : 0; earlier < rank; earlier++)
        if (bulk->ranks[earlier].last_reached <= rank)
            release(bulk, &bulk->ranks[earlier].lists);
}

static enum status count_in_bulk(const struct tile_sweep *sweep, size_t bytes, uint64_t *count,
                                 struct control *control) {
    const struct tables *tables = sweep->tables;
    int cells = sweep->problem->cells, words = cells / 64 + 4;
    if (tables->stock_bits > MOST_STOCK_BITS || sweep->problem->areas)
        return STATUS_OVERFLOW;
    struct arena arena = {0};
    uint64_t *free_ranks = NEW(&arena, words, uint64_t);
    struct board board = open_board(sweep, free_ranks);
    struct bulk bulk = {&board,
                        sweep,
                        control,
                        STATUS_NONE,
                        bytes,
                        NEW(&arena, cells + 1, struct rank),
                        NEW(&arena, bit(tables->stock_bits), uint64_t),
                        NEW(&arena, bit(tables->stock_bits) + 1, uint32_t)};
    if (arena.failed) {
        arena_free(&arena);
        return STATUS_NO_MEMORY;
    }
    for (int word = 0; word < words; word++)
        free_ranks[word] = first_bits(cells - 64 * word);
    for (int rank = 0; rank <= cells; rank++)
        bulk.ranks[rank] = (struct rank){0};
    for (size_t stock = 0; stock < bit(tables->stock_bits); stock++)
        bulk.ways[stock] = stock == tables->full_stock;
    *bulk.stocks = tables->full_stock;
    settle(&bulk, 0, *free_ranks, 1);
    for (int rank = 1; rank <= cells && bulk.failure == STATUS_NONE; rank++) {
        pass_rank(&bulk, rank);
    }
    const struct pile *last = &bulk.ranks[cells].lists;
    *count = 0;
    for (size_t i = 1; bulk.failure == STATUS_NONE && i < last->used / 8; i++)
        *count += ((const uint64_t *)last->bytes)[i] >> MOST_STOCK_BITS;
    for (int rank = 0; rank <= cells; rank++) {
        release(&bulk, &bulk.ranks[rank].arrivals);
        release(&bulk, &bulk.ranks[rank].lists);
    }
    arena_free(&arena);
    return bulk.failure == STATUS_NONE ? STATUS_FOUND : bulk.failure;
}

#endif
