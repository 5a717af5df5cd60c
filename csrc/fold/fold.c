/* Checks a grid, sets up its search and cleans up after it. */
#include <stdlib.h>

#include "fold/branch.h"
#include "fold/search.h"

/* Finds each colour's bounding box. False if the grid is not valid. */
static bool find_colours(const struct fold_grid *grid, struct fold_box *starts) {
    if (lesser(grid->width, grid->height) < 1 || greater(grid->width, grid->height) > FOLD_MAX_SIDE)
        return false;
    for (int index = 0; index < FOLD_MAX_COLOURS; index++)
        starts[index] = no_box();
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            char cell = grid->cells[y * grid->width + x];
            if (cell >= 'A' && cell <= 'Z')
                starts[cell - 'A'] = box_around(starts[cell - 'A'], box_of(x, y, x, y));
            else if (cell != '.' && cell != '#')
                return false;
        }
    return true;
}

/* Sets up the search and the task of covering the whole grid. False is out of memory. */
static bool search_open(struct search *search, const struct fold_grid *grid,
                        const struct fold_box *starts, struct task *whole) {
    for (int index = 0; index < FOLD_MAX_COLOURS; index++)
        search->colours[index].wallpaper = NULL;
    search->stride = (grid->width + 63) / 64;
    search->memo = (struct memo){.stride = search->stride};
    search->work = 0;
    int words = search->plane_words = search->stride * grid->height;
    /* The test on areas keeps a set of sums for each colour and three more. */
    int sums_words = (FOLD_MAX_COLOURS + 3) * (words + 1);
    search->vacant = malloc(sizeof(uint64_t) * ((4 + FOLD_MAX_COLOURS) * words + sums_words));
    if (!search->vacant)
        return false;
    search->reached = search->vacant + words;
    search->contested = search->reached + words;
    uint64_t *cells = search->contested + words;
    search->task_planes = cells + words;
    search->sums = search->task_planes + FOLD_MAX_COLOURS * words;

    *whole = (struct task){0, box_of(0, 0, grid->width - 1, grid->height - 1), cells, 0};
    plane_clear(cells, search->stride, whole->bounds);
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            if (grid->cells[y * grid->width + x] != '#') {
                plane_add(cells, search->stride, (struct cell){x, y});
                whole->area++;
            }
    for (int index = 0; index < FOLD_MAX_COLOURS; index++) {
        if (box_is_empty(starts[index]))
            continue;
        if (!colour_open(&search->colours[index], grid, (char)('A' + index), starts[index]))
            return false;
        whole->colours |= bit(index);
    }
    return true;
}

static void search_close(struct search *search) {
    for (int index = 0; index < FOLD_MAX_COLOURS; index++)
        colour_close(&search->colours[index]);
    memo_close(&search->memo);
    free(search->vacant);
}

static enum status run(const struct fold_grid *grid, bool fewest, uint64_t limit, uint64_t *count,
                       struct fold_box *boxes, struct control *control) {
    struct fold_box starts[FOLD_MAX_COLOURS];
    *count = 0;
    if (limit == 0 || !find_colours(grid, starts))
        return STATUS_BAD_INPUT;

    struct search search;
    search.control = control;
    struct task whole;
    search.out_of_memory = !search_open(&search, grid, starts, &whole);
    control->nodes++;
    if (!search.out_of_memory && prune(&search, &whole))
        *count = fewest ? shortest_cover(&search, whole.colours, NO_COVER - 1, boxes) != NO_COVER
                        : count_covers(&search, whole.colours, limit, boxes);
    search_close(&search);

    if (search.out_of_memory)
        return STATUS_NO_MEMORY;
    if (control->stopped)
        return STATUS_STOPPED;
    return *count ? STATUS_FOUND : STATUS_NONE;
}

enum status fold_solve(const struct fold_grid *grid, bool fewest, struct fold_box *boxes,
                       struct control *control) {
    uint64_t count;
    return run(grid, fewest, 1, &count, boxes, control);
}

enum status fold_count(const struct fold_grid *grid, uint64_t limit, uint64_t *count,
                       struct control *control) {
    struct fold_box boxes[FOLD_MAX_COLOURS];
    return run(grid, false, limit, count, boxes, control);
}
