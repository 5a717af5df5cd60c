/* The geometry of one square, and a position in the search: what is free and what is left. */
#ifndef PACK_STATE_H
#define PACK_STATE_H

#include "pack/anchors.h"
#include "pack/credits.h"
#include "pack/problem.h"

struct shape {
    int offset[TETROMINO_CELLS]; /* Of each cell from the anchor. */
    int anchor_x;                /* The anchor's column in the bounding box. */
    uint16_t box;
    int width, height;
    int x_sum, y_sum; /* Over its cells. */
    bool is_t;
    uint32_t tally_unit; /* One copy, in a state's tally. */
};

/* The same for the shapes of one group, a lane each. */
struct shape_group {
    shape_lanes shape; /* Its index. */
    shape_lanes offset[TETROMINO_CELLS];
};

struct square {
    struct shape_group group[MAX_GROUPS];
    int side;
    int shapes; /* Of the file. The next index is for a copy that is singled out. */
    int groups; /* That are in use. */
    struct shape shape[MAX_SHAPES];
    board last_column;
    board x_mod_4[4], y_mod_4[4];
    board only[BOARD_CELLS]; /* Each cell as a board. */
    board dark;              /* As on a checkerboard. */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): what `deduce` fills in comes last. */
struct state {
    board free;
    struct {
        uint8_t of[MAX_SHAPES];
    } left;               /* Copies of each shape. */
    uint32_t tally;       /* `left` as one number, for the table of failures. */
    uint32_t shapes_left; /* A bit for each shape with a copy left. */
    int pieces;
    int slack; /* What the weight bound leaves to spend. */
    credits credit;
    int stage, line; /* How far the sweep has come. */

    /* `deduce` fills in the rest. Every packing of this state keeps to it. */
    int gaps;
    board may_stay_empty;
    struct anchors anchors;
};

#define EACH_SHAPE_LEFT(s, state)                                                                  \
    for (uint64_t shapes_ = (state)->shapes_left, s; shapes_ && ((s) = lowest_bit(shapes_), true); \
         shapes_ &= shapes_ - 1)

/* A tally has the copies left in its low 26 bits. While a singled-out copy is left, the next five
 * say which piece it stands for. The top bit marks a state of any mix. */
enum { SINGLED_OUT_SHIFT = 26, ANY_MIX_SHIFT = 31, PIECES_BITS = 5 };

ALWAYS_INLINE uint32_t any_mix_label(const struct state *root) {
    return (uint32_t)bit(ANY_MIX_SHIFT) | root->tally >> SINGLED_OUT_SHIFT << SINGLED_OUT_SHIFT;
}

ALWAYS_INLINE uint32_t any_mix_tally(uint32_t label, const struct state *state) {
    return label | state->shapes_left << PIECES_BITS | state->pieces;
}

ALWAYS_INLINE bool is_singled_out(const struct square *square, size_t shape) {
    return shape == (size_t)square->shapes;
}

/* Returns the anchors at which the shape lies inside the square. */
static board lay_out_shape(struct square *square, int s, uint16_t box) {
    struct shape *shape = &square->shape[s];
    int side = square->side, width = 0, height = 0, dark = 0, index = 0;
    shape->anchor_x = lowest_bit(box);
    shape->x_sum = shape->y_sum = 0;
    for (uint64_t cells = box; cells; cells &= cells - 1) {
        int x = lowest_bit(cells) % 4, y = lowest_bit(cells) / 4;
        shape->offset[index++] = y * side + x - shape->anchor_x;
        shape->x_sum += x;
        shape->y_sum += y;
        dark += (x + y) % 2;
        width = x < width ? width : x + 1;
        height = y + 1;
    }
    for (int part = 0; part < TETROMINO_CELLS; part++)
        square->group[s / SHAPE_LANES].offset[part][s % SHAPE_LANES] = shape->offset[part];
    shape->box = box;
    shape->width = width;
    shape->height = height;
    shape->is_t = dark != 2;
    board anchors = no_cells();
    for (int y = 0; y + height <= side; y++)
        for (int x = 0; x + width <= side; x++)
            add_cell(&anchors, y * side + x + shape->anchor_x);
    return anchors;
}

