/* Each failed malloc in the fold search is a clean status, and bad input is refused. */
#include "failing_malloc.h"
#include "fold/fold.h"

/* Crowded enough for the search to open its memo. */
static const struct fold_grid GRID = {8, 8,
                                      "A....B.."
                                      "..C....D"
                                      "....E..."
                                      ".F....G."
                                      "...H...."
                                      "I....J.."
                                      "..K....L"
                                      "....M..."};

static struct fold_box boxes[FOLD_MAX_COLOURS];
static uint64_t found;

static enum status solve(void) {
    return fold_solve(&GRID, false, boxes, TEST_CONTROL);
}

static enum status solve_shortest(void) {
    return fold_solve(&(struct fold_grid){2, 3, "AA..BC"}, true, boxes, TEST_CONTROL);
}

static enum status count(void) {
    return fold_count(&GRID, 200, &found, TEST_CONTROL);
}

/* Large enough to be polled. */
static enum status count_large(void) {
    static char cells[128 * 128 + 1];
    for (int i = 0; i < 128 * 128; i++)
        cells[i] = i % 2064 == 500 ? (char)('A' + i / 2064) : '.';
    return fold_count(&(struct fold_grid){128, 128, cells}, 50, &found, TEST_CONTROL);
}

static bool refuses(struct fold_grid grid, uint64_t limit) {
    return fold_count(&grid, limit, &found, TEST_CONTROL) == STATUS_BAD_INPUT;
}

int main(void) {
    if (!refuses((struct fold_grid){0, 1, "A"}, 1) || !refuses((struct fold_grid){1, -1, "A"}, 1) ||
        !refuses((struct fold_grid){257, 1, "A"}, 1) ||
        !refuses((struct fold_grid){2, 2, "A"}, 1) || !refuses((struct fold_grid){2, 1, "a."}, 1) ||
        !refuses(GRID, 0))
        return 2;
    return fail_each_malloc_and_poll(solve, STATUS_FOUND) ||
           fail_each_malloc_and_poll(solve_shortest, STATUS_FOUND) ||
           fail_each_malloc_and_poll(count, STATUS_FOUND) ||
           fail_each(count_large, STATUS_FOUND, STATUS_STOPPED, &polls, &stopping_poll);
}
