/* One lane's way through the positions: its stack, and its use of the memo.
 *
 * The stack is on the heap, since a thread's own may be small. A frame is a position that is being
 * worked on, and its moves lie side by side in `positions`, after those of the frame before. */
#ifndef TILE_WALKER_H
#define TILE_WALKER_H

#include "base/control.h"
#include "tile/complete/complete.h"

struct frame {
    char *at, *first, *next, *end; /* The position and its moves, in `positions`. */
    char *unclaimed;               /* Those from here on have been taken up by other lanes. */
    bool has_solution;             /* In a listing: whether a run has passed through it. */
};

struct walker {
    struct board board;
    struct tile_sweep *sweep;
    struct arena *arena;
    struct tile_request *request;
    struct control *control;
    enum status failure; /* STATUS_NONE while all is well. */
    int first_keyed; /* From this rank on, a key tells of every cell that the request has taken. */
    int fewest_remembered;
    int depth; /* Of a count's latest frame, or -1 if it has none. */
    uint64_t last_node;
    const struct walker *leader;
    int *route; /* The placements that lead from the request's start to this lane's, as a run. */
    char *positions;
    char *room_limit; /* A frame whose moves would start past this needs more room. */
    struct frame *frames;
    uint32_t *sums; /* A count for each frame, and one more. */
};

ALWAYS_INLINE struct position *as_position(char *place) {
    return (struct position *)place;
}

ALWAYS_INLINE struct position *latest_move(const struct walker *walker, const struct frame *frame) {
    return as_position(frame->next - position_bytes(&walker->board));
}

ALWAYS_INLINE void copy_position(const struct walker *walker, void *to, const void *from) {
    for (size_t i = 0; i < position_bytes(&walker->board); i++)
        ((char *)to)[i] = ((const char *)from)[i];
}

/* Makes room for the moves of one more position after `last`'s, or after the start if NULL. */
static bool make_room(struct walker *walker, struct frame *last) {
    size_t bytes = position_bytes(&walker->board);
    size_t used = last ? last->end - walker->positions : 0;
    size_t one_frame = (walker->sweep->most_moves + 2) * bytes;
    size_t room = 2 * (used + one_frame);
    char *old = walker->positions;
    char *positions = arena_get(walker->arena, room + one_frame);
    if (!positions) {
        walker->failure = STATUS_NO_MEMORY;
        return false;
    }
    for (size_t place = 0; place < used; place += bytes)
        copy_position(walker, positions + place, old + place);
    for (struct frame *frame = walker->frames; last && frame <= last; frame++) {
        frame->at = positions + (frame->at - old);
        frame->first = positions + (frame->first - old);
        frame->next = positions + (frame->next - old);
        frame->end = positions + (frame->end - old);
        frame->unclaimed = positions + (frame->unclaimed - old);
    }
    walker->positions = positions;
    walker->room_limit = positions + room;
    return true;
}

static bool allocate_stack(struct walker *walker) {
    size_t depths = (size_t)walker->sweep->problem->cells + 2;
    walker->frames = NEW(walker->arena, depths, struct frame);
    walker->sums = NEW(walker->arena, depths * walker->sweep->limbs, uint32_t);
    walker->route = NEW(walker->arena, depths, int);
    if (walker->arena->failed) {
        walker->failure = STATUS_NO_MEMORY;
        return false;
    }
    *walker->route = END_OF_RUN;
    return make_room(walker, NULL);
}

ALWAYS_INLINE bool worth_remembering(const struct walker *walker, const struct position *at) {
    return both(at->cells_left >= walker->fewest_remembered, at->first_free >= walker->first_keyed);
}

ALWAYS_INLINE bool recall(struct walker *walker, const struct position *at, uint32_t *value) {
    const struct board *board = &walker->board;
    return worth_remembering(walker, at) &&
           memo_find(&walker->sweep->memo, key_of(board, at), entry_size(board), value);
}

ALWAYS_INLINE void remember(struct walker *walker, const struct position *at,
                            const uint32_t *value) {
    const struct board *board = &walker->board;
    if (worth_remembering(walker, at))
        memo_add(&walker->sweep->memo, key_of(board, at), entry_size(board), value);
}

ALWAYS_INLINE int latest_index(const struct walker *walker, const struct frame *frame) {
    return move_index(&walker->board, as_position(frame->at), latest_move(walker, frame));
}

/* Appends the latest placement of each frame before `end` to a run. Returns where it ends. */
static int *write_placements(const struct walker *walker, const struct frame *end, int *run) {
    for (const struct frame *frame = walker->frames; frame < end; frame++) {
        *run = walker->sweep->placements[latest_index(walker, frame)];
        run++;
    }
    *run = END_OF_RUN;
    return run;
}

/* Counts a node. False if the walk has to end. */
ALWAYS_INLINE bool may_go_on(struct walker *walker) {
    struct control *control = walker->control;
    if (control->nodes >= walker->last_node) {
        walker->request->paused = true;
        return false;
    }
    if (control_visit(control, POLL_PERIOD)) {
        walker->failure = STATUS_STOPPED;
        return false;
    }
    return true;
}

ALWAYS_INLINE void fill_frame(struct walker *walker, struct frame *frame, char *at, char *first) {
    const struct board board = walker->board;
    frame->at = at;
    frame->first = first;
    frame->next = first;
    frame->end = (char *)list_moves(&board, as_position(at), as_position(first));
    frame->unclaimed = frame->end;
}

/* Makes the first frame, for the first of the positions. False if the walk has to end. */
static bool open_first_frame(struct walker *walker) {
    if (!may_go_on(walker))
        return false;
    char *start = walker->positions;
    fill_frame(walker, walker->frames, start, start + position_bytes(&walker->board));
    return true;
}

/* Makes the next frame, for this one's latest move. False if the walk has to end. */
ALWAYS_INLINE bool open_next_frame(struct walker *walker, struct frame *frame) {
    if (!may_go_on(walker))
        return false;
    if (frame->end > walker->room_limit && !make_room(walker, frame))
        return false;
    fill_frame(walker, frame + 1, (char *)latest_move(walker, frame), frame->end);
    return true;
}

/* Starts to fetch the entries of a frame's moves. */
ALWAYS_INLINE void fetch_ahead(const struct walker *walker, const struct frame *frame) {
    const struct board *board = &walker->board;
    for (char *move = frame->next; move < frame->end; move += position_bytes(board)) {
        uint64_t hash = hash_of(key_of(board, as_position(move)), entry_size(board).key_words);
        __builtin_prefetch(bucket_of(&walker->sweep->memo, hash, entry_size(board)));
    }
}

#endif
