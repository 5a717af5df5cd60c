/* Each failed malloc in the river search is a clean status, and bad input is refused. */
#include "failing_malloc.h"
#include "river/river.h"

static uint16_t pegs[64], steps[64];
static const uint16_t ROW[] = {1, 2, 2, 3, 3, 4, 4, 5};
static size_t memory = 1 << 24;

/* A peg in every hole, and planks along the top. */
static struct river_board open_water(int width, int height, int planks) {
    return (struct river_board){width, height, 1, 0, width * height, planks, pegs, ROW};
}

static enum status cross(struct river_board board, int finish, bool by_steps) {
    struct river_solution solution = {.memory = memory, .room = 64, .steps = steps};
    return river_solve(&board, finish, by_steps, &solution, TEST_CONTROL);
}

static enum status solve_in_one_word(void) {
    return cross(open_water(5, 5, 4), 25, false);
}

static enum status solve_in_two_words(void) {
    return cross(open_water(8, 8, 2), 64, true);
}

/* Planks on the first rows, so many that the two searches take turns. */
static enum status solve_by_turns(void) {
    enum { SIDE = 8, PLANKS = 3 * (SIDE - 1) };
    uint16_t ends[PLANKS][2];
    for (int plank = 0; plank < PLANKS; plank++) {
        ends[plank][0] = (uint16_t)(1 + plank + plank / (SIDE - 1));
        ends[plank][1] = (uint16_t)(ends[plank][0] + 1);
    }
    struct river_board board = open_water(SIDE, SIDE, PLANKS);
    board.ends = ends[0];
    return cross(board, SIDE * SIDE, false);
}

static enum status explore(int planks) {
    struct river_board board = open_water(5, 7, planks);
    struct river_crossing crossing;
    return river_hardest(&board, 2000, 50, &crossing, TEST_CONTROL);
}

static enum status find_hardest(void) {
    return explore(1);
}

static enum status explore_too_many(void) {
    return explore(4);
}

static bool refuses_planks(int one, int other, int third, int fourth) {
    struct river_board board = open_water(5, 5, 2);
    board.ends = (const uint16_t[]){one, other, third, fourth};
    return cross(board, 25, false) == STATUS_BAD_INPUT;
}

int main(void) {
    for (int hole = 1; hole <= 64; hole++)
        pegs[hole - 1] = hole;
    if (!refuses_planks(1, 2, 1, 2) || !refuses_planks(1, 2, 3, 5) || !refuses_planks(1, 2, 5, 6) ||
        !refuses_planks(1, 2, 25, 30) || !refuses_planks(2, 1, 3, 4) ||
        cross(open_water(33, 1, 1), 2, false) != STATUS_BAD_INPUT ||
        cross(open_water(5, 5, 1), 26, false) != STATUS_BAD_INPUT)
        return 2;
    if (fail_each_malloc_and_poll(solve_in_one_word, STATUS_FOUND) ||
        fail_each_malloc_and_poll(solve_in_two_words, STATUS_FOUND) ||
        fail_each_malloc_and_poll(solve_by_turns, STATUS_FOUND) ||
        fail_each_malloc(find_hardest, STATUS_FOUND) ||
        fail_each_malloc(explore_too_many, STATUS_NONE))
        return 1;
    memory = 1 << 12;
    return fail_each_malloc(solve_in_one_word, STATUS_OVERFLOW);
}
