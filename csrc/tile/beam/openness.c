/* The beam's view of the board: its first state, what each piece is like, and laying one. */
#include "tile/beam/openness.h"

static const float OUTLINE_WEIGHT = 2, WAYS_WEIGHT = 0.5F; /* In awkwardness. */

ALWAYS_INLINE void add_around(const struct beam_tables *tables, uint8_t *openness, int address,
                              int sign) {
    const struct tile_problem *problem = tables->problem;
    int facing = problem->cell[tables->cell_at[address]].facing;
    struct tile_offsets touching = problem->touching[facing], nearby = problem->nearby[facing];
    const int *offset = problem->offset;
    int weight = sign * TOUCHING_WEIGHT;
    for (int i = touching.first; i < touching.first + touching.count; i++)
        openness[address + offset[i]] += weight;
    for (int i = nearby.first; i < nearby.first + nearby.count; i++)
        openness[address + offset[i]] += sign * NEARBY_WEIGHT;
}

/* `grid` is all zeros, and is left so. */
static struct shape_facts measure_shape(const struct beam_tables *tables, const int *under,
                                        int size, uint8_t *grid) {
    const struct tile_cell *cell = tables->problem->cell;
    struct shape_facts facts = {size * tables->full_openness, 0};
    for (int i = 0; i < size; i++)
        add_around(tables, grid, cell[under[i]].address, 1);
    for (int i = 0; i < size; i++) {
        facts.outline -= grid[cell[under[i]].address];
        facts.imbalance += cell[under[i]].colour * cell[under[0]].colour;
    }
    for (int i = 0; i < size; i++)
        add_around(tables, grid, cell[under[i]].address, -1);
    return facts;
}

/* A piece is awkward if it has a long outline, or few ways to lie. */
static void measure_pieces(struct beam_tables *tables, int *example, int *under, uint8_t *grid) {
    const struct tile_problem *problem = tables->problem;
    for (int address = 0; address < problem->addresses; address++)
        grid[address] = 0;
    for (int kind = 0, shape = 0; kind < problem->kinds; kind++) {
        struct shape_facts facts = {0, 0};
        int ways = 0;
        for (; shape < problem->shapes && problem->shape[shape].kind == kind; shape++) {
            int cell = problem->cells - 1;
            while (cell >= 0 && !look_under(problem, tables->cell_at, shape, cell, under))
                cell--;
            example[shape] = cell;
            if (cell >= 0) {
                facts = measure_shape(tables, under, problem->shape[shape].offsets.count, grid);
                ways++;
            }
            tables->shape[shape] = facts;
        }
        float outline = (float)facts.outline / (float)tables->full_openness;
        tables->kind[kind].awkwardness =
            OUTLINE_WEIGHT * outline - WAYS_WEIGHT * rough_log(ways ? (float)ways : 1);
        tables->kind[kind].leeway = facts.imbalance * facts.imbalance;
        if (!problem->kind[kind].connected)
            tables->all_connected = false;
    }
}

static void set_start(struct beam_tables *tables) {
    const struct tile_problem *problem = tables->problem;
    struct state *start = tables->start;
    *start = (struct state){.cells_left = problem->cells};
    for (int k = 0; k < problem->kinds; k++) {
        start->left[k] = (uint16_t)problem->kind[k].most;
        start->required += problem->kind[k].least * problem->kind[k].size;
        start->leeway += problem->kind[k].most * tables->kind[k].leeway;
    }
    uint8_t *openness = openness_of(tables, start);
    for (int i = 0; i < tables->span; i++)
        openness[tables->first_address + i] = TAKEN;
    for (int cell = 0; cell < problem->cells; cell++) {
        openness[problem->cell[cell].address] -= TAKEN;
        add_around(tables, openness, problem->cell[cell].address, 1);
        start->imbalance += problem->cell[cell].colour;
    }
}

static void find_span(struct beam_tables *tables) {
    const struct tile_problem *problem = tables->problem;
    int first = problem->addresses, last = 0;
    for (int cell = 0; cell < problem->cells; cell++) {
        struct tile_offsets nearby = problem->nearby[problem->cell[cell].facing];
        for (int i = 0; i < nearby.count; i++) {
            int address = problem->cell[cell].address + problem->offset[nearby.first + i];
            first = smaller(first, address);
            last = larger(last, address);
        }
    }
    tables->first_address = first;
    tables->span = last - first + 1;
    size_t bytes = sizeof(struct state) + problem->kinds * sizeof(uint16_t) + tables->span;
    tables->state_bytes = (bytes + 15) / 16 * 16;
}

