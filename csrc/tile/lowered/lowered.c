/* Finds a solution whose pieces can be lowered one by one: no ring of them each lies over the next.
 *
 * A position is the list of placements that still fit and that would close no such ring. Rings
 * close among the high pieces, so the search covers the scarcest cell, and of those the highest. */
#include "base/control.h"
#include "tile/problem.h"

enum { WORDS = TILE_MAX_LOWERED_CELLS / 64, POLL_PERIOD = 1 << 10 };

struct cells {
    uint64_t word[WORDS];
};

struct option {
    struct cells covers, beneath;
    int placement, kind;
};

struct search {
    const struct tile_problem *problem;
    struct control *control;
    struct arena arena;
    uint64_t work, most_work;
    struct option *options;
    const struct option **laid; /* By depth. */
    int **lists;                /* For each depth, room for the numbers of all the options. */
    int option_count, *used;    /* The copies of each kind that are laid. */
    int *choices;               /* For each cell: scratch. */
    int *kind_choices;          /* For each kind: scratch. */
};

ALWAYS_INLINE bool meet(const struct cells *one, const struct cells *other) {
    uint64_t shared = 0;
    for (int i = 0; i < WORDS; i++)
        shared |= one->word[i] & other->word[i];
    return shared != 0;
}

ALWAYS_INLINE void add_cells(struct cells *to, const struct cells *more) {
    for (int i = 0; i < WORDS; i++)
        to->word[i] |= more->word[i];
}

ALWAYS_INLINE bool has_cell(const struct cells *cells, int cell) {
    return (cells->word[cell / 64] & bit(cell % 64)) != 0;
}

/* Counts the placements or, once there is room for them, lists them. */
static void visit_placements(struct search *search, const struct tile_lowering *lowering,
                             const int *cell_at, int *under) {
    const struct tile_problem *problem = search->problem;
    const struct cells *beneath = (const struct cells *)lowering->beneath;
    search->option_count = 0;
    for (int shape = 0; shape < problem->shapes; shape++) {
        for (int cell = 0; cell < problem->cells; cell++) {
            if (!look_under(problem, cell_at, shape, cell, under))
                continue;
            struct option option = {
                {{0}}, {{0}}, shape * problem->cells + cell, problem->shape[shape].kind};
            for (int i = 0; i < problem->shape[shape].offsets.count; i++) {
                option.covers.word[under[i] / 64] |= bit(under[i] % 64);
                if (option.kind != lowering->gap_kind)
                    add_cells(&option.beneath, beneath + under[i]);
            }
            if (search->options)
                search->options[search->option_count] = option;
            search->option_count++;
        }
    }
}

/* The latest piece with all that lie over it, however indirectly; and all the cells that it and
 * those under it shut in. A placement over the first and within the second would close a ring. */
static void follow_chains(const struct search *search, int depth, struct cells *above,
                          struct cells *below) {
    *above = search->laid[depth]->covers;
    *below = search->laid[depth]->beneath;
    for (int links = 0, before = -1; links != before;) {
        before = links;
        links = 0;
        for (int i = 0; i < depth; i++) {
            const struct option *piece = search->laid[i];
            if (meet(&piece->beneath, above)) {
                add_cells(above, &piece->covers);
                links++;
            }
            if (meet(&piece->covers, below)) {
                add_cells(below, &piece->beneath);
                links++;
            }
        }
    }
}

/* Lists for the next depth the options that can still follow this one's piece. `reached` gets all
 * their cells. */
static int list_survivors(struct search *search, int depth, int count, struct cells *reached) {
    const struct option *options = search->options, latest = *search->laid[depth];
    bool has_run_out = search->used[latest.kind] == search->problem->kind[latest.kind].most;
    int spent_kind = has_run_out ? latest.kind : -1, kept = 0, apart = 0;
    const int *restrict list = search->lists[depth];
    int *restrict survivors = search->lists[depth + 1];
    /* Most fail here, and at random, so there is no branch to foretell. */
    for (int i = 0; i < count; i++) {
        const struct option *option = options + list[i];
        bool clashes = meet(&option->covers, &latest.covers) | (option->kind == spent_kind);
        survivors[apart] = list[i];
        apart += clashes ? 0 : 1;
    }
    struct cells above, below;
    follow_chains(search, depth, &above, &below);
    for (int i = 0; i < apart; i++) {
        const struct option *option = options + survivors[i];
        if (meet(&option->beneath, &above) && meet(&option->covers, &below))
            continue;
        add_cells(reached, &option->covers);
        survivors[kept] = survivors[i];
        kept++;
    }
    search->work += count + apart;
    return kept;
}

static int count_cells(const struct cells *cells) {
    int count = 0;
    for (int i = 0; i < WORDS; i++)
        count += count_bits(cells->word[i]);
    return count;
}