/* Sets up the square and its empty state. False if some shape is too long for it. */
static bool lay_out(struct square *square, struct state *state, const struct problem *problem,
                    int side) {
    square->side = side;
    square->shapes = problem->shapes;
    square->groups = groups_for(problem->shapes);
    state->free = square->last_column = square->dark = no_cells();
    for (int i = 0; i < 4; i++)
        square->x_mod_4[i] = square->y_mod_4[i] = no_cells();
    for (int cell = 0; cell < side * side; cell++) {
        int x = cell % side, y = cell / side;
        add_cell(&state->free, cell);
        square->only[cell] = no_cells();
        add_cell(&square->only[cell], cell);
        if (x == side - 1)
            add_cell(&square->last_column, cell);
        add_cell(&square->x_mod_4[x % 4], cell);
        add_cell(&square->y_mod_4[y % 4], cell);
        if ((x + y) % 2)
            add_cell(&square->dark, cell);
    }
    state->pieces = problem->pieces;
    state->tally = 0;
    state->shapes_left = bit(problem->shapes) - 1;
    state->slack = state->stage = state->line = 0;
    state->credit = no_limits();
    state->gaps = -1; /* Not yet deduced. */
    state->may_stay_empty = state->free;
    clear_anchors(&state->anchors, MAX_GROUPS);
    for (int s = 0; s < MAX_SHAPES; s++) {
        struct shape_group *group = &square->group[s / SHAPE_LANES];
        group->shape[s % SHAPE_LANES] = s;
        for (int part = 0; part < TETROMINO_CELLS; part++)
            group->offset[part][s % SHAPE_LANES] =
                1; /* Any legal shift, in a lane with no shape. */
    }
    uint32_t unit = 1; /* The product of (copies + 1) is at most 2^26. */
    for (int s = 0; s < problem->shapes; s++) {
        board anchors = lay_out_shape(square, s, problem->box[s]);
        if (is_empty(anchors))
            return false;
        set_anchors(&state->anchors, s, anchors);
        state->left.of[s] = problem->copies[s];
        square->shape[s].tally_unit = unit;
        state->tally += unit * problem->copies[s];
        unit *= problem->copies[s] + 1U;
    }
    return true;
}

/* Copies all that `deduce` does not fill in. Here and below, `to` may be `from`. */
ALWAYS_INLINE void inherit(struct state *to, const struct state *from) {
    to->free = from->free;
    to->left = from->left;
    to->tally = from->tally;
    to->shapes_left = from->shapes_left;
    to->pieces = from->pieces;
    to->slack = from->slack;
    to->credit = from->credit;
    to->stage = from->stage;
    to->line = from->line;
}

ALWAYS_INLINE void copy_state(const struct square *square, struct state *to,
                              const struct state *from) {
    inherit(to, from);
    to->gaps = from->gaps;
    to->may_stay_empty = from->may_stay_empty;
    clear_anchors(&to->anchors, square->groups);
    add_anchors(&to->anchors, &from->anchors, square->groups);
}

ALWAYS_INLINE void take_copy(const struct square *square, struct state *state, size_t shape) {
    state->shapes_left ^= (uint32_t)(--state->left.of[shape] == 0) << shape;
    state->tally -= square->shape[shape].tally_unit;
}

ALWAYS_INLINE void place(const struct square *square, struct state *to, const struct state *from,
                         struct placement at) {
    const struct shape *shape = &square->shape[at.shape];
    const board *only = square->only + at.anchor;
    board cells = either(either(only[0], only[shape->offset[1]]),
                         either(only[shape->offset[2]], only[shape->offset[3]]));
    inherit(to, from);
    take_copy(square, to, at.shape);
    to->free = without(from->free, cells);
    to->pieces--;
}

/* The anchors at which all of the shape's cells are among `cells`, edges aside. */
ALWAYS_INLINE board anchors_within(const struct shape *shape, board cells) {
    board anchors = cells;
    for (int i = 1; i < TETROMINO_CELLS; i++)
        anchors = both(anchors, earlier(cells, shape->offset[i]));
    return anchors;
}

#endif
