/* Shortest solutions: first the fewest plank moves, then the steps that make them. */
#include "base/control.h"
#include "river/guided.h"
#include "river/moves.h"

enum { WORK_PER_POLL = 1 << 17, FIRST_TURN = 1 << 20, TURN_GROWTH = 4 };

struct search {
    const struct river_board *board;
    int finish;
    struct control *control;
    struct spans spans;
    struct table layouts; /* The states when walking is free. */
    struct table stances; /* The states when it is not. There, the hiker's place is his peg. */
    uint32_t *next;
    int64_t work, work_left; /* Since the last poll, and until the end of this search's turn. */
};

/* The work of so many looks for the hiker's place, each of which may visit every plank. */
static int64_t work_of(const struct search *search, int looks) {
    return (int64_t)looks * (4 + search->board->plank_count) * search->spans.words;
}

/* Counts those looks. True is stop. */
static bool must_stop(struct search *search, int looks) {
    search->work += work_of(search, looks);
    if (search->work >= WORK_PER_POLL) {
        search->work_left -= search->work;
        search->work = 0;
        control_poll(search->control);
    }
    return search->control->stopped || search->work_left < 0;
}

/* Counts a node with so many moves. STATUS_FOUND is go on. */
static enum status visit(struct search *search, const struct table *table, int moves) {
    search->control->nodes++;
    return must_stop(search, 1 + moves) ? STATUS_STOPPED : table->failure;
}

/* The hiker only ever walks along spans, so he gets no further than with a plank on every one. */
static bool is_cut_off(const struct search *search) {
    const struct spans *spans = &search->spans;
    uint64_t every[MAX_WORDS];
    for (int i = 0; i < MAX_WORDS; i++)
        every[i] = ~UINT64_C(0);
    return place_of(spans, every, search->board->hiker, spans->words) !=
           place_of(spans, every, search->finish, spans->words);
}

/* Marks the layouts from `first` on in which the hiker can walk to the finish. True if any. */
ALWAYS_INLINE bool mark_goals(struct search *search, uint32_t first, int words) {
    bool any = false;
    for (uint32_t number = first; number < search->layouts.count && !must_stop(search, 1);
         number++) {
        struct state *state = state_at(&search->layouts, number, words);
        any |= state->useful =
            state->place == place_of(&search->spans, state->planks, search->finish, words);
    }
    return any;
}

/* Searches layer by layer up to the first with a goal, and then walks back from its goals to mark
 * every layout that lies on a solution with the fewest plank moves. */
ALWAYS_INLINE enum status mark_useful(struct search *search, bool *several, int words) {
    struct table *table = &search->layouts;
    meet_start(table, &search->spans, search->board, words);
    enum status status = table->failure;
    for (uint32_t number = 0; status == STATUS_FOUND && !mark_goals(search, number, words);) {
        if (number == table->count)
            return STATUS_NONE;
        for (uint32_t end = table->count; status == STATUS_FOUND && number < end; number++)
            status =
                visit(search, table, meet_next(table, &search->spans, number, search->next, words));
    }
    if (must_stop(search, 0))
        return STATUS_STOPPED;
    for (uint32_t number = table->count, last = 0; status == STATUS_FOUND && number-- > 1;) {
        const struct state *state = state_at(table, number, words);
        const struct state *other = state_at(table, last, words);
        if (!state->useful)
            continue;
        uint32_t stage = state->stage;
        *several |= stage == other->stage && !masks_equal(state->planks, other->planks, words);
        last = number;
        int count = meet_next(table, &search->spans, number, search->next, words);
        status = visit(search, table, count);
        while (count--) {
            struct state *before = state_at(table, search->next[count], words);
            before->useful |= before->stage < stage;
        }
    }
    return status;
}

/* Whether a lift or a lay keeps to the useful layouts, if there still are any to keep to. */
static bool is_useful(const struct search *search, const uint64_t *planks, int hiker,
                      uint32_t stage) {
    const struct table *table = &search->layouts;
    if (!table->states)
        return true;
    int words = table->words;
    uint32_t slot = *slot_of(table, planks, place_of(&search->spans, planks, hiker, words), words);
    const struct state *state = slot ? state_at(table, slot - 1, words) : NULL;
    return state && state->useful && state->stage == stage;
}

