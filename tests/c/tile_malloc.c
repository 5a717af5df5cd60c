/* Dominoes on a strip two cells wide, on each engine and through every call. */
#include "failing_malloc.h"
#include "tile/tile.h"

enum { CELLS = 41, STRIDE = 4, ORIGIN = 3 * STRIDE };
static int areas, limbs;

static enum status sweep_strip(const struct tile_problem *problem, struct control *control) {
    int order[CELLS], run[CELLS + 1];
    for (int cell = 0; cell < CELLS; cell++)
        order[cell] = cell;
    uint64_t memo[1 << 13] = {0};
    struct tile_plan plan = {order, -1,    0,     NULL, limbs,       8,
                             0,     false, false, memo, sizeof memo, 1 << 20};
    struct tile_job job = {.effort = UINT32_MAX};
    struct tile_sweep *sweep;
    enum status status = tile_new(problem, &plan, &sweep, control);
    if (status != STATUS_FOUND)
        return status;
    uint64_t counts[CELLS] = {0};
    uint32_t count[3];
    double effort;
    status = areas ? tile_tally(sweep, &job, 0, 1, counts, control)
                   : tile_count(sweep, &job, 1000000000, count, control);
    if (status == STATUS_FOUND)
        status = tile_list(sweep, &job, 0, NULL, 1, run, control);
    if (status == STATUS_FOUND)
        status = tile_find(sweep, &job, run, control);
    if (status == STATUS_FOUND)
        status = tile_estimate(sweep, &job, 4, &effort, control);
    tile_free(sweep);
    return status;
}

static enum status search_strip(void) {
    struct tile_cell cells[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        cells[cell] =
            (struct tile_cell){ORIGIN + cell / 2 * STRIDE + cell % 2, 0, 0, areas - 1, cell};
    const struct tile_kind kinds[] = {{1, 1, 1, true}, {2, CELLS / 2, CELLS / 2, true}};
    const struct tile_shape shapes[] = {{0, 0, {0, 1}}, {areas, 0, {0, 2}}, {areas, 0, {2, 2}}};
    const int offsets[] = {0, 1, 0, STRIDE, 1, -1, STRIDE, -STRIDE, 2 * STRIDE, -2 * STRIDE};
    struct tile_problem problem = {
        .cells = CELLS - 1 + areas,
        .addresses = 2 * ORIGIN + CELLS * STRIDE,
        .areas = areas,
        .kinds = 1 + areas,
        .shapes = 2 + areas,
        .cell = cells,
        .kind = kinds + 1 - areas,
        .shape = shapes + 1 - areas,
        .offset = offsets,
        .touching = {{4, 4}},
        .nearby = {{8, 2}},
    };
    struct control control = {0};
    enum status status = sweep_strip(&problem, &control);
    int run[CELLS + 1];
    float awkwardness = 0, urgency[CELLS] = {0};
    double excess[CELLS];
    bool crowded[CELLS];
    struct tile_lessons lessons = {.awkwardness = &awkwardness, .urgency = urgency};
    if (status == STATUS_FOUND && !areas)
        status = tile_beam(&problem, &lessons, UINT32_MAX, run, &control);
    if (status == STATUS_FOUND && !areas)
        status = tile_match(&problem, crowded, run, &control);
    if (status == STATUS_FOUND && !areas)
        status = tile_relax(&problem, 2, excess, &control);
    return status;
}

int main(void) {
    for (int turn = 0; turn < 3; turn++) {
        areas = turn == 1;
        limbs = turn == 2 ? 3 : 1;
        if (fail_each_malloc(search_strip, STATUS_FOUND))
            return 1;
    }
    return 0;
}
