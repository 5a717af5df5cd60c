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
    return fold_solve(&GRID, false, boxes, &(struct control){0});
}

static enum status solve_shortest(void) {
    return fold_solve(&(struct fold_grid){2, 3, "AA..BC"}, true, boxes, &(struct control){0});
}

static enum status count(void) {
    return fold_count(&GRID, 200, &found, &(struct control){0});
}

static bool refuses(struct fold_grid grid, uint64_t limit) {
    return fold_count(&grid, limit, &found, &(struct control){0}) == STATUS_BAD_INPUT;
}

int main(void) {
    if (!refuses((struct fold_grid){0, 1, "A"}, 1) || !refuses((struct fold_grid){1, -1, "A"}, 1) ||
        !refuses((struct fold_grid){257, 1, "A"}, 1) ||
        !refuses((struct fold_grid){2, 2, "A"}, 1) || !refuses((struct fold_grid){2, 1, "a."}, 1) ||
        !refuses(GRID, 0))
        return 2;
    return fail_each_malloc(solve, STATUS_FOUND) ||
           fail_each_malloc(solve_shortest, STATUS_FOUND) || fail_each_malloc(count, STATUS_FOUND);
}
