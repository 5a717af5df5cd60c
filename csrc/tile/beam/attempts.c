/* Runs ever wider beams. The kinds and the cells that one leaves over come sooner in the next. */
#include "tile/beam/beam.h"

enum { FIRST_WIDTH = 16, STATES_SAMPLED = 16, WORK_PER_EFFORT = 13 };

static const float WIDENING = 1.3F, LEARNING_RATE = 0.3F, KIND_NOISE = 0.3F;

static void learn_kinds(const struct beam *beam, float *awkwardness) {
    const struct tile_problem *problem = beam->tables->problem;
    float most = 0;
    for (int k = 0; k < problem->kinds; k++) {
        int64_t required = 0;
        for (int i = 0; i < beam->count; i++) {
            int beyond_spare = state_in(beam, beam->states, i)->left[k] -
                               (problem->kind[k].most - problem->kind[k].least);
            required += larger(beyond_spare, 0);
        }
        beam->bonus[k] = required ? (float)required / (float)problem->kind[k].least : 0;
        most = beam->bonus[k] > most ? beam->bonus[k] : most;
    }
    for (int k = 0; most > 0 && k < problem->kinds; k++)
        awkwardness[k] += LEARNING_RATE * beam->bonus[k] / most;
}

/* Each failure counts for as much as all before it, so the next attempt ends in another place. */
static void learn_cells(const struct beam *beam, float *urgency) {
    const struct tile_problem *problem = beam->tables->problem;
    int samples = smaller(beam->count, STATES_SAMPLED);
    for (int cell = 0; cell < problem->cells; cell++) {
        int left_free = 0;
        for (int i = 0; i < samples; i++) {
            struct state *state = state_in(beam, beam->states, i * (beam->count / samples));
            if (openness_of(beam->tables, state)[problem->cell[cell].address] < TAKEN)
                left_free++;
        }
        urgency[cell] = (urgency[cell] + (float)(MOST_URGENCY * left_free) / (float)samples) / 2;
    }
}

/* The most pieces that a solution can have: the minimums, and then the smallest of the rest. */
static int most_pieces(const struct tile_problem *problem) {
    int required = 0, room = problem->cells, spare = 0, smallest = INT16_MAX;
    for (const struct tile_kind *kind = problem->kind; kind < problem->kind + problem->kinds;
         kind++) {
        required += kind->least;
        room -= kind->least * kind->size;
        spare += kind->most - kind->least;
        if (kind->most > kind->least)
            smallest = smaller(smallest, kind->size);
    }
    if (room < 0)
        return required;
    return required + smaller(room / smallest, spare);
}

static enum status attempt_once(struct beam *beam, struct tile_beam_history *history, int *run) {
    const struct beam_tables *tables = beam->tables;
    const struct tile_problem *problem = tables->problem;
    int pieces = most_pieces(problem);
    float widest = FIRST_WIDTH;
    float bytes_each = (float)(2 * tables->state_bytes + 32 + pieces * sizeof(struct step));
    for (int i = history->widenings;
         i && widest * WIDENING * bytes_each < (float)history->most_bytes; i--)
        widest *= WIDENING;
    beam->widest = (int)widest;
    size_t room = beam->widest;
    history->attempts++;
    beam->random = mix(mix(1, history->attempts), history->seed);
    for (int k = 0; k < problem->kinds; k++)
        beam->bonus[k] = tables->kind[k].awkwardness + history->awkwardness[k] +
                         KIND_NOISE * random_fraction(beam);
    struct arena arena = {0};
    beam->states = arena_get(&arena, room * tables->state_bytes);
    beam->next_states = arena_get(&arena, room * tables->state_bytes);
    beam->heap = NEW(&arena, room, struct candidate);
    beam->seen = NEW(&arena, 2 * room, uint64_t);
    beam->steps = NEW(&arena, room * pieces + 1, struct step);
    enum status status = arena.failed ? STATUS_NO_MEMORY : beam_run(beam, pieces, run);
    if (status == STATUS_NONE) {
        learn_kinds(beam, history->awkwardness);
        learn_cells(beam, history->urgency);
        if (beam->was_full)
            history->widenings++;
    }
    arena_free(&arena);
    return status;
}

enum status tile_beam(const struct tile_problem *problem, struct tile_beam_history *history,
                      uint64_t effort, int *run, struct control *control) {
    if (problem->cells < 1 || problem->areas)
        return STATUS_BAD_INPUT;
    struct arena arena = {0};
    struct beam_tables tables;
    beam_prepare_tables(&tables, problem, &arena);
    size_t nodes = arena.failed ? 0 : tables.tree.start[TILE_MAX_FACINGS] + 1;
    struct beam beam = {
        .tables = &tables,
        .control = control,
        .urgency = history->urgency,
        .work = 20 * nodes,
        .bonus = NEW(&arena, problem->kinds, float),
        .in_stock = NEW(&arena, problem->kinds, bool),
        .tree.node = NEW(&arena, nodes, struct node),
        .scratch = NEW(&arena, nodes, int),
        .sums = NEW(&arena, problem->cells + 2, int),
        .grid = NEW(&arena, problem->addresses, uint8_t),
        .floods.marks = NEW(&arena, problem->addresses, uint32_t),
        .floods.queue = NEW(&arena, problem->cells + 2, int),
        .floods.rim = NEW(&arena, problem->cells + 2, int),
    };
    enum status status = STATUS_NO_MEMORY;
    if (!arena.failed) {
        for (int address = 0; address < problem->addresses; address++)
            beam.grid[address] = TAKEN;
        beam.sums[0] = 0;
        do
            status = attempt_once(&beam, history, run);
        while (status == STATUS_NONE && beam.work / WORK_PER_EFFORT < effort);
    }
    history->effort = beam.work / WORK_PER_EFFORT;
    arena_free(&arena);
    return status;
}
