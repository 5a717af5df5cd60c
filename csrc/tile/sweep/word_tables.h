/* The tables of the build in word_board.h, worked out once for a sweep.
 *
 * A window is the 64 ranks from some rank on, as one word. A slot is a number for a placement among
 * those that start on one rank; each kind has the same run of slots on every rank. */
#ifndef TILE_WORD_TABLES_H
#define TILE_WORD_TABLES_H

#include "tile/complete/complete.h"

enum { MAX_SLOTS = 64 * SLOT_WORDS, MAX_STRIDES = 6, MAX_TABLE_BYTES = 24 << 20 };

#ifdef WIDE
typedef uint64_t stock_word;
typedef uint16_t slot_number;
enum { IS_WIDE = true, KEY_WORDS = 2, LEAST_NODE_EFFORT = 2 };
#define slot_words(tables) ((tables)->words)
#else
typedef uint32_t stock_word;
typedef uint8_t slot_number;
enum { IS_WIDE = false, KEY_WORDS = 1, LEAST_NODE_EFFORT = 1 };
#define slot_words(tables) SLOT_WORDS
#endif

typedef struct {
    uint64_t word[SLOT_WORDS];
} slot_set;

/* All that is known of one rank. Its sets of cells are windows from that rank. */
struct view {
    /* Cell c touches cell c + distance where `cells` has c. A rectangle has two strides. */
    int strides;
    struct {
        uint64_t cells;
        uint64_t joins_areas; /* Those of `cells` whose neighbour is of another area. */
        int distance;
    } stride[MAX_STRIDES];
    uint64_t fully_known; /* The cells whose neighbours the strides tell in full. */
    stock_word overdue;   /* The stock that should have been laid before this rank. */
    uint64_t area_cells[TILE_MAX_TALLIED_AREAS];
    /* For each of the next bytes of ranks, and each value of it: the slots that need none of the
     * byte's taken cells. Ranks with the same placements share these, to spare the cache. */
    const slot_set *clear_of;
    uint64_t covers[MAX_SLOTS];
    uint64_t walls_in[MAX_SLOTS];  /* Cells that it would shut into too small a pocket. */
    slot_number listed[MAX_SLOTS]; /* Its place among the rank's placements. */
};

struct tables {
    /* The stock has a bit field for each kind, with its number of copies left. */
    int stock_bits;
    stock_word full_stock, area_bits;
    stock_word endless; /* One bit that is always set, if there are kinds that never run out. */
    stock_word singles, one_single, pairs; /* The fields of pieces of one cell, and of two. */
    struct {
        slot_set same_kind;
        stock_word field, one, spare; /* Of an endless kind, they count only up to its least. */
        stock_word in_stock;          /* Bits of which one is set while it may be laid. */
        int size, kind;
    } slot[MAX_SLOTS];
    int slots, words, required;
    int bytes; /* Of ranks after its first that a placement can reach. */
    struct view view[];
};

static int bytes_in_reach(const struct tile_sweep *sweep) {
    return (sweep->reach + 6) / 8;
}

static size_t lookup_bytes(const struct tile_sweep *sweep) {
    return sizeof(slot_set) * 256 * bytes_in_reach(sweep) * sweep->problem->cells;
}

static bool suits(const struct tile_sweep *sweep) {
    int stock_bits = 0, slots = 0;
    bool has_endless = false;
    for (int kind = 0; kind < sweep->problem->kinds; kind++) {
        stock_bits += bits_for(sweep->copies[kind].counted);
        if (sweep->copies[kind].endless)
            has_endless = true;
        slots += sweep->copies[kind].slots;
    }
    if (has_endless)
        stock_bits++;
    bool is_narrow = stock_bits + bits_for(sweep->problem->cells) <= 32 && sweep->limbs == 1 &&
                     !sweep->has_minimums;
    bool fits_build = IS_WIDE ? stock_bits < 64 : is_narrow;
    return fits_build && sweep->reach <= 64 && slots <= MAX_SLOTS &&
           lookup_bytes(sweep) <= MAX_TABLE_BYTES;
}

static void describe_kind(struct tables *tables, const struct tile_sweep *sweep, int kind) {
    struct copies copies = sweep->copies[kind];
    int size = sweep->problem->kind[kind].size, first = tables->slots;
    if (copies.endless && !tables->endless) {
        tables->endless = (stock_word)bit(tables->stock_bits);
        tables->full_stock |= tables->endless;
        tables->stock_bits++;
    }
    stock_word one = copies.counted ? (stock_word)bit(tables->stock_bits) : 0;
    stock_word field = (stock_word)(bit(bits_for(copies.counted)) - 1) * one;
    stock_word in_stock = copies.endless ? tables->endless : field;
    tables->stock_bits += bits_for(copies.counted);
    tables->slots += copies.slots;
    tables->full_stock |= one * copies.counted;
    tables->required += (copies.counted - copies.spare) * size;
    if (kind >= sweep->problem->areas && size == 1) {
        tables->one_single = tables->singles || copies.endless ? 0 : one;
        tables->singles |= in_stock;
    }
    if (size == 2)
        tables->pairs |= in_stock;
    for (int slot = first; slot < tables->slots; slot++) {
        for (int i = 0; i < SLOT_WORDS; i++)
            tables->slot[slot].same_kind.word[i] =
                first_bits(tables->slots - 64 * i) & ~first_bits(first - 64 * i);
        tables->slot[slot].field = field;
        tables->slot[slot].one = one;
        tables->slot[slot].spare = one * copies.spare;
        tables->slot[slot].in_stock = in_stock;
        tables->slot[slot].size = size;
        tables->slot[slot].kind = kind;
    }
    for (int rank = copies.last_rank + 1; rank < sweep->problem->cells; rank++)
        tables->view[rank].overdue |= field;
}

