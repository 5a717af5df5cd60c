#include "design/halves.h"

#include "base/control.h"

enum { NODES_A_POLL = 1 << 15 };

/* An edge taken from a stop of a smaller group. Those that reach one node make a list. */
struct link {
    const struct ways *ways;
    uint32_t count, next;
    uint16_t selection;
};

/* What has been linked for one half. */
struct step {
    uint32_t links, reached;
    size_t ways;
};

static const struct ways ONE_WAY = {0, 1};

static void *take_room(struct design *design, size_t bytes) {
    bool fits = bytes <= design->room_bytes - design->used_bytes;
    void *block = fits ? malloc(bytes) : NULL;
    if (block)
        design->used_bytes += bytes;
    else
        design->status = fits ? STATUS_NO_MEMORY : STATUS_OVERFLOW;
    return block;
}

static size_t block_bytes(size_t stops, size_t ways) {
    return (stops + 1) * sizeof(struct stop) + ways * sizeof(struct ways);
}

static void free_paths(struct design *design, struct half *half) {
    if (half->stop)
        design->used_bytes -= block_bytes(half->stops, half->stop[half->stops].first);
    free(half->stop);
    half->stop = NULL;
}

static void forget_larger(struct design *design, struct half *half, int kind) {
    for (struct half **place = &half->larger, *larger; (larger = *place);) {
        bool goes = kind < 0 || larger->kind == kind;
        if (goes || larger->kind < kind)
            forget_larger(design, larger, goes ? -1 : kind);
        if (!goes) {
            place = &larger->next;
            continue;
        }
        *place = larger->next;
        free_paths(design, larger);
        free(larger);
        design->used_bytes -= sizeof *larger;
    }
}

void design_forget(struct design *design, int kind) {
    for (int side = START; side <= END; side++) {
        forget_larger(design, design->no_pieces + side, kind);
        if (kind < 0)
            free_paths(design, design->no_pieces + side);
    }
}

static struct half *place_of(struct design *design, enum side side, const struct group *group) {
    struct half *half = design->no_pieces + side;
    for (int i = 0; i < group->size; i++) {
        struct half *larger = half->larger;
        while (larger && larger->kind != group->kind[i])
            larger = larger->next;
        if (!larger) {
            if (!(larger = take_room(design, sizeof *larger)))
                return NULL;
            larger->stop = NULL;
            larger->kind = group->kind[i];
            larger->larger = NULL;
            larger->next = half->larger;
            half->larger = larger;
        }
        half = larger;
    }
    return half;
}

static void add_link(struct design *design, struct step *step, struct edge edge,
                     const struct ways *ways, uint32_t count) {
    struct link *link = design->links + ++step->links;
    link->ways = ways;
    link->count = count;
    link->selection = edge.selection;
    if (!(link->next = design->latest_link[edge.node]))
        design->reached[step->reached++] = edge.node;
    design->latest_link[edge.node] = step->links;
    step->ways += count;
}

static const struct edge *first_of_kind(const struct edge *edge, size_t count, int kind) {
    for (; count > 1; count -= count / 2)
        edge += edge[count / 2 - 1].kind < kind ? count / 2 : 0;
    return edge + (count && edge->kind < kind);
}

/* Links the edges of one kind from a half's stops. A node that needs a piece which is `used`
 * already leads to no solution. */
static void link_edges(struct design *design, struct step *step, const struct edges *edges,
                       const struct half *from, int kind, uint64_t used) {
    for (uint32_t i = 0; i < from->stops; i++) {
        const struct stop *stop = from->stop + i;
        if (i + 2 * AHEAD < from->stops) {
            __builtin_prefetch(edges->starts + from->stop[i + 2 * AHEAD].node);
            __builtin_prefetch(edges->edge + edges->starts[stop[AHEAD].node]);
        }
        const struct edge *edge = edges->edge + edges->starts[stop->node];
        const struct edge *end = edges->edge + edges->starts[stop->node + 1];
        edge = first_of_kind(edge, (size_t)(end - edge), kind);
        for (; edge < end && edge->kind == kind; edge++)
            if (!(edges->needs[edge->node] & used))
                add_link(design, step, *edge, from->ways + stop->first,
                         stop[1].first - stop->first);
    }
}

/* Writes a node's links added up by selection, and gives the end of that. It is never longer than
 * the links' own ways. */
static struct ways *sum_links(struct design *design, uint32_t node, struct ways *out) {
    int summed = 0;
    for (uint32_t i = design->latest_link[node]; i; i = design->links[i].next) {
        const struct link *link = design->links + i;
        for (const struct ways *ways = link->ways; ways < link->ways + link->count; ways++) {
            int selection = link->selection + ways->selection;
            design->summed[summed] = (uint16_t)selection;
            summed += !design->sums[selection];
            design->sums[selection] += ways->count;
        }
    }
    while (summed--) {
        uint16_t selection = design->summed[summed];
        uint64_t sum = design->sums[selection];
        for (; sum > UINT16_MAX; sum -= UINT16_MAX)
            *out++ = (struct ways){selection, UINT16_MAX};
        *out++ = (struct ways){selection, (uint16_t)sum};
        design->sums[selection] = 0;
    }
    return out;
}

