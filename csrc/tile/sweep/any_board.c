/* The build for any sweep: a window and a stock of as many words as they take, counts of any size,
 * and placements tried cell by cell. */
#include "tile/complete/complete.h"

enum { POLL_PERIOD = 256, LARGEST_POCKET = 24, MOST_NEIGHBOURS = 12 };

struct tables {
    int window_words;
    int least_size, size_divisor; /* Of the kinds; 1 if any is in several parts. */
    struct field {
        int word, shift;
        uint64_t mask;
    } field[]; /* Where the stock has each kind's copies. */
};

struct board {
    const struct tile_sweep *sweep;
    const struct tables *tables;
    const uint64_t *free_at_start;
    int window_words, key_words;
};

struct position {
    uint32_t count_or_node;
    int listed;
    uint16_t first_free, cells_left, unopened;
    uint16_t required; /* The cells of the pieces that have yet to be laid to meet the minimums. */
    uint64_t key[];    /* The window, then the stock. */
};

static bool suits(const struct tile_sweep *sweep) {
    (void)sweep;
    return true;
}

static void prepare(struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    struct tables *tables =
        arena_get(&sweep->arena, sizeof *tables + problem->kinds * sizeof(struct field));
    int word = (sweep->reach + 63) / 64, shift = 0;
    sweep->tables = tables;
    sweep->node_effort = 8 + sweep->most_moves / 4;
    sweep->key_words = word + 1;
    if (!tables)
        return;
    tables->window_words = word;
    tables->least_size = problem->cells;
    tables->size_divisor = 0;
    for (int k = 0; k < problem->kinds; k++) {
        int width = bits_for(sweep->copies[k].counted);
        if (shift + width >= 64) {
            word++;
            shift = 0;
        }
        tables->field[k] = (struct field){word, shift, bit(width) - 1};
        shift += width;
        if (k >= problem->areas) {
            int size = problem->kind[k].connected ? problem->kind[k].size : 1;
            tables->least_size = smaller(tables->least_size, size);
            tables->size_divisor = common_divisor(tables->size_divisor, size);
        }
    }
    sweep->key_words = word + 1;
}

static struct board open_board(const struct tile_sweep *sweep, const uint64_t *free_at_start) {
    const struct tables *tables = sweep->tables;
    return (struct board){sweep, tables, free_at_start, tables->window_words, sweep->key_words};
}

ALWAYS_INLINE int key_span(const struct board *board) {
    return 64 * board->window_words;
}

ALWAYS_INLINE size_t position_bytes(const struct board *board) {
    return sizeof(struct position) + board->key_words * sizeof(uint64_t);
}

ALWAYS_INLINE bool is_free(const struct board *board, const struct position *at, int rank) {
    int ahead = rank - at->first_free;
    if (ahead < 0)
        return false;
    if (ahead < key_span(board))
        return has_bit(at->key, ahead);
    return has_bit(board->free_at_start, rank);
}

ALWAYS_INLINE int copies_left(const struct board *board, const struct position *at, int kind) {
    struct field field = board->tables->field[kind];
    return (int)(at->key[field.word] >> field.shift & field.mask);
}

static void take_from_stock(const struct board *board, struct position *at, int kind) {
    const struct tile_problem *problem = board->sweep->problem;
    int left = copies_left(board, at, kind);
    if (left > board->sweep->copies[kind].spare)
        at->required = (uint16_t)(at->required - problem->kind[kind].size);
    if (left)
        at->key[board->tables->field[kind].word] -= bit(board->tables->field[kind].shift);
    if (kind < problem->areas)
        at->unopened ^= (uint16_t)bit(kind);
}

/* Connected pieces fill a walled-in pocket alone, so its size must be one that theirs can add up
 * to, unless an area may open a cell in it. Larger regions get the benefit of the doubt. */
static bool is_bad_pocket(const struct board *board, const struct position *at, int start) {
    const struct tile_sweep *sweep = board->sweep;
    const struct tile_problem *problem = sweep->problem;
    int pocket[LARGEST_POCKET + MOST_NEIGHBOURS], size = 1;
    pocket[0] = start;
    for (int next = 0; next < size; next++) {
        const struct tile_cell *cell = problem->cell + sweep->order[pocket[next]];
        if (size > LARGEST_POCKET || (cell->area >= 0 && (at->unopened >> cell->area & 1)))
            return false;
        struct tile_offsets touching = problem->touching[cell->facing];
        for (int i = 0; i < touching.count; i++) {
            int near = sweep->cell_at[cell->address + problem->offset[touching.first + i]];
            if (!is_free(board, at, near))
                continue;
            if (near < start)
                return false; /* A pocket is judged from its first cell only. */
            int known = size;
            while (known > 0 && pocket[known - 1] != near)
                known--;
            if (!known) {
                pocket[size] = near;
                size++;
            }
        }
    }
    return size < board->tables->least_size || size % board->tables->size_divisor != 0;
}

