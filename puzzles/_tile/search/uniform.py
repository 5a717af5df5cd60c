"""Draws solutions so that each is as likely as any other, which takes a count of them all."""

from functools import cache
from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._native.memory import budget
from puzzles._native.tile import UNLIMITED, Start
from puzzles._tile.rules.problem import KindPlacement, Problem, Solution
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.plans import Plan
from puzzles._tile.search.symmetry import kind_images

if TYPE_CHECKING:
    from random import Random

# Not a share of the budget: a count's effort depends on its memory, and a seed's result on that.
_BYTES = 32 << 20
_LONGEST_KEPT_RUN, _MOST_KEPT_RUNS = 16, 20_000

_Ways = list[tuple[int, int]]
"""Each next move, and the number of solutions after it."""


class CountedSolutions:
    """The solutions of a problem that has cells. `total` is None if the effort did not suffice to
    count them. Several threads may draw at once."""

    def __init__(self, problem: Problem, plan: Plan, effort: int, control: Control) -> None:
        encoding = Encoding(problem.narrowed())
        sweep = Sweep(Assignment(encoding, control, _BYTES / budget()), plan, shared=True)
        progress = sweep.tables.count(control, effort)
        while progress.overflowed:
            sweep.widen_counters()
            progress = sweep.tables.count(control, effort)
        self.total, self.effort = progress.total, progress.effort
        self._problem, self._plan, self._tables = encoding.problem, plan, sweep.tables
        self._piece = cache(encoding.piece)
        self._stands_for = cache(lambda move: plan.stands_for(*encoding.piece(move)))
        self._known_ways: dict[tuple[int, ...], _Ways] = {}
        if not self.total:
            sweep.tables.close()

    def draw(self, random: "Random", control: Control) -> Solution:
        """Lays piece after piece, each with a chance in proportion to the solutions that follow."""
        assert self.total, "only solutions that were counted can be drawn"
        start, total, run = Start([], []), self.total, list[int]()
        while len(start.taken) < len(self._problem.cells):
            control.poll()
            ticket = random.randrange(total)
            for move, total in self._ways_on(tuple(run), start, control):
                ticket -= total * (1 + len(self._stands_for(move)))
                if ticket < 0:
                    run.append(move)
                    start = self._after(start, move)
                    break
            else:
                raise AssertionError("the counts after each move add up to the count before")
        return self._any_image(run, random)

    def _ways_on(self, run: tuple[int, ...], start: Start, control: Control) -> _Ways:
        """From `start`, which is the position after `run`."""
        ways = self._known_ways.get(run)
        if ways is None:
            moves = sorted(self._tables.moves(control, start))
            ways = [(move, self._count(self._after(start, move), control)) for move in moves]
            ways = [(move, total) for move, total in ways if total]
            if len(run) < _LONGEST_KEPT_RUN and len(self._known_ways) < _MOST_KEPT_RUNS:
                self._known_ways[run] = ways
        return ways

    def _after(self, start: Start, move: int) -> Start:
        kind, cells = self._piece(move)
        taken = [self._problem.numbers[cell] for cell in cells]
        return Start([*start.taken, *taken], [*start.used, kind])

    def _count(self, start: Start, control: Control) -> int:
        if len(start.taken) == len(self._problem.cells):
            return 1 if self._has_enough(start) else 0
        return self._tables.count(control, UNLIMITED, start).total or 0

    def _has_enough(self, full: Start) -> bool:
        return all(full.used.count(n) >= kind.least for n, kind in enumerate(self._problem.kinds))

    def _any_image(self, run: list[int], random: "Random") -> Solution:
        """The run stands for its images too, with the pinned piece at other placements."""
        solution = [self._piece(move) for move in run]
        symmetries = [symmetry for move in run for symmetry in self._stands_for(move)]
        symmetry = random.choice([None, *symmetries])
        if symmetry is None:
            return solution
        kinds = kind_images(self._problem, symmetry)

        def moved(placement: KindPlacement) -> KindPlacement:
            kind = kinds[placement[0]]
            assert kind is not None, "a plan's symmetries keep the stock"
            return kind, symmetry.image(placement[1])

        return list(map(moved, solution))
