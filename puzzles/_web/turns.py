"""Bounds the long searches that run at one time, so that a cheap request never waits for them.

Nobody can tell beforehand which request is cheap. So all start at once, and one that has used up
its head start pauses at its next poll until it gets a turn.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Semaphore

from puzzles._core.control import Control
from puzzles._core.errors import Cancelled

MAX_RUNNING = 4
MAX_WAITING = 28
HEAD_START = (
    0.5  # Seconds of the thread's own processor time, which a busy machine does not use up.
)
_POLL_SECONDS = 0.05


class Turns:
    def __init__(self) -> None:
        self._running = Semaphore(MAX_RUNNING)
        self._running_or_waiting = Semaphore(MAX_RUNNING + MAX_WAITING)

    @contextmanager
    def taken_when_due(self, limit: Control) -> Iterator[Control]:
        """A control for work on this thread. `limit` ends the work, and also its wait."""
        due: float | None = time.thread_time() + HEAD_START

        def take_when_due(control: Control) -> None:
            nonlocal due
            limit.fraction = control.fraction
            if due is not None and time.thread_time() >= due:
                self._take(limit, held)
                due = None

        with ExitStack() as held:
            yield Control(parent=limit, on_progress=take_when_due)

    def _take(self, limit: Control, held: ExitStack) -> None:
        if not self._running_or_waiting.acquire(blocking=False):
            raise Cancelled("the server is busy with other searches: try again in a minute")
        held.callback(self._running_or_waiting.release)
        while not self._running.acquire(timeout=_POLL_SECONDS):
            limit.poll()
        held.callback(self._running.release)
