/* Runs ever wider beams. The kinds and the cells that one leaves over come sooner in the next. */
#include "tile/beam.h"

enum { FIRST_WIDTH = 16, STATES_SAMPLED = 16, MAX_BYTES = 192 << 20, WORK_PER_EFFORT = 13 };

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
    int owed = 0, room = problem->cells, spare = 0, smallest = problem->cells;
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
    for (int i = lessons->widenings; i && widest * WIDENING * bytes_each < (float)MAX_BYTES; i--)
        widest *= WIDENING;
    size_t room = beam->widest = (int)widest;
    beam->random = mix(mix(1, ++lessons->tries), lessons->seed);
    for (int k = 0; k < problem->kinds; k++)
        beam->bonus[k] =
            terrain->kind[k].awkwardness + lessons->awkwardness[k] + KIND_NOISE * draw(beam);
    beam->states = malloc(room * terrain->state_bytes);
    beam->next_states = malloc(room * terrain->state_bytes);
    beam->heap = malloc(room * sizeof *beam->heap);
    beam->seen = malloc(2 * room * sizeof *beam->seen);
    beam->steps = malloc((room * pieces + 1) * sizeof *beam->steps);
    enum status status = STATUS_NO_MEMORY;
    if (beam->states && beam->next_states && beam->heap && beam->seen && beam->steps)
        status = beam_run(beam, pieces, run);
    if (status == STATUS_NONE) {
        learn_kinds(beam, lessons->awkwardness);
        learn_cells(beam, lessons->urgency);
        lessons->widenings += beam->was_full;
    }
    free(beam->states);
    free(beam->next_states);
    free(beam->heap);
    free(beam->seen);
    free(beam->steps);
    return status;
}

static enum status try_until(const struct terrain *terrain, struct tile_lessons *lessons,
                             uint64_t effort, int *run, struct control *control) {
    const struct tile_problem *problem = terrain->problem;
    size_t twigs = terrain->growth.start[TILE_MAX_FACINGS] + 1, cells = problem->cells + 2;
    struct beam beam = {
        .terrain = terrain,
        .control = control,
        .urgency = lessons->urgency,
        .work = 20 * twigs,
        .bonus = malloc((problem->kinds + 1) * sizeof(float)),
        .in_stock = malloc((problem->kinds + 1) * sizeof(bool)),
        .growth.twig = malloc(twigs * sizeof(struct twig)),
        .scratch = malloc(twigs * sizeof(int)),
        .sums = malloc(cells * sizeof(int)),
        .grid = malloc(problem->addresses),
        .floods.marks = malloc(problem->addresses * sizeof(uint32_t)),
        .floods.queue = malloc(cells * sizeof(int)),
        .floods.rim = malloc(cells * sizeof(int)),
    };
    enum status status = STATUS_NO_MEMORY;
    if (beam.bonus && beam.in_stock && beam.growth.twig && beam.scratch && beam.sums && beam.grid &&
        beam.floods.marks && beam.floods.queue && beam.floods.rim) {
        for (int address = 0; address < problem->addresses; address++)
            beam.grid[address] = TAKEN;
        beam.sums[0] = 0;
        do
            status = try_once(&beam, lessons, run);
        while (status == STATUS_NONE && beam.work / WORK_PER_EFFORT < effort);
    }
    lessons->effort = beam.work / WORK_PER_EFFORT;
    free(beam.bonus);
    free(beam.in_stock);
    free(beam.growth.twig);
    free(beam.scratch);
    free(beam.sums);
    free(beam.grid);
    free(beam.floods.marks);
    free(beam.floods.queue);
    free(beam.floods.rim);
    return status;
}

enum status tile_beam(const struct tile_problem *problem, struct tile_lessons *lessons,
                      uint64_t effort, int *run, struct control *control) {
    if (problem->cells < 1 || problem->areas)
        return STATUS_BAD_INPUT;
    struct terrain terrain;
    enum status status = terrain_survey(&terrain, problem)
                             ? try_until(&terrain, lessons, effort, run, control)
                             : STATUS_NO_MEMORY;
    terrain_free(&terrain);
    return status;
}
