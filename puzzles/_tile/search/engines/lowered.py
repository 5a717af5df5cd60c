"""The search for a solid's solution whose pieces can all be lowered, one by one."""

from itertools import count

from puzzles._native.tile import MAX_LOWERED_CELLS, lower
from puzzles._tile.rules.building import shut_in_by
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.race import NO_SOLUTION, Search, Verdict

_WORK_PER_EFFORT = 40
_SHORTEST_TRY = 10_000  # In effort.


def lowered(assignment: Assignment) -> Search[Verdict]:
    """Its verdict is on such solutions alone. One early mistake can hide them all for long, so most
    tries are short: one in two is twice as long, one in four four times, and so on."""
    problem, encoding = assignment.problem, assignment.encoding
    if len(problem.cells) > MAX_LOWERED_CELLS:
        return None
    lattice, numbers = problem.lattice, problem.numbers
    if any(not numbers.keys().isdisjoint(shut_in_by(lattice, piece)) for piece in problem.given):
        return None if any(kind.is_gap for kind in problem.kinds) else NO_SOLUTION
    beneath = [
        sum(1 << numbers[at] for at in shut_in_by(lattice, frozenset([cell])) if at in numbers)
        for cell in problem.cells
    ]
    gap_kind = next((index for index, kind in enumerate(problem.kinds) if kind.is_gap), -1)
    for attempt in count(1):
        effort, seed = _SHORTEST_TRY * (attempt & -attempt), (assignment.seed << 20) + attempt
        work = effort * _WORK_PER_EFFORT
        run = lower(encoding.native, beneath, gap_kind, seed, work, assignment.control)
        if run is not None:
            return Verdict(encoding.solution(run)) if run else NO_SOLUTION
        yield effort
    return None
