/* The engine for any board: one state that moves change in place, and shapes tried cell by cell. */
#include <stdlib.h>

#include "tile/search.h"

enum { POLL_PERIOD = 32, KEYS_KNOWN_BEFORE_ENTERING = false, LARGEST_POCKET = 24 };
enum { COPIES_PER_WORD = 4 };

struct tables {
    int last_cell[TILE_MAX_AREAS];
};

struct board {
    const struct tile_search *search;
    const struct tile_problem *problem;
    int free_words, key_words;
    uint64_t *key;     /* A bit for each free cell, and then 16 for the copies left of each kind. */
    uint64_t *seen_in; /* The last flood that reached each cell. */
    uint64_t floods;
};

struct position {
    uint32_t value;
    uint16_t shape, first_free, cells_left, unopened;
};

static const int STEP_X[] = {1, 0, -1, 0}, STEP_Y[] = {0, 1, 0, -1};

static bool suits(const struct tile_problem *problem) {
    (void)problem;
    return true;
}

static int count_key_words(const struct tile_problem *problem) {
    return (problem->cells + 63) / 64 + (problem->kinds + COPIES_PER_WORD - 1) / COPIES_PER_WORD;
}

static void *new_tables(const struct tile_search *search) {
    const struct tile_problem *problem = search->problem;
    struct tables *tables = malloc(sizeof *tables);
    for (int area = 0; tables && area < problem->areas; area++) {
        tables->last_cell[area] = -1;
        for (int cell = 0; cell < problem->cells; cell++)
            if (problem->cell_area[cell] == area)
                tables->last_cell[area] = cell;
    }
    return tables;
}

ALWAYS_INLINE bool is_free(const struct board *board, int cell) {
    return cell >= 0 && (board->key[cell / 64] >> cell % 64 & 1);
}

ALWAYS_INLINE void add_copies(struct board *board, int kind, int copies) {
    uint64_t one = bit(16 * (kind % COPIES_PER_WORD));
    board->key[board->free_words + kind / COPIES_PER_WORD] += one * (uint64_t)copies;
}

ALWAYS_INLINE int copies_left(const struct board *board, int shape) {
    int kind = board->problem->shape_kind[shape];
    uint64_t word = board->key[board->free_words + kind / COPIES_PER_WORD];
    return (uint16_t)(word >> 16 * (kind % COPIES_PER_WORD));
}

ALWAYS_INLINE int cell_under(const struct board *board, int x, int y, int offset) {
    const struct tile_problem *problem = board->problem;
    return cell_at(board->search, x + problem->offset_x[offset], y + problem->offset_y[offset]);
}

ALWAYS_INLINE bool fits(const struct board *board, int shape, int x, int y) {
    const struct tile_problem *problem = board->problem;
    for (int i = problem->shape_start[shape]; i < problem->shape_start[shape + 1]; i++)
        if (!is_free(board, cell_under(board, x, y, i)))
            return false;
    return shape >= problem->areas || problem->cell_area[cell_at(board->search, x, y)] == shape;
}

/* Lays the shape from the cell, or with `copies` of 1 lifts it again. */
static void toggle(struct board *board, int cell, int shape, int copies) {
    const struct tile_problem *problem = board->problem;
    for (int i = problem->shape_start[shape]; i < problem->shape_start[shape + 1]; i++) {
        unsigned under = cell_under(board, problem->cell_x[cell], problem->cell_y[cell], i);
        board->key[under / 64] ^= bit((int)(under % 64));
    }
    add_copies(board, problem->shape_kind[shape], copies);
}

static void enter(struct board *board, const struct position *at, const struct position *move) {
    toggle(board, at->first_free, move->shape, -1);
}

static void leave(struct board *board, const struct position *at, const struct position *move) {
    toggle(board, at->first_free, move->shape, 1);
}

/* Connected pieces fill a walled-in pocket alone, so its size must be one that theirs can add up
 * to, unless an area may open a cell in it. Larger regions get the benefit of the doubt. */
static bool is_bad_pocket(struct board *board, int start, uint64_t first_flood, unsigned areas) {
    const struct tile_problem *problem = board->problem;
    int pocket[LARGEST_POCKET + 4] = {start}, size = 1;
    uint64_t flood = board->seen_in[start] = ++board->floods;
    for (int next = 0; next < size; next++) {
        int cell = pocket[next], area = problem->cell_area[cell];
        if (size > LARGEST_POCKET || (area >= 0 && (areas >> area & 1)))
            return false;
        for (int side = 0; side < 4; side++) {
            int near = cell_at(board->search, problem->cell_x[cell] + STEP_X[side],
                               problem->cell_y[cell] + STEP_Y[side]);
            if (!is_free(board, near) || board->seen_in[near] == flood)
                continue;
            if (board->seen_in[near] >= first_flood)
                return false; /* An earlier flood from this piece has let this region pass. */
            board->seen_in[near] = flood;
            pocket[size++] = near;
        }
    }
    return size < problem->least_size || size % problem->size_divisor != 0;
}

