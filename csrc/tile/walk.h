/* The search itself: cover the first free cell in every way, and merge states that are met again.
 *
 * The engine that includes this file supplies `struct board`, one thread's view of the cells, and
 * `struct position`, a move and what it leaves, with these functions:
 *
 *   open_board   the first position; STATUS_NONE if that is dead
 *   list_moves   the moves from a position that are not plainly dead, always in the same order
 *   enter, leave make and unmake a move
 *   key_of       the key of the position last entered, `key_words` long */
#ifndef TILE_WALK_H
#define TILE_WALK_H

#include <stdlib.h>

#include "base/control.h"
#include "tile/search.h"

/* Near the end, working a state out again is quicker than fetching it from memory. */
enum { FEWEST_CELLS_REMEMBERED = 16, ENOUGH_TASKS = 256, DEEPEST_TASKS = 16 };

struct walker {
    struct board board;
    struct tile_search *search;
    struct control *control;
    enum status trouble; /* STATUS_NONE while all is well; STATUS_FOUND is the limit reached. */
    uint64_t found, limit;
    int tasks, tasks_seen, my_task;
};

ALWAYS_INLINE bool worth_remembering(const struct position *at) {
    return at->cells_left >= FEWEST_CELLS_REMEMBERED;
}

ALWAYS_INLINE bool recall(struct walker *walker, const struct position *at, uint32_t *value) {
    const struct board *board = &walker->board;
    return worth_remembering(at) &&
           memo_find(&walker->search->memo, key_of(board, at), key_words(board), value);
}

ALWAYS_INLINE void remember(struct walker *walker, const struct position *at, uint32_t value) {
    const struct board *board = &walker->board;
    if (worth_remembering(at) &&
        !memo_add(&walker->search->memo, key_of(board, at), key_words(board), value))
        walker->trouble = STATUS_NO_MEMORY;
}

/* Counts a node and lists its moves, whose entries it starts to fetch. */
ALWAYS_INLINE int expand(struct walker *walker, const struct position *at, struct position *moves) {
    if (control_visit(walker->control, POLL_PERIOD)) {
        walker->trouble = STATUS_STOPPED;
        return 0;
    }
    int count = list_moves(&walker->board, at, moves);
    for (int i = 0; KEYS_KNOWN_BEFORE_ENTERING && worth_remembering(at) && i < count; i++) {
        uint64_t hash = hash_of(key_of(&walker->board, moves + i), key_words(&walker->board));
        __builtin_prefetch(bucket_of(&walker->search->memo, hash, key_words(&walker->board)));
    }
    return count;
}

/* The node for a position with an area still to open, or 0 if none of its moves leads anywhere. */
static uint32_t add_node(struct walker *walker, const struct position *at,
                         const struct position *moves, int count) {
    int live = 0, last = 0;
    for (int i = 0; i < count; i++)
        if (moves[i].value)
            live++, last = i;
    if (live == 0)
        return 0;
    if (live == 1 && moves[last].unopened == at->unopened)
        return moves[last].value;
    struct diagram *diagram = &walker->search->diagram;
    size_t node = atomic_fetch_add_explicit(&diagram->used, live, memory_order_relaxed);
    if (node + live > diagram->capacity) {
        walker->trouble = STATUS_OVERFLOW;
        return 0;
    }
    struct edge *edge = diagram->edges + node;
    for (int i = 0; i <= last; i++) {
        uint16_t opened = moves[i].unopened != at->unopened ? at->first_free : NO_CELL;
        if (moves[i].value)
            *edge++ = (struct edge){moves[i].value, opened, !moves[i].unopened, i == last};
    }
    return (uint32_t)node;
}

ALWAYS_INLINE uint32_t credit(struct walker *walker, uint32_t solutions) {
    walker->found += solutions;
    if (walker->found >= walker->limit)
        walker->trouble = STATUS_FOUND;
    return solutions;
}

/* The number of ways to finish or, while an area is still to open, a node of the diagram. Means
 * nothing once there is trouble. `moves` is unused room for positions. */
