"""Which of the laid pieces to take off at a dead end, found within a bounded effort."""

from collections import Counter
from collections.abc import Collection
from contextlib import closing

from puzzles._core.control import Control
from puzzles._native.tile import Start
from puzzles._protocol.dead_ends import Blame, culprits
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import KindPlacement, Problem
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.scarcity import by_scarcity
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.planner import settle
from puzzles._tile.search.race import MILLISECOND, Search, Verdict, finish, within

_EFFORT_IN_ALL = 240 * MILLISECOND
_EFFORT_FOR_FEWEST = _EFFORT_IN_ALL // 2
_LEAST_EFFORT = 2 * MILLISECOND  # Of one search. It is enough for most boards that are nearly full.
_EFFORT_OF_GLANCE = MILLISECOND // 3
_EFFORT_OF_ASKING = 15  # For each cell.


def to_take_off(
    problem: Problem, laid: Collection[KindPlacement], control: Control
) -> Blame[KindPlacement]:
    """For pieces that leave no solution. Unless it blames them all, the rest has one."""
    if not can_add_up(problem):
        return Blame(list(laid))
    with by_scarcity(Assignment(Encoding(problem.narrowed()), control)) as sweep:
        searches = _Searches(problem, sweep, control)
        return culprits(
            dict.fromkeys(laid),
            searches.is_solvable,
            at_a_glance=searches.at_a_glance,
            must_hurry=lambda: searches.spent > _EFFORT_FOR_FEWEST,
        )


class _Searches:
    """They share one allowance of effort. The sweep is of the whole problem: it is set up once."""

    def __init__(self, problem: Problem, sweep: Sweep, control: Control) -> None:
        self._problem, self._sweep, self._control = problem, sweep, control
        self.spent = 0

    def at_a_glance(self, kept: Collection[KindPlacement]) -> bool | None:
        """Whether the rest can be finished, if a brief search tells."""
        narrowed = self._sweep.encoding.problem
        used = [kind for kind, _ in kept]
        if any(copies > narrowed.kinds[kind].most for kind, copies in Counter(used).items()):
            return False
        taken = [narrowed.numbers[cell] for _, cells in kept for cell in cells]
        tables, start = self._sweep.tables, Start(taken, used)
        progress = tables.count(self._control, _EFFORT_OF_GLANCE, start, enough=1)
        self.spent += progress.effort + _EFFORT_OF_ASKING * len(narrowed.cells)
        return None if progress.total is None else progress.total > 0

    def is_solvable(self, kept: Collection[KindPlacement]) -> bool | None:
        effort = max(_LEAST_EFFORT, (_EFFORT_IN_ALL - self.spent) // 3)
        search = within(effort, settle(self._problem.after(kept), self._control))
        verdict = finish(self._charged(search), self._control)
        return None if verdict is None else verdict.solution is not None

    def _charged(self, search: Search[Verdict]) -> Search[Verdict]:
        with closing(search):
            try:
                while True:
                    effort = next(search)
                    self.spent += effort
                    yield effort
            except StopIteration as end:
                verdict: Verdict | None = end.value
                return verdict