static bool walls_in_a_bad_pocket(struct board *board, int cell, const struct position *move) {
    const struct tile_problem *problem = board->problem;
    uint64_t first_flood = board->floods + 1;
    const int *start = problem->shape_start + move->shape;
    for (int i = start[0]; i < start[1] && problem->least_size > 1; i++) {
        for (int side = 0; side < 4; side++) {
            int near = cell_under(board, problem->cell_x[cell] + STEP_X[side],
                                  problem->cell_y[cell] + STEP_Y[side], i);
            if (is_free(board, near) && board->seen_in[near] < first_flood &&
                is_bad_pocket(board, near, first_flood, move->unopened))
                return true;
        }
    }
    return false;
}

/* Fills in the first free cell. False if an area has been passed without opening a cell. */
static bool find_first_free(const struct board *board, struct position *at, int from) {
    if (at->cells_left == 0)
        return !at->unopened;
    int word = from / 64;
    while (!board->key[word])
        word++;
    at->first_free = (uint16_t)(64 * word + lowest_bit(board->key[word]));
    const struct tables *tables = board->search->tables;
    for (unsigned areas = at->unopened; areas; areas &= areas - 1)
        if (tables->last_cell[lowest_bit(areas)] < at->first_free)
            return false;
    return true;
}

/* Snug shapes keep the edge smooth, and plentiful ones leave a mix of kinds for the end. */
static uint32_t promise_of(const struct board *board, int cell, int shape) {
    const struct tile_problem *problem = board->problem;
    int x = problem->cell_x[cell], y = problem->cell_y[cell], touching = 0;
    for (int i = problem->shape_start[shape]; i < problem->shape_start[shape + 1]; i++)
        for (int side = 0; side < 4; side++)
            touching += !is_free(board, cell_under(board, x + STEP_X[side], y + STEP_Y[side], i));
    return 2 * touching + copies_left(board, shape);
}

static int list_moves(struct board *board, const struct position *at, struct position *moves) {
    const struct tile_problem *problem = board->problem;
    int count = 0, cell = at->first_free;
    for (int shape = 0; shape < problem->shapes; shape++) {
        if (!copies_left(board, shape) ||
            !fits(board, shape, problem->cell_x[cell], problem->cell_y[cell]))
            continue;
        struct position move = {
            .shape = (uint16_t)shape,
            .cells_left = (uint16_t)(at->cells_left - size_of_shape(problem, shape)),
            .unopened = at->unopened ^ (shape < problem->areas ? bit(shape) : 0),
        };
        enter(board, at, &move);
        bool alive =
            find_first_free(board, &move, cell) && !walls_in_a_bad_pocket(board, cell, &move);
        leave(board, at, &move);
        if (!alive)
            continue;
        move.value = problem->snug_first ? promise_of(board, cell, shape) : 0;
        int rank = count++;
        for (; rank > 0 && moves[rank - 1].value < move.value; rank--)
            moves[rank] = moves[rank - 1];
        moves[rank] = move;
    }
    return count;
}

static enum status open_board(struct board *board, const struct tile_search *search,
                              struct position *first) {
    const struct tile_problem *problem = search->problem;
    int words = count_key_words(problem);
    uint64_t *block = malloc((words + problem->cells) * sizeof *block);
    *board = (struct board){search, problem, (problem->cells + 63) / 64, words, block, NULL, 0};
    if (!block)
        return STATUS_NO_MEMORY;
    board->seen_in = block + words;
    for (int i = 0; i < words; i++)
        block[i] = 0;
    *first = (struct position){.unopened = (uint16_t)(bit(problem->areas) - 1)};
    uint64_t word = 0;
    for (int cell = 0; cell < problem->cells; cell++) {
        word = (cell % 64 ? word : 0) | (search->taken[cell] ? 0 : bit(cell % 64));
        block[cell / 64] = word;
        board->seen_in[cell] = 0;
        first->cells_left += !search->taken[cell];
    }
    for (int kind = 0; kind < problem->kinds; kind++)
        add_copies(board, kind, problem->copies[kind] - (kind == search->used_kind));
    return find_first_free(board, first, 0) ? STATUS_FOUND : STATUS_NONE;
}

static void close_board(struct board *board) {
    free(board->key);
}

ALWAYS_INLINE int key_words(const struct board *board) {
    return board->key_words;
}

ALWAYS_INLINE struct key key_of(const struct board *board, const struct position *at) {
    return (struct key){board->key, at->cells_left};
}

#include "tile/walk.h"

const struct engine tile_grid_engine = {suits, count_key_words, new_tables, run};