static uint32_t value_of(struct walker *walker, const struct position *at, struct position *moves) {
    uint32_t value = 1;
    if (at->cells_left == 0 || recall(walker, at, &value))
        return credit(walker, value);
    int count = expand(walker, at, moves);
    uint64_t sum = 0;
    for (int i = 0; i < count && walker->trouble == STATUS_NONE; i++) {
        enter(&walker->board, at, moves + i);
        sum += moves[i].value = value_of(walker, moves + i, moves + count);
        leave(&walker->board, at, moves + i);
    }
    if (walker->trouble != STATUS_NONE)
        return 0;
    uint32_t modulus = walker->search->problem->modulus;
    if (sum && at->unopened)
        sum = add_node(walker, at, moves, count);
    else if (modulus)
        sum %= modulus;
    else if (sum > UINT32_MAX)
        walker->trouble = STATUS_OVERFLOW;
    if (walker->trouble == STATUS_NONE)
        remember(walker, at, (uint32_t)sum);
    return (uint32_t)sum;
}

/* Every position `depth` moves on is a task. All threads meet them in the same order, and each
 * works out those whose number it has drawn. With no number drawn, this only counts them. */
static void visit_tasks(struct walker *walker, const struct position *at, struct position *moves,
                        int depth) {
    if (depth == 0 || at->cells_left == 0) {
        if (walker->tasks_seen++ == walker->my_task) {
            walker->control->fraction = (double)walker->my_task / walker->tasks;
            value_of(walker, at, moves);
            walker->my_task = atomic_fetch_add(&walker->search->next_task, 1);
        }
        return;
    }
    int count = expand(walker, at, moves);
    for (int i = 0; i < count && walker->trouble == STATUS_NONE; i++) {
        enter(&walker->board, at, moves + i);
        visit_tasks(walker, moves + i, moves + count, depth - 1);
        leave(&walker->board, at, moves + i);
    }
}

static void work(struct walker *walker, const struct position *first, struct position *moves) {
    int depth = 0;
    walker->my_task = -1;
    while (walker->tasks < ENOUGH_TASKS && depth < DEEPEST_TASKS) {
        visit_tasks(walker, first, moves, ++depth);
        walker->tasks = walker->tasks_seen;
        walker->tasks_seen = 0;
    }
    walker->my_task = atomic_fetch_add(&walker->search->next_task, 1);
    visit_tasks(walker, first, moves, depth);
}

/* Finds a solution and leaves it in `path`. While `resuming`, the position is on the path of the
 * last solution, and the search picks up just after that. */
static bool find_next(struct walker *walker, const struct position *at, struct position *moves,
                      int depth, bool resuming) {
    struct tile_search *search = walker->search;
    if (at->cells_left == 0) {
        search->path_length = resuming ? search->path_length : depth;
        return !resuming;
    }
    uint32_t solutions = 0;
    if (recall(walker, at, &solutions) && solutions == 0)
        return false;
    int count = expand(walker, at, moves), first = 0;
    while (resuming && first < count && moves[first].shape != search->path[depth].shape)
        first++;
    for (int i = first; i < count && walker->trouble == STATUS_NONE; i++) {
        search->path[depth] = (struct tile_move){at->first_free, moves[i].shape};
        enter(&walker->board, at, moves + i);
        bool found = find_next(walker, moves + i, moves + count, depth + 1, resuming && i == first);
        leave(&walker->board, at, moves + i);
        if (found)
            return true;
    }
    if (!resuming && walker->trouble == STATUS_NONE)
        remember(walker, at, 0);
    return false;
}

static enum status do_job(struct walker *walker, enum job job, struct position *first) {
    struct tile_search *search = walker->search;
    if (job == JOB_NEXT)
        return find_next(walker, first, first + 1, 0, search->path_length >= 0) ? STATUS_FOUND
                                                                                : walker->trouble;
    if (job == JOB_WORK) {
        work(walker, first, first + 1);
    } else {
        walker->limit = search->limit;
        search->value = value_of(walker, first, first + 1);
        search->found = walker->found;
    }
    return walker->trouble == STATUS_NONE ? STATUS_FOUND : walker->trouble;
}

static enum status run(struct tile_search *search, enum job job, struct control *control) {
    const struct tile_problem *problem = search->problem;
    size_t pieces = 0;
    for (int kind = 0; kind < problem->kinds; kind++)
        pieces += problem->copies[kind];
    struct position *positions = malloc(((pieces + 1) * problem->shapes + 2) * sizeof *positions);
    if (!positions)
        return STATUS_NO_MEMORY;
    if (job == JOB_COUNT)
        search->found = search->value = 0;
    struct walker walker = {
        .search = search, .control = control, .trouble = STATUS_NONE, .limit = UINT64_MAX};
    enum status status = open_board(&walker.board, search, positions);
    if (status == STATUS_FOUND)
        status = do_job(&walker, job, positions);
    close_board(&walker.board);
    free(positions);
    return status;
}

#endif
