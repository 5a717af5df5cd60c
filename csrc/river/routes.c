#include "river/routes.h"

enum { PLACES_CLEARED_PER_VISIT = 16 }; /* The two take about as long. */

static void add_link(struct links *links, int span, int peg) {
    links->list[links->count++] = (struct link){(uint16_t)span, (uint16_t)peg};
}

void river_network(struct network *network, const struct spans *spans, int places, cost step,
                   struct arena *arena) {
    network->spans = spans;
    network->places = places;
    network->step = step;
    network->visits = 0;
    network->next_poll = VISITS_PER_POLL;
    network->links = NEW(arena, places, struct links);
    network->by_planks = NEW(arena, 2 * spans->count, struct arrival);
    network->by_gaps = NEW(arena, 2 * spans->count, struct arrival);
    if (arena->failed)
        return;
    for (int peg = 0; peg < places; peg++)
        network->links[peg].count = 0;
    for (int index = 0; index < spans->count; index++) {
        struct span span = spans->list[index];
        add_link(&network->links[span.low], index, span.high);
        add_link(&network->links[span.high], index, span.low);
    }
}

struct routes river_new_routes(const struct network *network, struct arena *arena) {
    return (struct routes){NEW(arena, network->places, struct arrival),
                           NEW(arena, network->places, uint16_t), 0};
}

static cost next_cost(const struct queue *queue) {
    return queue->first < queue->end ? queue->first->cost : UNREACHABLE;
}

/* Dijkstra's method. A span has one of only two costs, so a plain queue for each stays in order. */
void river_find_routes(struct network *network, struct terrain terrain, struct queue starts,
                       struct routes *routes) {
    struct queue by_planks = {network->by_planks, network->by_planks};
    struct queue by_gaps = {network->by_gaps, network->by_gaps};
    struct arrival *to = routes->to;
    for (int peg = 0; peg < network->places; peg++)
        to[peg].cost = UNREACHABLE;
    routes->count = 0;
    for (;;) {
        cost start = next_cost(&starts), plank = next_cost(&by_planks), gap = next_cost(&by_gaps);
        struct arrival here;
        if (plank < start && plank <= gap)
            here = *by_planks.first++;
        else if (gap < start)
            here = *by_gaps.first++;
        else if (start < UNREACHABLE)
            here = *starts.first++;
        else
            break;
        if (to[here.peg].cost < UNREACHABLE)
            continue;
        to[here.peg] = here;
        routes->order[routes->count++] = here.peg;
        const struct links *links = &network->links[here.peg];
        for (int side = 0; side < links->count; side++) {
            struct link link = links->list[side];
            if (to[link.peg].cost < UNREACHABLE)
                continue;
            struct arrival next = {here.cost, link.peg, here.peg, here.origin};
            if (mask_has(terrain.planks, link.span)) {
                next.cost += network->step;
                *by_planks.end++ = next;
            } else if (terrain.gap < UNREACHABLE &&
                       network->spans->list[link.span].length != terrain.barred_length) {
                next.cost += terrain.gap;
                *by_gaps.end++ = next;
            }
        }
    }
    network->visits += routes->count + network->places / PLACES_CLEARED_PER_VISIT;
}
