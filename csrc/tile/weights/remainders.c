/* Finds by linear algebra all weights under which a piece's sum leaves the same remainder wherever
 * the piece lies. They are the sums of a few basic weightings. At first each unknown makes one, and
 * every placement that they do not all suit costs one of them. */
#include "base/control.h"
#include "tile/problem.h"

enum { LANES = 16, POLL_WORK = 1 << 21, WORK_PER_EFFORT = 100 };

/* A row has a value for each basic weighting. There is a row for each unknown, and one more for
 * their total over the board and its pieces. */
struct basis {
    int modulus, unknowns, count, pitch;
    uint8_t *rows, *total;
    int *origin;        /* The unknown that each weighting began as. */
    uint8_t *sum;       /* A row: what a placement weighs. */
    uint8_t *multiples; /* A row for each remainder: what to add to a row that has it at a pivot. */
    uint64_t work;
};

static uint8_t *row_of(const struct basis *basis, uint8_t *rows, int index) {
    return rows + (size_t)index * basis->pitch;
}

/* Rows are padded with zeros to whole vectors, which the compiler then adds at once. */
ALWAYS_INLINE void add_row(struct basis *basis, uint8_t *restrict to, const uint8_t *restrict row) {
    int count = basis->count;
    uint8_t modulus = (uint8_t)basis->modulus;
    for (int start = 0; start < count; start += LANES) {
        for (int i = start; i < start + LANES; i++) {
            uint8_t sum = (uint8_t)(to[i] + row[i]), less = (uint8_t)(sum - modulus);
            to[i] = less < sum ? less : sum;
        }
    }
    basis->work += 3 + count / LANES;
}

static void clear_row(const struct basis *basis, uint8_t *row) {
    int padded = (basis->count + LANES - 1) / LANES * LANES;
    for (int i = 0; i < padded; i++)
        row[i] = 0;
}

static bool is_zero(const struct basis *basis, const uint8_t *row) {
    uint8_t any = 0;
    for (int i = 0; i < basis->count; i++)
        any |= row[i];
    return !any;
}

/* The first weighting whose sum divides all the others. One does, as the modulus is a prime's
 * power. */
static int pivot_of(const struct basis *basis) {
    int pivot = 0, least = basis->modulus;
    for (int i = 0; i < basis->count; i++) {
        if (!basis->sum[i])
            continue;
        int divisor = common_divisor(basis->modulus, basis->sum[i]);
        if (divisor < least || (divisor == least && basis->origin[i] < basis->origin[pivot])) {
            least = divisor;
            pivot = i;
        }
    }
    return pivot;
}

static void drop_weighting(struct basis *basis, int index) {
    basis->count--;
    basis->origin[index] = basis->origin[basis->count];
    for (int unknown = 0; unknown <= basis->unknowns; unknown++) {
        uint8_t *row = row_of(basis, basis->rows, unknown);
        row[index] = row[basis->count];
        row[basis->count] = 0;
    }
}

/* Adds one weighting to each, as many times as make that one's `sum` 0. */
static void cancel_sum(struct basis *basis) {
    int modulus = basis->modulus, pivot = pivot_of(basis), step = basis->sum[pivot];
    int divisor = common_divisor(modulus, step);
    uint8_t times[TILE_MAX_MODULUS], *change = row_of(basis, basis->multiples, 1);
    for (int n = modulus - 1; n >= 0; n--)
        times[(modulus - step) * n % modulus] = (uint8_t)n;
    for (int n = 1; n < modulus; n++)
        clear_row(basis, row_of(basis, basis->multiples, n));
    for (int i = 0; i < basis->count; i++)
        change[i] = times[basis->sum[i]];
    change[pivot] = (uint8_t)(modulus / divisor - 1);
    for (int n = 2; n < modulus; n++) {
        add_row(basis, row_of(basis, basis->multiples, n), row_of(basis, basis->multiples, n - 1));
        add_row(basis, row_of(basis, basis->multiples, n), change);
    }
    for (int unknown = 0; unknown <= basis->unknowns; unknown++) {
        uint8_t *row = row_of(basis, basis->rows, unknown);
        if (row[pivot])
            add_row(basis, row, row_of(basis, basis->multiples, row[pivot]));
    }
    if (divisor == 1) /* Then the pivot has cancelled itself. */
        drop_weighting(basis, pivot);
    basis->work += 4 * (uint64_t)(basis->unknowns + basis->count);
}

/* The unknowns after those of the cells are minus the sums of the kinds. */
static uint8_t *row_of_kind(const struct basis *basis, const struct tile_problem *problem,
                            int kind) {
    return row_of(basis, basis->rows, basis->unknowns - problem->kinds + kind);
}

