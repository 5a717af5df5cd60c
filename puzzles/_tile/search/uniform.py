"""Draws solutions so that each is as likely as any other, which takes a count of them all."""

from collections.abc import Iterator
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
        if not self.total:
            sweep.tables.close()

    def draw(self, random: "Random", control: Control) -> Solution:
        """Lays piece after piece, each with a chance in proportion to the solutions that follow."""
        assert self.total, "only solutions that were counted can be drawn"
        start, total, run = Start([], []), self.total, []
        while len(start.taken) < len(self._problem.cells):
            control.poll()
            ticket = random.randrange(total)
            for move, after, total in self._ways_on(start, control):
                ticket -= total * (1 + len(self._stands_for(move)))
                if ticket < 0:
                    run.append(move)
                    start = after
                    break
            else:
                raise AssertionError("the counts after each move add up to the count before")
        return self._any_image(run, random)

    def _ways_on(self, start: Start, control: Control) -> Iterator[tuple[int, Start, int]]:
        """Each next move, the position after it, and that position's number of solutions."""
        numbers = self._problem.numbers
        for move in sorted(self._tables.moves(control, start)):
            kind, cells = self._piece(move)
            after = Start([*start.taken, *map(numbers.__getitem__, cells)], [*start.used, kind])
            if len(after.taken) == len(numbers):
                yield move, after, int(self._has_enough(after))
            else:
                yield move, after, self._tables.count(control, UNLIMITED, after).total or 0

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
