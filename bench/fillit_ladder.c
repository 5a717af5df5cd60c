/* fillit's search as a student could write it, with six rules that a build switches on one by one:
 * -DRULES='TWINS|FILL'. With none it is plain backtracking. docs/method/fillit.md has what each is
 * worth. It takes the place of csrc/pack behind the same reader and printer. */
#include <stdlib.h>
#include <string.h>

#include "base/control.h"
#include "pack/pack.h"
#include "pack/tetromino.h"

enum rule { TWINS = 1, DEAD_CELLS = 2, COLOURS = 4, FAILURES = 8, FILL = 16, TIGHTEST = 32 };
#ifndef RULES
#define RULES 0
#endif

enum { ROWS = PACK_MAX_SIDE + 3, TABLE_SLOTS = 1 << 15, POLL_PERIOD = 4096 };

struct cell {
    int x, y;
};

struct piece {
    struct cell cell[TETROMINO_CELLS]; /* From the corner of its box, in reading order. */
    int twin;                          /* The last earlier piece of the same shape, or -1. */
};

struct state {
    uint16_t free[ROWS]; /* Bit x of row y is set if that cell is free. */
    uint16_t gaps;       /* How many cells may yet stay empty. */
    uint32_t left;       /* A bit for each piece that is not laid. */
};

struct search {
    struct piece pieces[PACK_MAX_PIECES];
    int count;
    struct packing *packing;
    struct control *control;
    struct state *failed; /* TABLE_SLOTS states that have no packing. */
};

static bool uses(enum rule rule) {
    return (RULES)&rule;
}

/* Bit x is set if the piece can lie with its corner at (x, y). */
static unsigned places_in_row(const struct state *state, const struct piece *piece, int y) {
    unsigned places = UINT16_MAX;
    for (int i = 0; i < TETROMINO_CELLS; i++)
        places &= state->free[y + piece->cell[i].y] >> piece->cell[i].x;
    return places;
}

static struct state with_piece(const struct search *search, struct state state, int index, int x,
                               int y) {
    const struct cell *cell = search->pieces[index].cell;
    for (int i = 0; i < TETROMINO_CELLS; i++)
        state.free[y + cell[i].y] &= ~bit(x + cell[i].x);
    state.left &= ~bit(index);
    return state;
}

/* Twins: equal pieces can swap places, so only the first that is left needs trying. */
static bool is_worth_trying(const struct search *search, const struct state *state, int index) {
    int twin = search->pieces[index].twin;
    if (uses(TWINS) && twin >= 0 && state->left & bit(twin))
        return false;
    return state->left & bit(index);
}

/* Dead cells: a free cell that no piece left can cover must be one of the gaps. */
static bool has_too_many_dead_cells(const struct search *search, const struct state *state) {
    uint16_t covered[ROWS] = {0};
    for (int index = 0; index < search->count; index++) {
        if (!is_worth_trying(search, state, index))
            continue;
        const struct piece *piece = search->pieces + index;
        for (int y = 0; y < search->packing->side; y++) {
            unsigned places = places_in_row(state, piece, y);
            for (int i = 0; i < TETROMINO_CELLS; i++)
                covered[y + piece->cell[i].y] |= places << piece->cell[i].x;
        }
    }
    int dead = 0;
    for (int y = 0; y < search->packing->side; y++)
        dead += count_bits(state->free[y] & ~covered[y]);
    return dead > state->gaps;
}

/* Colours: moving a piece changes the sum of its x by a multiple of 4, and that of its y too. With
 * no gap left, the sums of the pieces and of the free cells must agree mod 4. */
static bool colours_disagree(const struct search *search, const struct state *state) {
    if (state->gaps > 0)
        return false;
    struct cell sum = {0, 0};
    for (int y = 0; y < search->packing->side; y++) {
        for (unsigned row = state->free[y]; row; row &= row - 1) {
            sum.x += lowest_bit(row);
            sum.y += y;
        }
    }
    for (uint32_t left = state->left; left; left &= left - 1) {
        for (int i = 0; i < TETROMINO_CELLS; i++) {
            sum.x -= search->pieces[lowest_bit(left)].cell[i].x;
            sum.y -= search->pieces[lowest_bit(left)].cell[i].y;
        }
    }
    return sum.x % 4 != 0 || sum.y % 4 != 0;
}

/* Failures: a state that failed will fail again. A slot holds the whole of the latest such state,
 * so two that share a slot cost time, and never an answer. */
static struct state *slot_of(const struct search *search, const struct state *state) {
    uint64_t hash = state->left;
    for (int y = 0; y < search->packing->side; y++)
        hash = mix(hash, state->free[y]);
    return search->failed + (hash >> 40) % TABLE_SLOTS;
}

static bool has_failed(const struct search *search, const struct state *state) {
    const struct state *slot = slot_of(search, state);
    return slot->left && memcmp(slot, state, sizeof *state) == 0; /* An unused slot is zeros. */
}

static void remember_failure(struct search *search, const struct state *state) {
    if (uses(FAILURES))
        *slot_of(search, state) = *state;
}

/* Counts a node, and says whether a rule ends it. */
static bool is_hopeless(struct search *search, const struct state *state) {
    control_visit(search->control, POLL_PERIOD);
    return search->control->stopped || (uses(FAILURES) && has_failed(search, state)) ||
           (uses(COLOURS) && colours_disagree(search, state)) ||
           (uses(DEAD_CELLS) && has_too_many_dead_cells(search, state));
}

