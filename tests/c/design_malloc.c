/* A strip filled with bars, of which those of one length are of several kinds. */
#include "design/design.h"
#include "failing_malloc.h"

enum { CELLS = 63, KINDS = 12, LENGTHS = 3, SHORTEST = 4 };

static enum status search(const int *set, int pieces, uint64_t orders) {
    static struct design_cell cells[CELLS];
    static struct design_placement placements[CELLS * KINDS];
    static const uint64_t once[KINDS] = {1, 0, 0, 8, 16, 32};
    int placed = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        cells[cell] = (struct design_cell){UINT64_C(5) << cell >> 1, cell < 60 ? -1 : 0,
                                           cell < 60 ? 0 : cell - 60, placed, placed};
        for (int kind = 0; kind < KINDS; kind++)
            if (cell + SHORTEST + kind % LENGTHS <= CELLS)
                placements[placed++] = (struct design_placement){
                    ((UINT64_C(1) << (SHORTEST + kind % LENGTHS)) - 1) << cell, kind, 0};
        cells[cell].end = placed;
    }
    struct design_problem problem = {CELLS, 1,     KINDS,      placed,     3,    1,
                                     1,     cells, placements, (int[]){0}, once, 1 << 22};
    struct design *design;
    enum status status = design_new(&problem, &design, TEST_CONTROL);
    if (status != STATUS_FOUND)
        return status;
    uint64_t counts[3];
    status = design_count(design, set, pieces, counts, TEST_CONTROL);
    design_free(design);
    return status != STATUS_FOUND || (!counts[0] && counts[2] == orders) ? status : STATUS_NONE;
}

/* With the last cell open, the bars may come in any order. */
static enum status few_kinds(void) {
    return search((int[]){1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2}, 11, 330);
}

static enum status many_kinds(void) {
    return search((int[]){1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 11}, 12, 479001600 / 4);
}

int main(void) {
    return fail_each_malloc(few_kinds, STATUS_FOUND) ||
           fail_each(many_kinds, STATUS_FOUND, STATUS_STOPPED, &polls, &stopping_poll);
}
