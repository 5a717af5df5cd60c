/* Cheapest routes from peg to peg, over the planks and perhaps over gaps. */
#ifndef RIVER_ROUTES_H
#define RIVER_ROUTES_H

#include "base/control.h"
#include "river/spans.h"

/* Plank moves and steps in one number, with the measure that counts first in its high half. */
typedef uint64_t cost;
#define UNREACHABLE (UINT64_MAX / 4)

enum { SIDES = 4, NO_SPAN = UINT16_MAX, VISITS_PER_POLL = 1 << 17 };

struct link {
    uint16_t span, peg;
};

struct links {
    int count;
    struct link list[SIDES];
};

struct arrival {
    cost cost;
    uint16_t peg;
    uint16_t previous; /* The peg before, or 0 at a start. */
    uint16_t origin;   /* The start that it came from. */
};

struct queue {
    struct arrival *first, *end;
};

struct network {
    const struct spans *spans;
    int places; /* One more than the last hole. */
    cost step;
    struct links *links;                 /* For each peg. */
    struct arrival *by_planks, *by_gaps; /* Room for two queues, each of two for every span. */
    struct control *control;
    uint64_t visits, next_poll, most_visits; /* Work is counted in visits to pegs. */
};

/* What a route may cross. */
struct terrain {
    const uint64_t *planks;
    cost gap;          /* For a span with no plank, or UNREACHABLE. */
    int barred_length; /* No gap of this length may be crossed. */
};

struct routes {
    struct arrival *to; /* For each peg. */
    uint16_t *order;    /* The pegs that are reached, cheapest first. */
    int count;
};

void river_network(struct network *network, const struct spans *spans, int places, cost step,
                   struct arena *arena);

struct routes river_new_routes(const struct network *network, struct arena *arena);

/* The `starts` are in order of cost. Of equally cheap routes, the one that starts last wins. */
void river_find_routes(struct network *network, struct terrain terrain, struct queue starts,
                       struct routes *routes);

static inline void routes_from(struct network *network, struct terrain terrain, int peg,
                               struct routes *routes) {
    struct arrival start = {0, (uint16_t)peg, 0, (uint16_t)peg};
    river_find_routes(network, terrain, (struct queue){&start, &start + 1}, routes);
}

static inline struct terrain on_foot(const uint64_t *planks) {
    return (struct terrain){planks, UNREACHABLE, 0};
}

/* Polls when that is due. True if the caller has stopped the search, or its work is used up. */
static inline bool network_must_stop(struct network *network) {
    if (network->visits >= network->next_poll) {
        network->next_poll = network->visits + VISITS_PER_POLL;
        control_poll(network->control);
    }
    return network->control->stopped || network->visits > network->most_visits;
}

/* One of `planks` that has this length and ends on this peg, or NO_SPAN. */
static inline uint16_t plank_at(const struct network *network, const uint64_t *planks, int peg,
                                int length) {
    const struct links *links = &network->links[peg];
    for (int side = 0; side < links->count; side++) {
        uint16_t span = links->list[side].span;
        if (mask_has(planks, span) && network->spans->list[span].length == length)
            return span;
    }
    return NO_SPAN;
}

#endif
