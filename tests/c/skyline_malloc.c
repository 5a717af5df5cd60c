/* Two squares and a bar in a rectangle. */
#include "failing_malloc.h"
#include "skyline/skyline.h"

static enum status search(void) {
    const int copies[] = {2, 1};
    const struct skyline_shape shapes[] = {{0, 2, 2}, {1, 4, 1}};
    const struct skyline_problem problem = {4, 3, 2, 2, copies, shapes};
    struct skyline_move moves[3];
    struct control control = {0};
    return skyline_fill(&problem, 1, 1000, moves, &control);
}

int main(void) {
    return fail_each_malloc(search, STATUS_FOUND);
}
