/* Dominoes on a strip two cells high with one area, on each engine, through every call. */
#include "failing_malloc.h"
#include "tile/tile.h"

enum { MOST_CELLS = 81 };
static int cells, areas;

static enum status use(struct tile_search *search, struct control *control) {
    struct tile_move moves[MOST_CELLS];
    uint64_t counts[MOST_CELLS] = {0};
    int move_count;
    enum status status = tile_work(search, control);
    if (status == STATUS_FOUND)
        status =
            areas ? tile_trace(search, control) : tile_count(search, UINT64_MAX, counts, control);
    if (status == STATUS_FOUND)
        status = areas ? tile_tally(search, counts, control)
                       : tile_next(search, moves, &move_count, control);
    return status;
}

static enum status search_strip(void) {
    int x[MOST_CELLS], y[MOST_CELLS], area[MOST_CELLS], step[MOST_CELLS];
    for (int cell = 0; cell < cells + areas; cell++) {
        x[cell] = cell % 2, y[cell] = cell / 2;
        area[cell] = areas - 1, step[cell] = cell;
    }
    const int copies[] = {1, cells / 2}, kinds[] = {0, areas, areas}, starts[] = {0, 1, 3, 5};
    const int dx[] = {0, 0, 1, 0, 0}, dy[] = {0, 0, 0, 0, 1};
    int skip = 1 - areas;
    struct tile_problem problem = {2,
                                   cells / 2 + 1,
                                   cells + areas,
                                   x,
                                   y,
                                   area,
                                   step,
                                   areas,
                                   1 + areas,
                                   copies + skip,
                                   2 + areas,
                                   kinds + skip,
                                   starts + skip,
                                   dx,
                                   dy,
                                   2,
                                   2,
                                   0,
                                   1 << 20,
                                   1 << 20};
    struct control control = {0};
    struct tile_search *search;
    enum status status = tile_new(&problem, &search, &control);
    if (status == STATUS_FOUND) {
        status = use(search, &control);
        tile_free(search);
    }
    return status;
}

int main(void) {
    for (cells = 40; cells < MOST_CELLS; cells += 40)
        for (areas = 0; areas < 2; areas++)
            if (fail_each_malloc(search_strip, STATUS_FOUND))
                return 1;
    return 0;
}