/* Of the ways into a stance of the layer that starts at `layer`, keeps the first of those with the
 * fewest plank moves. */
static void arrive(struct table *table, uint32_t layer, uint32_t from, const uint64_t *planks,
                   int hiker, int held, uint32_t stage) {
    uint32_t count = table->count, number = meet(table, planks, hiker, held, stage, table->words);
    struct state *state = state_at(table, number, table->words);
    if (number == count || (number >= layer && stage < state->stage)) {
        state->stage = stage;
        state->parent = from;
    }
}

static void take_steps(struct search *search, uint32_t from, uint32_t next_layer) {
    const struct spans *spans = &search->spans;
    struct table *table = &search->stances;
    int words = spans->words;
    const struct state *state = state_at(table, from, words);
    int hiker = state->place, held = state->held, exits[4], count = 0;
    uint32_t stage = state->stage;
    uint64_t planks[MAX_WORDS], moved[MAX_WORDS];
    mask_copy(planks, state->planks, words);
    for (int i = 0; i < words; i++)
        for (uint64_t rest = spans->at[hiker * words + i]; rest; rest &= rest - 1)
            exits[count++] = 64 * i + lowest_bit(rest);
    while (count--) {
        int index = exits[count];
        struct span span = spans->list[index];
        bool is_plank = mask_has(planks, index);
        if (is_plank)
            arrive(table, next_layer, from, planks, other_end(span, hiker), held, stage);
        if (held ? held != span.length || masks_meet(planks, spans->clashing + index * words, words)
                 : !is_plank)
            continue;
        mask_toggle(moved, planks, index, words);
        if (is_useful(search, moved, hiker, stage + 1))
            arrive(table, next_layer, from, moved, hiker, held ? 0 : span.length, stage + 1);
    }
}

static uint16_t step_between(const struct spans *spans, const struct state *from,
                             const struct state *to) {
    for (int i = 0; i < spans->words; i++)
        if (from->planks[i] != to->planks[i]) {
            struct span span = spans->list[64 * i + lowest_bit(from->planks[i] ^ to->planks[i])];
            int peg = other_end(span, to->place);
            return peg * RIVER_ACTIONS + (to->held ? RIVER_GRAB : RIVER_PLACE);
        }
    return to->place * RIVER_ACTIONS + RIVER_WALK;
}

/* The first stance from `first` on that is at the finish after the fewest lays, or NULL. */
static const struct state *best_goal(const struct search *search, uint32_t first) {
    const struct state *best = NULL;
    for (uint32_t number = first; number < search->stances.count; number++) {
        const struct state *state = state_at(&search->stances, number, search->spans.words);
        if (state->place == search->finish &&
            (!best || state->stage - !!state->held + 1 < best->stage - !!best->held + 1))
            best = state;
    }
    return best;
}

static enum status find_steps(struct search *search, struct river_solution *solution) {
    struct table *table = &search->stances;
    int words = search->spans.words;
    meet(table, search->spans.planks, search->board->hiker, search->board->held, 0, words);
    enum status status = table->failure;
    const struct state *goal = NULL;
    for (uint32_t number = 0; status == STATUS_FOUND && !(goal = best_goal(search, number));) {
        if (number == table->count)
            return STATUS_NONE;
        for (uint32_t end = table->count; status == STATUS_FOUND && number < end; number++) {
            take_steps(search, number, end);
            status = visit(search, table, 4);
        }
        solution->count++;
    }
    if (goal && solution->count <= solution->room)
        for (uint32_t step = solution->count; step--;) {
            const struct state *from = state_at(table, goal->parent, words);
            solution->steps[step] = step_between(&search->spans, from, goal);
            goal = from;
        }
    return status;
}

