/* The rules that drop shapes for where they lie. */
#include "fold/prune.h"

/* Every shape of a colour has the cells of its core, so no other colour may take them. Leaves the
 * task's other cells in `vacant`. False if two cores collide. */
static bool claim_cores(struct search *search, const struct task *task) {
    int stride = search->stride;
    uint64_t *vacant = search->vacant;
    for (int i = task->bounds.top * stride; i < (task->bounds.bottom + 1) * stride; i++)
        vacant[i] = task->cells[i];
    FOR_EACH_COLOUR(index, task->colours) {
        const struct colour *colour = &search->colours[index];
        struct fold_box core = colour->core;
        for (int word = core.left / 64; word <= core.right / 64; word++) {
            uint64_t columns = columns_in_word(core.left, core.right, word);
            for (int i = core.top * stride + word; i < (core.bottom + 1) * stride; i += stride) {
                uint64_t claimed = colour->wallpaper[i] & columns;
                if (claimed & ~vacant[i])
                    return false;
                vacant[i] ^= claimed;
            }
        }
    }
    return true;
}

/* A shape that lies on a hole or on another colour's core is in no cover. */
static bool prune_by_cores(struct search *search, const struct task *task) {
    if (!claim_cores(search, task))
        return false;
    FOR_EACH_COLOUR(index, task->colours) {
        struct colour *colour = &search->colours[index];
        if (colour->live > 1)
            keep_shapes_within(colour, search->vacant);
    }
    return true;
}

/* Fills `reached` and `contested`: the cells that one colour or more can reach, and two or more. */
static void overlay_reaches(struct search *search, const struct task *task) {
    int stride = search->stride;
    uint64_t *reached = search->reached, *contested = search->contested;
    plane_clear(reached, stride, task->bounds);
    plane_clear(contested, stride, task->bounds);
    FOR_EACH_COLOUR(index, task->colours) {
        const struct colour *colour = &search->colours[index];
        for (int i = colour->hull.top * stride; i < (colour->hull.bottom + 1) * stride; i++) {
            contested[i] |= reached[i] & colour->reach[i];
            reached[i] |= colour->reach[i];
        }
    }
}

/* The box around the vacant cells that only this colour can reach. */
static struct fold_box sole_reach(const struct search *search, const struct colour *colour) {
    struct fold_box box = no_box();
    for (int word = colour->hull.left / 64; word <= colour->hull.right / 64; word++)
        for (int y = colour->hull.top; y <= colour->hull.bottom; y++) {
            int i = y * search->stride + word;
            uint64_t sole = colour->reach[i] & search->vacant[i] & ~search->contested[i];
            if (sole)
                box = box_around(
                    box, box_of(64 * word + lowest_bit(sole), y, 64 * word + highest_bit(sole), y));
        }
    return box;
}

/* Every cell needs a tile. If no colour can reach it there is no cover, and if only one can, that
 * colour's shape must hold it. */
static bool prune_by_reach(struct search *search, const struct task *task) {
    int stride = search->stride;
    overlay_reaches(search, task);
    for (int i = task->bounds.top * stride; i < (task->bounds.bottom + 1) * stride; i++)
        if (task->cells[i] & ~search->reached[i])
            return false;
    FOR_EACH_COLOUR(index, task->colours) {
        struct colour *colour = &search->colours[index];
        struct fold_box duty = sole_reach(search, colour);
        if (!box_is_empty(duty))
            keep_shapes_holding(colour, duty);
    }
    return true;
}

enum progress { STEADY, NARROWED, FAILED };

/* Brings the surveys up to date after a rule. */
static enum progress take_stock(struct search *search, const struct task *task) {
    enum progress progress = STEADY;
    FOR_EACH_COLOUR(index, task->colours) {
        struct colour *colour = &search->colours[index];
        int words = (colour->hull.bottom - colour->hull.top + 1) * search->stride;
        if (colour->live == 0 || search_must_stop(search, colour->live + words))
            return FAILED;
        if (colour->live != colour->surveyed) {
            colour_survey(colour);
            progress = NARROWED;
        }
    }
    return progress;
}

bool prune(struct search *search, const struct task *task) {
    enum progress progress = take_stock(search, task);
    while (progress != FAILED) {
        if (!prune_by_cores(search, task) || (progress = take_stock(search, task)) == FAILED)
            return false;
        enum progress by_cores = progress;
        if (!prune_by_reach(search, task))
            return false;
        progress = take_stock(search, task);
        if (progress != STEADY || by_cores != STEADY)
            continue;
        /* The dearest rule waits until the others have nothing to add. */
        if (!prune_by_area(search, task))
            return false;
        progress = take_stock(search, task);
        if (progress == STEADY)
            return true;
    }
    return false;
}
