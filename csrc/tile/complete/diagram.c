/* The tally pushes numbers of paths down the graph. Paths that cross an edge which opens a cell are
 * set aside, and those of each cell are then pushed on together. */
#include "tile/complete/diagram.h"

#include "base/arena.h"
#include "base/bits.h"
#include "base/control.h"

enum { POLL_PERIOD = 1 << 16 };

struct arrival {
    uint64_t paths;
    uint32_t node;
    uint32_t earlier; /* The arrival before it through the same cell, or 0. */
};

struct tally {
    struct diagram *diagram;
    const struct tile_problem *problem;
    const int *order;
    struct share share;
    struct control *control;
    uint64_t *counts;
    uint64_t *paths;   /* To each node; valid only where `reached` has its bit. */
    uint64_t *reached; /* All zeros between passes. */
    size_t reached_words;
    struct arrival *arrivals;
    size_t arrival_count;
    uint32_t *latest; /* The last arrival through each cell, for each depth of the recursion. */
    bool overflowed;
};

ALWAYS_INLINE size_t opening(const struct tally *tally, size_t selection, int rank) {
    return selection + tally->problem->cell[tally->order[rank]].selection;
}

ALWAYS_INLINE void reach(struct tally *tally, uint32_t node, uint64_t paths) {
    uint64_t *word = &tally->reached[node / 64], mark = bit((int)(node % 64));
    uint64_t before = *word & mark ? tally->paths[node] : 0;
    if (__builtin_add_overflow(before, paths, &tally->paths[node]))
        tally->overflowed = true;
    *word |= mark;
}

static void follow(struct tally *tally, struct edge edge, uint64_t paths, size_t selection,
                   uint32_t *latest) {
    if (edge.opened == NO_CELL) {
        reach(tally, edge.target, paths);
    } else if (edge.opens_last) {
        uint64_t *count = &tally->counts[opening(tally, selection, edge.opened)];
        uint64_t solutions;
        if (__builtin_mul_overflow(paths, edge.target, &solutions))
            tally->overflowed = true;
        if (__builtin_add_overflow(*count, solutions, count))
            tally->overflowed = true;
    } else {
        size_t index = tally->arrival_count;
        tally->arrival_count++;
        tally->arrivals[index] = (struct arrival){paths, edge.target, latest[edge.opened]};
        latest[edge.opened] = (uint32_t)index;
    }
}

/* From the highest node down, so a node has all its paths before it passes them on. */
static void push_paths(struct tally *tally, size_t selection, uint32_t *latest) {
    for (size_t words_left = tally->reached_words; words_left > 0; words_left--) {
        size_t word = words_left - 1;
        while (tally->reached[word]) {
            if (control_visit(tally->control, POLL_PERIOD))
                return;
            int highest = 63 - __builtin_clzll(tally->reached[word]);
            size_t node = 64 * word + highest;
            tally->reached[word] ^= bit(highest);
            for (const struct edge *edge = tally->diagram->edges + node;; edge++) {
                follow(tally, *edge, tally->paths[node], selection, latest);
                if (edge->ends_node)
                    break;
            }
        }
    }
}

static void tally_from_reached(struct tally *tally, size_t selection, int depth) {
    int cells = tally->problem->cells;
    uint32_t *latest = tally->latest + (size_t)depth * cells;
    size_t arrivals_before = tally->arrival_count;
    for (int cell = 0; cell < cells; cell++)
        latest[cell] = 0;
    push_paths(tally, selection, latest);
    int first = 0, step = 1;
    if (depth == 0) { /* The parts share out the first open cell. */
        first = tally->share.part;
        step = tally->share.parts;
    }
    for (int cell = first; cell < cells && !tally->control->stopped; cell += step) {
        for (uint32_t i = latest[cell]; i; i = tally->arrivals[i].earlier)
            /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): `latest` holds written ones. */
            reach(tally, tally->arrivals[i].node, tally->arrivals[i].paths);
        if (latest[cell])
            tally_from_reached(tally, opening(tally, selection, cell), depth + 1);
    }
    tally->arrival_count = arrivals_before;
}

enum status diagram_tally(struct diagram *diagram, const struct tile_problem *problem,
                          const int *order, struct share share, uint64_t *counts,
                          struct control *control) {
    if (problem->areas == 1 && share.part > 0)
        return STATUS_FOUND; /* No path is set aside, so the first part has them all. */
    size_t edges = diagram->used;
    struct arena arena = {0};
    struct tally tally = {
        .diagram = diagram,
        .problem = problem,
        .order = order,
        .share = share,
        .control = control,
        .paths = NEW(&arena, edges, uint64_t),
        .reached = NEW(&arena, edges / 64 + 1, uint64_t),
        .reached_words = edges / 64 + 1,
        /* A depth's nodes are those with that many areas open, so no edge is here twice. */
        .arrivals = NEW(&arena, edges, struct arrival),
        .arrival_count = 1,
        .latest = NEW(&arena, problem->areas * problem->cells, uint32_t),
    };
    tally.counts = counts;
    enum status status = STATUS_NO_MEMORY;
    if (!arena.failed) {
        for (size_t word = 0; word < tally.reached_words; word++)
            tally.reached[word] = 0;
        reach(&tally, share.root, 1);
        tally_from_reached(&tally, 0, 0);
        if (control->stopped)
            status = STATUS_STOPPED;
        else if (tally.overflowed)
            status = STATUS_OVERFLOW;
        else
            status = STATUS_FOUND;
    }
    arena_free(&arena);
    return status;
}