/* Returns the cells that some placement covers. */
static uint64_t describe_placements(struct tables *tables, const struct tile_sweep *sweep,
                                    int rank) {
    const struct tile_problem *problem = sweep->problem;
    struct view *view = tables->view + rank;
    uint64_t reached = 1;
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        view->covers[slot] = 0;
    for (int slot = 0, index = sweep->starts[rank]; slot < tables->slots; slot++) {
        if (index == sweep->starts[rank + 1] ||
            kind_of(problem, sweep->placements[index]) != tables->slot[slot].kind)
            continue;
        int placement = sweep->placements[index];
        struct tile_offsets offsets = problem->shape[placement / problem->cells].offsets;
        const int *cell_at = sweep->cell_at + problem->cell[placement % problem->cells].address;
        for (int i = 0; i < offsets.count; i++)
            view->covers[slot] |= bit(cell_at[problem->offset[offsets.first + i]] - rank);
        view->listed[slot] = (slot_number)(index - sweep->starts[rank]);
        index++;
        reached |= view->covers[slot];
    }
    return reached;
}

/* False if these two neighbours would need a new stride, and may not have one. */
static bool add_neighbours(struct view *view, int lower, int upper, bool joins, bool may_add) {
    int i = 0;
    while (i < view->strides && view->stride[i].distance != upper - lower)
        i++;
    if (upper >= 64 || i == MAX_STRIDES || (i == view->strides && !may_add))
        return false;
    if (i == view->strides) {
        view->stride[i].distance = upper - lower;
        view->stride[i].cells = 0;
        view->stride[i].joins_areas = 0;
        view->strides++;
    }
    view->stride[i].cells |= bit(lower);
    if (joins)
        view->stride[i].joins_areas |= bit(lower);
    return true;
}

/* A stride costs time on every move, so only cells that a move can reach may start one. */
static void describe_neighbours(struct view *view, const struct tile_sweep *sweep, int rank,
                                uint64_t reached) {
    const struct tile_problem *problem = sweep->problem;
    view->fully_known = UINT64_MAX;
    for (int lower = 0; lower < 64 && rank + lower < problem->cells; lower++) {
        const struct tile_cell *cell = problem->cell + sweep->order[rank + lower];
        struct tile_offsets touching = problem->touching[cell->facing];
        for (int i = 0; i < touching.count; i++) {
            int upper = sweep->cell_at[cell->address + problem->offset[touching.first + i]] - rank;
            if (upper <= lower)
                continue;
            bool joins = cell->area != problem->cell[sweep->order[rank + upper]].area;
            bool is_in_reach = reached >> lower != 0;
            if (add_neighbours(view, lower, upper, joins, is_in_reach))
                continue;
            view->fully_known &= ~bit(lower);
            if (upper < 64)
                view->fully_known &= ~bit(upper);
        }
    }
}

static void describe_areas(struct view *view, const struct tile_sweep *sweep, int rank) {
    const struct tile_problem *problem = sweep->problem;
    for (int area = 0; area < problem->areas; area++)
        view->area_cells[area] = 0;
    if (!problem->areas)
        return;
    for (int ahead = 0; ahead < 64 && rank + ahead < problem->cells; ahead++) {
        int area = problem->cell[sweep->order[rank + ahead]].area;
        if (area >= 0)
            view->area_cells[area] |= bit(ahead);
    }
}

/* One rank's table for one byte, made for its lowest cell, then its lowest two, and so on. */
static void fill_clear_of(slot_set table[256], const struct view *view, int slots, int first) {
    slot_set barred_if_taken[8], barred_if_free[8]; /* By cell. */
    for (int i = 0; i < SLOT_WORDS; i++) {
        table->word[i] = 0;
        for (int cell = 0; cell < 8; cell++) {
            barred_if_taken[cell].word[i] = 0;
            barred_if_free[cell].word[i] = 0;
        }
    }
    for (int slot = 0; slot < slots; slot++) {
        if (view->covers[slot])
            table->word[slot / 64] |= bit(slot % 64);
        for (uint64_t rest = view->covers[slot] >> first & 255; rest; rest &= rest - 1)
            barred_if_taken[lowest_bit(rest)].word[slot / 64] |= bit(slot % 64);
        for (uint64_t rest = view->walls_in[slot] >> first & 255; rest; rest &= rest - 1)
            barred_if_free[lowest_bit(rest)].word[slot / 64] |= bit(slot % 64);
    }
    for (int cell = 0; cell < 8; cell++) {
        slot_set *restrict with_it_taken = table, *restrict with_it_free = table + (1 << cell);
        for (int value = 0; value < 1 << cell; value++) {
            for (int i = 0; i < SLOT_WORDS; i++) {
                with_it_free[value].word[i] =
                    with_it_taken[value].word[i] & ~barred_if_free[cell].word[i];
                with_it_taken[value].word[i] &= ~barred_if_taken[cell].word[i];
            }
        }
    }
}

