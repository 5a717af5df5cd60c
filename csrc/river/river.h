/* The River Crossing search. cffi reads this file: keep it to plain declarations. */
#ifndef RIVER_RIVER_H
#define RIVER_RIVER_H

#include "base/base.h"

enum { RIVER_MAX_SIDE = 32, RIVER_SMALL_HOLES = 35, RIVER_SMALL_PLANKS = 8 };

/* Holes are numbered from 1 in reading order. `ends` has two pegs for each plank, the lower first.
 * `held` is the length of the plank in hand, or 0. A board that cannot be is STATUS_BAD_INPUT. */
struct river_board {
    int width, height, hiker, held, peg_count, plank_count;
    const uint16_t *pegs, *ends;
};

enum river_action { RIVER_WALK, RIVER_GRAB, RIVER_PLACE, RIVER_ACTIONS };

struct river_solution {
    size_t memory;        /* Given: the bytes that the states may take. More is STATUS_OVERFLOW. */
    uint32_t most_states; /* How many that was, in the last table. */
    uint32_t room;        /* Given: the length of `steps`, which is filled only if `count` fits. */
    uint32_t count;
    uint16_t *steps; /* Each is peg * RIVER_ACTIONS + action. */
    bool several; /* Whether more than one list of plank moves was seen to be as short as can be. */
    bool must_know_several; /* Given: to look for such a list however long that takes. */
    bool only_guided;       /* Given: for tests of the search that is meant for many planks. */
};

/* Finds the fewest plank moves and then the fewest steps, or `by_steps` the other way round. */
enum status river_solve(const struct river_board *board, int finish, bool by_steps,
                        struct river_solution *solution, struct control *control);

struct river_crossing {
    uint64_t pegs; /* Bit n is hole n. */
    int start, finish, moves;
    uint16_t ends[16]; /* Of up to RIVER_SMALL_PLANKS planks. */
};

/* For the generator, on a board of up to RIVER_SMALL_HOLES holes and with empty hands. Explores
 * every layout of the planks, and finds the one from which it takes the most plank moves, up to
 * `most_moves`, to get from the bottom row to the top row.
 *
 * There is none if there are over `most_layouts`. Nor is there if the hiker never gets to some peg:
 * if no plank rests there, `pegs` is then those that he does get to, and otherwise it is 0.
 *
 * A seed's board depends on the nodes counted here, and on how ties are broken. */
enum status river_hardest(const struct river_board *board, int most_layouts, int most_moves,
                          struct river_crossing *crossing, struct control *control);

#endif
