/* The Laser Maze search. cffi reads this file: keep it to plain declarations. */
#ifndef LASER_LASER_H
#define LASER_LASER_H

#include "base/base.h"

enum { LASER_SIDE = 5, LASER_CELLS = 25, LASER_MAX_TARGETS = 3 };

enum laser_kind {
    LASER_EMPTY,
    LASER_LASER,
    LASER_SPLITTER,
    LASER_CHECKPOINT,
    LASER_MUST_LIGHT, /* A target that must be lit. */
    LASER_TARGET,
    LASER_MIRROR,
    LASER_BLOCKER,
    LASER_KINDS
};

/* The way that a token faces or a beam goes. Only a token can be unturned. */
enum laser_facing { LASER_NORTH, LASER_EAST, LASER_SOUTH, LASER_WEST, LASER_UNTURNED };

struct laser_token {
    uint8_t kind;
    uint8_t facing;
};

struct laser_challenge {
    struct laser_token grid[LASER_CELLS]; /* Row by row from the top left. */
    uint8_t hand[LASER_KINDS];            /* How many of each kind. */
    int targets;
    bool stray_beams; /* Whether a beam may leave the grid or stop on a dead side. */
};

/* The caller sets `kept` and `room`. Solution number `limit` goes in the last place of `kept`, and
 * those before it in the places before. */
struct laser_solutions {
    uint64_t count;
    uint64_t room;
    struct laser_token (*kept)[LASER_CELLS];
};

/* Counts solutions, always in the same order, and stops at `limit`. A challenge that the box
 * cannot hold, or a limit of 0, is STATUS_BAD_INPUT. Allocates nothing. */
enum status laser_search(const struct laser_challenge *challenge, uint64_t limit,
                         struct laser_solutions *solutions, struct control *control);

#endif