/* Makes a half of what is linked: in a draft, as its size is known only at the end. */
static void gather(struct design *design, const struct step *step, struct half *half) {
    const uint32_t *reached = design->reached, *latest = design->latest_link, stops = step->reached;
    size_t draft_bytes = block_bytes(stops, step->ways);
    struct stop *draft = take_room(design, draft_bytes);
    if (!draft)
        return;
    struct ways *first = (struct ways *)(draft + stops + 1), *end = first;
    for (uint32_t i = 0; i < stops; i++) {
        if (i + 2 * AHEAD < stops) {
            __builtin_prefetch(design->links + latest[reached[i + 2 * AHEAD]]);
            __builtin_prefetch(design->links[latest[reached[i + AHEAD]]].ways);
        }
        draft[i] = (struct stop){reached[i], (uint32_t)(end - first)};
        end = sum_links(design, reached[i], end);
    }
    draft[stops] = (struct stop){0, (uint32_t)(end - first)};
    if ((half->stop = take_room(design, block_bytes(stops, draft[stops].first)))) {
        struct ways *ways = (struct ways *)(half->stop + stops + 1);
        for (uint32_t i = 0; i <= stops; i++)
            half->stop[i] = draft[i];
        for (uint32_t i = 0; i < draft[stops].first; i++)
            ways[i] = first[i];
        half->ways = ways;
        half->stops = stops;
    }
    free(draft);
    design->used_bytes -= draft_bytes;
}

/* At the start, no pieces leave the board empty. At the end, they leave only the last step. */
static void link_no_pieces(struct design *design, struct step *step, enum side side) {
    const struct edges *back = &design->graph.backward;
    if (side == START)
        add_link(design, step, (struct edge){design->graph.empty_board, 0, 0}, &ONE_WAY, 1);
    else
        for (uint32_t i = back->starts[FULL_BOARD]; i < back->starts[FULL_BOARD + 1]; i++)
            add_link(design, step, back->edge[i], &ONE_WAY, 1);
}

/* A group's paths are those of the groups with one piece less, each with that piece laid next. */
const struct half *design_half(struct design *design, enum side side, const struct group *group) {
    struct half *half = place_of(design, side, group);
    if (!half || half->stop)
        return half;
    const struct half *without[DESIGN_MAX_CELLS];
    const int size = group->size;
    struct group rest;
    uint64_t used = 0;
    rest.size = size - 1;
    for (int i = 0; i < size; i++) {
        for (int j = 0; j < size - 1; j++)
            rest.kind[j] = group->kind[j + (j >= i)];
        if (!(without[i] = design_half(design, side, &rest)))
            return NULL;
        used |= design->once[group->kind[i]];
    }
    const struct edges *edges = side == START ? &design->graph.forward : &design->graph.backward;
    struct step step = {0, 0, 0};
    if (!size)
        link_no_pieces(design, &step, side);
    for (int i = 0; i < size; i++)
        if (!i || group->kind[i] != group->kind[i - 1])
            link_edges(design, &step, edges, without[i], group->kind[i], used);
    gather(design, &step, half);
    for (uint32_t i = 0; i < step.reached; i++)
        design->latest_link[design->reached[i]] = 0;
    uint64_t polls = design->control->nodes / NODES_A_POLL;
    design->control->nodes += step.links + 1;
    if (design->control->nodes / NODES_A_POLL > polls && control_poll(design->control))
        design->status = STATUS_STOPPED;
    return design->status == STATUS_FOUND ? half : NULL;
}

bool design_equip(struct design *design, const struct design_problem *problem) {
    struct arena *arena = &design->arena;
    const struct graph *graph = &design->graph;
    design->room_bytes = problem->most_bytes - 2 * sizeof(struct edge) * graph->edges;
    design->once = NEW(arena, problem->kinds, uint64_t);
    design->latest_link = NEW(arena, graph->nodes, uint32_t);
    design->reached = NEW(arena, graph->nodes + 1, uint32_t);
    design->links = NEW(arena, graph->edges + 1, struct link);
    design->sums = NEW(arena, problem->selections, uint64_t);
    design->summed = NEW(arena, problem->selections + 1, uint16_t);
    if (arena->failed)
        return false;
    for (int kind = 0; kind < problem->kinds; kind++)
        design->once[kind] = problem->once[kind];
    for (uint32_t node = 0; node < graph->nodes; node++)
        design->latest_link[node] = 0;
    for (int selection = 0; selection < problem->selections; selection++)
        design->sums[selection] = 0;
    return true;
}
