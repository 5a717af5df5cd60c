"""A sweep that is run a slice at a time, and that looks for a better plan if the work drags on."""

from collections.abc import Callable, Generator, Mapping
from itertools import islice
from typing import Self, TypeVar

from puzzles._core.control import Control
from puzzles._native.memory import budget
from puzzles._native.tile import Tables
from puzzles._tile.problem import Problem
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.plans import Plan, orders, orders_with_widths, part_by_part, pins
from puzzles._tile.search.race import MILLISECOND

R = TypeVar("R")

FIRST_SLICE, BEFORE_TRIALS, WORTH_TRIALS = 3 * MILLISECOND, 25 * MILLISECOND, 300 * MILLISECOND


def setting_up(problem: Problem) -> int:
    """The effort of making a sweep."""
    placements = len(problem.cells) * sum(len(kind.shapes) for kind in problem.kinds)
    return MILLISECOND // 2 + 60 * len(problem.cells) + placements


class Sweeper:
    """`tables` and `plan` are those in use. `memory` is its share of the budget.

    A `hasty` one has its first slice before it plans with care: most boards give up a solution
    sooner than that could pay.
    """

    def __init__(
        self,
        encoding: Encoding,
        control: Control,
        plan: Plan | None = None,
        memory: float = 1,
        *,
        limbs: int = 1,
        shared: bool = False,
        hasty: bool = False,
    ) -> None:
        self.encoding, self._control, problem = encoding, control, encoding.problem
        self._limbs, self._shared, self._bytes = limbs, shared, int(memory * budget())
        self._is_hasty, self._spent, self._pins = hasty, 0, list[Plan]()
        # With under four kinds the merging of states decides, and a trial cannot see that.
        self._is_tried = bool(plan) or len(problem.kinds) < 4
        self.plan = plan or (Plan(next(orders(problem))) if hasty else self._careful_plan())
        self.tables = self._tables_for(self.plan, is_brief=hasty and not plan)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.tables.close()

    @property
    def slice(self) -> int:
        """The effort to allow the next call."""
        return min(200 * MILLISECOND, max(FIRST_SLICE, self._spent // 4))

    def is_settled(self, effort: int) -> bool:
        """Whether its plan is final, and it has spent this much."""
        return self._is_tried and self._spent >= effort

    def until_done(self, call: Callable[[Tables, int], R | None]) -> Generator[int, None, R]:
        """Repeats a call, with an effort, until it has a result."""
        while (result := call(self.tables, effort := self.slice)) is None:
            self._spent += effort
            yield effort
            if self._is_hasty:
                self._is_hasty = False
                self._change_to(self._careful_plan())
            if not self._is_tried and self._spent >= BEFORE_TRIALS:
                yield from self._improve_plan()
                self._is_tried = True
        return result

    def _improve_plan(self) -> Generator[int, None, None]:
        """The longer the work looks, the more samples the trials can afford."""
        problem = self.encoding.problem
        if (guess := self.tables.estimate(self._control, 150)) < WORTH_TRIALS:
            return
        samples = int(min(4000, max(150, guess / (20 * MILLISECOND))))
        widths = {
            tuple(part_by_part(problem, order)): width
            for order, width in islice(orders_with_widths(problem), 16)
        }
        rivals = [self.plan._replace(order=list(order)) for order in widths]
        leaders = (yield from self._ranked(rivals, widths, samples))[:3]
        repinned = [pin._replace(order=leaders[0][1].order) for pin in self._pins[1:4]]
        finalists = [self.plan, *(plan for _, plan in leaders if plan != self.plan), *repinned]
        ranked = yield from self._ranked(finalists, widths, 3 * samples)
        (least, best), own = ranked[0], next(e for e, plan in ranked if plan is self.plan)
        # A change throws away what the sweep has learnt, so it must promise a clear gain.
        if least < 0.8 * own and own - least > 3 * self._spent:
            self._change_to(best)

    def _careful_plan(self) -> Plan:
        problem = self.encoding.problem
        self._pins = pins(problem, self.encoding.areas)
        return self._pins[0]._replace(order=part_by_part(problem, next(orders(problem))))

    def _change_to(self, plan: Plan) -> None:
        self.tables.close()
        self.plan, self.tables = plan, self._tables_for(plan)

    def _ranked(
        self, plans: list[Plan], widths: Mapping[tuple[int, ...], float], samples: int
    ) -> Generator[int, None, list[tuple[float, Plan]]]:
        found = []
        for plan in plans:
            nodes = self._control.nodes
            guess = self._tables_for(plan, is_brief=True).estimate(self._control, samples)
            # A wider sweep merges fewer states: by about this power of its width.
            found.append((guess * widths[tuple(plan.order)] ** 2.5, plan))
            yield setting_up(self.encoding.problem) + 2 * (self._control.nodes - nodes)
        return sorted(found, key=lambda pair: pair[0])

    def _tables_for(self, plan: Plan, is_brief: bool = False) -> Tables:
        problem = self.encoding.problem
        views = [[problem.numbers[s.cells[at]] for at in problem.cells] for s in plan.symmetries]
        pieces = sum(kind.most for kind in problem.kinds) or 1
        area = sum(kind.most * kind.size for kind in problem.kinds)
        return Tables(
            self.encoding.native,
            plan.order,
            [range(len(problem.cells)), *views] if views else [],
            min(self._bytes * 8 // 11, 8 << 20 if is_brief else self._bytes),
            self._control,
            pinned=plan.pinned + len(self.encoding.areas) if views else -1,
            # The last three pieces are quicker to try again than to fetch from memory.
            fewest_remembered=min(18, 3 * area // pieces) + 1,
            diagram_bytes=0 if is_brief else self._bytes * 3 // 11,
            limbs=self._limbs,
            shared=self._shared,
            brief=self._is_hasty,
        )
