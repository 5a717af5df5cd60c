/* The generator's exploration: all the layouts of a small board, and the hardest start among them.
 * The spans fit in one word. It takes well under a millisecond, so it need not poll. */
#include "river/moves.h"

enum { MEMORY = 3 << 20, MOST_LAYOUTS = 2000, SMALL_SPANS = 64 };

struct graph {
    struct spans spans;
    struct table table;
    uint32_t *moves; /* Those of state n are from `first_move[n]` up to `first_move[n + 1]`. */
    uint32_t *first_move;
    uint64_t *island; /* Of each state; 0 where the hiker holds a plank. */
    uint32_t *queue;
    int *seen_for; /* The finish from which the walk back last met each state. */
};

/* STATUS_NONE if there are too many layouts. A layer's nodes count once it has been begun. */
static enum status explore(struct graph *graph, uint32_t most_layouts, struct control *control) {
    struct table *table = &graph->table;
    uint32_t layouts = 1, moves = 0;
    for (uint32_t number = 0; number < table->count;) {
        uint32_t end = table->count;
        bool holding = state_at(table, number, 1)->held;
        control->nodes += end - number;
        for (; number < end; number++) {
            graph->first_move[number] = moves;
            moves += meet_next(table, &graph->spans, number, graph->moves + moves, 1);
            if (table->failure != STATUS_FOUND)
                return table->failure;
            if (holding && layouts + table->count - end > most_layouts)
                return STATUS_NONE;
        }
        layouts += holding ? table->count - end : 0;
    }
    graph->first_move[table->count] = moves;
    return table->failure;
}

/* Finds each state's island, and returns the pegs that the hiker gets to along planks. */
static uint64_t survey(struct graph *graph) {
    uint64_t walked = 0, pegs = 0;
    for (uint32_t number = 0; number < graph->table.count; number++) {
        const struct state *state = state_at(&graph->table, number, 1);
        uint64_t near = 0;
        if (!state->held)
            in_reach(&graph->spans, state, &near, 1);
        walked |= graph->island[number] = near & state->planks[0];
        graph->seen_for[number] = 0;
    }
    for (; walked; walked &= walked - 1) {
        struct span span = graph->spans.list[lowest_bit(walked)];
        pegs |= bit(span.low) | bit(span.high);
    }
    return pegs;
}

/* Takes a start from the layer at `first` to `end` of the queue, if it has one: the lowest peg,
 * with the least island, and then the least planks. */
static void choose_start(const struct graph *graph, uint64_t starts, uint32_t first, uint32_t end,
                         int finish, int moves, struct river_crossing *crossing) {
    uint64_t best_island = 0, best_planks = 0;
    for (; starts && !best_island; starts &= starts - 1)
        for (uint32_t at = first; at < end; at++) {
            uint64_t island = graph->island[graph->queue[at]];
            uint64_t planks = state_at(&graph->table, graph->queue[at], 1)->planks[0];
            if (island & graph->spans.at[lowest_bit(starts)] &&
                (!best_island || island < best_island ||
                 (island == best_island && planks < best_planks))) {
                best_island = island;
                best_planks = planks;
                crossing->start = lowest_bit(starts);
                crossing->finish = finish;
                crossing->moves = moves;
            }
        }
    for (int plank = count_bits(best_planks); plank--; best_planks &= best_planks - 1) {
        struct span span = graph->spans.list[lowest_bit(best_planks)];
        crossing->ends[2 * plank] = span.low;
        crossing->ends[2 * plank + 1] = span.high;
    }
}

/* Walks back from the layouts that reach this finish, and keeps any start that is harder. */
static void walk_back(struct graph *graph, int finish, uint64_t starts, int most_moves,
                      struct river_crossing *crossing, struct control *control) {
    uint32_t count = 0;
    for (uint32_t number = 0; number < graph->table.count; number++)
        if (graph->island[number] & graph->spans.at[finish]) {
            graph->queue[count++] = number;
            graph->seen_for[number] = finish;
        }
    for (uint32_t at = 0, stage = 0; at < count; stage++) {
        uint32_t end = count;
        int moves = (int)stage / 2;
        if (stage % 2 == 0 && moves > crossing->moves)
            choose_start(graph, starts, at, end, finish, moves, crossing);
        if (moves == most_moves)
            return;
        control->nodes += end - at;
        for (; at < end; at++) {
            const uint32_t *first = graph->first_move + graph->queue[at];
            for (uint32_t move = first[0], last = first[1]; move < last; move++) {
                uint32_t next = graph->queue[count] = graph->moves[move];
                count += graph->seen_for[next] != finish;
                graph->seen_for[next] = finish;
            }
        }
    }
}

static uint64_t set_of(const uint16_t *pegs, int count) {
    uint64_t set = 0;
    while (count--)
        set |= bit(pegs[count]);
    return set;
}

static enum status hardest(struct graph *graph, const struct river_board *board, int most_layouts,
                           int most_moves, struct river_crossing *crossing,
                           struct control *control) {
    meet_start(&graph->table, &graph->spans, board, 1);
    enum status status = explore(graph, most_layouts, control);
    if (status != STATUS_FOUND)
        return status;
    uint64_t visited = survey(graph), top = (bit(board->width) - 1) << 1;
    uint64_t bottom = top << board->width * (board->height - 1);
    if (!(visited & top) || set_of(board->ends, 2 * board->plank_count) & ~visited)
        return STATUS_NONE;
    if (visited != set_of(board->pegs, board->peg_count)) {
        crossing->pegs = visited;
        return STATUS_NONE;
    }
    for (top &= visited; top; top &= top - 1)
        walk_back(graph, lowest_bit(top), visited & bottom, most_moves, crossing, control);
    return crossing->moves ? STATUS_FOUND : STATUS_NONE;
}

enum status river_hardest(const struct river_board *board, int most_layouts, int most_moves,
                          struct river_crossing *crossing, struct control *control) {
    struct arena arena = {0};
    struct graph graph;
    crossing->pegs = crossing->moves = 0;
    enum status status = river_spans(&graph.spans, board, &arena);
    if (status == STATUS_FOUND && (board->width * board->height > RIVER_SMALL_HOLES ||
                                   board->held || board->plank_count > RIVER_SMALL_PLANKS ||
                                   most_layouts < 1 || most_layouts > MOST_LAYOUTS))
        status = STATUS_BAD_INPUT;
    if (status == STATUS_FOUND) {
        /* The last state expanded may pass the limit by a layout for each span. A layout has two
         * lifts for each plank, and every lay is one of those undone. */
        int lifts = 2 * board->plank_count * (most_layouts + SMALL_SPANS);
        int states = lifts + most_layouts + SMALL_SPANS + 1;
        graph.moves = NEW(&arena, 2 * lifts, uint32_t);
        graph.first_move = NEW(&arena, states, uint32_t);
        graph.island = NEW(&arena, states, uint64_t);
        graph.queue = NEW(&arena, states, uint32_t);
        graph.seen_for = NEW(&arena, states, int);
        river_table_open(&graph.table, 1, MEMORY, control);
        status = arena.failed ? STATUS_NO_MEMORY
                              : hardest(&graph, board, most_layouts, most_moves, crossing, control);
        river_table_close(&graph.table);
    }
    arena_free(&arena);
    return status;
}
