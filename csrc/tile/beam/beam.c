#include "tile/beam/beam.h"

#include "base/control.h"

enum { POLL_PERIOD = 256, WIDEST_FOR_THE_LAST = 12 /* pieces */ };

static const float IMBALANCE_COST = 0.3F, PLACEMENT_NOISE = 0.05F;

static void copy_bytes(void *restrict to, const void *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
}

/* Puts an entry in place of the heap's first, and lets it sink to where it belongs. */
static void sink(struct candidate *heap, int count, struct candidate entry) {
    int place = 0;
    while (2 * place + 1 < count) {
        int child = 2 * place + 1;
        child += one_if(child + 1 < count && heap[child + 1].score > heap[child].score);
        if (heap[child].score <= entry.score)
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = entry;
}

static void offer(struct beam *beam, struct candidate entry) {
    if (beam->candidates == beam->width) {
        sink(beam->heap, beam->width, entry);
        return;
    }
    int place = beam->candidates;
    beam->candidates++;
    for (; place && beam->heap[(place - 1) / 2].score < entry.score; place = (place - 1) / 2)
        beam->heap[place] = beam->heap[(place - 1) / 2];
    beam->heap[place] = entry;
}

ALWAYS_INLINE bool is_required(const struct tile_problem *problem, const struct state *state,
                               int k) {
    return state->left[k] > problem->kind[k].most - problem->kind[k].least;
}

ALWAYS_INLINE void consider(struct beam *beam, const struct state *state, int parent, int shape,
                            int anchor, int openness) {
    const struct beam_tables *tables = beam->tables;
    const struct tile_problem *problem = tables->problem;
    int kind = problem->shape[shape].kind, size = problem->kind[kind].size;
    if (!state->left[kind] || !suits_clues(problem, problem->shape + shape, anchor))
        return;
    /* Where the piece meets taken cells, it ends a border and adds none. */
    int contact = size * tables->full_openness - openness;
    int border = tables->shape[shape].outline - 2 * contact;
    float cost = state->cost + (float)border / (float)tables->full_openness - beam->bonus[kind];
    if (state->left[kind] > 1) /* The plentiful go first, which leaves a mix for the end. */
        cost -= rough_log(state->left[kind]);
    float worst = beam->candidates == beam->width ? beam->heap->score : __builtin_inff();
    if (cost >= worst ||
        (!is_required(problem, state, kind) && state->required + size > state->cells_left))
        return;
    int cell = tables->cell_at[anchor];
    int imbalance = state->imbalance - tables->shape[shape].imbalance * problem->cell[cell].colour;
    int leeway = state->leeway - tables->kind[kind].leeway;
    cost += PLACEMENT_NOISE * random_fraction(beam);
    float score = cost + IMBALANCE_COST * (float)(imbalance * imbalance) / (float)(leeway + 1);
    if (score < worst)
        offer(beam, (struct candidate){score, cost, parent, shape * problem->cells + cell});
}

static int most_shut_in(const uint8_t *openness, int first, int span) {
    uint8_t least = TAKEN;
    for (int i = first; i < first + span; i++)
        least = openness[i] < least ? openness[i] : least;
    enum { BLOCK = 16 };
    for (int end = first + span; first + BLOCK <= end; first += BLOCK) {
        /* A whole block is compared at once, so this loop has no early exit. */
        uint8_t here = 0;
        for (int i = 0; i < BLOCK; i++)
            here |= one_if(openness[first + i] == least);
        if (here)
            break;
    }
    while (openness[first] != least)
        first++;
    return first;
}

static void expand(struct beam *beam, int parent) {
    const struct beam_tables *tables = beam->tables;
    struct state *state = state_in(beam, beam->states, parent);
    int first = tables->first_address, *sums = beam->sums;
    copy_bytes(beam->grid + first, openness_of(tables, state) + first, tables->span);
    int target = most_shut_in(beam->grid, first, tables->span);
    int facing = tables->problem->cell[tables->cell_at[target]].facing;
    int work = 100 + tables->span / 32;
    const uint8_t *around = beam->grid + target;
    for (int i = beam->tree.start[facing], end = beam->tree.start[facing + 1]; i < end;) {
        const struct node *node = beam->tree.node + i;
        int openness = around[node->offset], sum = sums[node->depth] + openness;
        bool is_free = openness < TAKEN;
        work++;
        sums[node->depth + 1] = sum;
        if (both(is_free, node->shape >= 0))
            consider(beam, state, parent, node->shape, target + node->anchor, sum);
        i = is_free ? i + 1 : node->branch_end;
    }
    beam->work += work;
}

/* False if the layer has a state with this hash already. A clash only loses a state. */
static bool is_new(struct beam *beam, uint64_t hash) {
    size_t room = 2 * (size_t)beam->candidates, slot = (size_t)((hash >> 32) * room >> 32);
    while (beam->seen[slot] && beam->seen[slot] != hash)
        slot = slot + 1 < room ? slot + 1 : 0;
    bool fresh = !beam->seen[slot];
    beam->seen[slot] = hash;
    return fresh;
}

static bool make_state(struct beam *beam, struct candidate chosen, struct state *state) {
    const struct beam_tables *tables = beam->tables;
    const struct tile_problem *problem = tables->problem;
    const struct state *parent = state_in(beam, beam->states, chosen.parent);
    int shape = chosen.placement / problem->cells, kind = problem->shape[shape].kind;
    const struct tile_cell *cell = problem->cell + chosen.placement % problem->cells;
    struct tile_offsets offsets = problem->shape[shape].offsets;
    uint64_t hash = parent->hash + mix(mix(1, kind), 2);
    for (int i = 0; i < offsets.count; i++)
        hash += mix(
            mix(3, (uint64_t)cell->address + problem->offset[offsets.first + i] + (1 << 20)), 4);
    if (!is_new(beam, hash))
        return false;
    copy_bytes(state, parent, tables->state_bytes);
    state->hash = hash;
    state->cost = chosen.cost;
    state->cells_left -= offsets.count;
    if (is_required(problem, parent, kind))
        state->required -= offsets.count;
    state->imbalance -= tables->shape[shape].imbalance * cell->colour;
    state->leeway -= tables->kind[kind].leeway;
    return beam_lay_piece(tables, state, chosen.placement, &beam->floods);
}

/* Makes the next layer from the candidates, best first. Returns its size. */
static int choose(struct beam *beam) {
    struct candidate *heap = beam->heap;
    for (int last = beam->candidates - 1; last > 0; last--) {
        struct candidate worst = *heap;
        sink(heap, last, heap[last]);
        heap[last] = worst;
    }
    for (int slot = 0; slot < 2 * beam->candidates; slot++)
        beam->seen[slot] = 0;
    int count = 0;
    for (int i = 0; i < beam->candidates; i++) {
        if (control_visit(beam->control, POLL_PERIOD))
            break;
        if (!make_state(beam, heap[i], state_in(beam, beam->next_states, count)))
            continue;
        beam->steps[beam->steps_used + count] =
            (struct step){beam->layer_start + heap[i].parent, heap[i].placement};
        count++;
    }
    return count;
}

/* The states of a layer descend from few, so they soon lack the same kinds. */
static void drop_spent_kinds(struct beam *beam) {
    const struct tile_problem *problem = beam->tables->problem;
    int kinds = 0;
    for (int k = 0; k < problem->kinds; k++)
        beam->in_stock[k] = false;
    for (int i = 0; i < beam->count; i++) {
        const uint16_t *left = state_in(beam, beam->states, i)->left;
        bool *restrict in_stock = beam->in_stock;
        for (int k = 0, end = problem->kinds; k < end; k++)
            in_stock[k] |= one_if(left[k] != 0);
    }
    for (int k = 0; k < problem->kinds; k++)
        if (beam->in_stock[k])
            kinds++;
    if (kinds < beam->kinds_in_tree && (beam->kinds_in_tree - kinds) * beam->count > 4 * kinds) {
        tree_filter(&beam->tree, &beam->tree, problem, beam->in_stock, beam->scratch);
        beam->kinds_in_tree = kinds;
    }
}

static void write_run(const struct beam *beam, int step, int *run) {
    for (; step > 0; step = beam->steps[step].parent) {
        *run = beam->steps[step].placement;
        run++;
    }
    *run = END_OF_RUN;
}

/* The beam widens towards the end, where the choice of pieces is poor. */
static int width_at(int widest, int depth, int pieces) {
    int to_go = larger(pieces - depth, WIDEST_FOR_THE_LAST);
    float share = WIDEST_FOR_THE_LAST / (float)to_go;
    return 1 + (int)((float)(widest - 1) * share);
}

static void start_afresh(struct beam *beam) {
    const struct beam_tables *tables = beam->tables;
    const struct tile_problem *problem = tables->problem;
    for (int k = 0; k < problem->kinds; k++)
        beam->in_stock[k] = true;
    tree_filter(&beam->tree, &tables->tree, problem, beam->in_stock, beam->scratch);
    beam->kinds_in_tree = problem->kinds;
    for (int address = 0; address < problem->addresses; address++)
        beam->floods.marks[address] = 0;
    beam->floods.latest = 0;
    copy_bytes(beam->states, tables->start, tables->state_bytes);
    /* An urgent cell passes for a shut-in one, so it is covered sooner. */
    uint8_t *openness = openness_of(tables, state_in(beam, beam->states, 0));
    for (int cell = 0; cell < problem->cells; cell++)
        openness[problem->cell[cell].address] += MOST_URGENCY - (int)(beam->urgency[cell] + 0.5F);
    beam->count = 1;
    beam->steps_used = 1;
    beam->layer_start = 0;
    beam->was_full = false;
}

enum status beam_run(struct beam *beam, int pieces, int *run) {
    start_afresh(beam);
    for (int depth = 0;; depth++) {
        drop_spent_kinds(beam);
        beam->width = width_at(beam->widest, depth, pieces);
        beam->candidates = 0;
        for (int i = 0; i < beam->count; i++) {
            if (control_visit(beam->control, POLL_PERIOD))
                break;
            if (!state_in(beam, beam->states, i)->cells_left) {
                write_run(beam, beam->layer_start + i, run);
                return STATUS_FOUND;
            }
            expand(beam, i);
        }
        if (beam->candidates == beam->width)
            beam->was_full = true;
        if (beam->control->stopped)
            return STATUS_STOPPED;
        int count = choose(beam);
        if (beam->control->stopped)
            return STATUS_STOPPED;
        if (!count)
            return STATUS_NONE;
        char *spent = beam->states;
        beam->states = beam->next_states;
        beam->next_states = spent;
        beam->layer_start = beam->steps_used;
        beam->count = count;
        beam->steps_used += count;
    }
}
