"""Cuts a count in bulk that outgrows its memory into parts that fit.

A piece that is in every solution once starts either before some place in the order, or not. That
halves the solutions, and takes about a third of the states from each half.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._native.tile import Outgrown
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.assignment import LITTLE_MEMORY, MOST_MEMORY, Assignment
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.bulk import count_or_outgrow
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.plans import Plan, Stretch
from puzzles._tile.search.race import finish

# With fewer, the windows take the memory, and both halves would have nearly all of them.
FEWEST_STATES_PER_WINDOW = 8


class Outcome(NamedTuple):
    """Of one part: its solutions, or the halves that have them."""

    solutions: int
    halves: list[Plan]


Outcomes = Iterable[tuple[Plan, Outcome | None]]


def count_in_parts(
    plan: Plan, count_each: Callable[[list[Plan]], Outcomes], is_serial: bool, control: Control
) -> int | None:
    """The whole count under a plan, or None if some part can be neither counted nor halved.
    `count_each` gives each part with its outcome, in any order."""
    total, fraction, waiting = 0, 0.0, [plan]
    while waiting:
        # One at a time, the latest half goes first, so that progress shows soon.
        kept = len(waiting) - 1 if is_serial else 0
        waiting, parts = waiting[:kept], waiting[kept:]
        for part, outcome in count_each(parts):
            if outcome is None:
                return None
            total += outcome.solutions
            waiting += outcome.halves
            if not outcome.halves:
                fraction += 0.5 ** len(part.stretches)
                control.poll(fraction=fraction)
    return total


def count_part(problem: Problem, part: Plan, control: Control) -> Outcome | None:
    """The problem is a narrowed one."""
    with Sweep(Assignment(Encoding(problem), control, LITTLE_MEMORY), part) as sweep:
        result = finish(count_or_outgrow(sweep, MOST_MEMORY), control)
    if isinstance(result, Outgrown):
        return _halved(problem, part, result)
    return None if result is None else Outcome(result, [])


def _halved(problem: Problem, part: Plan, outgrown: Outgrown) -> Outcome | None:
    """By a large piece that can lie in many ways, as that gives the most even halves."""
    taken = {part.pinned, *(stretch.kind for stretch in part.stretches)}
    singles = [
        (kind.size, len(kind.shapes), index)
        for index, kind in enumerate(problem.kinds)
        if kind.least == kind.most == 1 and index not in taken
    ]
    if not singles or outgrown.states_per_window < FEWEST_STATES_PER_WINDOW:
        return None
    size, _, kind = max(singles)
    # The half with the piece before this place has fewer states only after it.
    place = outgrown.rank - size // 2 - 1
    stretches = Stretch(kind, 0, place), Stretch(kind, place, len(problem.cells))
    return Outcome(0, [part.within(each) for each in stretches])
