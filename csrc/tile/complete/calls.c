/* The calls of tile.h for a complete search. They go to the first build that suits the problem. */
#include "tile/complete/complete.h"

/* The last suits every problem. */
static const struct build *const BUILDS[] = {
#ifdef __x86_64__
    &tile_scarce_avx2_build,
#endif
    &tile_scarce_build,      &tile_word_64_build,       &tile_word_128_build,
    &tile_word_256_build,    &tile_word_wide_128_build, &tile_word_wide_1024_build,
    &tile_any_board_build};

static enum status prepare(struct tile_sweep *sweep, const struct tile_plan *plan) {
    const struct build *const *build = BUILDS;
    while (!(*build)->suits(sweep))
        build++;
    sweep->build = *build;
    sweep->build->prepare(sweep);
    struct entry_size size = {sweep->key_words, plan->limbs};
    bool has_memo = memo_init(&sweep->memo, size, plan->memo, plan->memo_bytes, plan->shared);
    struct diagram *diagram = &sweep->diagram;
    diagram->capacity = sweep->problem->areas ? plan->diagram_bytes / sizeof(struct edge) : 1;
    diagram->edges = NEW(&sweep->arena, diagram->capacity, struct edge);
    atomic_init(&diagram->used, 1);
    return has_memo && !sweep->arena.failed ? STATUS_FOUND : STATUS_NO_MEMORY;
}

enum status tile_new(const struct tile_problem *problem, const struct tile_plan *plan,
                     struct tile_sweep **result, struct control *control) {
    if (problem->cells < 1 || problem->cells >= NO_CELL ||
        problem->areas > TILE_MAX_TALLIED_AREAS || plan->limbs % 2 != 1)
        return STATUS_BAD_INPUT;
    struct tile_sweep *sweep = malloc(sizeof *sweep);
    if (!sweep)
        return STATUS_NO_MEMORY;
    sweep->problem = problem;
    sweep->arena = (struct arena){0};
    sweep->limbs = plan->limbs;
    sweep->fewest_remembered = plan->fewest_remembered;
    sweep->lanes_from = plan->lanes_from;
    sweep->by_scarcity = plan->by_scarcity;
    sweep->portable = plan->portable;
    sweep->brief = plan->brief;
    enum status status = tile_list_placements(sweep, plan, control);
    if (status == STATUS_FOUND)
        status = prepare(sweep, plan);
    if (status == STATUS_FOUND)
        *result = sweep;
    else
        tile_free(sweep);
    return status;
}

void tile_free(struct tile_sweep *sweep) {
    arena_free(&sweep->arena);
    free(sweep);
}

enum status tile_find(struct tile_sweep *sweep, struct tile_request *request, int *run,
                      struct control *control) {
    struct call call = {CALL_COUNT, request, control, .enough = 1};
    call.runs = run;
    return sweep->build->run(sweep, &call);
}

enum status tile_list(struct tile_sweep *sweep, struct tile_request *request, const int *after,
                      int wanted, int *runs, struct control *control) {
    struct call call = {CALL_LIST, request, control, .wanted = wanted, .after = after};
    call.runs = runs;
    return sweep->build->run(sweep, &call);
}

enum status tile_moves(struct tile_sweep *sweep, struct tile_request *request, int *run,
                       struct control *control) {
    *run = END_OF_RUN;
    struct call call = {CALL_MOVES, request, control, .runs = run};
    return sweep->build->run(sweep, &call);
}

enum status tile_count(struct tile_sweep *sweep, struct tile_request *request, uint64_t enough,
                       uint32_t *count, struct control *control) {
    struct call call = {CALL_COUNT, request, control, .enough = enough, .count = count};
    for (int limb = 0; limb < sweep->limbs; limb++)
        count[limb] = 0;
    return sweep->build->run(sweep, &call);
}

enum status tile_tally(struct tile_sweep *sweep, struct tile_request *request, int part, int parts,
                       uint64_t *counts, struct control *control) {
    if (sweep->limbs != 1 || !sweep->problem->areas)
        return STATUS_BAD_INPUT;
    uint32_t root = 0;
    enum status status = tile_count(sweep, request, 0, &root, control);
    if (status != STATUS_FOUND || !root)
        return status;
    struct share share = {root, part, parts};
    return diagram_tally(&sweep->diagram, sweep->problem, sweep->order, share, counts, control);
}

enum status tile_estimate(struct tile_sweep *sweep, struct tile_request *request, int samples,
                          double *effort, struct control *control) {
    struct call call = {CALL_ESTIMATE, request, control, .samples = samples};
    enum status status = sweep->build->run(sweep, &call);
    *effort = call.nodes * sweep->node_effort;
    return status;
}
