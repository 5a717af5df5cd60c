/* Boxes and sets of cells.
 *
 * A plane is a set of cells, one bit each, in `stride` words a row: the cell (x, y) is bit x % 64
 * of word y * stride + x / 64. */
#ifndef FOLD_PLANE_H
#define FOLD_PLANE_H

#include "base/bits.h"
#include "fold/fold.h"

struct cell {
    int x, y;
};

ALWAYS_INLINE int lesser(int a, int b) {
    return a < b ? a : b;
}

ALWAYS_INLINE int greater(int a, int b) {
    return a > b ? a : b;
}

/* `word` must not be 0. */
ALWAYS_INLINE int highest_bit(uint64_t word) {
    return 63 - __builtin_clzll(word);
}

ALWAYS_INLINE struct fold_box box_of(int left, int top, int right, int bottom) {
    return (struct fold_box){(uint8_t)left, (uint8_t)top, (uint8_t)right, (uint8_t)bottom};
}

ALWAYS_INLINE struct fold_box box_at(struct cell cell) {
    return box_of(cell.x, cell.y, cell.x, cell.y);
}

/* Inside out, so that `box_around` it and another box is that box. */
ALWAYS_INLINE struct fold_box no_box(void) {
    return box_of(UINT8_MAX, UINT8_MAX, 0, 0);
}

ALWAYS_INLINE bool box_is_empty(struct fold_box box) {
    return box.left > box.right || box.top > box.bottom;
}

ALWAYS_INLINE struct fold_box box_around(struct fold_box a, struct fold_box b) {
    return box_of(lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                  greater(a.bottom, b.bottom));
}

ALWAYS_INLINE struct fold_box box_overlap(struct fold_box a, struct fold_box b) {
    return box_of(greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right),
                  lesser(a.bottom, b.bottom));
}

ALWAYS_INLINE bool box_holds(struct fold_box outer, struct fold_box inner) {
    return (outer.left <= inner.left) & (outer.top <= inner.top) & (outer.right >= inner.right) &
           (outer.bottom >= inner.bottom);
}

ALWAYS_INLINE bool box_equals(struct fold_box a, struct fold_box b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

/* The part of columns `left` to `right` that lies in this word of a row. */
ALWAYS_INLINE uint64_t columns_in_word(int left, int right, int word) {
    int first = greater(left - 64 * word, 0);
    int last = lesser(right - 64 * word, 63);
    return first > last ? 0 : (UINT64_MAX << first) & (UINT64_MAX >> (63 - last));
}

ALWAYS_INLINE bool plane_has(const uint64_t *plane, int stride, struct cell cell) {
    return plane[cell.y * stride + cell.x / 64] & bit(cell.x % 64);
}

ALWAYS_INLINE void plane_add(uint64_t *plane, int stride, struct cell cell) {
    plane[cell.y * stride + cell.x / 64] |= bit(cell.x % 64);
}

/* Empties the rows of `box`, from side to side. */
ALWAYS_INLINE void plane_clear(uint64_t *plane, int stride, struct fold_box box) {
    for (int i = box.top * stride; i < (box.bottom + 1) * stride; i++)
        plane[i] = 0;
}

#endif
