/* What the placements of each kind can weigh, which a proof by weights needs to know. */
#include "base/control.h"
#include "tile/problem.h"

enum { SHAPES_PER_POLL = 256, OFF_BOARD = -(1 << 30) };

/* Only OFF_BOARD is negative. One test of both signs lets the compiler add many at once. */
ALWAYS_INLINE int add_weight(int sum, int weight) {
    return (sum | weight) < 0 ? OFF_BOARD : sum + weight;
}

enum status tile_weigh(const struct tile_problem *problem, const int *weights, const int *starts,
                       bool *sums, struct control *control) {
    struct arena arena = {0};
    int *weight_at = new_cells_by_address(problem, NULL, &arena);
    int *sum = NEW(&arena, problem->addresses, int);
    if (arena.failed) {
        arena_free(&arena);
        return STATUS_NO_MEMORY;
    }
    for (int address = 0; address < problem->addresses; address++)
        weight_at[address] = weight_at[address] < 0 ? OFF_BOARD : weights[weight_at[address]];
    int first = problem->cell[0].address, last = problem->cell[problem->cells - 1].address;
    for (int index = 0; index < problem->shapes; index++) {
        struct tile_shape shape = problem->shape[index];
        if (control_visit(control, SHAPES_PER_POLL))
            break;
        for (int at = first; at <= last; at++)
            sum[at] = 0;
        for (int i = 0; i < shape.offsets.count; i++) {
            const int *under = weight_at + problem->offset[shape.offsets.first + i];
            for (int at = first; at <= last; at++)
                sum[at] = add_weight(sum[at], under[at]);
        }
        for (const struct tile_cell *at = problem->cell; at < problem->cell + problem->cells; at++)
            if (at->facing == shape.facing && sum[at->address] >= 0 &&
                suits_clues(problem, &shape, at->address))
                sums[starts[shape.kind] + sum[at->address]] = true;
    }
    arena_free(&arena);
    return control->stopped ? STATUS_STOPPED : STATUS_FOUND;
}
