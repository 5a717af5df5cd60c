/* Dominoes on a board of 6x8, on each engine and through every call. One sweep is shared by one
 * thread or two, and whatever failed there, it must give the right count afterwards. */
#include <pthread.h>

#include "failing_malloc.h"
#include "tile/tile.h"

enum { WIDTH = 6, CELLS = 48, TILINGS = 167089, STRIDE = 10, ORIGIN = 3 * STRIDE };
static int areas, limbs, threads;
static bool by_scarcity;
static struct tile_sweep *sweep;

/* The search by scarcity merges few states, so it starts with two rows taken. */
static const int TWO_ROWS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
#define JOB                                                                                        \
    (&(struct tile_request){by_scarcity ? 2 * WIDTH : 0, .taken = TWO_ROWS, .effort = UINT32_MAX})

/* The area is the one cell below the board's corner, so every tiling leaves that open. */
static enum status count_right(struct control *control) {
    uint64_t tally[CELLS + 1] = {0};
    uint32_t count[3] = {0};
    enum status status = areas ? tile_tally(sweep, JOB, 0, 1, tally, control)
                               : tile_count(sweep, JOB, 0, count, control);
    return status != STATUS_FOUND || *tally + *count == (by_scarcity ? 6728 : TILINGS)
               ? status
               : STATUS_NONE;
}

static void *count_on_a_thread(void *status) {
    *(enum status *)status = count_right(TEST_CONTROL);
    return NULL;
}

static enum status count_on_threads(void) {
    enum status statuses[2] = {STATUS_FOUND, STATUS_FOUND};
    pthread_t thread[2];
    for (int i = 0; i < threads; i++)
        pthread_create(thread + i, NULL, count_on_a_thread, statuses + i);
    for (int i = 0; i < threads; i++)
        pthread_join(thread[i], NULL);
    long failing = failing_call, calls = malloc_calls;
    failing_call = 0;
    enum status again = count_right(&(struct control){0});
    failing_call = failing, malloc_calls = calls;
    return again != STATUS_FOUND ? STATUS_NONE : statuses[*statuses == STATUS_FOUND];
}

/* With so little effort a call that it pauses many times. */
static enum status count_in_bulk(void) {
    struct tile_bulk *bulk;
    enum status status = tile_bulk_new(sweep, 1 << 20, &bulk, TEST_CONTROL);
    if (status != STATUS_FOUND)
        return status;
    struct tile_bulk_progress progress = {0};
    struct tile_request request = {.paused = true};
    while (status == STATUS_FOUND && request.paused) {
        request.effort = 3;
        status = tile_bulk_count(bulk, &request, &progress, TEST_CONTROL);
    }
    tile_bulk_free(bulk);
    return status == STATUS_FOUND && progress.solutions != TILINGS ? STATUS_NONE : status;
}

static enum status sweep_board(const struct tile_problem *problem) {
    int order[CELLS + 1], run[CELLS + 2];
    for (int cell = 0; cell <= CELLS; cell++)
        order[cell] = cell;
    uint64_t memo[1 << 13] = {0};
    /* Few states are remembered, so that there are several polls. */
    struct tile_plan plan = {order,
                             .pinned = -1,
                             .pinned_cell = -1,
                             .by_scarcity = by_scarcity,
                             .limbs = limbs,
                             .fewest_remembered = limbs > 1 ? 10 : 30,
                             .shared = threads > 1,
                             .memo = memo,
                             sizeof memo,
                             1 << 22};
    enum status status = tile_new(problem, &plan, &sweep, TEST_CONTROL);
    if (status != STATUS_FOUND)
        return status;
    if (!areas && limbs == 1 && threads == 1 && !by_scarcity)
        status = count_in_bulk();
    if (status == STATUS_FOUND)
        status = count_on_threads();
    if (status == STATUS_FOUND)
        status = tile_list(sweep, JOB, NULL, 1, run, TEST_CONTROL);
    if (status == STATUS_FOUND)
        status = tile_moves(sweep, JOB, run, TEST_CONTROL);
    if (status == STATUS_FOUND)
        status = tile_find(sweep, JOB, run, TEST_CONTROL);
    if (status == STATUS_FOUND)
        status = tile_estimate(sweep, JOB, 20, &(double){0}, TEST_CONTROL);
    tile_free(sweep);
    return status;
}

static enum status search_board(void) {
    struct tile_cell cells[CELLS + 1];
    for (int cell = 0; cell <= CELLS; cell++)
        cells[cell] = (struct tile_cell){.address = ORIGIN + cell / WIDTH * STRIDE + cell % WIDTH,
                                         .area = cell == CELLS ? 0 : -1};
    const struct tile_kind kinds[] = {{.size = 1, 1, 1, true, 0},
                                      {.size = 2, CELLS / 2, CELLS / 2, true, 0}};
    const struct tile_shape shapes[] = {{0, 0, {0, 1}}, {areas, 0, {0, 2}}, {areas, 0, {2, 2}}};
    const int offsets[] = {0, 1, 0, STRIDE, 1, -1, STRIDE, -STRIDE, 2 * STRIDE, -2 * STRIDE};
    struct tile_problem problem = {
        .cells = CELLS + areas,
        .addresses = 2 * ORIGIN + 9 * STRIDE,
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
    enum status status = sweep_board(&problem);
    if (areas || limbs > 1 || threads > 1 || by_scarcity)
        return status;
    int run[CELLS + 1], weights[CELLS] = {0};
    float awkwardness = 0, urgency[CELLS] = {0};
    double excess[CELLS];
    struct tile_beam_history history = {
        .most_bytes = 1 << 20, .awkwardness = &awkwardness, urgency};
    if (status == STATUS_FOUND)
        status = tile_beam(&problem, &history, UINT32_MAX, run, TEST_CONTROL);
    uint64_t beneath[2 * CELLS] = {0};
    struct tile_lowering lowering = {beneath, .gap_kind = -1, .work = UINT32_MAX};
    if (status == STATUS_FOUND)
        status = tile_lower(&problem, &lowering, run, TEST_CONTROL);
    if (status == STATUS_FOUND)
        status = tile_weigh(&problem, weights, &(int){0}, &(bool){false}, TEST_CONTROL);
    if (status == STATUS_FOUND)
        status = tile_relax(&problem, 700, excess, TEST_CONTROL);
    return status;
}

int main(void) {
    for (int turn = 0; turn < 8; turn++) {
        areas = turn % 4 == 1;
        limbs = turn % 4 == 2 ? 3 : 1;
        by_scarcity = turn % 4 == 3;
        threads = 1 + turn / 4;
        if (fail_each_malloc_and_poll(search_board, STATUS_FOUND))
            return 1;
    }
    return 0;
}
