"""One way to stop, limit and watch every search, in C or in Python."""

import math
import time
from collections.abc import Callable
from threading import Lock

from puzzles._core.errors import Cancelled, InputError, NodeLimitReached, TimedOut


class Control:
    """Limits and progress for one job. The clock starts when the control is made.

    A search calls `poll` every few milliseconds, which raises a `SearchStopped` when it is time
    to give up. `max_nodes` is a limit that falls at the same point on every run. A control with a
    `parent` also obeys it, and adds its nodes to it. `on_progress` runs in the search's thread.
    """

    def __init__(
        self,
        timeout: float | None = None,
        *,
        max_nodes: int | None = None,
        on_progress: Callable[["Control"], None] | None = None,
        parent: "Control | None" = None,
    ) -> None:
        if timeout is not None and math.isnan(timeout):
            raise InputError("a time-out must be a number of seconds")
        self.nodes = 0
        self.fraction: float | None = None
        self._timeout = timeout
        self._max_nodes = max_nodes
        self._on_progress = on_progress
        self._parent = parent
        self._started = time.monotonic()
        self._stopped = False
        self._lock = Lock()
        self._share: tuple[int, int] | None = None

    @property
    def elapsed(self) -> float:
        """Seconds since the control was made."""
        return time.monotonic() - self._started

    def stop(self) -> None:
        """Ask the search to end with `Cancelled`. Any thread may call this."""
        self._stopped = True

    def poll(self, nodes: int = 0, fraction: float | None = None) -> None:
        """Record `nodes` more nodes and the share of work done; raise if the search must end."""
        self._record(nodes, fraction)
        self._raise_if_over()

    def _part(self, index: int, parts: int) -> "Control":
        """A control for one of several equal parts of this job, whose progress counts as such."""
        part = Control(parent=self)
        part._share = index, parts
        return part

    def _record(self, nodes: int, fraction: float | None = None) -> None:
        with self._lock:
            self.nodes += nodes
        if fraction is not None:
            self.fraction = fraction
        if self._parent and self._share:
            index, parts = self._share
            self._parent._record(nodes, (index + (self.fraction or 0)) / parts)
        elif self._parent:
            self._parent._record(nodes)

    def _raise_if_over(self) -> None:
        if self._parent:
            self._parent._raise_if_over()
        if self._stopped:
            raise Cancelled("the search was cancelled")
        if self._timeout is not None and self.elapsed >= self._timeout:
            raise TimedOut(f"out of time after {self._timeout:g} s")
        if self._max_nodes is not None and self.nodes > self._max_nodes:
            raise NodeLimitReached(f"the search passed {self._max_nodes:,} nodes")
        if self._on_progress:
            self._on_progress(self)
