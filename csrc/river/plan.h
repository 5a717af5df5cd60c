/* A solution as plank moves alone, and how it plays out on the real board. */
#ifndef RIVER_PLAN_H
#define RIVER_PLAN_H

#include "river/routes.h"

/* The hiker lifts a plank from `lift_peg`, unless he holds one, and lays it from `lay_peg`. */
struct plank_move {
    uint16_t lifted, lift_peg, laid, lay_peg;
};

struct plan {
    struct plank_move *moves;
    int count;
};

/* Where plans are played, and room to work in. */
struct replay {
    struct network *network;
    int start, finish;
    struct routes from_start, to_goal;
};

/* Check the arena afterwards. */
void river_replay_open(struct replay *replay, struct network *network, int start, int finish,
                       struct arena *arena);

/* Writes the plan's steps, with the shortest walks filled in. False if it breaks a rule. */
bool river_play(struct replay *replay, struct plan plan, struct river_solution *solution);

/* Whether some other plan of as many moves is easily seen to work. False proves nothing. */
bool river_has_rival(struct replay *replay, struct plan plan);

#endif
