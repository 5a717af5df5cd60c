"""A sweep that is kept from task to task: what it remembers of one speeds up the next."""

from collections.abc import Callable
from threading import Lock, Timer
from typing import NamedTuple, TypeVar

from puzzles._core.control import Control
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.plans import Plan

R = TypeVar("R")


class _Kept(NamedTuple):
    problem: Problem
    limbs: int
    sweep: Sweep

    def serves(self, problem: Problem, plan: Plan, limbs: int) -> bool:
        return self.problem == problem and self.sweep.plan == plan and self.limbs >= limbs


class KeptSweep:
    """With `idle_seconds`, it frees the memory by itself once no task has ended for so long."""

    def __init__(self, idle_seconds: float = 0) -> None:
        self._lock, self._idle_seconds = Lock(), idle_seconds
        self._kept: _Kept | None = None
        self._timer: Timer | None = None

    def run(
        self, problem: Problem, plan: Plan, work: Callable[[Sweep], R | None], control: Control
    ) -> R:
        """Work that overflows gives None, and is done again with wider counters."""
        limbs = 1
        while True:
            kept = self._sweep_for(problem, plan, limbs, control)
            limbs = 2 * kept.limbs + 1
            try:
                result = work(kept.sweep)
            finally:
                del kept  # So that there are never two tables.
                self._let_go_soon()
            if result is not None:
                return result

    def let_go(self) -> None:
        """Its memory is freed once no task is using it."""
        with self._lock:
            self._kept = None

    def _sweep_for(self, problem: Problem, plan: Plan, limbs: int, control: Control) -> _Kept:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            if self._kept is None or not self._kept.serves(problem, plan, limbs):
                self._kept = None
                assignment = Assignment(Encoding(problem.narrowed()), control, memory=1)
                self._kept = _Kept(
                    problem, limbs, Sweep(assignment, plan, limbs=limbs, shared=True)
                )
            return self._kept

    def _let_go_soon(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            if self._idle_seconds:
                self._timer = Timer(self._idle_seconds, self.let_go)
                self._timer.daemon = True
                self._timer.start()
