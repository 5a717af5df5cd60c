/* The plank moves that a best-first search has met, and a heap of those still to try. */
#ifndef RIVER_AGENDA_H
#define RIVER_AGENDA_H

#include "river/plan.h"

struct candidate {
    cost so_far;    /* Up to the end of the move. */
    cost at_least;  /* For a whole solution that goes this way. */
    uint32_t state; /* The one in which the move is made. */
    bool finishes;  /* Whether it is no move, but the last walk. */
    struct plank_move move;
};

struct agenda {
    struct candidate *all;
    uint32_t *heap; /* Places in `all`. */
    uint32_t count, waiting, room, most;
    enum status failure; /* STATUS_FOUND until a candidate could not be added. */
};

/* An empty agenda that will never take over `memory` bytes. */
static inline struct agenda agenda_open(size_t memory) {
    size_t most = memory / 2 / (sizeof(struct candidate) + sizeof(uint32_t));
    return (struct agenda){.most = most < INT32_MAX ? (uint32_t)most : INT32_MAX};
}

static inline void agenda_close(struct agenda *agenda) {
    free(agenda->all);
}

static inline bool agenda_grow(struct agenda *agenda) {
    if (agenda->failure == STATUS_FOUND && agenda->room == agenda->most)
        agenda->failure = STATUS_OVERFLOW;
    if (agenda->failure != STATUS_FOUND)
        return false;
    enum { FIRST_ROOM = 1024 };
    uint32_t room = agenda->room ? 2 * agenda->room : FIRST_ROOM;
    room = room < agenda->most ? room : agenda->most;
    struct candidate *all = malloc(room * (sizeof(struct candidate) + sizeof(uint32_t)));
    if (!all) {
        agenda->failure = STATUS_NO_MEMORY;
        return false;
    }
    uint32_t *heap = (uint32_t *)(all + room);
    for (uint32_t at = 0; at < agenda->count; at++)
        all[at] = agenda->all[at];
    for (uint32_t at = 0; at < agenda->waiting; at++)
        heap[at] = agenda->heap[at];
    free(agenda->all);
    agenda->all = all;
    agenda->heap = heap;
    agenda->room = room;
    return true;
}

/* Of equally good candidates the furthest on comes first, so that only one need be followed. */
static inline bool comes_before(const struct agenda *agenda, uint32_t one, uint32_t other) {
    const struct candidate *first = agenda->all + one, *second = agenda->all + other;
    if (first->at_least != second->at_least)
        return first->at_least < second->at_least;
    return first->so_far > second->so_far;
}

static inline void agenda_put_back(struct agenda *agenda, uint32_t number) {
    uint32_t at = agenda->waiting;
    agenda->waiting++;
    for (; at && comes_before(agenda, number, agenda->heap[(at - 1) / 2]); at = (at - 1) / 2)
        agenda->heap[at] = agenda->heap[(at - 1) / 2];
    agenda->heap[at] = number;
}

static inline void agenda_add(struct agenda *agenda, struct candidate candidate) {
    if (agenda->count == agenda->room && !agenda_grow(agenda))
        return;
    agenda->all[agenda->count] = candidate;
    agenda_put_back(agenda, agenda->count);
    agenda->count++;
}

/* The number of the best candidate. One must be waiting. */
static inline uint32_t agenda_take(struct agenda *agenda) {
    agenda->waiting--;
    uint32_t *heap = agenda->heap;
    uint32_t best = heap[0], last = heap[agenda->waiting], at = 0;
    for (uint32_t child = 1; child < agenda->waiting; child = 2 * at + 1) {
        if (child + 1 < agenda->waiting && comes_before(agenda, heap[child + 1], heap[child]))
            child++;
        if (!comes_before(agenda, heap[child], last))
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return best;
}

#endif
