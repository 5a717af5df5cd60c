/* Lists a problem's placements by the rank that they start on, and rations its kinds. */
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
        unchanged += same == size;
    }
    return unchanged ? lister->plan->symmetries / unchanged : 1;
}

/* Counts a shape's placements in `starts` or, once there is room, files them from the back. */
static void visit_shape(const struct lister *lister, int shape) {
    struct tile_sweep *sweep = lister->sweep;
    const struct tile_problem *problem = sweep->problem;
    int size = problem->shape[shape].offsets.count;
    bool pinned = problem->shape[shape].kind == lister->plan->pinned;
    for (int cell = 0; cell < problem->cells; cell++) {
        if (!look_under(problem, sweep->atlas, shape, cell, lister->under))
            continue;
        bool on_pin = false;
        for (int i = 0; i < size; i++)
            on_pin |= sweep->order[lister->under[i]] == lister->plan->pinned_cell;
        int stands_for = pinned || on_pin ? class_size(lister, size) : 1, first = problem->cells,
            last = 0;
        if (!stands_for)
            continue;
        for (int i = 0; i < size; i++) {
            first = lister->under[i] < first ? lister->under[i] : first;
            last = lister->under[i] > last ? lister->under[i] : last;
        }
        if (sweep->placements) {
            int index = --sweep->starts[first];
            sweep->placements[index] = shape * problem->cells + cell;
            sweep->stands_for[index] = problem->areas ? 1 : (uint8_t)stands_for;
        } else {
            sweep->starts[first]++;
            sweep->reach = last - first >= sweep->reach ? last - first + 1 : sweep->reach;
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
static bool cannot_run_out(const struct tile_problem *problem, int k, int64_t owed) {
    struct tile_kind kind = problem->kind[k];
    return kind.least < kind.most && kind.most - kind.least >= (problem->cells - owed) / kind.size;
}

/* A kind's minimum needs no watching if the others are too few to fill the board without it. */
static void ration_kinds(struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    int64_t all = 0, owed = 0;
    for (int k = 0; k < problem->kinds; k++)
        owed += (int64_t)problem->kind[k].least * problem->kind[k].size;
    for (int k = 0; k < problem->kinds; k++)
        all +=
            (int64_t)(cannot_run_out(problem, k, owed) ? problem->cells : problem->kind[k].most) *
            problem->kind[k].size;
    sweep->has_minimums = false;
    for (int k = 0; k < problem->kinds; k++) {
        struct tile_kind kind = problem->kind[k];
        bool endless = cannot_run_out(problem, k, owed);
        int64_t one_short =
            all - (int64_t)((endless ? problem->cells : kind.most) - kind.least + 1) * kind.size;
        bool watched = kind.least && one_short >= problem->cells - problem->left_open;
        bool exact = kind.least == kind.most;
        int counted = !endless ? kind.most : watched ? kind.least : 0;
        sweep->rations[k] = (struct ration){counted, watched ? counted - kind.least : counted,
                                            endless, exact ? -1 : problem->cells, 0};
        sweep->has_minimums |= watched;
    }
}

static void survey_ranks(struct tile_sweep *sweep) {
    const struct tile_problem *problem = sweep->problem;
    for (int rank = 0; rank < problem->cells; rank++) {
        int moves = sweep->starts[rank + 1] - sweep->starts[rank], alike = 0, before = -1;
        sweep->most_moves = moves > sweep->most_moves ? moves : sweep->most_moves;
        for (int i = sweep->starts[rank]; i < sweep->starts[rank + 1]; i++) {
            int kind = kind_of(problem, sweep->placements[i]);
            struct ration *ration = sweep->rations + kind;
            alike = kind == before ? alike + 1 : 1;
            before = kind;
            ration->slots = alike > ration->slots ? alike : ration->slots;
            ration->last_rank = rank > ration->last_rank ? rank : ration->last_rank;
        }
    }
}

enum status tile_list_placements(struct tile_sweep *sweep, const struct tile_plan *plan,
                                 struct control *control) {
    struct arena *arena = &sweep->arena;
    int cells = sweep->problem->cells;
    struct lister lister = {sweep, plan, NEW(arena, cells + 1, int), NEW(arena, cells, int)};
    sweep->order = NEW(arena, cells, int);
    sweep->rank_of = NEW(arena, cells, int);
    sweep->starts = NEW(arena, cells + 1, int);
    sweep->atlas = new_atlas(sweep->problem, plan->order, arena);
    sweep->rations = NEW(arena, sweep->problem->kinds, struct ration);
    sweep->placements = NULL;
    sweep->is_pinned = plan->pinned >= 0 || plan->pinned_cell >= 0;
    sweep->reach = sweep->most_moves = 1;
    if (arena->failed)
        return STATUS_NO_MEMORY;
    for (int rank = 0; rank < cells; rank++) {
        sweep->order[rank] = plan->order[rank];
        sweep->rank_of[sweep->order[rank]] = rank;
        sweep->starts[rank] = 0;
    }
    sweep->starts[cells] = 0;
    sweep->pinned_item = plan->pinned >= 0        ? cells + plan->pinned
                         : plan->pinned_cell >= 0 ? sweep->rank_of[plan->pinned_cell]
                                                  : -1;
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
    ration_kinds(sweep);
    survey_ranks(sweep);
    return STATUS_FOUND;
}
