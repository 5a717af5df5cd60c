"""A worker's sweep, kept from task to task: what it remembers of one speeds up the next."""

from collections.abc import Sequence
from threading import Lock, Timer
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.plans import Plan
from puzzles._tile.search.sharing import Part, count_part
from puzzles._tile.search.sweeper import Sweeper

_IDLE_SECONDS = 5  # A worker is not told that a job has ended, so it frees the memory by itself.


class _Kept(NamedTuple):
    cover: Cover
    limbs: int
    sweeper: Sweeper


class _Keeper:
    """A task that is still using a sweep keeps it alive after this has let it go."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: _Kept | None = None
        self._timer: Timer | None = None

    def fetch(self, cover: Cover, plan: Plan, limbs: int, control: Control) -> _Kept:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            kept = self._kept
            if not kept or (kept.cover, kept.sweeper.plan) != (cover, plan) or kept.limbs < limbs:
                encoding = Encoding(cover.narrowed())
                sweeper = Sweeper(encoding, control, plan, limbs=limbs, shared=True)
                kept = self._kept = _Kept(cover, limbs, sweeper)
            return kept

    def let_go_soon(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = Timer(_IDLE_SECONDS, setattr, (self, "_kept", None))
            self._timer.daemon = True
            self._timer.start()


_KEEPER = _Keeper()


def count_parts(cover: Cover, plan: Plan, parts: Sequence[Part], control: Control) -> list[int]:
    """Their total, as the one count of a task."""
    limbs = 1
    try:
        while True:
            _, limbs, sweeper = _KEEPER.fetch(cover, plan, limbs, control)
            try:
                return [sum(count_part(sweeper, part, control) for part in parts)]
            except OverflowError:
                limbs = 2 * limbs + 1
    finally:
        _KEEPER.let_go_soon()