static bool walls_in_a_bad_pocket(const struct board *board, const struct position *move,
                                  int address, struct tile_offsets offsets) {
    const struct tile_sweep *sweep = board->sweep;
    const struct tile_problem *problem = sweep->problem;
    if (board->tables->least_size <= 1)
        return false;
    for (int i = 0; i < offsets.count; i++) {
        int covered = address + problem->offset[offsets.first + i];
        struct tile_offsets touching =
            problem->touching[problem->cell[sweep->order[sweep->cell_at[covered]]].facing];
        for (int side = 0; side < touching.count; side++) {
            int near = sweep->cell_at[covered + problem->offset[touching.first + side]];
            if (is_free(board, move, near) && is_bad_pocket(board, move, near))
                return true;
        }
    }
    return false;
}

/* Slides the window on to the first free cell. */
static void slide_window(const struct board *board, struct position *at) {
    int words = board->window_words;
    while (!(at->key[0] & 1)) {
        int shift = at->key[0] ? lowest_bit(at->key[0]) : 63;
        uint64_t beyond = bits_from(board->free_at_start, at->first_free + key_span(board));
        for (int i = 0; i < words; i++) {
            uint64_t next = i + 1 < words ? at->key[i + 1] : beyond;
            at->key[i] = at->key[i] >> shift | next << (64 - shift);
        }
        at->first_free = (uint16_t)(at->first_free + shift);
    }
}

static bool can_go_on(const struct board *board, struct position *at) {
    if (!at->cells_left || at->required > at->cells_left)
        return !at->unopened && !at->required;
    slide_window(board, at);
    return true;
}

static bool has_overdue_kind(const struct board *board, const struct position *at) {
    for (int kind = 0; kind < board->sweep->problem->kinds; kind++)
        if (board->sweep->copies[kind].last_rank < at->first_free && copies_left(board, at, kind))
            return true;
    return false;
}

static struct position *list_moves(const struct board *board, const struct position *at,
                                   struct position *move) {
    const struct tile_sweep *sweep = board->sweep;
    const struct tile_problem *problem = sweep->problem;
    int first = at->first_free;
    if (has_overdue_kind(board, at))
        return move;
    int end = sweep->starts[first + 1];
    for (int index = sweep->starts[first]; index < end; index++) {
        const struct tile_shape *shape = problem->shape + sweep->placements[index] / problem->cells;
        if (!copies_left(board, at, shape->kind) && !sweep->copies[shape->kind].endless)
            continue;
        int address = problem->cell[sweep->placements[index] % problem->cells].address;
        const int *cell_at = sweep->cell_at + address;
        const int *offset = problem->offset + shape->offsets.first;
        int size = shape->offsets.count, clear = 0;
        while (clear < size && has_bit(at->key, cell_at[offset[clear]] - first))
            clear++;
        if (clear < size)
            continue;
        *move = *at;
        for (int i = 0; i < board->key_words; i++)
            move->key[i] = at->key[i];
        for (int i = 0; i < size; i++) {
            int ahead = cell_at[offset[i]] - first;
            move->key[ahead / 64] ^= bit(ahead % 64);
        }
        move->listed = index;
        move->cells_left = (uint16_t)(at->cells_left - size);
        take_from_stock(board, move, shape->kind);
        if (can_go_on(board, move) &&
            !walls_in_a_bad_pocket(board, move, address, shape->offsets)) {
            move = (struct position *)((char *)move + position_bytes(board));
        }
    }
    return move;
}

static bool first_position(const struct board *board, const struct tile_request *request,
                           struct position *start) {
    const struct tile_problem *problem = board->sweep->problem;
    int required = 0;
    for (int i = 0; i < board->key_words; i++)
        start->key[i] = i < board->window_words ? board->free_at_start[i] : 0;
    for (int kind = 0; kind < problem->kinds; kind++) {
        struct copies copies = board->sweep->copies[kind];
        struct field field = board->tables->field[kind];
        start->key[field.word] |= (uint64_t)copies.counted << field.shift;
        required += (copies.counted - copies.spare) * problem->kind[kind].size;
    }
    if (required > problem->cells)
        return false;
    start->required = (uint16_t)required;
    start->first_free = 0;
    start->unopened = (uint16_t)(bit(problem->areas) - 1);
    for (int i = 0; i < request->used_count; i++)
        take_from_stock(board, start, request->used[i]);
    return can_go_on(board, start);
}

ALWAYS_INLINE struct key key_of(const struct board *board, const struct position *at) {
    return (struct key){at->key, board->sweep->problem->cells - at->first_free};
}

ALWAYS_INLINE struct entry_size entry_size(const struct board *board) {
    return (struct entry_size){board->key_words, board->sweep->limbs};
}

ALWAYS_INLINE unsigned unopened(const struct board *board, const struct position *at) {
    (void)board;
    return at->unopened;
}

ALWAYS_INLINE int move_index(const struct board *board, const struct position *at,
                             const struct position *move) {
    (void)board;
    (void)at;
    return move->listed;
}

#include "tile/sweep/walk.h"

const struct build tile_any_board_build = {suits, prepare, run, NULL};
