/* The search by scarcity, as it answers the calls of tile.h. explore.h has the search itself. */
#ifndef TILE_SCARCE_H
#define TILE_SCARCE_H

#include "tile/scarce/estimate.h"

static void list_first_moves(struct search *search, struct position *start, int *moves) {
    search->moves = moves;
    explore_after(search, start, NULL, 0);
    int *run = search->call->runs;
    int count = (int)(search->moves - moves);
    for (int i = 0; i < count; i++)
        run[i] = search->sweep->placements[moves[i]];
    run[count] = END_OF_RUN;
}

static void count_or_list(struct search *search, struct position *start) {
    uint64_t count = explore_after(search, start, NULL, 0);
    uint32_t *limbs = search->call->count;
    if (!limbs)
        return;
    limbs[0] = (uint32_t)count;
    if (search->sweep->limbs > 1)
        limbs[1] = (uint32_t)(count >> 32);
}

static void answer(struct search *search, struct position *start) {
    int *moves = NEW(&search->arena, start->list.pitch, int);
    if (!moves)
        return;
    switch (search->call->name) {
    case CALL_ESTIMATE:
        estimate(search, start, moves);
        break;
    case CALL_MOVES:
        list_first_moves(search, start, moves);
        break;
    case CALL_LIST:
    case CALL_COUNT:
        count_or_list(search, start);
        break;
    }
}

static enum status run(struct tile_sweep *sweep, struct call *call) {
    const struct tile_problem *problem = sweep->problem;
    struct tables *tables = sweep->tables;
    struct search search;
    search.sweep = sweep;
    search.tables = tables;
    search.call = call;
    search.control = call->control;
    search.arena = (struct arena){0};
    search.failure = STATUS_NONE;
    search.has_remembered = false;
    search.has_ended = false;
    search.work = 0;
    search.moves = NULL;
    search.depth = 0;
    search.after = call->after;
    search.laid = NEW(&search.arena, problem->kinds, int);
    search.key = NEW(&search.arena, sweep->key_words, uint64_t);
    search.levels = NEW(&search.arena, problem->cells, struct level);
    struct position start;
    start.numbering = &tables->numbering;
    start.list = tables->whole;
    start.list.masks =
        NEW(&search.arena, (size_t)tables->numbering.words * start.list.pitch, uint64_t);
    call->request->paused = false;
    call->request->found = 0;
    if (call->request->taken_count == problem->cells) {
        search.failure = STATUS_BAD_INPUT;
    } else if (!search.arena.failed) {
        for (int depth = 0; depth < problem->cells; depth++)
            search.levels[depth].room_words = 0;
        answer(&search, &start);
    }
    if (search.arena.failed)
        search.failure = STATUS_NO_MEMORY;
    call->request->effort = search.work / WORK_PER_EFFORT;
    arena_free(&search.arena);
    return search.failure == STATUS_NONE ? STATUS_FOUND : search.failure;
}

#endif
