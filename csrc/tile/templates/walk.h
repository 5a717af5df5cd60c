/* The sweep itself: cover the first free cell in every way, and merge states that are met again.
 *
 * The engine that includes this file supplies `struct board`, one thread's view of the problem, and
 * `struct position`, a move and the state that it leaves, with these functions:
 *
 *   open_board      makes the board ready for a job whose free cells are given
 *   first_position  the job's start; false if that is dead
 *   list_moves      the moves from a position that are not plainly dead, always in the same order
 *   move_index      where the sweep lists a move's placement
 *   unopened        a bit for each area that is still to open a cell
 *   key_of          a state's key, which tells of `key_span` ranks from its first free one */
#ifndef TILE_WALK_H
#define TILE_WALK_H

#include "tile/templates/walker.h"

ALWAYS_INLINE void set_count(uint32_t *count, int limbs, uint32_t small) {
    for (int limb = 0; limb < limbs; limb++)
        count[limb] = limb ? 0 : small;
}

ALWAYS_INLINE double roughly(const uint32_t *count, int limbs) {
    double value = count[limbs - 1];
    for (int limb = limbs - 2; limb >= 0; limb--)
        value = value * 0x1p32 + count[limb];
    return value;
}

/* False if the sum outgrows its limbs. */
ALWAYS_INLINE bool add_count(uint32_t *sum, const uint32_t *count, int limbs, uint64_t times) {
    uint64_t carry = 0;
    for (int limb = 0; limb < limbs; limb++) {
        carry += sum[limb] + times * count[limb];
        sum[limb] = (uint32_t)carry;
        carry >>= 32;
    }
    return carry == 0;
}

/* The node for a frame with an area still to open, of whose moves some lead to a solution. */
static uint32_t add_node(struct walker *walker, int depth) {
    const struct board *board = &walker->board;
    const struct frame *frame = walker->frames + depth;
    const struct position *at = position_of(walker, depth), *last = at;
    size_t live = 0;
    for (size_t place = frame->first; place < frame->end; place++)
        if (position_at(walker, place)->count_or_node)
            live++, last = position_at(walker, place);
    if (live == 1 && unopened(board, last) == unopened(board, at))
        return last->count_or_node;
    struct diagram *diagram = &walker->sweep->diagram;
    size_t node = atomic_load_explicit(&diagram->used, memory_order_relaxed);
    do {
        if (node + live > diagram->capacity) {
            walker->failure = STATUS_OVERFLOW;
            return 0;
        }
    } while (!atomic_compare_exchange_weak(&diagram->used, &node, node + live));
    struct edge *edge = diagram->edges + node;
    for (size_t place = frame->first; place < frame->end; place++) {
        const struct position *move = position_at(walker, place);
        uint16_t opened = unopened(board, move) != unopened(board, at) ? at->first_free : NO_CELL;
        if (move->count_or_node)
            *edge++ =
                (struct edge){move->count_or_node, opened, !unopened(board, move), move == last};
    }
    return (uint32_t)node;
}

ALWAYS_INLINE int stands_for(const struct walker *walker, int depth, const struct position *move) {
    return walker->sweep->stands_for[move_index(&walker->board, position_of(walker, depth), move)];
}

/* Gives a frame the result of its latest move: the number of ways to finish or, while an area is
 * still to open, a node of the diagram. The sum of a frame with such an area is just 0 or 1. */
ALWAYS_INLINE void hand_back(struct walker *walker, int depth, const uint32_t *result) {
    int limbs = entry_size(&walker->board).limbs;
    struct position *move = position_of(walker, depth + 1);
    uint32_t *sum = walker->sums + (size_t)depth * limbs;
    move->count_or_node = *result;
    if (limbs == 1 && !*result)
        return;
    if (unopened(&walker->board, position_of(walker, depth)))
        *sum = 1;
    else if (!add_count(sum, result, limbs, stands_for(walker, depth, move)))
        walker->failure = STATUS_OVERFLOW;
}

static void count(struct walker *walker, struct call *call) {
    const int limbs = entry_size(&walker->board).limbs;
    walker->frames->stands_for = 1;
    set_count(walker->sums, limbs, 0);
    for (int depth = open_frame(walker, 0) - 1; depth >= 0 && walker->failure == STATUS_NONE;) {
        struct frame *frame = walker->frames + depth;
        uint32_t *sum = walker->sums + (size_t)depth * limbs, *result = sum + limbs;
        if (frame->next == frame->end) {
            if (*sum && unopened(&walker->board, position_of(walker, depth)))
                *sum = add_node(walker, depth);
            if (walker->failure != STATUS_NONE)
                return;
            remember(walker, position_of(walker, depth), sum);
            if (--depth >= 0)
                hand_back(walker, depth, sum);
            continue;
        }
        const struct position *move = position_at(walker, frame->next++);
        set_count(result, limbs, move->cells_left == 0);
        if (move->cells_left && !recall(walker, move, result)) {
            frame[1].stands_for = frame->stands_for * stands_for(walker, depth, move);
            if (!open_frame(walker, ++depth))
                return;
            continue;
        }
        if (limbs > 1 || *result) {
            double each = frame->stands_for * stands_for(walker, depth, move);
            if ((walker->job->found += each * roughly(result, limbs)) >= call->enough)
                return;
        }
        hand_back(walker, depth, result);
    }
    for (int limb = 0; limb < limbs; limb++)
        call->count[limb] = walker->sums[limb];
}

