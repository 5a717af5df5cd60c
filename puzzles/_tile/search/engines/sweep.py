"""The complete search. Its plan says whether it sweeps the board or goes by scarcity."""

from collections.abc import Callable
from typing import Self, TypeVar

from puzzles._native.memory import budget
from puzzles._native.tile import UNLIMITED, Run, Tables
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.plans import Plan, first_plan, rough_plan
from puzzles._tile.search.race import MILLISECOND, Search, Verdict

R = TypeVar("R")

FIRST_TURN, LONGEST_TURN = 3 * MILLISECOND, 200 * MILLISECOND
_BRIEF_MEMO_BYTES = 8 << 20
_FEWEST_BYTES = 1 << 20


def setting_up(problem: Problem) -> int:
    """The effort of making a sweep."""
    placements = len(problem.cells) * sum(len(kind.shapes) for kind in problem.kinds)
    return MILLISECOND // 2 + 60 * len(problem.cells) + placements


class Sweep:
    """A plan, and the tables in which the search remembers its states under that plan.

    `finding`, `counting` and `listing` are its work as an engine. They never withdraw, and each
    gains by what the others have remembered. A plan that is given is final. With `starts_rough`,
    the first turn has a plan that costs nothing to make: most boards give up a solution in that.
    """

    def __init__(
        self,
        assignment: Assignment,
        plan: Plan | None = None,
        *,
        limbs: int = 1,
        shared: bool = False,
        starts_rough: bool = False,
    ) -> None:
        self.encoding, self.control = assignment.encoding, assignment.control
        self.spent = 0
        self.is_plan_final = plan is not None
        self._bytes = _bytes_in(assignment.memory)
        self._limbs, self._shared, self._is_rough = limbs, shared, starts_rough
        if plan is None:
            planner = rough_plan if starts_rough else first_plan
            plan = planner(assignment.problem, self.encoding.areas)
        self.plan = plan
        self.tables = self._tables_for(plan, is_brief=starts_rough and not self.is_plan_final)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.tables.close()

    @property
    def turn(self) -> int:
        """The effort to allow the next call."""
        is_slow_to_resume = self.plan.by_scarcity and not self._is_rough
        shortest = 9 * FIRST_TURN if is_slow_to_resume else FIRST_TURN
        return min(LONGEST_TURN, max(shortest, self.spent // 4))

    def finding(self) -> Search[Verdict]:
        def find(effort: int) -> Verdict | None:
            run = self.tables.find(self.control, effort)
            if run is None:
                return None
            return Verdict(self.encoding.solution(run) if run else None)

        return self._in_turns(find)

    def listing(self) -> Search[list[Run]]:
        """The first solution in the order of a listing, if there is one."""
        return self._in_turns(lambda effort: self.tables.runs(self.control, effort))

    def counting(self, limit: int | None = None) -> Search[int]:
        """It may stop at `limit` solutions."""
        enough = limit if limit and limit < UNLIMITED else 0

        def count(effort: int) -> int | None:
            progress = self.tables.count(self.control, effort, enough=enough)
            while progress.overflowed:
                self.widen_counters()
                progress = self.tables.count(self.control, effort, enough=enough)
            return progress.total

        return self._in_turns(count)

    def filling_diagram(self) -> Search[bool]:
        """For a table of counts: the work that `Tables.tally` needs. False if it does not fit."""

        def fill(effort: int) -> bool | None:
            progress = self.tables.count(self.control, effort)
            if progress.overflowed:
                return False
            return None if progress.total is None else True

        return self._in_turns(fill)

    def plan_with_care(self) -> None:
        """Replaces a rough plan."""
        if self._is_rough:
            self._is_rough = False
            self.change_to(first_plan(self.encoding.problem, self.encoding.areas))

    def change_to(self, plan: Plan) -> None:
        """Another plan forgets every state."""
        if plan is not self.plan:
            self.tables.close()
            self.plan, self.tables = plan, self._tables_for(plan)

    def resize(self, memory: float) -> None:
        """To another share of the budget. It forgets every state."""
        self._bytes = _bytes_in(memory)
        self.tables.close()
        self.tables = self._tables_for(self.plan)

    def widen_counters(self) -> None:
        """It forgets every state. The second time, they are as wide as most counts can need."""
        if self._limbs == 1:
            self._limbs = 3
        else:
            self._limbs = max(2 * self._limbs + 1, len(self.encoding.problem.cells) // 32 | 1)
        self.tables.close()
        self.tables = self._tables_for(self.plan)

    def estimate(self, plan: Plan, samples: int) -> tuple[float, int]:
        """The effort of a whole count under a plan if no states merged, and that of finding out."""
        if plan is self.plan:
            guess, effort = self.tables.estimate(self.control, samples)
            return guess, 2 * effort
        guess, effort = self._tables_for(plan, is_brief=True).estimate(self.control, samples)
        return guess, 2 * effort + setting_up(self.encoding.problem)

    def _in_turns(self, call: Callable[[int], R | None]) -> Search[R]:
        """Repeats a call, each time with the effort of a turn, until it has a result."""
        while True:
            effort = self.turn
            result = call(effort)
            if result is not None:
                return result
            self.spent += effort
            yield effort
            self.plan_with_care()

    def _tables_for(self, plan: Plan, is_brief: bool = False) -> Tables:
        problem = self.encoding.problem
        images = [[problem.numbers[s.cells[at]] for at in problem.cells] for s in plan.symmetries]
        memo_bytes, diagram_bytes = self._bytes * 8 // 11, self._bytes * 3 // 11
        if is_brief:
            memo_bytes, diagram_bytes = min(memo_bytes, _BRIEF_MEMO_BYTES), 0
        return Tables(
            self.encoding.native,
            plan.order,
            [range(len(problem.cells)), *images] if images else [],
            _stretch_of_each_kind(problem, plan),
            memo_bytes,
            self.control,
            pinned=plan.pinned + len(self.encoding.areas) if plan.pinned >= 0 else -1,
            pinned_cell=problem.numbers[plan.pinned_cell] if plan.pinned_cell else -1,
            by_scarcity=plan.by_scarcity,
            fewest_remembered=_fewest_remembered(problem),
            diagram_bytes=diagram_bytes,
            limbs=self._limbs,
            shared=self._shared,
            brief=self._is_rough,
        )


def _bytes_in(share: float) -> int:
    """A small share of a small budget would not hold an empty table."""
    return max(int(share * budget()), min(budget(), _FEWEST_BYTES))


def _stretch_of_each_kind(problem: Problem, plan: Plan) -> list[tuple[int, int]]:
    if not plan.stretches:
        return []
    found = [(0, len(problem.cells))] * len(problem.kinds)
    for kind, first, end in plan.stretches:
        found[kind] = first, end
    return found


def _fewest_remembered(problem: Problem) -> int:
    """In cells. The last pieces are quicker to try again than to fetch from memory: three of them,
    or one if there is a wide choice."""
    pieces = sum(kind.most for kind in problem.kinds) or 1
    area = sum(kind.most * kind.size for kind in problem.kinds)
    last_pieces = 3 if area < 2 * len(problem.cells) else 1
    return min(18, last_pieces * area // pieces) + 1