/* It is also STATUS_STOPPED once it has done `most_work`. */
static enum status breadth_first(struct search *search, bool by_steps, int64_t most_work,
                                 struct river_solution *solution) {
    int words = search->spans.words;
    if (most_work < work_of(search, 2 * search->board->plank_count)) /* For one node. */
        return STATUS_STOPPED;
    search->work_left = most_work;
    solution->count = 0;
    solution->several = false;
    /* The fewest steps need no marks, but this search is far quicker to find that there is none. */
    river_table_open(&search->layouts, words, solution->memory, search->control);
    solution->most_states = search->layouts.most;
    enum status status = words == 1 ? mark_useful(search, &solution->several, 1)
                                    : mark_useful(search, &solution->several, words);
    if (by_steps)
        river_table_close(&search->layouts);
    if (status == STATUS_FOUND) {
        river_table_open(&search->stances, words, solution->memory, search->control);
        status = find_steps(search, solution);
        river_table_close(&search->stances);
    }
    river_table_close(&search->layouts);
    return status;
}

static bool is_unsettled(const struct search *search, enum status status) {
    return status == STATUS_OVERFLOW || (status == STATUS_STOPPED && !search->control->stopped);
}

/* A search need not give way to one that has outgrown its memory. */
static int64_t work_for_turn(int64_t turn, enum status other_search) {
    return other_search == STATUS_OVERFLOW ? INT64_MAX : turn;
}

/* With many planks, the guided search is far quicker if few of them must move, and otherwise it may
 * be slower. So the two take ever longer turns, until one settles the board or both are too big. */
static enum status take_turns(struct search *search, struct guided *guided, bool by_steps,
                              struct river_solution *solution) {
    enum status by_breadth = STATUS_STOPPED, by_guide = STATUS_STOPPED;
    for (int64_t turn = FIRST_TURN; by_breadth != STATUS_OVERFLOW || by_guide != STATUS_OVERFLOW;
         turn *= TURN_GROWTH) {
        if (by_breadth != STATUS_OVERFLOW)
            by_breadth = breadth_first(search, by_steps, work_for_turn(turn, by_guide), solution);
        if (!is_unsettled(search, by_breadth))
            return by_breadth;
        if (by_guide != STATUS_OVERFLOW)
            by_guide = river_guided_solve(guided, work_for_turn(turn, by_breadth), solution,
                                          search->control);
        if (by_guide == STATUS_FOUND && solution->must_know_several && !solution->several)
            return breadth_first(search, by_steps, INT64_MAX, solution);
        if (!is_unsettled(search, by_guide))
            return by_guide;
    }
    return STATUS_OVERFLOW;
}

static enum status solve(struct search *search, bool by_steps, struct river_solution *solution,
                         struct arena *arena) {
    if (is_cut_off(search))
        return STATUS_NONE;
    if (search->board->plank_count <= RIVER_SMALL_PLANKS && !solution->only_guided)
        return breadth_first(search, by_steps, INT64_MAX, solution);
    struct guided *guided =
        river_guided(&search->spans, search->board, search->finish, by_steps, arena);
    if (!guided)
        return STATUS_NO_MEMORY;
    if (solution->only_guided)
        return river_guided_solve(guided, INT64_MAX, solution, search->control);
    return take_turns(search, guided, by_steps, solution);
}

enum status river_solve(const struct river_board *board, int finish, bool by_steps,
                        struct river_solution *solution, struct control *control) {
    struct arena arena = {0};
    struct search search;
    search.board = board;
    search.finish = finish;
    search.control = control;
    search.work = 0;
    solution->count = 0;
    solution->several = false;
    enum status status = river_spans(&search.spans, board, &arena);
    if (status == STATUS_FOUND && (finish < 1 || finish > board->width * board->height))
        status = STATUS_BAD_INPUT;
    if (status == STATUS_FOUND) {
        search.next = NEW(&arena, 2 * search.spans.count, uint32_t);
        status = arena.failed ? STATUS_NO_MEMORY : solve(&search, by_steps, solution, &arena);
    }
    arena_free(&arena);
    return status;
}
