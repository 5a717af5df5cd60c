/* Lists a problem's placements by the rank that they start on, and says which copies to track. */
#include "base/control.h"
#include "tile/complete/complete.h"

struct lister {
    struct tile_sweep *sweep;
    const struct tile_plan *plan;
    int *under, *image; /* The ranks of one placement, and of its image under a symmetry. */
};

static void sort_ranks(int *ranks, int count) {
    for (int i = 1; i < count; i++) {
        int rank = ranks[i], place = i;
        for (; place > 0 && ranks[place - 1] > rank; place--)
            ranks[place] = ranks[place - 1];
        ranks[place] = rank;
    }
}

/* How many placements the symmetries make of this one, or 0 if one of those is earlier. */
static int class_size(const struct lister *lister, int size) {
    const struct tile_sweep *sweep = lister->sweep;
    int unchanged = 0;
    sort_ranks(lister->under, size);
    for (int symmetry = 0; symmetry < lister->plan->symmetries; symmetry++) {
        const int *images = lister->plan->images + (size_t)symmetry * sweep->problem->cells;
        for (int i = 0; i < size; i++)
            lister->image[i] = sweep->rank_of[images[sweep->order[lister->under[i]]]];
        sort_ranks(lister->image, size);
        int same = 0;
        while (same < size && lister->image[same] == lister->under[same])
            same++;
        if (same < size && lister->image[same] < lister->under[same])
            return 0;
        if (same == size)
            unchanged++;
    }
    return unchanged ? lister->plan->symmetries / unchanged : 1;
}

static bool covers_pinned_cell(const struct lister *lister, int size) {
    for (int i = 0; i < size; i++)
        if (lister->sweep->order[lister->under[i]] == lister->plan->pinned_cell)
            return true;
    return false;
}

static bool is_in_stretch(const struct tile_plan *plan, int kind, int rank) {
    return !plan->stretch || (plan->stretch[kind].first <= rank && rank < plan->stretch[kind].end);
}

/* Counts a shape's placements in `starts` or, once there is room, files them from the back. */
static void visit_shape(const struct lister *lister, int shape) {
    struct tile_sweep *sweep = lister->sweep;
    const struct tile_problem *problem = sweep->problem;
    int size = problem->shape[shape].offsets.count;
    bool pinned = problem->shape[shape].kind == lister->plan->pinned;
    for (int cell = 0; cell < problem->cells; cell++) {
        if (!look_under(problem, sweep->cell_at, shape, cell, lister->under))
            continue;
        int stands_for = 1;
        if (pinned || covers_pinned_cell(lister, size))
            stands_for = class_size(lister, size);
        if (!stands_for)
            continue;
        int first = problem->cells, last = 0;
        for (int i = 0; i < size; i++) {
            first = smaller(first, lister->under[i]);
            last = larger(last, lister->under[i]);
        }
        if (!is_in_stretch(lister->plan, problem->shape[shape].kind, first))
            continue;
        if (sweep->placements) {
            sweep->starts[first]--;
            int index = sweep->starts[first];
            sweep->placements[index] = shape * problem->cells + cell;
            sweep->stands_for[index] = problem->areas ? 1 : (uint8_t)stands_for;
        } else {
            sweep->starts[first]++;
            sweep->reach = larger(sweep->reach, last - first + 1);
        }
    }
}

static bool visit_shapes(const struct lister *lister, struct control *control) {
    for (int shape = lister->sweep->problem->shapes - 1; shape >= 0; shape--) {
        if (shape % 256 == 255 && control_poll(control))
            return false;
        visit_shape(lister, shape);
    }
    return true;
}

/* Whether the board, less what the other kinds must have, is full before this one runs out. */
static bool cannot_run_out(const struct tile_problem *problem, int k, int64_t required) {
    struct tile_kind kind = problem->kind[k];
    return kind.least < kind.most &&
           kind.most - kind.least >= (problem->cells - required) / kind.size;
}

/* The most copies of a kind that could be laid, or more. */
static int copies_on_offer(const struct tile_problem *problem, int k, int64_t required) {
    return cannot_run_out(problem, k, required) ? problem->cells : problem->kind[k].most;
}

