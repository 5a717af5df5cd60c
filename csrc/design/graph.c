#include "design/graph.h"

#include "base/bits.h"
#include "base/control.h"

/* The shares of the memory that the graph may take, as so many bytes for each. */
enum { BYTES_A_STATE = 160, BYTES_AN_EDGE = 64 };
enum { FIRST_SLOT_BITS = 10, POLL_PERIOD = 1 << 14, DEAD = INT32_MAX };

struct state {
    uint64_t free;
    uint16_t stock, unopened; /* `unopened` has a bit for each area. */
    uint32_t node;            /* In the table, where 0 is an empty slot. */
};

struct builder {
    const struct design_problem *problem;
    struct graph *graph;
    struct control *control;
    enum status status;
    uint64_t openable[1 << DESIGN_MAX_AREAS]; /* The cells of each set of areas. */
    struct state *table;
    int slot_bits;
    size_t states;
    struct edge *pending; /* The top of a stack with the edges of unfinished nodes. */
};

static struct state *slot_of(const struct builder *builder, struct state state) {
    uint64_t hash = mix(mix(0, state.free), (uint64_t)state.stock << 16 | state.unopened);
    size_t last = ((size_t)1 << builder->slot_bits) - 1;
    for (size_t place = hash >> (64 - builder->slot_bits);; place = (place + 1) & last) {
        struct state *slot = builder->table + place;
        if (!slot->node || (slot->free == state.free && slot->stock == state.stock &&
                            slot->unopened == state.unopened))
            return slot;
    }
}

static void grow_table(struct builder *builder, int slot_bits) {
    struct state *old = builder->table, *table = malloc(sizeof(struct state) << slot_bits);
    size_t old_slots = old ? (size_t)1 << builder->slot_bits : 0;
    if (!table) {
        builder->status = STATUS_NO_MEMORY;
        return;
    }
    for (size_t place = 0; place < (size_t)1 << slot_bits; place++)
        table[place].node = 0;
    builder->table = table;
    builder->slot_bits = slot_bits;
    for (size_t place = 0; place < old_slots; place++)
        if (old[place].node)
            *slot_of(builder, old[place]) = old[place];
    free(old);
}

/* Whether an area has no cell left, or the piece just laid has cut off a pocket that is too small
 * for any piece, and that cannot all stay open. */
static bool is_dead(const struct builder *builder, struct state state, uint64_t laid) {
    const struct design_cell *cell = builder->problem->cell;
    for (uint64_t areas = state.unopened; areas; areas &= areas - 1)
        if (!(builder->openable[areas & -areas] & state.free))
            return true;
    uint64_t around = 0, roomy = 0;
    for (; laid; laid &= laid - 1)
        around |= cell[lowest_bit(laid)].touching;
    for (around &= state.free & ~builder->openable[state.unopened]; around; around &= ~roomy) {
        uint64_t reached = around & -around, waiting = reached;
        for (int size = 1; size < builder->problem->smallest && !(reached & roomy); size++) {
            uint64_t fresh = cell[lowest_bit(waiting)].touching & state.free & ~reached;
            reached |= fresh;
            if (!(waiting = (waiting & (waiting - 1)) | fresh))
                return true;
        }
        roomy |= reached;
    }
    return false;
}

static uint32_t node_for(struct builder *builder, struct state state);

static void push_edges(struct builder *builder, struct state state, int selection) {
    const struct design_problem *problem = builder->problem;
    if (!state.free) {
        if (!state.unopened)
            *builder->pending++ = (struct edge){FULL_BOARD, LAST_STEP, (uint16_t)selection};
        return;
    }
    const struct design_cell *first = problem->cell + lowest_bit(state.free);
    const int *stock_after = problem->stock_after + (size_t)state.stock * problem->sizes;
    for (int i = first->first; i < first->end && builder->status == STATUS_FOUND; i++) {
        const struct design_placement *piece = problem->placement + i;
        if (piece->cells & ~state.free || stock_after[piece->size] < 0)
            continue;
        struct state next = {state.free ^ piece->cells, (uint16_t)stock_after[piece->size],
                             state.unopened, 0};
        uint32_t node = is_dead(builder, next, piece->cells) ? DEAD : node_for(builder, next);
        if (node != DEAD)
            *builder->pending++ = (struct edge){node, (uint16_t)piece->kind, (uint16_t)selection};
    }
    if (first->area >= 0 && state.unopened >> first->area & 1) {
        state.free &= state.free - 1;
        state.unopened ^= (uint16_t)bit(first->area);
        push_edges(builder, state, selection + first->selection);
    }
}

static uint32_t node_for(struct builder *builder, struct state state) {
    struct graph *graph = builder->graph;
    size_t bytes = builder->problem->most_bytes;
    if ((state.node = slot_of(builder, state)->node))
        return state.node;
    struct edge *own = builder->pending;
    push_edges(builder, state, 0);
    size_t edges = (size_t)(builder->pending - own);
    builder->pending = own;
    if (builder->status != STATUS_FOUND)
        return DEAD;
    if (control_visit(builder->control, POLL_PERIOD))
        builder->status = STATUS_STOPPED;
    else if (++builder->states > bytes / BYTES_A_STATE ||
             graph->edges + edges > bytes / BYTES_AN_EDGE)
        builder->status = STATUS_OVERFLOW;
    else if (builder->states >> (builder->slot_bits - 1))
        grow_table(builder, builder->slot_bits + 1);
    if (builder->status != STATUS_FOUND)
        return DEAD;
    for (size_t i = 0; i < edges; i++)
        graph->forward.edge[graph->edges++] = own[i];
    state.node = edges ? graph->nodes++ : DEAD;
    graph->forward.starts[graph->nodes] = graph->edges;
    *slot_of(builder, state) = state;
    return state.node;
}

