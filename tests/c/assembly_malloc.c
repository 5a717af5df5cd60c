/* Loose cubes in a box: they slide in thousands of ways, and come out only through a hole. */
#include "assembly/assembly.h"
#include "failing_malloc.h"

enum { SIDE = 5, LOOSE = 3, WALLS = SIDE * SIDE * SIDE - 27 };

static bool is_wall(int at) {
    return at == 0 || at == SIDE - 1;
}

static enum status take_apart(bool has_hole) {
    int cubes[3 * (WALLS + LOOSE)], *next = cubes;
    for (int cube = 0; cube < SIDE * SIDE * SIDE; cube++) {
        int x = cube % SIDE, y = cube / SIDE % SIDE, z = cube / SIDE / SIDE;
        if (has_hole && x == 0 && y == 1 && z == 2) /* In line with no loose cube. */
            continue;
        if (is_wall(x) || is_wall(y) || is_wall(z)) {
            *next++ = x;
            *next++ = y;
            *next++ = z;
        }
    }
    for (int number = 0; number < 3 * LOOSE; number++)
        *next++ = 1 + number / 3;
    const int sizes[] = {has_hole ? WALLS - 1 : WALLS, 1, 1, 1};
    struct assembly_problem problem = {1 + LOOSE, sizes, cubes, -1, 100000};
    int numbers[64];
    struct assembly_moves moves = {numbers, 64, 0};
    return assembly_take_apart(&problem, &moves, TEST_CONTROL);
}

static enum status closed_box(void) {
    return take_apart(false);
}

static enum status box_with_a_hole(void) {
    return take_apart(true);
}

int main(void) {
    return fail_each_malloc_and_poll(closed_box, STATUS_NONE) ||
           fail_each_malloc(box_with_a_hole, STATUS_FOUND);
}