/* Of the kinds that must still be laid, the one with the fewest options; or -1. */
static int scarcest_kind(struct search *search, int depth, int count) {
    const struct tile_problem *problem = search->problem;
    int *choices = search->kind_choices, best = -1;
    for (int kind = 0; kind < problem->kinds; kind++)
        choices[kind] = 0;
    for (int i = 0; i < count; i++)
        choices[search->options[search->lists[depth][i]].kind]++;
    for (int kind = 0; kind < problem->kinds; kind++) {
        bool is_owed = search->used[kind] < problem->kind[kind].least;
        if (is_owed && (best < 0 || choices[kind] < choices[best]))
            best = kind;
    }
    return best;
}

/* Of the cells that are not `taken`, or -1 if there is none. Cells are numbered from the bottom. */
static int scarcest_cell(struct search *search, int depth, int count, const struct cells *taken) {
    int *choices = search->choices, best = -1;
    for (int cell = 0; cell < search->problem->cells; cell++)
        choices[cell] = 0;
    for (int i = 0; i < count; i++) {
        const struct cells *covers = &search->options[search->lists[depth][i]].covers;
        for (int word = 0; word < WORDS; word++)
            for (uint64_t rest = covers->word[word]; rest; rest &= rest - 1)
                choices[64 * word + lowest_bit(rest)]++;
    }
    for (int cell = 0; cell < search->problem->cells; cell++)
        if (!has_cell(taken, cell) && (best < 0 || choices[cell] <= choices[best]))
            best = cell;
    search->work += 2 * count + search->problem->cells;
    return best;
}

static enum status explore(struct search *search, int depth, int count, struct cells taken,
                           int *run) {
    if (control_visit(search->control, POLL_PERIOD))
        return STATUS_STOPPED;
    if (search->work > search->most_work)
        return STATUS_OVERFLOW;
    int kind = scarcest_kind(search, depth, count);
    if (kind >= 0 && !search->kind_choices[kind])
        return STATUS_NONE;
    int cell = scarcest_cell(search, depth, count, &taken);
    if (cell < 0) {
        run[depth] = END_OF_RUN;
        return STATUS_FOUND;
    }
    bool is_by_kind = kind >= 0 && search->kind_choices[kind] < search->choices[cell] &&
                      search->used[kind] + 1 == search->problem->kind[kind].most;
    if (!search->lists[depth + 1])
        search->lists[depth + 1] = NEW(&search->arena, search->option_count, int);
    if (search->arena.failed)
        return STATUS_NO_MEMORY;
    for (int i = 0; i < count; i++) {
        const struct option *option = search->options + search->lists[depth][i];
        if (is_by_kind ? option->kind != kind : !has_cell(&option->covers, cell))
            continue;
        struct cells now_taken = taken;
        add_cells(&now_taken, &option->covers);
        search->laid[depth] = option;
        run[depth] = option->placement;
        search->used[option->kind]++;
        struct cells reached = now_taken;
        int survivors = list_survivors(search, depth, count, &reached);
        enum status status = STATUS_NONE;
        if (count_cells(&reached) == search->problem->cells)
            status = explore(search, depth + 1, survivors, now_taken, run);
        search->used[option->kind]--;
        if (status != STATUS_NONE)
            return status;
    }
    return STATUS_NONE;
}

static void list_shuffled(int *list, int count, uint64_t random) {
    for (int i = 0; i < count; i++) {
        random = mix(random, i + 1);
        int place = (int)((random >> 32) * (i + 1) >> 32);
        list[i] = i;
        list[i] = list[place];
        list[place] = i;
    }
}

enum status tile_lower(const struct tile_problem *problem, const struct tile_lowering *lowering,
                       int *run, struct control *control) {
    if (problem->cells < 1 || problem->cells > TILE_MAX_LOWERED_CELLS || problem->areas)
        return STATUS_BAD_INPUT;
    struct search search = {.problem = problem, .control = control, .most_work = lowering->work};
    struct arena *arena = &search.arena;
    int *cell_at = new_cells_by_address(problem, NULL, arena);
    int *under = NEW(arena, problem->cells + 1, int);
    if (!arena->failed)
        visit_placements(&search, lowering, cell_at, under);
    search.options = NEW(arena, search.option_count, struct option);
    search.laid = NEW(arena, problem->cells, const struct option *);
    search.lists = NEW(arena, problem->cells + 1, int *);
    search.used = NEW(arena, problem->kinds, int);
    search.choices = NEW(arena, problem->cells, int);
    search.kind_choices = NEW(arena, problem->kinds, int);
    int *every_option = NEW(arena, search.option_count, int);
    enum status status = STATUS_NO_MEMORY;
    if (!arena->failed) {
        visit_placements(&search, lowering, cell_at, under);
        list_shuffled(every_option, search.option_count, lowering->seed);
        for (int depth = 0; depth <= problem->cells; depth++)
            search.lists[depth] = depth == 0 ? every_option : NULL;
        for (int kind = 0; kind < problem->kinds; kind++)
            search.used[kind] = 0;
        status = explore(&search, 0, search.option_count, (struct cells){{0}}, run);
    }
    arena_free(arena);
    return status;
}
