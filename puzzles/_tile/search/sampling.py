"""One solution out of many, chosen by chance. A seed gives the same one on every machine."""

from itertools import cycle, islice
from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.control import Control
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.sweep import Sweep, setting_up
from puzzles._tile.search.mixing import mixed
from puzzles._tile.search.planner import find
from puzzles._tile.search.plans import Plan, first_plan, orders
from puzzles._tile.search.race import MILLISECOND
from puzzles._tile.search.uniform import CountedSolutions

if TYPE_CHECKING:
    from random import Random


class Care(NamedTuple):
    """The effort to spend on a count, and the passes of mixing if that does not suffice."""

    counting: int
    passes: int


FOR_ONE_SOLUTION = Care(1000 * MILLISECOND, 16)
FOR_CARDS = Care(150 * MILLISECOND, 2)  # A card takes many draws, which share the count.
FOR_DATED_CARDS = Care(15 * MILLISECOND, 2)  # Each date needs a count of its own.

_latest_count: dict[tuple[Problem, int], CountedSolutions] = {}


def random_solution(
    problem: Problem, care: Care, random: "Random", control: Control
) -> Solution | None:
    """Each is equally likely if they can be counted. Otherwise one is found, and then mixed."""
    if not can_add_up(problem):
        return None
    if not problem.cells:
        return []
    if solutions := counted(problem, care, control):
        return solutions.draw(random, control) if solutions.total else None
    found = _shuffled_search(problem, random, control)
    return None if found is None else mixed(problem, found, care.passes, random, control)


def counted(problem: Problem, care: Care, control: Control) -> CountedSolutions | None:
    """None if that takes too long. The latest count is kept for further draws."""
    if not problem.cells or not can_add_up(problem) or setting_up(problem) > care.counting:
        return None
    solutions = _latest_count.get((problem, care.counting))
    if solutions is None:
        _latest_count.clear()
        plan = first_plan(problem.narrowed())
        solutions = CountedSolutions(problem, plan, care.counting, control)
        _latest_count[problem, care.counting] = solutions
    return None if solutions.total is None else solutions


def _shuffled_search(problem: Problem, random: "Random", control: Control) -> Solution | None:
    """Eight short sweeps with the shapes shuffled; and if those fail, the full race."""
    lattice, kinds = problem.lattice, problem.kinds
    corners = [lattice.order(problem.cells, (way,) * lattice.dimensions) for way in (-1, 1)]
    for order in islice(cycle([*corners, *islice(orders(problem), 2)]), 8):
        ranks = sorted(random.sample(range(len(kinds)), len(kinds)), key=lambda n: -kinds[n].size)
        turned = ((kinds[n], random.sample(kinds[n].shapes, len(kinds[n].shapes))) for n in ranks)
        shuffled = problem.with_kinds(tuple(k._replace(shapes=tuple(ways)) for k, ways in turned))
        encoding = Encoding(shuffled.narrowed())
        plan = Plan(order, by_scarcity=lattice.can_tip)
        with Sweep(Assignment(encoding, control, 0.1), plan) as sweep:
            run = sweep.tables.find(control, sweep.turn)
            if run is not None:
                found = encoding.solution(run) or None
                break
    else:
        found = find(shuffled, control, seed=random.getrandbits(32))
    return None if found is None else [(ranks[kind], cells) for kind, cells in found]
