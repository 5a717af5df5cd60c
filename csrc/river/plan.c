#include "river/plan.h"

enum { SUBSTITUTES_TO_TRY = 16 };

void river_replay_open(struct replay *replay, struct network *network, int start, int finish,
                       struct arena *arena) {
    replay->network = network;
    replay->start = start;
    replay->finish = finish;
    replay->from_start = river_new_routes(network, arena);
    replay->to_goal = river_new_routes(network, arena);
}

static void write_step(struct river_solution *solution, int peg, enum river_action action) {
    if (solution->count < solution->room)
        solution->steps[solution->count] = (uint16_t)(peg * RIVER_ACTIONS + action);
    solution->count++;
}

static bool walk(struct replay *replay, const uint64_t *planks, int from, int goal,
                 struct river_solution *solution) {
    const struct arrival *to = replay->to_goal.to;
    routes_from(replay->network, on_foot(planks), goal, &replay->to_goal);
    if (to[from].cost == UNREACHABLE)
        return false;
    for (; from != goal; from = to[from].previous)
        write_step(solution, to[from].previous, RIVER_WALK);
    return true;
}

bool river_play(struct replay *replay, struct plan plan, struct river_solution *solution) {
    const struct spans *spans = replay->network->spans;
    int words = spans->words, hiker = replay->start;
    uint64_t planks[MAX_WORDS];
    mask_copy(planks, spans->planks, words);
    solution->count = 0;
    for (int at = 0; at < plan.count; at++) {
        struct plank_move move = plan.moves[at];
        if (move.lifted != NO_SPAN) {
            if (!mask_has(planks, move.lifted) ||
                !walk(replay, planks, hiker, move.lift_peg, solution))
                return false;
            hiker = move.lift_peg;
            write_step(solution, other_end(spans->list[move.lifted], hiker), RIVER_GRAB);
            mask_flip(planks, move.lifted);
        }
        if (move.laid == NO_SPAN ||
            masks_meet(planks, spans->clashing + move.laid * words, words) ||
            !walk(replay, planks, hiker, move.lay_peg, solution))
            return false;
        hiker = move.lay_peg;
        write_step(solution, other_end(spans->list[move.laid], hiker), RIVER_PLACE);
        mask_flip(planks, move.laid);
    }
    return walk(replay, planks, hiker, replay->finish, solution);
}

/* Whether the plan also works with a plank near the start in place of the one that a move lifts. */
static bool has_substitute(struct replay *replay, struct plan plan, struct plank_move *move) {
    const struct spans *spans = replay->network->spans;
    const struct plank_move original = *move;
    const struct routes *near = &replay->from_start;
    int length = spans->list[original.lifted].length, tried = 0;
    struct river_solution unwritten = {0};
    bool works = false;
    for (int at = 0; at < near->count && tried < SUBSTITUTES_TO_TRY && !works; at++) {
        move->lift_peg = near->order[at];
        move->lifted = plank_at(replay->network, spans->planks, move->lift_peg, length);
        if (move->lifted != NO_SPAN && move->lifted != original.lifted) {
            tried++;
            works = river_play(replay, plan, &unwritten);
        }
    }
    *move = original;
    return works;
}

bool river_has_rival(struct replay *replay, struct plan plan) {
    struct network *network = replay->network;
    routes_from(network, on_foot(network->spans->planks), replay->start, &replay->from_start);
    for (int at = 0; at < plan.count && !network_must_stop(network); at++)
        if (plan.moves[at].lifted != NO_SPAN && has_substitute(replay, plan, plan.moves + at))
            return true;
    return false;
}
