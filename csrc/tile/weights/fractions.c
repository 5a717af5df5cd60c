/* The best tiling by fractions of pieces, by least squares: each placement in turn takes the amount
 * that best evens out its cells. At the end no placement covers cells that lack more than they have
 * in excess, or it would take more. So if any cell is amiss, the excesses are weights under which
 * the pieces outweigh the board. */
#include "base/control.h"
#include "tile/problem.h"

enum { POLL_PERIOD = 1 << 16 };

struct fractions {
    const struct tile_problem *problem;
    int *cell_at, *under;
    float *amount; /* By placement. */
    double *excess;
    double *laid; /* By kind. */
};

/* Going past the best amount spreads a change across a large board in far fewer passes. */
static const double OVERSHOOT = 1.8;

ALWAYS_INLINE double beyond_range(const struct tile_kind *kind, double laid) {
    if (laid > kind->most)
        return laid - kind->most;
    if (laid < kind->least)
        return laid - kind->least;
    return 0;
}

static void even_out(struct fractions *fractions, int shape, int cell) {
    const struct tile_problem *problem = fractions->problem;
    int kind = problem->shape[shape].kind, size = problem->shape[shape].offsets.count;
    float *amount = fractions->amount + (size_t)shape * problem->cells + cell;
    /* Every placement pulls on its kind's number of copies, so that must count for little. */
    double copies_count = 1.0 / (problem->kind[kind].most + 1);
    double amiss = copies_count * beyond_range(problem->kind + kind, fractions->laid[kind]);
    for (int i = 0; i < size; i++)
        amiss += fractions->excess[fractions->under[i]];
    double wanted = *amount - OVERSHOOT * amiss / (size + copies_count), before = *amount;
    *amount = wanted > 0 ? (float)wanted : 0;
    double change = *amount - before;
    for (int i = 0; i < size; i++)
        fractions->excess[fractions->under[i]] += change;
    fractions->laid[kind] += change;
}

static enum status relax(struct fractions *fractions, int rounds, struct control *control) {
    const struct tile_problem *problem = fractions->problem;
    for (size_t i = 0; i < (size_t)problem->shapes * problem->cells; i++)
        fractions->amount[i] = 0;
    for (int cell = 0; cell < problem->cells; cell++)
        fractions->excess[cell] = -1;
    for (int kind = 0; kind < problem->kinds; kind++)
        fractions->laid[kind] = 0;
    for (int round = 0; round < rounds; round++) {
        for (int shape = 0; shape < problem->shapes; shape++) {
            for (int cell = 0; cell < problem->cells; cell++) {
                if (control_visit(control, POLL_PERIOD))
                    return STATUS_STOPPED;
                if (look_under(problem, fractions->cell_at, shape, cell, fractions->under))
                    even_out(fractions, shape, cell);
            }
        }
    }
    return STATUS_FOUND;
}

enum status tile_relax(const struct tile_problem *problem, int rounds, double *excess,
                       struct control *control) {
    if (problem->cells < 1 || problem->areas)
        return STATUS_BAD_INPUT;
    struct arena arena = {0};
    struct fractions fractions = {
        .problem = problem,
        .cell_at = new_cells_by_address(problem, NULL, &arena),
        .under = NEW(&arena, problem->cells + 1, int),
        .amount = NEW(&arena, (size_t)problem->shapes * problem->cells, float),
        .laid = NEW(&arena, problem->kinds, double),
    };
    fractions.excess = excess;
    enum status status = arena.failed ? STATUS_NO_MEMORY : relax(&fractions, rounds, control);
    arena_free(&arena);
    return status;
}
