"""A sweep that is run a slice at a time, and that looks for a better plan if the work drags on."""

from collections.abc import Callable, Generator
from math import inf
from typing import Self, TypeVar

from puzzles._core.control import Control
from puzzles._native.memory import budget
from puzzles._native.tile import Tables
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.plans import (
    Plan,
    orders,
    part_by_part,
    pins,
    scarce_plans,
    suits_scarcity,
)
from puzzles._tile.search.engines.trials import Trials
from puzzles._tile.search.race import MILLISECOND

R = TypeVar("R")

FIRST_SLICE, BEFORE_TRIALS = 3 * MILLISECOND, 25 * MILLISECOND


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
        self._is_hasty, self._spent = hasty, 0
        self._next_review = inf if plan else BEFORE_TRIALS
        self._starts_scarce = problem.lattice.can_tip and suits_scarcity(problem, encoding.areas)
        hurried = (
            Plan(next(orders(problem)), by_scarcity=self._starts_scarce)
            if hasty and not plan
            else None
        )
        self.plan = plan or hurried or self._careful_plan()
        self.tables = self._tables_for(self.plan, is_brief=hasty and not plan)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.tables.close()

    @property
    def slice(self) -> int:
        """The effort to allow the next call."""
        is_slow_to_resume = self.plan.by_scarcity and not self._is_hasty
        return min(
            200 * MILLISECOND, max(FIRST_SLICE * (1 + 8 * is_slow_to_resume), self._spent // 4)
        )

    @property
    def has_compared_plans(self) -> bool:
        return self._next_review > BEFORE_TRIALS

    def is_settled(self, effort: int) -> bool:
        """Whether its plan is final, and it has spent this much."""
        return self._next_review == inf and self._spent >= effort

    def until_done(self, call: Callable[[Tables, int], R | None]) -> Generator[int, None, R]:
        """Repeats a call, with an effort, until it has a result."""
        trials = Trials(self.encoding, self._estimate, is_whole=not self._is_hasty)
        while (result := call(self.tables, effort := self.slice)) is None:
            self._spent += effort
            yield effort
            if self._is_hasty:
                self._is_hasty = False
                self._change_to(self._careful_plan())
            if self._spent >= self._next_review:
                plan, self._next_review = yield from trials.review(self.plan, self._spent)
                if plan is not self.plan:
                    self._change_to(plan)
        return result

    def _careful_plan(self) -> Plan:
        problem = self.encoding.problem
        if self._starts_scarce:
            return scarce_plans(problem)[0]
        order = part_by_part(problem, next(orders(problem)))
        return pins(problem, self.encoding.areas)[0]._replace(order=order)

    def _change_to(self, plan: Plan) -> None:
        self.tables.close()
        self.plan, self.tables = plan, self._tables_for(plan)

    def _estimate(self, plan: Plan, samples: int) -> tuple[float, int]:
        is_own = plan is self.plan
        tables = self.tables if is_own else self._tables_for(plan, is_brief=True)
        guess, effort = tables.estimate(self._control, samples)
        return guess, 2 * effort + (0 if is_own else setting_up(self.encoding.problem))

    def _tables_for(self, plan: Plan, is_brief: bool = False) -> Tables:
        problem = self.encoding.problem
        views = [[problem.numbers[s.cells[at]] for at in problem.cells] for s in plan.symmetries]
        pieces = sum(kind.most for kind in problem.kinds) or 1
        area = sum(kind.most * kind.size for kind in problem.kinds)
        # These are quicker to try again than to fetch from memory, unless there is a wide choice.
        last_pieces = 3 if area < 2 * len(problem.cells) else 1
        return Tables(
            self.encoding.native,
            plan.order,
            [range(len(problem.cells)), *views] if views else [],
            min(self._bytes * 8 // 11, 8 << 20 if is_brief else self._bytes),
            self._control,
            pinned=plan.pinned + len(self.encoding.areas) if plan.pinned >= 0 else -1,
            pinned_cell=problem.numbers.get(plan.pinned_cell or (), -1),
            by_scarcity=plan.by_scarcity,
            fewest_remembered=min(18, last_pieces * area // pieces) + 1,
            diagram_bytes=0 if is_brief else self._bytes * 3 // 11,
            limbs=self._limbs,
            shared=self._shared,
            brief=self._is_hasty,
        )