void beam_prepare_tables(struct beam_tables *tables, const struct tile_problem *problem,
                         struct arena *arena) {
    tables->problem = problem;
    tables->all_connected = true;
    tables->full_openness =
        TOUCHING_WEIGHT * problem->touching[0].count + NEARBY_WEIGHT * problem->nearby[0].count;
    find_span(tables);
    tables->cell_at = new_cells_by_address(problem, NULL, arena);
    tables->shape = NEW(arena, problem->shapes, struct shape_facts);
    tables->kind = NEW(arena, problem->kinds, struct kind_facts);
    tables->start = arena_get(arena, tables->state_bytes);
    int *example = NEW(arena, problem->shapes, int), *under = NEW(arena, problem->cells + 1, int);
    uint8_t *grid = NEW(arena, problem->addresses, uint8_t);
    if (!arena->failed) {
        measure_pieces(tables, example, under, grid);
        set_start(tables);
        tree_build(&tables->tree, problem, tables->cell_at, example, arena);
    }
}

/* For fewer than 64 cells. Bit n of `sums` is set if some of the pieces left have n cells. */
static bool is_sum_of_sizes(const struct tile_problem *problem, const struct state *state,
                            int cells) {
    uint64_t sums = 1;
    for (int k = 0; k < problem->kinds; k++) {
        int size = problem->kind[k].size;
        for (int n = 0; n < state->left[k] && (n + 1) * size <= cells; n++)
            sums |= sums << size;
        if (sums & bit(cells))
            return true;
    }
    return false;
}

/* Exact for a small region. Of a large one it asks only that the sizes' divisor divides it. */
static bool can_add_up(const struct tile_problem *problem, const struct state *state, int cells) {
    if (cells < 64)
        return is_sum_of_sizes(problem, state, cells);
    int divisor = 0;
    for (int k = 0; k < problem->kinds; k++)
        if (state->left[k] && divisor != problem->kind[k].size)
            divisor = common_divisor(divisor, problem->kind[k].size);
    return divisor && cells % divisor == 0;
}

/* Floods from one cell of the rim, the free cells that touch the new piece, until it has met the
 * `unmet` others. Returns the size of its region if that ends first, or else 0. */
static int flood(const struct beam_tables *tables, const uint8_t *openness, struct floods *floods,
                 int start, int *unmet) {
    const struct tile_problem *problem = tables->problem;
    uint32_t rim = floods->latest - 1, reached = floods->latest;
    int size = 1;
    floods->queue[0] = start;
    floods->marks[start] = reached;
    *unmet -= 1;
    for (int next = 0; next < size; next++) {
        if (!*unmet)
            return 0;
        int address = floods->queue[next];
        struct tile_offsets touching =
            problem->touching[problem->cell[tables->cell_at[address]].facing];
        for (int i = 0; i < touching.count; i++) {
            int near = address + problem->offset[touching.first + i];
            bool fresh = both(openness[near] < TAKEN, floods->marks[near] != reached);
            *unmet -= one_if(floods->marks[near] == rim);
            floods->marks[near] = reached;
            floods->queue[size] = near;
            size += one_if(fresh);
        }
    }
    return size;
}

static bool regions_add_up(const struct beam_tables *tables, struct state *state,
                           struct floods *floods, int rim_size) {
    const uint8_t *openness = openness_of(tables, state);
    for (int unmet = rim_size; unmet > 1;) {
        int start = -1; /* The most shut in, as a pocket is the quickest to flood. */
        for (int i = 0; i < rim_size; i++)
            if (floods->marks[floods->rim[i]] != floods->latest &&
                (start < 0 || openness[floods->rim[i]] < openness[start]))
                start = floods->rim[i];
        int size = flood(tables, openness, floods, start, &unmet);
        if (size && !can_add_up(tables->problem, state, size))
            return false;
    }
    return true;
}

bool beam_lay_piece(const struct beam_tables *tables, struct state *state, int placement,
                    struct floods *floods) {
    const struct tile_problem *problem = tables->problem;
    const struct tile_shape *shape = problem->shape + placement / problem->cells;
    const int *offset = problem->offset + shape->offsets.first;
    int anchor = problem->cell[placement % problem->cells].address, rim_size = 0;
    uint8_t *openness = openness_of(tables, state);
    for (int i = 0; i < shape->offsets.count; i++) {
        openness[anchor + offset[i]] += TAKEN;
        add_around(tables, openness, anchor + offset[i], -1);
    }
    state->left[shape->kind]--;
    if (!tables->all_connected)
        return true;
    floods->latest += 2; /* Two new marks: one for the rim, and one for what a flood reaches. */
    uint32_t rim = floods->latest - 1;
    for (int i = 0; i < shape->offsets.count; i++) {
        int address = anchor + offset[i];
        struct tile_offsets touching =
            problem->touching[problem->cell[tables->cell_at[address]].facing];
        for (int side = 0; side < touching.count; side++) {
            int near = address + problem->offset[touching.first + side];
            bool fresh = both(openness[near] < TAKEN, floods->marks[near] != rim);
            floods->marks[near] = fresh ? rim : floods->marks[near];
            floods->rim[rim_size] = near;
            rim_size += one_if(fresh);
        }
    }
    return regions_add_up(tables, state, floods, rim_size);
}
