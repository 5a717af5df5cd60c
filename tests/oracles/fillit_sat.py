"""The first packing by CP-SAT, for files too large for the plain backtracker."""

from collections import Counter, defaultdict
from math import inf

from ortools.sat.python import cp_model

from tests.oracles import fillit


def solve(text):
    return fillit.solve(text, first_fit)


def first_fit(choices):
    """Fixes each piece in turn at the earliest position that any packing gives to its shape."""
    choices = [tuple(positions) for positions in choices]
    packing = any_packing(choices, set(), None)
    if packing is None:
        return None
    placed = []
    for index, positions in enumerate(choices):
        while True:
            rank = min(positions.index(cells) for cells in packing if cells in positions)
            better = any_packing(choices[index:], set().union(*placed), positions[:rank])
            if better is None:
                break
            packing = better
        placed.append(positions[rank])
        packing.remove(positions[rank])
    return placed


def any_packing(choices, taken, one_of, seconds=inf):
    """A packing that avoids the taken cells and, if `one_of` is given, uses one of those.
    Raises TimeoutError if `seconds` are not enough to tell."""
    model = cp_model.CpModel()
    used = {}
    covers = defaultdict(list)
    for positions, copies in Counter(choices).items():
        open_positions = [cells for cells in positions if taken.isdisjoint(cells)]
        for cells in open_positions:
            used[cells] = model.new_bool_var("")
            for cell in cells:
                covers[cell].append(used[cells])
        model.add(sum(used[cells] for cells in open_positions) == copies)
    for covering in covers.values():
        model.add_at_most_one(covering)
    if one_of is not None:
        model.add_bool_or(used[cells] for cells in one_of if cells in used)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = max(seconds, 0)
    status = solver.solve(model)
    if status == cp_model.UNKNOWN:
        raise TimeoutError
    if status == cp_model.INFEASIBLE:
        return None
    assert status == cp_model.OPTIMAL
    return [cells for cells, variable in used.items() if solver.value(variable)]
