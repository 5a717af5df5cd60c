#include "fold/branch.h"

#include <stdlib.h>

/* Weighing a corner takes a pass over the shapes, and a grid of holes has thousands. */
enum { MAX_CORNERS = 64 };

static bool reaches_meet(const struct colour *a, const struct colour *b) {
    struct fold_box shared = box_overlap(a->hull, b->hull);
    if (box_is_empty(shared))
        return false;
    for (int i = shared.top * a->stride; i < (shared.bottom + 1) * a->stride; i++)
        if (a->reach[i] & b->reach[i])
            return true;
    return false;
}

/* The colours that a chain of shared cells links to the first. */
static colour_set first_part(const struct search *search, colour_set colours) {
    colour_set part = colours & -colours;
    for (colour_set unvisited = part; unvisited;) {
        const struct colour *visited = &search->colours[lowest_bit(unvisited)];
        unvisited &= unvisited - 1;
        FOR_EACH_COLOUR(index, colours & ~part) {
            if (reaches_meet(visited, &search->colours[index])) {
                part |= bit(index);
                unvisited |= bit(index);
            }
        }
    }
    return part;
}

int split_colours(const struct search *search, colour_set colours, colour_set *parts) {
    int count = 0;
    while (colours) {
        colour_set part = first_part(search, colours);
        colours &= ~part;
        int place = count++;
        for (; place > 0 && count_bits(parts[place - 1]) > count_bits(part); place--)
            parts[place] = parts[place - 1];
        parts[place] = part;
    }
    return count;
}

/* A task within another has fewer colours, so no two tasks in progress share a plane. */
struct task task_of(struct search *search, colour_set part) {
    int stride = search->stride;
    uint64_t *cells = search->task_planes + (count_bits(part) - 1) * search->plane_words;
    struct task task = {.colours = part, .bounds = no_box(), .cells = cells};
    FOR_EACH_COLOUR(index, part) {
        task.bounds = box_around(task.bounds, search->colours[index].hull);
    }
    plane_clear(cells, stride, task.bounds);
    FOR_EACH_COLOUR(index, part) {
        const struct colour *colour = &search->colours[index];
        for (int i = colour->hull.top * stride; i < (colour->hull.bottom + 1) * stride; i++)
            cells[i] |= colour->reach[i];
    }
    for (int i = task.bounds.top * stride; i < (task.bounds.bottom + 1) * stride; i++)
        task.area += count_bits(cells[i]);
    return task;
}

/* The task's cells in this word that lack a neighbour both across and down. */
static uint64_t corners_in_word(const struct task *task, int stride, int y, int word) {
    const uint64_t *at = &task->cells[y * stride + word];
    uint64_t has_left = *at << 1 | (word > 0 ? at[-1] >> 63 : 0);
    uint64_t has_right = *at >> 1 | (word + 1 < stride ? at[1] << 63 : 0);
    uint64_t has_above = y > task->bounds.top ? at[-stride] : 0;
    uint64_t has_below = y < task->bounds.bottom ? at[stride] : 0;
    return *at & ~(has_left & has_right) & ~(has_above & has_below);
}

static bool can_reach(const struct colour *colour, struct cell cell) {
    return box_holds(colour->hull, box_at(cell)) && plane_has(colour->reach, colour->stride, cell);
}

/* How many live shapes have the cell, or some number from `enough` up. */
static int shapes_on(const struct search *search, colour_set colours, struct cell cell,
                     int enough) {
    int count = 0;
    FOR_EACH_COLOUR(index, colours) {
        const struct colour *colour = &search->colours[index];
        if (count < enough && can_reach(colour, cell))
            for (int i = 0; i < colour->live; i++)
                count += box_holds(colour->shapes[i].box, box_at(cell));
    }
    return count;
}

/* Any one cell that all of a colour's shapes have. */
static struct cell core_cell(const struct colour *colour) {
    struct cell cell = {colour->core.left, colour->core.top};
    while (!plane_has(colour->wallpaper, colour->stride, cell))
        cell.x++;
    return cell;
}

/* A cell that few shapes have: in the core of a colour with few left, or in a corner, which only a
 * shape that ends just there can fill. */
static struct cell tightest_cell(const struct search *search, const struct task *task, int *count) {
    struct cell best = {0, 0};
    *count = INT32_MAX;
    FOR_EACH_COLOUR(index, task->colours) {
        if (search->colours[index].live < *count) {
            *count = search->colours[index].live;
            best = core_cell(&search->colours[index]);
        }
    }
    int weighed = 0;
    for (int y = task->bounds.top; y <= task->bounds.bottom; y++)
        for (int word = 0; word < search->stride; word++)
            for (uint64_t rest = corners_in_word(task, search->stride, y, word); rest;
                 rest &= rest - 1) {
                if (*count <= 2 || weighed++ == MAX_CORNERS)
                    return best;
                struct cell corner = {64 * word + lowest_bit(rest), y};
                int shapes = shapes_on(search, task->colours, corner, *count);
                if (shapes < *count) {
                    *count = shapes;
                    best = corner;
                }
            }
    return best;
}

/* Larger shapes come first: they leave the least to search, and tend to save folds. */
struct choice *list_choices(const struct search *search, const struct task *task, int *count) {
    struct cell cell = tightest_cell(search, task, count);
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): pruning left a shape on it. */
    struct choice *choices = malloc(sizeof *choices * *count);
    if (!choices)
        return NULL;
    int listed = 0;
    for (int folds = MAX_FOLDS; folds >= 0; folds--) {
        FOR_EACH_COLOUR(index, task->colours) {
            const struct colour *colour = &search->colours[index];
            if (!(colour->fold_counts & bit(folds)) || !can_reach(colour, cell))
                continue;
            for (int i = 0; i < colour->live; i++) {
                struct shape shape = colour->shapes[i];
                if (shape.folds == folds && box_holds(shape.box, box_at(cell)))
                    choices[listed++] = (struct choice){shape, (uint8_t)index};
            }
        }
    }
    return choices;
}
