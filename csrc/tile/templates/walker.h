/* One thread's way through the positions: its stack, and its use of the memo.
 *
 * The stack is on the heap, since a thread's own may be small. A frame is a position that is being
 * worked on, and its moves lie side by side in `positions`, after those of the frame before. */
#ifndef TILE_WALKER_H
#define TILE_WALKER_H

#include "base/control.h"
#include "tile/sweep.h"

/* Near the end, working a state out again is quicker than fetching it from memory. */
enum { FEWEST_CELLS_REMEMBERED = 16, FRAMES_IN_PROGRESS = 6 };

struct frame {
    size_t first, next, end; /* Its moves, as places in `positions`. */
    double stands_for;       /* How many solutions each of its own is counted as. */
    bool fruitful;           /* In a listing: whether a run has passed through it. */
};

struct walker {
    struct board board;
    struct tile_sweep *sweep;
    struct tile_job *job;
    struct control *control;
    enum status failure; /* STATUS_NONE while all is well. */
    int first_keyed;     /* From this rank on, a key tells of every cell that the job has taken. */
    uint64_t last_node;
    char *positions;
    size_t room;
    struct frame *frames;
    uint32_t *sums; /* A count for each frame, and one more. */
};

ALWAYS_INLINE struct position *position_at(const struct walker *walker, size_t place) {
    return (struct position *)(walker->positions + place * position_bytes(&walker->board));
}

/* The position of a frame is the latest move of the frame before, or else the job's start. */
ALWAYS_INLINE struct position *position_of(const struct walker *walker, int depth) {
    return position_at(walker, depth ? walker->frames[depth - 1].next - 1 : 0);
}

ALWAYS_INLINE void copy_position(const struct walker *walker, void *to, const void *from) {
    for (size_t i = 0; i < position_bytes(&walker->board); i++)
        ((char *)to)[i] = ((const char *)from)[i];
}

/* Makes room for the moves of one more position after the first `used` places. */
static bool make_room(struct walker *walker, size_t used) {
    size_t room = 2 * (used + walker->sweep->most_moves + 1);
    size_t bytes = position_bytes(&walker->board);
    char *positions = malloc(room * bytes);
    if (!positions) {
        walker->failure = STATUS_NO_MEMORY;
        return false;
    }
    for (size_t place = 0; place < used; place++)
        copy_position(walker, positions + place * bytes, position_at(walker, place));
    free(walker->positions);
    walker->positions = positions;
    walker->room = room;
    return true;
}

ALWAYS_INLINE bool worth_remembering(const struct walker *walker, const struct position *at) {
    return at->cells_left >= FEWEST_CELLS_REMEMBERED && at->first_free >= walker->first_keyed;
}

ALWAYS_INLINE bool recall(struct walker *walker, const struct position *at, uint32_t *value) {
    const struct board *board = &walker->board;
    return worth_remembering(walker, at) &&
           memo_find(&walker->sweep->memo, key_of(board, at), entry_size(board), value);
}

ALWAYS_INLINE void remember(struct walker *walker, const struct position *at,
                            const uint32_t *value) {
    const struct board *board = &walker->board;
    if (worth_remembering(walker, at) &&
        !memo_add(&walker->sweep->memo, key_of(board, at), entry_size(board), value))
        walker->failure = STATUS_NO_MEMORY;
}

/* As if all the moves of a position were equal work. */
static double share_done(const struct walker *walker, int depth) {
    double done = 0, each = 1;
    for (int i = 0; i < depth && i < FRAMES_IN_PROGRESS; i++) {
        const struct frame *frame = walker->frames + i;
        each /= (double)(frame->end - frame->first);
        done += each * (double)(frame->next - 1 - frame->first);
    }
    return done;
}

/* Counts a node, and makes the frame at this depth. False if the walk has to end. */
ALWAYS_INLINE bool open_frame(struct walker *walker, int depth) {
    const struct board *board = &walker->board;
    struct control *control = walker->control;
    if (control->nodes >= walker->last_node) {
        walker->job->paused = true;
        return false;
    }
    if (++control->nodes % POLL_PERIOD == 0) {
        control->fraction = share_done(walker, depth);
        if (control_poll(control)) {
            walker->failure = STATUS_STOPPED;
            return false;
        }
    }
    size_t first = depth ? walker->frames[depth - 1].end : 1;
    if (first + walker->sweep->most_moves >= walker->room && !make_room(walker, first))
        return false;
    const struct position *at = position_of(walker, depth);
    size_t end = first + list_moves(board, at, position_at(walker, first));
    for (size_t place = first; worth_remembering(walker, at) && place < end; place++) {
        struct key key = key_of(board, position_at(walker, place));
        uint64_t hash = hash_of(key, entry_size(board).key_words);
        __builtin_prefetch(bucket_of(&walker->sweep->memo, hash, entry_size(board)));
    }
    struct frame *frame = walker->frames + depth;
    frame->first = frame->next = first;
    frame->end = end;
    return true;
}

#endif