ALWAYS_INLINE int latest_placement(const struct walker *walker, int depth) {
    const struct position *at = position_of(walker, depth), *move = position_of(walker, depth + 1);
    return walker->sweep->placements[move_index(&walker->board, at, move)];
}

/* Opens the frames as they were when a run was listed. Returns the depth of the last, or -1. */
static int retrace(struct walker *walker, const int *run) {
    int depth = 0;
    for (; depth == 0 || (run && run[depth] != END_OF_RUN); depth++) {
        if (!open_frame(walker, depth))
            return -1;
        struct frame *frame = walker->frames + depth;
        frame->fruitful = run != NULL;
        while (run && frame->next < frame->end) {
            frame->next++;
            if (latest_placement(walker, depth) == run[depth])
                break;
        }
    }
    return depth - 1;
}

static void list(struct walker *walker, struct call *call) {
    const int limbs = entry_size(&walker->board).limbs;
    uint32_t *known = walker->sums;
    for (int depth = retrace(walker, call->after); depth >= 0 && walker->failure == STATUS_NONE;) {
        struct frame *frame = walker->frames + depth;
        if (frame->next == frame->end) {
            set_count(known, limbs, 0);
            if (!frame->fruitful)
                remember(walker, position_of(walker, depth), known);
            depth--;
            continue;
        }
        const struct position *move = position_at(walker, frame->next++);
        if (move->cells_left == 0 || depth + 1 == call->depth) {
            for (int i = 0; i <= depth; i++) {
                walker->frames[i].fruitful = true;
                *call->runs++ = latest_placement(walker, i);
            }
            *call->runs++ = END_OF_RUN;
            if (++walker->job->found == call->wanted)
                return;
        } else if (!recall(walker, move, known) || roughly(known, limbs) > 0) {
            if (!open_frame(walker, ++depth))
                return;
            frame[1].fruitful = false;
        }
    }
}

/* Follows an even sample of the positions at each depth, and scales up by their moves. */
static void estimate(struct walker *walker, struct call *call) {
    size_t bytes = position_bytes(&walker->board), samples = call->samples;
    char *block = malloc(2 * samples * bytes);
    if (!block) {
        walker->failure = STATUS_NO_MEMORY;
        return;
    }
    char *layer = block, *next_layer = block + samples * bytes;
    copy_position(walker, layer, position_at(walker, 0));
    uint64_t random = 1;
    double all = 1;
    for (size_t kept = 1; kept && walker->failure == STATUS_NONE;) {
        size_t seen = 0;
        call->nodes += all;
        for (size_t i = 0; i < kept; i++) {
            copy_position(walker, position_at(walker, 0), layer + i * bytes);
            if (!position_at(walker, 0)->cells_left || !open_frame(walker, 0))
                continue;
            for (size_t move = 1; move < walker->frames->end; move++, seen++) {
                random = mix(random, seen);
                size_t place = seen < samples ? seen : (size_t)((random >> 32) * (seen + 1) >> 32);
                if (place < samples)
                    copy_position(walker, next_layer + place * bytes, position_at(walker, move));
            }
        }
        all *= (double)seen / (double)kept;
        kept = seen < samples ? seen : samples;
        char *spent = layer;
        layer = next_layer;
        next_layer = spent;
    }
    free(block);
}

/* Marks the job's free ranks in a set that is followed by zeros. Returns how many they are. */
static int mark_free(struct walker *walker, uint64_t *set, int words) {
    int cells = walker->sweep->problem->cells, last_taken = -1;
    for (int word = 0; word < words; word++) {
        int ranks = cells - 64 * word;
        set[word] = ranks >= 64 ? UINT64_MAX : ranks > 0 ? bit(ranks) - 1 : 0;
    }
    for (int i = 0; i < walker->job->taken_count; i++) {
        int rank = walker->sweep->rank_of[walker->job->taken[i]];
        set[rank / 64] &= ~bit(rank % 64);
        last_taken = rank > last_taken ? rank : last_taken;
    }
    walker->first_keyed = last_taken + 1 - key_span(&walker->board);
    return cells - walker->job->taken_count;
}

static enum status run(struct tile_sweep *sweep, struct call *call) {
    size_t depths = (size_t)sweep->problem->cells + 2;
    int free_words = 2 * (sweep->problem->cells / 64) + 4;
    uint64_t *free_ranks = malloc(free_words * sizeof *free_ranks);
    struct walker walker = {
        .board = open_board(sweep, free_ranks),
        .sweep = sweep,
        .job = call->job,
        .control = call->control,
        .failure = STATUS_NONE,
        .last_node = call->control->nodes + call->job->effort / sweep->node_effort,
        .frames = malloc(depths * sizeof(struct frame)),
        .sums = malloc(depths * sweep->limbs * sizeof(uint32_t)),
    };
    call->job->paused = false;
    call->job->found = 0;
    if (!free_ranks || !walker.frames || !walker.sums) {
        walker.failure = STATUS_NO_MEMORY;
    } else if (make_room(&walker, 0)) {
        struct position *start = position_at(&walker, 0);
        start->cells_left = (uint16_t)mark_free(&walker, free_ranks, free_words);
        if (!start->cells_left)
            walker.failure = STATUS_BAD_INPUT;
        else if (first_position(&walker.board, call->job, start))
            (call->name == CALL_LIST    ? list
             : call->name == CALL_COUNT ? count
                                        : estimate)(&walker, call);
    }
    free(free_ranks);
    free(walker.positions);
    free(walker.frames);
    free(walker.sums);
    return walker.failure == STATUS_NONE ? STATUS_FOUND : walker.failure;
}

#endif
