#include "fold/search.h"

#include <stdlib.h>

#include "fold/branch.h"

/* A search that ends sooner is not worth the memory. */
enum { NODES_BEFORE_MEMO = 64 };

static void remember(struct search *search, const struct task *task,
                     const struct finding *finding) {
    if (search->control->nodes > NODES_BEFORE_MEMO && !search_must_stop(search, 0))
        search->out_of_memory = !memo_keep(&search->memo, task, finding);
}

/* Field by field, because clang would call memset for an initialiser. */
static void finding_start(struct finding *finding, uint64_t value) {
    finding->value = value;
    finding->exact = false;
    for (int index = 0; index < FOLD_MAX_COLOURS; index++)
        finding->boxes[index] = no_box();
}

static void copy_boxes(struct fold_box *to, const struct fold_box *from, colour_set colours) {
    FOR_EACH_COLOUR(index, colours) {
        to[index] = from[index];
    }
}

/* The shapes to try in a task, and the state to go back to after each. */
struct branch {
    const struct task *task;
    struct choice *choices;
    int count;
    int live[FOLD_MAX_COLOURS];
};

static void branch_open(struct search *search, struct branch *branch, const struct task *task) {
    branch->task = task;
    branch->choices = list_choices(search, task, &branch->count);
    search->out_of_memory |= !branch->choices;
    FOR_EACH_COLOUR(index, task->colours) {
        branch->live[index] = search->colours[index].live;
    }
}

/* Undoes the choice before, makes this one and prunes. False if that leaves no cover. */
static bool branch_take(struct search *search, const struct branch *branch, struct choice choice) {
    FOR_EACH_COLOUR(index, branch->task->colours) {
        struct colour *colour = &search->colours[index];
        /* A survey of as many shapes as this choice leaves may have been of other shapes. */
        if (colour->surveyed != branch->live[index])
            colour->surveyed = 0;
        colour->live = branch->live[index];
    }
    keep_one_shape(&search->colours[choice.colour], choice.shape.box);
    search->control->nodes++;
    return prune(search, branch->task);
}

/* Pruned colours: those that have their shape, and the rest in parts that do not meet. */
struct split {
    int settled_folds;
    int count;
    colour_set parts[FOLD_MAX_COLOURS];
    int areas[FOLD_MAX_COLOURS];
};

/* Puts the settled colours in `boxes`. False if the sizes in some part cannot add up to its area.
 *
 * The memo depends on that test. Once every part passes it, no rule can have dropped a shape from
 * one part on account of another, so a part's covers depend on its colours and cells alone. */
static bool split_up(struct search *search, colour_set colours, struct split *split,
                     struct fold_box *boxes) {
    split->settled_folds = 0;
    FOR_EACH_COLOUR(index, colours) {
        const struct colour *colour = &search->colours[index];
        if (colour->live == 1) {
            boxes[index] = colour->shapes[0].box;
            split->settled_folds += colour->shapes[0].folds;
            colours ^= bit(index);
        }
    }
    split->count = split_colours(search, colours, split->parts);
    for (int i = 0; i < split->count; i++) {
        split->areas[i] = task_of(search, split->parts[i]).area;
        if (split->count > 1 && !area_can_be_made(search, split->parts[i], split->areas[i]))
            return false;
    }
    return true;
}

static uint64_t count_part(struct search *search, colour_set part, uint64_t limit,
                           struct fold_box *boxes) {
    struct task task = task_of(search, part);
    const struct finding *known = memo_recall(&search->memo, &task);
    if (known && (known->exact || known->value >= limit)) {
        copy_boxes(boxes, known->boxes, part);
        return known->value < limit ? known->value : limit;
    }
    struct branch branch;
    branch_open(search, &branch, &task);
    struct finding found;
    finding_start(&found, 0);
    for (int i = 0; i < branch.count && found.value < limit && !search_must_stop(search, 0); i++)
        if (branch_take(search, &branch, branch.choices[i]))
            found.value += count_covers(search, part, limit - found.value, found.boxes);
    free(branch.choices);
    found.exact = found.value < limit;
    remember(search, &task, &found);
    copy_boxes(boxes, found.boxes, part);
    return found.value;
}

/* Parts are covered independently, so their counts multiply. */
uint64_t count_covers(struct search *search, colour_set colours, uint64_t limit,
                      struct fold_box *boxes) {
    struct split split;
    if (!split_up(search, colours, &split, boxes))
        return 0;
    uint64_t product = 1;
    for (int i = 0; i < split.count && product > 0; i++) {
        uint64_t enough = (limit - 1) / product + 1; /* The least factor that reaches the limit. */
        uint64_t count = count_part(search, split.parts[i], enough, boxes);
        product = count == enough ? limit : product * count;
    }
    return product;
}

/* Like `shortest_cover`, for one part that is known to need `floor` folds or more. */
static int shortest_part(struct search *search, colour_set part, int floor, int budget,
                         struct fold_box *boxes) {
    struct task task = task_of(search, part);
    const struct finding *known = memo_recall(&search->memo, &task);
    if (known) {
        floor = greater(floor, (int)known->value);
        if (floor > budget)
            return NO_COVER;
        if (known->exact) {
            copy_boxes(boxes, known->boxes, part);
            return floor;
        }
    }
    struct branch branch;
    branch_open(search, &branch, &task);
    struct finding found;
    finding_start(&found, budget + 1);
    for (int i = 0; i < branch.count && (int)found.value > floor && !search_must_stop(search, 0);
         i++) {
        if (!branch_take(search, &branch, branch.choices[i]))
            continue;
        int folds = shortest_cover(search, part, (int)found.value - 1, boxes);
        if (folds != NO_COVER) {
            found.value = folds;
            found.exact = true;
            copy_boxes(found.boxes, boxes, part);
        }
    }
    free(branch.choices);
    remember(search, &task, &found);
    copy_boxes(boxes, found.boxes, part);
    return found.exact ? (int)found.value : NO_COVER;
}

/* Each part may spend what the floors of the others leave. */
int shortest_cover(struct search *search, colour_set colours, int budget, struct fold_box *boxes) {
    struct split split;
    if (!split_up(search, colours, &split, boxes))
        return NO_COVER;
    int floors[FOLD_MAX_COLOURS];
    int total = split.settled_folds;
    for (int i = 0; i < split.count; i++) {
        floors[i] = fold_floor(search, split.parts[i], split.areas[i]);
        total += floors[i];
    }
    for (int i = 0; i < split.count && total <= budget; i++) {
        int others = total - floors[i];
        total = others + shortest_part(search, split.parts[i], floors[i], budget - others, boxes);
    }
    return total <= budget ? total : NO_COVER;
}
