/* Where each shape can still lie. A placement is a shape and its anchor: the first of its cells in
 * reading order. The boards of several shapes lie side by side, one in each lane of a vector, so
 * that one shift serves a whole group. The file that includes the search sets SHAPE_LANES:
 * 4 where the processor can shift each lane by its own amount, and otherwise 1. */
#ifndef PACK_ANCHORS_H
#define PACK_ANCHORS_H

#include "pack/board.h"
#include "pack/tetromino.h"

/* One more than a file can have: first.h singles out one copy as a shape of its own. */
enum { MAX_SHAPES = TETROMINO_SHAPES + 1, MAX_GROUPS = MAX_SHAPES / SHAPE_LANES };

typedef uint64_t shape_lanes __attribute__((vector_size(8 * SHAPE_LANES)));

/* A board for each shape of a group. */
struct boards {
    shape_lanes word[BOARD_WORDS];
};

struct anchors {
    struct boards group[MAX_GROUPS];
};

struct placement {
    uint8_t shape, anchor;
};

ALWAYS_INLINE int groups_for(int shapes) {
    return (shapes + SHAPE_LANES - 1) / SHAPE_LANES;
}

ALWAYS_INLINE board anchors_of(const struct anchors *anchors, size_t shape) {
    board cells;
    EACH_WORD(i)
        cells.word[i] = anchors->group[shape / SHAPE_LANES].word[i][shape % SHAPE_LANES];
    return cells;
}

ALWAYS_INLINE void set_anchors(struct anchors *anchors, size_t shape, board cells) {
    EACH_WORD(i)
        anchors->group[shape / SHAPE_LANES].word[i][shape % SHAPE_LANES] = cells.word[i];
}

ALWAYS_INLINE void add_anchor(struct anchors *anchors, size_t shape, size_t anchor) {
    anchors->group[shape / SHAPE_LANES].word[anchor / 64][shape % SHAPE_LANES] |=
        bit((int)(anchor % 64));
}

ALWAYS_INLINE void clear_anchors(struct anchors *anchors, int groups) {
    for (int g = 0; g < groups; g++)
        EACH_WORD(i)
            anchors->group[g].word[i] = (shape_lanes){0};
}

ALWAYS_INLINE void add_anchors(struct anchors *anchors, const struct anchors *more, int groups) {
    for (int g = 0; g < groups; g++)
        EACH_WORD(i)
            anchors->group[g].word[i] |= more->group[g].word[i];
}

/* Word `i` of the cells, moved 1 to 63 places earlier in reading order: another number in each
 * lane. */
ALWAYS_INLINE shape_lanes word_moved_earlier(board cells, int i, shape_lanes places) {
    shape_lanes moved = cells.word[i] >> places;
    return i + 1 < BOARD_WORDS ? moved | cells.word[i + 1] << (64 - places) : moved;
}

ALWAYS_INLINE shape_lanes word_moved_later(const struct boards *cells, int i, shape_lanes places) {
    shape_lanes moved = cells->word[i] << places;
    return i > 0 ? moved | cells->word[i - 1] >> (64 - places) : moved;
}

/* Swaps each lane with the one `distance` away. After that for each power of two below
 * SHAPE_LANES, every lane has met all the others. */
ALWAYS_INLINE shape_lanes swapped_lanes(shape_lanes lanes, int distance) {
#if SHAPE_LANES == 4
    return distance == 1 ? (shape_lanes){lanes[1], lanes[0], lanes[3], lanes[2]}
                         : (shape_lanes){lanes[2], lanes[3], lanes[0], lanes[1]};
#else
    (void)distance;
    return lanes;
#endif
}

ALWAYS_INLINE uint64_t in_any_lane(shape_lanes lanes) {
    for (int distance = SHAPE_LANES / 2; distance; distance /= 2)
        lanes |= swapped_lanes(lanes, distance);
    return lanes[0];
}

#endif
