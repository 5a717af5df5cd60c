#include "tile/tile.h"

#include <stdlib.h>

#include "tile/search.h"

static const struct engine *engine_for(const struct tile_problem *problem) {
    if (tile_few_shapes_engine.suits(problem))
        return &tile_few_shapes_engine;
    return tile_many_shapes_engine.suits(problem) ? &tile_many_shapes_engine : &tile_grid_engine;
}

static bool allocate_parts(struct tile_search *search) {
    const struct tile_problem *problem = search->problem;
    int grid = problem->width * problem->height;
    search->tables = NULL;
    search->cell_at = malloc(grid * sizeof *search->cell_at);
    search->taken = malloc(problem->cells * sizeof *search->taken);
    search->path = malloc(problem->cells * sizeof *search->path);
    search->diagram.capacity = problem->areas ? problem->diagram_bytes / sizeof(struct edge) : 1;
    search->diagram.edges = malloc(search->diagram.capacity * sizeof(struct edge));
    if (!search->cell_at || !search->taken || !search->path || !search->diagram.edges)
        return false;
    for (int i = 0; i < grid; i++)
        search->cell_at[i] = -1;
    for (int cell = 0; cell < problem->cells; cell++)
        search->cell_at[problem->cell_y[cell] * problem->width + problem->cell_x[cell]] = cell;
    search->tables = search->engine->new_tables(search);
    return search->tables != NULL;
}

enum status tile_new(const struct tile_problem *problem, struct tile_search **result,
                     struct control *control) {
    (void)control;
    if (problem->cells < 1 || problem->cells >= NO_CELL || problem->areas > TILE_MAX_AREAS)
        return STATUS_BAD_INPUT;
    struct tile_search *search = malloc(sizeof *search);
    if (!search)
        return STATUS_NO_MEMORY;
    search->problem = problem;
    search->engine = engine_for(problem);
    memo_init(&search->memo, search->engine->key_words(problem), problem->memo_bytes);
    atomic_init(&search->diagram.used, 1);
    if (!allocate_parts(search)) {
        tile_free(search);
        return STATUS_NO_MEMORY;
    }
    tile_begin(search, NULL, 0, -1);
    *result = search;
    return STATUS_FOUND;
}

void tile_free(struct tile_search *search) {
    memo_release(&search->memo);
    free(search->diagram.edges);
    free(search->tables);
    free(search->cell_at);
    free(search->taken);
    free(search->path);
    free(search);
}

void tile_begin(struct tile_search *search, const int *taken, int taken_count, int used_kind) {
    for (int cell = 0; cell < search->problem->cells; cell++)
        search->taken[cell] = false;
    for (int i = 0; i < taken_count; i++)
        search->taken[taken[i]] = true;
    search->used_kind = used_kind;
    search->path_length = -1;
    search->next_task = 0;
}

enum status tile_next(struct tile_search *search, struct tile_move *moves, int *move_count,
                      struct control *control) {
    enum status status = search->engine->run(search, JOB_NEXT, control);
    *move_count = status == STATUS_FOUND ? search->path_length : 0;
    for (int i = 0; i < *move_count; i++)
        moves[i] = search->path[i];
    return status;
}

void tile_share(struct tile_search *search, bool shared) {
    search->memo.shared = shared;
}

enum status tile_work(struct tile_search *search, struct control *control) {
    return search->engine->run(search, JOB_WORK, control);
}

enum status tile_count(struct tile_search *search, uint64_t limit, uint64_t *count,
                       struct control *control) {
    search->limit = limit;
    enum status status = search->engine->run(search, JOB_COUNT, control);
    *count = search->found >= limit ? limit : search->value;
    return status;
}

enum status tile_trace(struct tile_search *search, struct control *control) {
    search->limit = UINT64_MAX;
    enum status status = search->engine->run(search, JOB_COUNT, control);
    search->diagram.root = search->value;
    search->diagram.next_first_cell = 0;
    return status == STATUS_FOUND && !search->value ? STATUS_NONE : status;
}

enum status tile_tally(struct tile_search *search, uint64_t *counts, struct control *control) {
    return diagram_tally(&search->diagram, search->problem, counts, control);
}