static struct cell first_free_cell(const struct state *state) {
    int y = 0;
    while (!state->free[y])
        y++;
    return (struct cell){lowest_bit(state->free[y]), y};
}

/* Tightest cell: the free cell that the fewest placements cover. */
static struct cell tightest_cell(const struct search *search, const struct state *state) {
    uint8_t ways[ROWS][PACK_MAX_SIDE] = {{0}};
    for (int index = 0; index < search->count; index++) {
        if (!is_worth_trying(search, state, index))
            continue;
        const struct piece *piece = search->pieces + index;
        for (int y = 0; y < search->packing->side; y++)
            for (unsigned places = places_in_row(state, piece, y); places; places &= places - 1)
                for (int i = 0; i < TETROMINO_CELLS; i++)
                    ways[y + piece->cell[i].y][lowest_bit(places) + piece->cell[i].x]++;
    }
    struct cell best = first_free_cell(state);
    for (int y = best.y; y < search->packing->side; y++)
        for (unsigned row = state->free[y]; row; row &= row - 1)
            if (ways[y][lowest_bit(row)] < ways[best.y][best.x])
                best = (struct cell){lowest_bit(row), y};
    return best;
}

static bool rest_fits(struct search *search, struct state state);

static bool fits_with_piece_on(struct search *search, const struct state *state, int index,
                               struct cell cell) {
    const struct piece *piece = search->pieces + index;
    int parts = uses(TIGHTEST) ? TETROMINO_CELLS : 1; /* Only a first cell can be the first free. */
    for (int i = 0; i < parts; i++) {
        int x = cell.x - piece->cell[i].x, y = cell.y - piece->cell[i].y;
        if (x >= 0 && y >= 0 && places_in_row(state, piece, y) & bit(x) &&
            rest_fits(search, with_piece(search, *state, index, x, y)))
            return true;
    }
    return false;
}

static bool fits_with_gap_on(struct search *search, struct state state, struct cell cell) {
    if (state.gaps == 0)
        return false;
    state.gaps--;
    state.free[cell.y] &= ~bit(cell.x);
    return rest_fits(search, state);
}

/* Fill: can the pieces left be packed at all, in any order? A free cell is either covered by one of
 * them or a gap, and gaps soon run out. */
static bool rest_fits(struct search *search, struct state state) {
    if (is_hopeless(search, &state))
        return false;
    if (!state.left)
        return true;
    struct cell cell = uses(TIGHTEST) ? tightest_cell(search, &state) : first_free_cell(&state);
    for (int index = 0; index < search->count; index++)
        if (is_worth_trying(search, &state, index) &&
            fits_with_piece_on(search, &state, index, cell))
            return true;
    if (fits_with_gap_on(search, state, cell))
        return true;
    remember_failure(search, &state);
    return false;
}

/* Plain backtracking. With FILL it goes on only where the rest fits, so it never has to go back. */
static bool place_from(struct search *search, struct state state, int index) {
    if (uses(FILL) ? !rest_fits(search, state) : is_hopeless(search, &state))
        return false;
    if (index == search->count)
        return true;
    const struct piece *piece = search->pieces + index;
    struct packing *packing = search->packing;
    struct cell start = {0, 0};
    if (uses(TWINS) && piece->twin >= 0) /* In the first packing, twins lie in their own order. */
        start = (struct cell){packing->x[piece->twin], packing->y[piece->twin]};
    for (int y = start.y; y < packing->side; y++) {
        unsigned places = places_in_row(&state, piece, y);
        if (y == start.y)
            places &= ~(bit(start.x) - 1);
        for (; places; places &= places - 1) {
            int x = lowest_bit(places);
            packing->x[index] = (uint8_t)x;
            packing->y[index] = (uint8_t)y;
            if (place_from(search, with_piece(search, state, index, x, y), index + 1))
                return true;
        }
    }
    remember_failure(search, &state);
    return false;
}

static struct piece piece_of(const uint16_t *boxes, int index) {
    struct piece piece = {.twin = -1};
    uint16_t box = pushed_to_corner(boxes[index]);
    struct cell *cell = piece.cell;
    for (unsigned cells = box; cells; cells &= cells - 1)
        *cell++ = (struct cell){lowest_bit(cells) % 4, lowest_bit(cells) / 4};
    for (int earlier = 0; earlier < index; earlier++)
        if (pushed_to_corner(boxes[earlier]) == box)
            piece.twin = earlier;
    return piece;
}

static bool packs_in(struct search *search, int side) {
    int gaps = side * side - TETROMINO_CELLS * search->count;
    if (gaps < 0)
        return false;
    struct state state = {.gaps = (uint16_t)gaps, .left = (uint32_t)bit(search->count) - 1};
    for (int y = 0; y < side; y++)
        state.free[y] = (uint16_t)(bit(side) - 1);
    search->packing->side = side;
    return place_from(search, state, 0);
}

enum status pack_first(const uint16_t *boxes, int count, struct packing *packing,
                       struct control *control) {
    struct search search = {.count = count, .packing = packing, .control = control};
    for (int index = 0; index < count; index++)
        search.pieces[index] = piece_of(boxes, index);
    search.failed = calloc(TABLE_SLOTS, sizeof(struct state));
    if (!search.failed)
        return STATUS_NO_MEMORY;
    int side = 2;
    while (!packs_in(&search, side) && !control->stopped)
        side++;
    free(search.failed);
    return control->stopped ? STATUS_STOPPED : STATUS_FOUND;
}