ALWAYS_INLINE uint64_t with_neighbours(const struct view *view, uint64_t cells) {
    uint64_t wider = cells;
    for (int i = 0; i < view->strides; i++) {
        wider |= (cells & view->stride[i].cells) << view->stride[i].distance;
        wider |= cells >> view->stride[i].distance & view->stride[i].cells;
    }
    return wider;
}

/* The pockets of fewer than `least` cells between a placement, the border and the earlier ranks.
 * Whatever is free of such a pocket can never be covered. */
static uint64_t walled_in(const struct view *view, uint64_t covered, uint64_t safe, int least) {
    uint64_t found = 0;
    for (uint64_t rim = with_neighbours(view, covered) & ~covered & ~safe; rim;) {
        uint64_t pocket = rim & -rim, before = 0;
        for (int size = 1; pocket != before && !(pocket & safe) && size < least;) {
            before = pocket;
            pocket = with_neighbours(view, pocket) & ~covered;
            size = count_bits(pocket);
        }
        if (pocket == before)
            found |= pocket;
        else
            safe |= pocket;
        rim &= ~pocket;
    }
    return found;
}

static void describe_pockets(const struct tables *tables, struct view *view, int areas, int least) {
    uint64_t beyond_reach = ~first_bits(1 + 8 * tables->bytes);
    uint64_t safe = ~view->fully_known | beyond_reach;
    for (int area = 0; area < areas; area++)
        safe |= view->area_cells[area];
    for (int slot = 0; slot < tables->slots; slot++)
        view->walls_in[slot] =
            view->covers[slot] && least > 1 ? walled_in(view, view->covers[slot], safe, least) : 0;
}

static const struct view *first_alike(const struct tables *tables, const struct view *view) {
    for (const struct view *other = tables->view;; other++) {
        int slot = 0;
        while (slot < tables->slots && other->covers[slot] == view->covers[slot] &&
               other->walls_in[slot] == view->walls_in[slot])
            slot++;
        if (slot == tables->slots)
            return other;
    }
}

static void prepare(struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    int cells = problem->cells, bytes = larger(bytes_in_reach(sweep), 1);
    struct tables *tables =
        arena_get(&sweep->arena,
                  sizeof *tables + cells * (sizeof(struct view) + sizeof(slot_set) * 256 * bytes));
    sweep->key_words = KEY_WORDS;
    sweep->node_effort = LEAST_NODE_EFFORT + SLOT_WORDS / 8;
    sweep->tables = tables;
    if (!tables)
        return;
    tables->stock_bits = 0;
    tables->slots = 0;
    tables->required = 0;
    tables->endless = 0;
    tables->full_stock = 0;
    tables->singles = 0;
    tables->one_single = 0;
    tables->pairs = 0;
    tables->area_bits = (stock_word)bit(problem->areas) - 1;
    tables->bytes = bytes;
    for (int rank = 0; rank < cells; rank++)
        tables->view[rank].overdue = 0;
    int least_size = cells;
    bool all_connected = true; /* Or else a piece could fill any pocket. */
    for (int kind = 0; kind < problem->kinds; kind++) {
        describe_kind(tables, sweep, kind);
        if (!problem->kind[kind].connected)
            all_connected = false;
        if (kind >= problem->areas && problem->kind[kind].size < least_size)
            least_size = problem->kind[kind].size;
    }
    tables->words = (tables->slots + 63) / 64;
    slot_set *table = (slot_set *)(tables->view + cells);
    for (int rank = 0; rank < cells; rank++) {
        struct view *view = tables->view + rank;
        uint64_t reached = describe_placements(tables, sweep, rank);
        view->strides = 0;
        view->fully_known = 0;
        if (all_connected)
            describe_neighbours(view, sweep, rank, reached);
        describe_areas(view, sweep, rank);
        describe_pockets(tables, view, problem->areas, sweep->brief ? 1 : least_size);
        const struct view *twin = first_alike(tables, view);
        if (twin != view) {
            view->clear_of = twin->clear_of;
            continue;
        }
        view->clear_of = table;
        for (int byte = 0; byte < bytes; byte++) {
            fill_clear_of(table, view, tables->slots, 1 + 8 * byte);
            table += 256;
        }
    }
}

#endif