static bool has_fixed_copies(const struct tile_problem *problem, int kind) {
    return problem->kind[kind].least == problem->kind[kind].most;
}

static void start(struct basis *basis, const struct tile_problem *problem, const int *unknown_of) {
    for (size_t i = 0; i < (size_t)(basis->unknowns + 1) * basis->pitch; i++)
        basis->rows[i] = 0;
    for (int unknown = 0; unknown < basis->unknowns; unknown++) {
        row_of(basis, basis->rows, unknown)[unknown] = 1;
        basis->origin[unknown] = unknown;
    }
    uint8_t *total = row_of(basis, basis->rows, basis->unknowns);
    for (int cell = 0; cell < problem->cells; cell++)
        total[unknown_of[cell]] = (uint8_t)((total[unknown_of[cell]] + 1) % basis->modulus);
    uint8_t *of_kinds = total + basis->unknowns - problem->kinds;
    for (int kind = 0; kind < problem->kinds; kind++)
        if (has_fixed_copies(problem, kind))
            of_kinds[kind] = (uint8_t)(problem->kind[kind].most % basis->modulus);
    basis->total = total;
}

/* STATUS_NONE as soon as no weighting has a total left: more placements only rule out more. */
static enum status suit_placements(struct basis *basis, const struct tile_problem *problem,
                                   const int *unknown_at, int *under, struct control *control) {
    uint64_t next_poll = POLL_WORK;
    for (int shape = 0; shape < problem->shapes; shape++) {
        int kind = problem->shape[shape].kind;
        for (int cell = 0; cell < problem->cells; cell++) {
            basis->work += 5;
            if (!look_under(problem, unknown_at, shape, cell, under))
                continue;
            clear_row(basis, basis->sum);
            for (int i = 0; i < problem->shape[shape].offsets.count; i++)
                add_row(basis, basis->sum, row_of(basis, basis->rows, under[i]));
            if (has_fixed_copies(problem, kind))
                add_row(basis, basis->sum, row_of_kind(basis, problem, kind));
            if (!is_zero(basis, basis->sum)) {
                cancel_sum(basis);
                if (is_zero(basis, basis->total))
                    return STATUS_NONE;
            }
            if (basis->work >= next_poll) {
                next_poll = basis->work + POLL_WORK;
                if (control_poll(control))
                    return STATUS_STOPPED;
            }
        }
    }
    return is_zero(basis, basis->total) ? STATUS_NONE : STATUS_FOUND;
}

static void write_proofs(const struct basis *basis, struct tile_remainders *task) {
    for (int i = 0; i < basis->count; i++) {
        if (!basis->total[i])
            continue;
        task->proves[basis->origin[i]] = true;
        uint8_t *values = task->weightings + (size_t)basis->origin[i] * basis->unknowns;
        for (int unknown = 0; unknown < basis->unknowns; unknown++)
            values[unknown] = row_of(basis, basis->rows, unknown)[i];
    }
}

enum status tile_find_remainders(const struct tile_problem *problem, struct tile_remainders *task,
                                 struct control *control) {
    if (problem->cells < 1 || problem->areas || task->modulus < 2 ||
        task->modulus > TILE_MAX_MODULUS)
        return STATUS_BAD_INPUT;
    struct arena arena = {0};
    struct basis basis;
    basis.modulus = task->modulus;
    basis.unknowns = task->unknowns;
    basis.count = task->unknowns;
    basis.pitch = task->unknowns + LANES;
    basis.rows = NEW(&arena, (size_t)(basis.unknowns + 1) * basis.pitch, uint8_t);
    basis.origin = NEW(&arena, basis.unknowns, int);
    basis.sum = NEW(&arena, basis.pitch, uint8_t);
    basis.multiples = NEW(&arena, (size_t)basis.modulus * basis.pitch, uint8_t);
    basis.work = 0;
    int *unknown_at = new_cells_by_address(problem, NULL, &arena);
    int *under = NEW(&arena, problem->cells + 1, int);
    enum status status = STATUS_NO_MEMORY;
    if (!arena.failed) {
        for (int cell = 0; cell < problem->cells; cell++)
            unknown_at[problem->cell[cell].address] = task->unknown_of[cell];
        start(&basis, problem, task->unknown_of);
        status = suit_placements(&basis, problem, unknown_at, under, control);
    }
    if (status == STATUS_FOUND)
        write_proofs(&basis, task);
    task->effort = basis.work / WORK_PER_EFFORT;
    arena_free(&arena);
    return status;
}
