/* The sweep itself: cover the first free cell in every way, and merge states that are met again.
 *
 * The build that includes this file supplies `struct board`, one thread's view of the problem, and
 * `struct position`, a move and the state that it leaves, with these functions:
 *
 *   open_board      makes the board ready for a request whose free cells are given
 *   first_position  the request's start; false if that is dead
 *   list_moves      the moves from a position that are not plainly dead, always in the same order;
 *                   it returns their end
 *   move_index      where the sweep lists a move's placement
 *   unopened        a bit for each area that is still to open a cell
 *   key_of          a state's key, which tells of `key_span` ranks from its first free one */
#ifndef TILE_WALK_H
#define TILE_WALK_H

#include "tile/complete/sample.h"
#include "tile/sweep/count.h"

/* Opens the frames as they were when a run was listed, if any. Returns the last, or NULL. */
static struct frame *retrace(struct walker *walker, const int *run) {
    if (!open_first_frame(walker))
        return NULL;
    for (struct frame *frame = walker->frames;; frame++) {
        frame->has_solution = run != NULL;
        if (!run)
            return frame;
        while (frame->next < frame->end) {
            frame->next += position_bytes(&walker->board);
            if (walker->sweep->placements[latest_index(walker, frame)] == *run)
                break;
        }
        run++;
        if (*run == END_OF_RUN)
            return frame;
        if (!open_next_frame(walker, frame))
            return NULL;
    }
}

static void list(struct walker *walker, struct call *call) {
    const int limbs = entry_size(&walker->board).limbs;
    uint32_t *known = walker->sums;
    for (struct frame *frame = retrace(walker, call->after); frame;) {
        if (frame->next == frame->end) {
            set_count(known, limbs, 0);
            if (!frame->has_solution)
                remember(walker, as_position(frame->at), known);
            frame = frame > walker->frames ? frame - 1 : NULL;
            continue;
        }
        const struct position *move = as_position(frame->next);
        frame->next += position_bytes(&walker->board);
        if (move->cells_left == 0) {
            for (struct frame *passed = walker->frames; passed <= frame; passed++)
                passed->has_solution = true;
            call->runs = write_placements(walker, frame + 1, call->runs) + 1;
            walker->request->found++;
            if (walker->request->found == (uint64_t)call->wanted)
                return;
        } else if (!recall(walker, move, known) || in_one_word(known, limbs)) {
            if (!open_next_frame(walker, frame))
                return;
            frame++;
            frame->has_solution = false;
            fetch_ahead(walker, frame);
        }
    }
}

static void list_first_moves(struct walker *walker, struct call *call) {
    struct frame *frame = walker->frames;
    if (!open_first_frame(walker))
        return;
    while (frame->next < frame->end) {
        frame->next += position_bytes(&walker->board);
        call->runs = write_placements(walker, frame + 1, call->runs);
    }
}

/* Follows an even sample of the positions at each depth, and scales up by their moves. */
static void estimate(struct walker *walker, struct call *call) {
    size_t bytes = position_bytes(&walker->board), samples = call->samples;
    char *block = arena_get(walker->arena, 2 * samples * bytes);
    if (!block) {
        walker->failure = STATUS_NO_MEMORY;
        return;
    }
    char *layer = block, *next_layer = block + samples * bytes;
    copy_position(walker, layer, walker->positions);
    struct sample sample = first_sample(samples);
    while (sample.kept && walker->failure == STATUS_NONE) {
        call->nodes += sample.positions;
        for (size_t i = 0; i < sample.kept; i++) {
            copy_position(walker, walker->positions, layer + i * bytes);
            if (!as_position(walker->positions)->cells_left || !open_first_frame(walker))
                continue;
            for (char *move = walker->frames->first; move < walker->frames->end; move += bytes) {
                size_t place = offer_to_sample(&sample);
                if (place < samples)
                    copy_position(walker, next_layer + place * bytes, move);
            }
        }
        sample_next_depth(&sample);
        char *spent = layer;
        layer = next_layer;
        next_layer = spent;
    }
}

/* Marks the request's free ranks in a set that is followed by zeros. Returns how many they are. */
static int mark_free(struct walker *walker, uint64_t *set, int words) {
    int cells = walker->sweep->problem->cells, last_taken = -1;
    for (int word = 0; word < words; word++)
        set[word] = first_bits(cells - 64 * word);
    for (int i = 0; i < walker->request->taken_count; i++) {
        int rank = walker->sweep->rank_of[walker->request->taken[i]];
        set[rank / 64] &= ~bit(rank % 64);
        last_taken = larger(last_taken, rank);
    }
    walker->first_keyed = last_taken + 1 - key_span(&walker->board);
    return cells - walker->request->taken_count;
}

static void answer(struct walker *leader, struct call *call) {
    switch (call->name) {
    case CALL_LIST:
        list(leader, call);
        break;
    case CALL_MOVES:
        list_first_moves(leader, call);
        break;
    case CALL_COUNT:
        count(leader, call);
        break;
    case CALL_ESTIMATE:
        estimate(leader, call);
        break;
    }
}

static enum status run(struct tile_sweep *sweep, struct call *call) {
    int free_words = 2 * (sweep->problem->cells / 64) + 4;
    struct arena arena = {0};
    uint64_t *free_ranks = NEW(&arena, free_words, uint64_t);
    if (!free_ranks)
        return STATUS_NO_MEMORY;
    uint64_t first_node = call->control->nodes;
    struct walker lane[LANES];
    *lane = (struct walker){
        .board = open_board(sweep, free_ranks),
        .sweep = sweep,
        .arena = &arena,
        .request = call->request,
        .control = call->control,
        .failure = STATUS_NONE,
        .last_node = first_node + call->request->effort / sweep->node_effort,
        .fewest_remembered = sweep->fewest_remembered,
        .leader = lane,
        .depth = -1,
    };
    int cells_left = mark_free(lane, free_ranks, free_words);
    for (int i = 1; i < LANES; i++) /* To assign would be to call memcpy. */
        for (size_t byte = 0; byte < sizeof *lane; byte++)
            ((char *)(lane + i))[byte] = ((char *)lane)[byte];
    call->request->paused = false;
    call->request->found = 0;
    if (!cells_left) {
        lane->failure = STATUS_BAD_INPUT;
    } else if (allocate_stack(lane)) {
        as_position(lane->positions)->cells_left = (uint16_t)cells_left;
        if (first_position(&lane->board, call->request, as_position(lane->positions)))
            answer(lane, call);
    }
    call->request->effort = (call->control->nodes - first_node) * sweep->node_effort;
    arena_free(&arena);
    return lane->failure == STATUS_NONE ? STATUS_FOUND : lane->failure;
}

#endif
