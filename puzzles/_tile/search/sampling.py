"""One solution out of many, chosen by chance. Ledgers rely on a seed giving the same one."""

from itertools import cycle, islice
from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.planner import find
from puzzles._tile.search.plans import Plan, orders

if TYPE_CHECKING:
    from random import Random


def any_solution(problem: Problem, random: "Random", control: Control) -> Solution | None:
    """Eight short sweeps with the shapes shuffled; and if those fail, the full race."""
    if not problem.cells:
        return []
    lattice, kinds = problem.lattice, problem.kinds
    corners = [lattice.order(problem.cells, (way,) * lattice.dimensions) for way in (-1, 1)]
    for order in islice(cycle([*corners, *islice(orders(problem), 2)]), 8):
        ranks = sorted(random.sample(range(len(kinds)), len(kinds)), key=lambda n: -kinds[n].size)
        mixed = ((kinds[n], random.sample(kinds[n].shapes, len(kinds[n].shapes))) for n in ranks)
        shuffled = problem.with_kinds(tuple(k._replace(shapes=tuple(ways)) for k, ways in mixed))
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
