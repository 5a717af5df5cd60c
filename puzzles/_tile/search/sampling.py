"""One solution out of many, chosen by chance. A seed gives the same one on every machine."""

from functools import lru_cache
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
_SHORT_SWEEPS = 8


class Sampler:
    """Draws solutions of one problem. `total` is their number, or None if a count is too slow."""

    def __init__(self, problem: Problem, care: Care, control: Control) -> None:
        self.problem, self._passes, self._control = problem, care.passes, control
        self._counted: CountedSolutions | None = None
        self.total: int | None = None
        if not can_add_up(problem):
            self.total = 0
        elif not problem.cells:
            self.total = 1
        elif setting_up(problem) <= care.counting:
            self._counted = _KeptCount.of(problem, care.counting).solutions(control)
            self.total = self._counted.total

    def draw(self, random: "Random") -> Solution | None:
        """Each is equally likely if they were counted. Otherwise one is found, and then mixed."""
        problem, control = self.problem, self._control
        if self.total is None:
            found = _shuffled_search(problem, random, control)
            return None if found is None else mixed(problem, found, self._passes, random, control)
        if not self.total:
            return None
        if self._counted is None:
            return []
        # What a draw has to look up depends on earlier draws, so that adds no nodes.
        return self._counted.draw(random, Control(on_progress=lambda _: control.poll()))


class _KeptCount:
    """The cards of a run share one count. Each is charged its nodes, so that a limit on nodes falls
    at the same point whatever ran before."""

    def __init__(self, problem: Problem, effort: int) -> None:
        self._problem, self._effort = problem, effort
        self._done: tuple[CountedSolutions, int] | None = None

    @staticmethod
    @lru_cache(maxsize=1)
    def of(problem: Problem, effort: int) -> "_KeptCount":
        return _KeptCount(problem, effort)

    def solutions(self, control: Control) -> CountedSolutions:
        if self._done:
            solutions, nodes = self._done
            control.poll(nodes)
            return solutions
        own, plan = Control(parent=control), first_plan(self._problem.narrowed())
        solutions = CountedSolutions(self._problem, plan, self._effort, own)
        self._done = solutions, own.nodes
        return solutions


def _shuffled_search(problem: Problem, random: "Random", control: Control) -> Solution | None:
    """A few short sweeps with the shapes shuffled; and if those fail, the full race."""
    lattice = problem.lattice
    corners = [lattice.order(problem.cells, (way,) * lattice.dimensions) for way in (-1, 1)]
    for order in islice(cycle([*corners, *islice(orders(problem), 2)]), _SHORT_SWEEPS):
        shuffled, indexes = _shuffled(problem, random)
        encoding = Encoding(shuffled.narrowed())
        plan = Plan(order, by_scarcity=lattice.can_tip)
        with Sweep(Assignment(encoding, control, 0.1), plan) as sweep:
            run = sweep.tables.find(control, sweep.turn)
            if run is not None:
                found = encoding.solution(run) or None
                break
    else:
        found = find(shuffled, control, seed=random.getrandbits(32))
    return None if found is None else [(indexes[kind], cells) for kind, cells in found]


def _shuffled(problem: Problem, random: "Random") -> tuple[Problem, list[int]]:
    """With larger kinds first and all else in a random order, and the index that each kind had."""
    indexes = random.sample(range(len(problem.kinds)), len(problem.kinds))
    indexes.sort(key=lambda index: -problem.kinds[index].size)
    kinds = []
    for index in indexes:
        kind = problem.kinds[index]
        kinds.append(kind._replace(shapes=tuple(random.sample(kind.shapes, len(kind.shapes)))))
    return problem.with_kinds(tuple(kinds)), indexes
