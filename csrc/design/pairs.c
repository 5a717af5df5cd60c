/* A set's count: every way to deal its pieces to the two halves, and where those meet. */
#include "base/bits.h"
#include "base/control.h"
#include "design/halves.h"

enum { PAIRS_A_POLL = 128 };
enum { STOPS_A_NODE = 32, MEETINGS_A_NODE = 4 }; /* So many take as long as following one edge. */

struct split {
    const int *kinds;
    int pieces;
    unsigned pairs;
    struct group group[2];
    uint64_t *counts;
};

static void multiply(const struct half *one, const struct stop *at, const struct half *other,
                     const struct stop *other_at, uint64_t *counts) {
    const struct ways *first = one->ways + at->first, *end = one->ways + at[1].first;
    for (uint32_t i = other_at->first; i < other_at[1].first; i++) {
        uint64_t *row = counts + other->ways[i].selection, times = other->ways[i].count;
        for (const struct ways *ways = first; ways < end; ways++)
            row[ways->selection] += times * ways->count;
    }
}

/* The stops that meet are listed first, so that their ways can be fetched ahead. */
static void pair_halves(struct design *design, const struct half *few, const struct half *many,
                        uint64_t *counts) {
    uint64_t *has_stop = design->has_stop;
    uint32_t *stop_at = design->stop_at, *met = design->reached, meetings = 0;
    for (uint32_t i = 0; i < few->stops; i++) {
        uint32_t node = few->stop[i].node;
        has_stop[node / 64] |= bit((int)(node % 64));
        stop_at[node] = i;
    }
    for (uint32_t i = 0, stops = many->stops; i < stops; i++) {
        uint32_t node = many->stop[i].node;
        met[meetings] = i;
        meetings += has_stop[node / 64] >> node % 64 & 1;
    }
    for (uint32_t i = 0; i < meetings; i++) {
        if (i + AHEAD < meetings) {
            const struct stop *later = many->stop + met[i + AHEAD];
            __builtin_prefetch(many->ways + later->first);
            __builtin_prefetch(few->ways + few->stop[stop_at[later->node]].first);
        }
        const struct stop *stop = many->stop + met[i], *match = few->stop + stop_at[stop->node];
        if (stop[1].first - stop->first > match[1].first - match->first)
            multiply(many, stop, few, match, counts);
        else
            multiply(few, match, many, stop, counts);
    }
    for (uint32_t i = 0; i < few->stops; i++)
        has_stop[few->stop[i].node / 64] = 0;
    design->control->nodes += 1 + many->stops / STOPS_A_NODE + meetings / MEETINGS_A_NODE;
}

/* Deals the rest of the pieces to the two sides in every way. Of equal pieces, those for the start
 * come first, so that no way comes twice. */
static void deal(struct design *design, struct split *split) {
    struct group *start = split->group + START, *end = split->group + END;
    int dealt = start->size + end->size;
    if (dealt == split->pieces) {
        const struct half *one = design_half(design, START, start);
        const struct half *other = one && one->stops ? design_half(design, END, end) : NULL;
        if (other && one->stops < other->stops)
            pair_halves(design, one, other, split->counts);
        else if (other)
            pair_halves(design, other, one, split->counts);
        if (++split->pairs % PAIRS_A_POLL == 0 && control_poll(design->control))
            design->status = STATUS_STOPPED;
        return;
    }
    int kind = split->kinds[dealt], wanted = (split->pieces + 1) / 2;
    bool may[] = {start->size < wanted && !(end->size && end->kind[end->size - 1] == kind),
                  end->size < split->pieces - wanted};
    for (int side = START; side <= END; side++)
        if (may[side] && design->status == STATUS_FOUND) {
            struct group *group = split->group + side;
            group->kind[group->size++] = (uint16_t)kind;
            deal(design, split);
            group->size--;
        }
}

/* Forgets halves with a kind that the set lacks, until a fair part of the room is free. From set to
 * set the first kinds change least, so theirs will be missed last. False if there were none. */
static bool make_room(struct design *design, const int *kinds, int pieces) {
    size_t before = design->used_bytes;
    for (int kind = 0, piece = 0; kind < design->kinds; kind++) {
        while (piece < pieces && kinds[piece] < kind)
            piece++;
        if (piece == pieces || kinds[piece] != kind)
            design_forget(design, kind);
        if (before - design->used_bytes > design->room_bytes / 8)
            break;
    }
    return design->used_bytes < before;
}

enum status design_count(struct design *design, const int *kinds, int pieces, uint64_t *counts,
                         struct control *control) {
    struct split split;
    split.kinds = kinds, split.pieces = pieces, split.counts = counts, split.pairs = 0;
    split.group[START].size = split.group[END].size = 0;
    design->control = control;
    do {
        for (int selection = 0; selection < design->selections; selection++)
            counts[selection] = 0;
        design->status = STATUS_FOUND;
        if (design->has_stop)
            deal(design, &split);
    } while (design->status == STATUS_OVERFLOW && make_room(design, kinds, pieces));
    return design->status;
}

static enum status equip(struct design *design, const struct design_problem *problem) {
    uint32_t words = design->graph.nodes / 64 + 1;
    design->has_stop = NEW(&design->arena, words, uint64_t);
    design->stop_at = NEW(&design->arena, design->graph.nodes, uint32_t);
    if (!design_equip(design, problem))
        return STATUS_NO_MEMORY;
    for (uint32_t word = 0; word < words; word++)
        design->has_stop[word] = 0;
    return STATUS_FOUND;
}

enum status design_new(const struct design_problem *problem, struct design **made,
                       struct control *control) {
    struct design *design = malloc(sizeof *design);
    if (!design)
        return STATUS_NO_MEMORY;
    design->arena = (struct arena){NULL, false};
    design->kinds = problem->kinds;
    design->selections = problem->selections;
    design->used_bytes = 0;
    design->has_stop = NULL; /* It stays so if the pool cannot fill the board. */
    for (int side = START; side <= END; side++)
        design->no_pieces[side].stop = NULL, design->no_pieces[side].larger = NULL;
    enum status status = design_graph(problem, &design->graph, &design->arena, control);
    if (status == STATUS_FOUND)
        status = equip(design, problem);
    if (status != STATUS_FOUND && status != STATUS_NONE) {
        design_free(design);
        return status;
    }
    *made = design;
    return STATUS_FOUND;
}

void design_free(struct design *design) {
    design_forget(design, -1);
    arena_free(&design->arena);
    free(design);
}
