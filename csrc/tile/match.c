/* Dominoes as a matching: pair off neighbours, and re-pair along a path to take in each cell that
 * is left over. Where neighbours always differ in colour, this fails only if there is no tiling. */
#include "base/control.h"
#include "tile/problem.h"

enum { POLL_PERIOD = 1 << 14 };

struct matching {
    const struct tile_problem *problem;
    int *atlas, *partner, *queue;
    int *came_from, *met_for; /* The cell that a path came from, and the cell that it is for. */
};

/* The other cell of a shape laid with its first cell (way 1) or its second (-1) here, or -1. */
static int across(const struct matching *matching, int cell, int shape, int way) {
    const struct tile_problem *problem = matching->problem;
    int offset = problem->offset[problem->shape[shape].offsets.first + 1];
    int other = matching->atlas[problem->cell[cell].address + way * offset];
    bool fits =
        other >= 0 && problem->cell[way > 0 ? cell : other].facing == problem->shape[shape].facing;
    return fits ? other : -1;
}

static void repair_along(struct matching *matching, int end) {
    while (end >= 0) {
        int before = matching->came_from[end], next_end = matching->partner[before];
        matching->partner[end] = before;
        matching->partner[before] = end;
        end = next_end;
    }
}

static bool take_in(struct matching *matching, int lone, struct control *control) {
    int count = 1;
    matching->met_for[matching->queue[0] = lone] = lone;
    for (int next = 0; next < count && !control_visit(control, POLL_PERIOD); next++) {
        for (int turn = 0; turn < 2 * matching->problem->shapes; turn++) {
            int other = across(matching, matching->queue[next], turn / 2, turn % 2 ? -1 : 1);
            if (other < 0 || matching->met_for[other] == lone)
                continue;
            matching->came_from[other] = matching->queue[next];
            int partner = matching->partner[other];
            if (partner < 0) {
                repair_along(matching, other);
                return true;
            }
            matching->met_for[other] = matching->met_for[partner] = lone;
            matching->queue[count++] = partner;
        }
    }
    return false;
}

static enum status match(struct matching *matching, bool *crowded, int *run,
                         struct control *control) {
    const struct tile_problem *problem = matching->problem;
    for (int cell = 0; cell < problem->cells; cell++)
        matching->partner[cell] = matching->met_for[cell] = -1;
    for (int lone = 0; lone < problem->cells; lone++) {
        if (matching->partner[lone] < 0 && !take_in(matching, lone, control)) {
            for (int cell = 0; cell < problem->cells; cell++)
                crowded[cell] = matching->met_for[cell] == lone;
            return control->stopped ? STATUS_STOPPED : STATUS_NONE;
        }
    }
    for (int cell = 0; cell < problem->cells; cell++)
        for (int shape = 0; shape < problem->shapes; shape++)
            if (across(matching, cell, shape, 1) == matching->partner[cell])
                *run++ = shape * problem->cells + cell;
    *run = END_OF_RUN;
    return STATUS_FOUND;
}

enum status tile_match(const struct tile_problem *problem, bool *crowded, int *run,
                       struct control *control) {
    if (problem->cells < 1 || problem->kinds != 1 || problem->kind->size != 2)
        return STATUS_BAD_INPUT;
    size_t bytes = problem->cells * sizeof(int);
    struct matching matching = {problem,       new_atlas(problem, NULL),
                                malloc(bytes), malloc(bytes),
                                malloc(bytes), malloc(bytes)};
    enum status status = STATUS_NO_MEMORY;
    if (matching.atlas && matching.partner && matching.queue && matching.came_from &&
        matching.met_for)
        status = match(&matching, crowded, run, control);
    free(matching.atlas);
    free(matching.partner);
    free(matching.queue);
    free(matching.came_from);
    free(matching.met_for);
    return status;
}
