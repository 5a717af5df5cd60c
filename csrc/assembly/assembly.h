/* Takes pieces of cubes apart by slides along the axes. cffi reads this file: keep it to plain
 * declarations.
 *
 * A direction is 2 * axis, plus 1 if it is the negative one. Axis 2 points up. */
#ifndef ASSEMBLY_ASSEMBLY_H
#define ASSEMBLY_ASSEMBLY_H

#include "base/base.h"

struct assembly_problem {
    int pieces;
    const int *sizes;
    const int *cubes; /* Three coordinates for each cube, piece by piece. None overlap. */
    /* Unless -1, this piece stands on a table. Then the others may only be pulled straight off it,
     * and not downwards. */
    int base;
    int most_positions; /* For one search of slides. */
};

/* A move is its direction, its distance, the number of pieces that move, and those pieces. With a
 * distance of 0 they come off, and the moves that take them apart are next. */
struct assembly_moves {
    int *numbers;
    size_t room;
    size_t count; /* If that is more than the room, the rest were not written. */
};

/* STATUS_NONE if the pieces are locked, and STATUS_OVERFLOW if there are too many positions to
 * tell. Single pieces come off where they can, upwards first, after few slides. */
enum status assembly_take_apart(const struct assembly_problem *problem,
                                struct assembly_moves *moves, struct control *control);

#endif