/* An edge is of no use if its piece is needed further on. Nodes are numbered from the full board,
 * so `step` is 1 for the forward edges and -1 for the backward ones. */
static void find_needs(const struct design_problem *problem, const struct graph *graph,
                       const struct edges *edges, uint32_t last, int step) {
    edges->needs[last] = 0;
    for (uint32_t node = last + step; node < graph->nodes; node += step) {
        uint64_t needs = UINT64_MAX;
        for (uint32_t i = edges->starts[node]; i < edges->starts[node + 1]; i++) {
            struct edge edge = edges->edge[i];
            uint64_t own = edge.kind == LAST_STEP ? 0 : problem->once[edge.kind];
            if (!(own & edges->needs[edge.node]))
                needs &= own | edges->needs[edge.node];
        }
        edges->needs[node] = needs;
    }
}

/* Shell's sort, by kind. */
static void sort_edges(const struct graph *graph, const struct edges *edges) {
    static const uint32_t gaps[] = {1750, 301, 57, 10, 4, 1};
    for (uint32_t node = 0; node < graph->nodes; node++) {
        struct edge *edge = edges->edge + edges->starts[node];
        uint32_t count = edges->starts[node + 1] - edges->starts[node];
        for (size_t pass = 0; pass < sizeof gaps / sizeof *gaps; pass++)
            for (uint32_t gap = gaps[pass], i = gap; i < count; i++) {
                struct edge moved = edge[i];
                uint32_t place = i;
                for (; place >= gap && edge[place - gap].kind > moved.kind; place -= gap)
                    edge[place] = edge[place - gap];
                edge[place] = moved;
            }
    }
}

static void reverse_edges(struct graph *graph) {
    const struct edges forward = graph->forward, backward = graph->backward;
    for (uint32_t node = 0; node <= graph->nodes; node++)
        backward.starts[node] = 0;
    for (uint32_t i = 0; i < graph->edges; i++)
        backward.starts[forward.edge[i].node]++;
    for (uint32_t node = 0; node < graph->nodes; node++)
        backward.starts[node + 1] += backward.starts[node];
    for (uint32_t node = 0; node < graph->nodes; node++)
        for (uint32_t i = forward.starts[node]; i < forward.starts[node + 1]; i++) {
            struct edge edge = forward.edge[i];
            backward.edge[--backward.starts[edge.node]] =
                (struct edge){node, edge.kind, edge.selection};
        }
}

enum status design_graph(const struct design_problem *problem, struct graph *graph,
                         struct arena *arena, struct control *control) {
    struct builder *builder = NEW(arena, 1, struct builder);
    /* On the way to a node, a cell is the first at most once for each number of areas opened. */
    size_t most_pending = ((size_t)problem->placements + 1) * (problem->areas + 1) + problem->cells;
    struct edge *pending = NEW(arena, most_pending, struct edge);
    graph->forward.starts = NEW(arena, problem->most_bytes / BYTES_A_STATE + 2, uint32_t);
    graph->forward.edge = NEW(arena, problem->most_bytes / BYTES_AN_EDGE, struct edge);
    if (arena->failed)
        return STATUS_NO_MEMORY;
    graph->nodes = 1;
    graph->edges = graph->forward.starts[0] = graph->forward.starts[1] = 0;
    builder->problem = problem;
    builder->graph = graph;
    builder->control = control;
    builder->status = STATUS_FOUND;
    builder->table = NULL;
    builder->states = 0;
    builder->pending = pending;
    for (int areas = 0; areas < 1 << problem->areas; areas++) {
        builder->openable[areas] = 0;
        for (int cell = 0; cell < problem->cells; cell++)
            if (problem->cell[cell].area >= 0 && areas >> problem->cell[cell].area & 1)
                builder->openable[areas] |= bit(cell);
    }
    grow_table(builder, FIRST_SLOT_BITS);
    struct state empty = {UINT64_MAX >> (DESIGN_MAX_CELLS - problem->cells), 0,
                          (uint16_t)(bit(problem->areas) - 1), 0};
    graph->empty_board = builder->table ? node_for(builder, empty) : DEAD;
    free(builder->table);
    if (graph->empty_board == DEAD)
        return builder->status == STATUS_FOUND ? STATUS_NONE : builder->status;
    graph->backward.starts = NEW(arena, graph->nodes + 1, uint32_t);
    graph->backward.edge = NEW(arena, graph->edges, struct edge);
    graph->forward.needs = NEW(arena, graph->nodes, uint64_t);
    graph->backward.needs = NEW(arena, graph->nodes, uint64_t);
    if (arena->failed)
        return STATUS_NO_MEMORY;
    reverse_edges(graph);
    find_needs(problem, graph, &graph->forward, FULL_BOARD, 1);
    find_needs(problem, graph, &graph->backward, graph->empty_board, -1);
    sort_edges(graph, &graph->forward);
    sort_edges(graph, &graph->backward);
    return STATUS_FOUND;
}
