/* The partridge squares of order 7, which have no solution, for a few polls. */
#include "failing_malloc.h"
#include "skyline/skyline.h"

static enum status search(void) {
    int copies[7];
    struct skyline_shape shapes[7];
    for (int kind = 0; kind < 7; kind++) {
        copies[kind] = 7 - kind;
        shapes[kind] = (struct skyline_shape){kind, 7 - kind, 7 - kind};
    }
    const struct skyline_problem problem = {28, 28, 7, 7, copies, shapes};
    struct skyline_move moves[28];
    return skyline_fill(&problem, 1, 50000, moves, TEST_CONTROL);
}

int main(void) {
    return fail_each_malloc_and_poll(search, STATUS_NONE);
}
