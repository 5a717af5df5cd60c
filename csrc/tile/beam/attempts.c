/* Runs ever wider beams. The kinds and the cells that one leaves over come sooner in the next. */
#include "tile/beam/beam.h"

enum { FIRST_WIDTH = 16, STATES_SAMPLED = 16, WORK_PER_EFFORT = 13 };

static const float WIDENING = 1.3F, LESSON = 0.3F, KIND_NOISE = 0.3F;

static void learn_kinds(const struct beam *beam, float *awkwardness) {
    const struct tile_problem *problem = beam->terrain->problem;
    float most = 0;
    for (int k = 0; k < problem->kinds; k++) {
        int64_t owed = 0;
        for (int i = 0; i < beam->count; i++) {
            int beyond_spare = state_in(beam, beam->states, i)->left[k] -
                               (problem->kind[k].most - problem->kind[k].least);
            owed += beyond_spare > 0 ? beyond_spare : 0;
        }
        beam->bonus[k] = owed ? (float)owed / (float)problem->kind[k].least : 0;
        most = beam->bonus[k] > most ? beam->bonus[k] : most;
    }
    for (int k = 0; most > 0 && k < problem->kinds; k++)
        awkwardness[k] += LESSON * beam->bonus[k] / most;
}

/* Each failure counts for as much as all before it, so the next try ends in another place. */
static void learn_cells(const struct beam *beam, float *urgency) {
    const struct tile_problem *problem = beam->terrain->problem;
    int samples = beam->count < STATES_SAMPLED ? beam->count : STATES_SAMPLED;
    for (int cell = 0; cell < problem->cells; cell++) {
        int left_free = 0;
        for (int i = 0; i < samples; i++) {
            struct state *state = state_in(beam, beam->states, i * (beam->count / samples));
            left_free += openness_of(beam->terrain, state)[problem->cell[cell].address] < TAKEN;
        }
        urgency[cell] = (urgency[cell] + (float)(MOST_URGENCY * left_free) / (float)samples) / 2;
    }
}

/* The most pieces that a solution can have: the minimums, and then the smallest of the rest. */
static int most_pieces(const struct tile_problem *problem) {
    int owed = 0, room = problem->cells, spare = 0, smallest = INT16_MAX;
    for (const struct tile_kind *kind = problem->kind; kind < problem->kind + problem->kinds;
         kind++) {
        owed += kind->least;
        room -= kind->least * kind->size;
        spare += kind->most - kind->least;
        smallest = kind->most > kind->least && kind->size < smallest ? kind->size : smallest;
    }
    return owed + (room < 0 ? 0 : room / smallest < spare ? room / smallest : spare);
}

static enum status try_once(struct beam *beam, struct tile_lessons *lessons, int *run) {
    const struct terrain *terrain = beam->terrain;
    const struct tile_problem *problem = terrain->problem;
    int pieces = most_pieces(problem);
    float widest = FIRST_WIDTH,
          bytes_each = (float)(2 * terrain->state_bytes + 32 + pieces * sizeof(struct step));
    for (int i = lessons->widenings;
         i && widest * WIDENING * bytes_each < (float)lessons->most_bytes; i--)
        widest *= WIDENING;
    size_t room = beam->widest = (int)widest;
    beam->random = mix(mix(1, ++lessons->tries), lessons->seed);
    for (int k = 0; k < problem->kinds; k++)
        beam->bonus[k] =
            terrain->kind[k].awkwardness + lessons->awkwardness[k] + KIND_NOISE * draw(beam);
    struct arena arena = {0};
    beam->states = arena_get(&arena, room * terrain->state_bytes);
    beam->next_states = arena_get(&arena, room * terrain->state_bytes);
    beam->heap = NEW(&arena, room, struct candidate);
    beam->seen = NEW(&arena, 2 * room, uint64_t);
    beam->steps = NEW(&arena, room * pieces + 1, struct step);
    enum status status = arena.failed ? STATUS_NO_MEMORY : beam_run(beam, pieces, run);
    if (status == STATUS_NONE) {
        learn_kinds(beam, lessons->awkwardness);
        learn_cells(beam, lessons->urgency);
        lessons->widenings += beam->was_full;
    }
    arena_free(&arena);
    return status;
}

enum status tile_beam(const struct tile_problem *problem, struct tile_lessons *lessons,
                      uint64_t effort, int *run, struct control *control) {
    if (problem->cells < 1 || problem->areas)
        return STATUS_BAD_INPUT;
    struct arena arena = {0};
    struct terrain terrain;
    terrain_survey(&terrain, problem, &arena);
    size_t nodes = arena.failed ? 0 : terrain.tree.start[TILE_MAX_FACINGS] + 1;
    struct beam beam = {
        .terrain = &terrain,
        .control = control,
        .urgency = lessons->urgency,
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
            status = try_once(&beam, lessons, run);
        while (status == STATUS_NONE && beam.work / WORK_PER_EFFORT < effort);
    }
    lessons->effort = beam.work / WORK_PER_EFFORT;
    arena_free(&arena);
    return status;
}
