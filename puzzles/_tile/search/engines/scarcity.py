"""A brief search by scarcity, which shows at once that a nook of the board cannot be filled.

A sweep meets such a nook only when it gets there, after every way to fill what lies before it.
"""

from puzzles._native.tile import MAX_SCARCE_ITEMS
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.engines.sweep import Sweep, setting_up
from puzzles._tile.search.plans import Plan, orders
from puzzles._tile.search.race import MILLISECOND, NO_SOLUTION, Search, Verdict

_EFFORT = MILLISECOND


def by_scarcity(assignment: Assignment) -> Sweep:
    """For brief searches."""
    plan = Plan(next(orders(assignment.problem)), by_scarcity=True)
    return Sweep(assignment._replace(memory=0.01), plan, starts_rough=True)


def dead_nook(assignment: Assignment) -> Search[Verdict]:
    """Its only verdict is that there is no solution."""
    problem = assignment.problem
    if len(problem.cells) + len(problem.kinds) > MAX_SCARCE_ITEMS:
        return None
    yield setting_up(problem)
    with by_scarcity(assignment) as sweep:
        run = sweep.tables.find(assignment.control, _EFFORT)
    if run == []:
        return NO_SOLUTION
    yield _EFFORT
    return None
