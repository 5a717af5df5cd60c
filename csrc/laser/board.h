/* The grid as a bitboard, and what each token does to a beam. */
#ifndef LASER_BOARD_H
#define LASER_BOARD_H

#include "base/bits.h"
#include "laser/laser.h"

/*  0  1  2  3  4
 *  5  6  7  8  9
 * 10 11 12 13 14    A set of cells has one bit for each.
 * 15 16 17 18 19
 * 20 21 22 23 24 */
typedef uint32_t cells;

enum { WAYS = 4, TOP_ROW = 0x1f, LEFT_COLUMN = 0x108421, ALL_CELLS = 0x1ffffff };

ALWAYS_INLINE cells only(int cell) {
    return (cells)1 << cell;
}

ALWAYS_INLINE int opposite(int way) {
    return way ^ 2;
}

/* Also the facing of a checkpoint that lets this beam through. */
ALWAYS_INLINE int axis_of(int way) {
    return way & 1;
}

ALWAYS_INLINE bool goes_to_higher_cells(int way) {
    return way == LASER_EAST || way == LASER_SOUTH;
}

/* The cells from `cell` to the edge, itself left out. */
static inline cells ray_from(int cell, int way) {
    int column = cell % LASER_SIDE;
    bool level = way == LASER_EAST || way == LASER_WEST;
    cells line = level ? (cells)TOP_ROW << (cell - column) : (cells)LEFT_COLUMN << column;
    return line & (goes_to_higher_cells(way) ? ~(2 * only(cell) - 1) : only(cell) - 1);
}

/* The cells one step on from these. */
ALWAYS_INLINE cells stepped(cells from, int way) {
    switch (way) {
    case LASER_NORTH:
        return from >> LASER_SIDE;
    case LASER_EAST:
        return (from << 1) & ALL_CELLS & ~(cells)LEFT_COLUMN;
    case LASER_SOUTH:
        return (from << LASER_SIDE) & ALL_CELLS;
    default:
        return (from & ~(cells)LEFT_COLUMN) >> 1;
    }
}

/* The one that a beam going this way meets first, of some cells in a line. There must be one. */
ALWAYS_INLINE int nearest(cells line, int way) {
    return goes_to_higher_cells(way) ? lowest_bit(line) : 31 - __builtin_clz(line);
}

/* An effect has bit `way` set for each beam that goes on, or else is one of the three endings. */
enum { N = 1, E = 2, S = 4, W = 8, ONWARD = N | E | S | W, DEAD = 0, LIT = 16, MUZZLE = 32 };

/* By kind, by facing, and by the way that the beam goes: north, east, south, west. */
/* clang-format off */
static const uint8_t EFFECTS[LASER_KINDS][WAYS][WAYS] = {
    [LASER_LASER]      = {{DEAD, DEAD, MUZZLE, DEAD}, {DEAD, DEAD, DEAD, MUZZLE},
                          {MUZZLE, DEAD, DEAD, DEAD}, {DEAD, MUZZLE, DEAD, DEAD}},
    [LASER_TARGET]     = {{W, S, LIT, DEAD}, {DEAD, N, W, LIT},
                          {LIT, DEAD, E, N}, {E, LIT, DEAD, S}},
    [LASER_MUST_LIGHT] = {{W, S, LIT, DEAD}, {DEAD, N, W, LIT},
                          {LIT, DEAD, E, N}, {E, LIT, DEAD, S}},
    [LASER_SPLITTER]   = {{N | W, E | S, S | E, W | N}, {N | E, E | N, S | W, W | S}},
    [LASER_MIRROR]     = {{W, S, E, N}, {E, N, W, S}},
    [LASER_CHECKPOINT] = {{N, DEAD, S, DEAD}, {DEAD, E, DEAD, W}},
};
/* clang-format on */

/* How many facings differ. A token with two is the same after a half turn. */
static const uint8_t FACINGS[LASER_KINDS] = {
    [LASER_LASER] = 4,    [LASER_TARGET] = 4, [LASER_MUST_LIGHT] = 4,
    [LASER_SPLITTER] = 2, [LASER_MIRROR] = 2, [LASER_CHECKPOINT] = 2,
};

ALWAYS_INLINE bool is_target(int kind) {
    return kind == LASER_TARGET || kind == LASER_MUST_LIGHT;
}

/* The double mirror that slants as this target mirror does. */
ALWAYS_INLINE struct laser_token as_double_mirror(struct laser_token target) {
    return (struct laser_token){LASER_MIRROR, target.facing % FACINGS[LASER_MIRROR]};
}

#endif