/* A kind's minimum needs no watching if the others are too few to fill the board without it. */
static void choose_copies_to_track(struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    /* The cells of the pieces that must be laid, and of those that may. */
    int64_t required = 0, offered = 0;
    for (int k = 0; k < problem->kinds; k++)
        required += (int64_t)problem->kind[k].least * problem->kind[k].size;
    for (int k = 0; k < problem->kinds; k++)
        offered += (int64_t)copies_on_offer(problem, k, required) * problem->kind[k].size;
    sweep->has_minimums = false;
    for (int k = 0; k < problem->kinds; k++) {
        struct tile_kind kind = problem->kind[k];
        int64_t unused_if_one_short = copies_on_offer(problem, k, required) - kind.least + 1;
        int64_t covered_if_one_short = offered - unused_if_one_short * kind.size;
        bool watched = kind.least && covered_if_one_short >= problem->cells - problem->left_open;
        struct copies copies = {.counted = kind.most, .last_rank = problem->cells};
        copies.endless = cannot_run_out(problem, k, required);
        if (copies.endless)
            copies.counted = watched ? kind.least : 0;
        copies.spare = watched ? copies.counted - kind.least : copies.counted;
        if (kind.least == kind.most)
            copies.last_rank = -1; /* `measure_ranks` raises it. */
        sweep->copies[k] = copies;
        if (watched)
            sweep->has_minimums = true;
    }
}

static void measure_ranks(struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    for (int rank = 0; rank < problem->cells; rank++) {
        int moves = sweep->starts[rank + 1] - sweep->starts[rank], alike = 0, before = -1;
        sweep->most_moves = larger(sweep->most_moves, moves);
        for (int i = sweep->starts[rank]; i < sweep->starts[rank + 1]; i++) {
            int kind = kind_of(problem, sweep->placements[i]);
            struct copies *copies = sweep->copies + kind;
            alike = kind == before ? alike + 1 : 1;
            before = kind;
            copies->slots = larger(copies->slots, alike);
            copies->last_rank = larger(copies->last_rank, rank);
        }
    }
}

static int pinned_item(const struct tile_sweep *sweep, const struct tile_plan *plan) {
    if (plan->pinned >= 0)
        return sweep->problem->cells + plan->pinned;
    if (plan->pinned_cell >= 0)
        return sweep->rank_of[plan->pinned_cell];
    return -1;
}

enum status tile_list_placements(struct tile_sweep *sweep, const struct tile_plan *plan,
                                 struct control *control) {
    struct arena *arena = &sweep->arena;
    int cells = sweep->problem->cells;
    struct lister lister = {sweep, plan, NEW(arena, cells + 1, int), NEW(arena, cells, int)};
    sweep->order = NEW(arena, cells, int);
    sweep->rank_of = NEW(arena, cells, int);
    sweep->starts = NEW(arena, cells + 1, int);
    sweep->cell_at = new_cells_by_address(sweep->problem, plan->order, arena);
    sweep->copies = NEW(arena, sweep->problem->kinds, struct copies);
    sweep->placements = NULL;
    sweep->is_pinned = plan->pinned >= 0 || plan->pinned_cell >= 0;
    sweep->reach = 1;
    sweep->most_moves = 1;
    if (arena->failed)
        return STATUS_NO_MEMORY;
    for (int rank = 0; rank < cells; rank++) {
        sweep->order[rank] = plan->order[rank];
        sweep->rank_of[sweep->order[rank]] = rank;
        sweep->starts[rank] = 0;
    }
    sweep->starts[cells] = 0;
    sweep->pinned_item = pinned_item(sweep, plan);
    if (!visit_shapes(&lister, control))
        return STATUS_STOPPED;
    for (int rank = 0; rank < cells; rank++)
        sweep->starts[rank + 1] += sweep->starts[rank];
    sweep->placements = NEW(arena, sweep->starts[cells], int);
    sweep->stands_for = NEW(arena, sweep->starts[cells], uint8_t);
    if (arena->failed)
        return STATUS_NO_MEMORY;
    if (!visit_shapes(&lister, control))
        return STATUS_STOPPED;
    choose_copies_to_track(sweep);
    measure_ranks(sweep);
    return STATUS_FOUND;
}
