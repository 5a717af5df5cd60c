"""A sweep that is kept from task to task: what it remembers of one speeds up the next."""

from collections.abc import Callable
from threading import Lock, Timer
from typing import TypeVar

from puzzles._core.control import Control
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.plans import Plan
from puzzles._tile.search.engines.sweeper import Sweeper

R = TypeVar("R")


class KeptSweep:
    """With `idle_seconds`, it frees the memory by itself once no task has ended for so long."""

    def __init__(self, idle_seconds: float = 0) -> None:
        self._lock, self._idle_seconds = Lock(), idle_seconds
        self._kept: tuple[tuple[Problem, Plan], int, Sweeper] | None = None
        self._timer: Timer | None = None

    def run(
        self, problem: Problem, plan: Plan, work: Callable[[Sweeper], R], control: Control
    ) -> R:
        limbs = 1
        while True:
            with self._lock:
                if self._timer:
                    self._timer.cancel()
                if not (kept := self._kept) or kept[0] != (problem, plan) or kept[1] < limbs:
                    kept = self._kept = None  # So that there are never two tables.
                    sweeper = Sweeper(
                        Encoding(problem.narrowed()), control, plan, limbs=limbs, shared=True
                    )
                    kept = self._kept = (problem, plan), limbs, sweeper
                _, limbs, sweeper = kept
            try:
                return work(sweeper)
            except OverflowError:
                limbs = 2 * limbs + 1
            finally:
                del sweeper
                self._let_go_soon()

    def _let_go_soon(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            if self._idle_seconds:
                self._timer = Timer(self._idle_seconds, setattr, (self, "_kept", None))
                self._timer.daemon = True
                self._timer.start()
