"""The tiling searches, in the terms of csrc/tile/tile.h. A run is a list of placements."""

import mmap
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from puzzles._core.control import Control
from puzzles._core.errors import Cancelled
from puzzles._native.bridge import ffi, lib, run

MAX_TALLIED_AREAS: int = lib.TILE_MAX_TALLIED_AREAS
UNLIMITED = 2**63
LANES_FROM = 256_000  # Entries. A smaller table stays in the processor's cache.

_END_OF_RUN = -1
_HUGE_PAGE = 2 << 20
# On Windows the plain mapping is private already, and a copy would be charged for twice.
_ACCESS = mmap.ACCESS_WRITE if sys.platform == "win32" else mmap.ACCESS_COPY
_NUMBERS, _JOB = ffi.typeof("int[]"), ffi.typeof("struct tile_job *")

Run = list[int]
Span = tuple[int, int]  # A first index in the list of offsets, and a count.


class Problem:
    """The arguments are the rows of `struct tile_problem`'s arrays."""

    def __init__(
        self,
        cells: Sequence[tuple[int, ...]],
        kinds: Sequence[tuple[int, int, int, bool]],
        shapes: Sequence[tuple[int, int, Span]],
        offsets: Sequence[int],
        **fields: int | list[Span],
    ) -> None:
        self.cells, self.kinds = len(cells), len(kinds)
        # C keeps pointers to these, so they must live as long as the problem.
        self._arrays = {
            "cell": ffi.new("struct tile_cell[]", cells),
            "kind": ffi.new("struct tile_kind[]", kinds),
            "shape": ffi.new("struct tile_shape[]", shapes),
            "offset": ffi.new("int[]", offsets),
        }
        sizes = {"cells": len(cells), "kinds": len(kinds), "shapes": len(shapes)}
        self.struct = ffi.new("struct tile_problem *", {**self._arrays, **sizes, **fields})


class Start(NamedTuple):
    """Cells that are not free, and a kind for each piece that is gone."""

    taken: Sequence[int] = ()
    used: Sequence[int] = ()


_BLANK = Start()


class Sweep:
    """The complete search. After a call, `paused` says whether it ran out of effort, and `found`
    how many solutions it met; with several threads, neither means anything."""

    def __init__(
        self,
        problem: Problem,
        order: Sequence[int],
        control: Control,
        *,
        pinned: int,
        symmetries: Sequence[Sequence[int]],
        fewest_remembered: int,
        memo_bytes: int,
        diagram_bytes: int = 0,
        limbs: int = 1,
        shared: bool = False,
        brief: bool = False,
    ) -> None:
        self._problem, self._limbs = problem, limbs
        images = ffi.new("int[]", [cell for symmetry in symmetries for cell in symmetry])
        settings = (
            ffi.new("int[]", order),
            pinned,
            len(symmetries),
            images,
            limbs,
            fewest_remembered,
            LANES_FROM,
            shared,
            brief,
        )
        memo = ffi.from_buffer(_zeros(memo_bytes))
        room = memo, len(memo), diagram_bytes
        struct = ffi.new("struct tile_plan *", (*settings, *room))
        handle = ffi.new("struct tile_sweep **")
        run(lib.tile_new, problem.struct, struct, handle, control=control)
        self._held: tuple[Any, ...] = ffi.gc(handle[0], lib.tile_free), memo, problem
        self._runs = ffi.new("int[]", 0)
        self.paused, self.found = False, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the tables, as soon as no thread is in a call that uses them."""
        self._held = ()

    def find(
        self, control: Control, start: Start = _BLANK, *, effort: int = UNLIMITED
    ) -> Run | None:
        buffer = ffi.new("int[]", self._problem.cells + 1)
        self._call(lib.tile_find, start, effort, control, buffer)
        return _next_run(iter(buffer)) if self.found else None

    def runs(
        self,
        control: Control,
        *,
        wanted: int = 1,
        after: Run | None = None,
        depth: int = 0,
        effort: int = UNLIMITED,
    ) -> list[Run]:
        """Solutions, or with a `depth` their beginnings."""
        if len(self._runs) < (room := wanted * (self._problem.cells + 1)):
            self._runs = ffi.new("int[]", room)
        last = ffi.NULL if after is None else [*after, _END_OF_RUN]
        self._call(lib.tile_list, _BLANK, effort, control, depth, last, wanted, self._runs)
        numbers = iter(self._runs)
        return [_next_run(numbers) for _ in range(self.found)]

    def count(
        self,
        control: Control,
        start: Start = _BLANK,
        *,
        enough: int = 0,
        effort: int = UNLIMITED,
    ) -> int:
        """Means nothing once paused or past `enough`. OverflowError if it needs more limbs."""
        limbs = ffi.new("uint32_t[]", self._limbs)
        self._call(lib.tile_count, start, effort, control, enough, limbs)
        return sum(limb << 32 * place for place, limb in enumerate(limbs))

    def tally(self, control: Control, selections: int, part: int, parts: int) -> list[int]:
        """OverflowError if that takes too much memory, or a count is too large."""
        counts = ffi.new("uint64_t[]", selections)
        self._call(lib.tile_tally, _BLANK, UNLIMITED, control, part, parts, counts)
        return list(ffi.unpack(counts, selections))

    def estimate(self, control: Control, samples: int) -> float:
        """The effort of a whole count, if no states were merged."""
        effort = ffi.new("double *")
        self._call(lib.tile_estimate, _BLANK, UNLIMITED, control, samples, effort)
        return float(effort[0])

    def _call(
        self, search: Any, start: Start, effort: int, control: Control, *more: object
    ) -> None:
        taken, used = ffi.new(_NUMBERS, start.taken), ffi.new(_NUMBERS, start.used)
        job = ffi.new(_JOB, (len(taken), len(used), taken, used, effort))
        if not (held := self._held):
            raise Cancelled("the search was cancelled")
        run(search, held[0], job, *more, control=control)
        self.paused, self.found = job.paused, job.found


class Beam:
    """The beam search. Each try is wider than the last, and learns from it."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self._problem = problem
        self._awkwardness = ffi.new("float[]", problem.kinds)
        self._urgency = ffi.new("float[]", problem.cells)
        learnt = {"awkwardness": self._awkwardness, "urgency": self._urgency}
        self._lessons = ffi.new("struct tile_lessons *", {**learnt, "seed": seed})

    def attempt(self, control: Control, effort: int) -> tuple[Run | None, int]:
        """A solution if it finds one, and the effort that it took, which may be more."""
        found = _one_run(lib.tile_beam, self._problem, control, self._lessons, effort)
        return found, self._lessons.effort


def match(problem: Problem, control: Control) -> tuple[Run | None, list[bool]]:
    """A tiling by dominoes or else, for each cell, whether it is among those that are crowded."""
    crowded = ffi.new("bool[]", problem.cells)
    return _one_run(lib.tile_match, problem, control, crowded), list(crowded)


def relax(problem: Problem, rounds: int, control: Control) -> list[float]:
    """How much more than once the best tiling by fractions covers each cell."""
    excess = ffi.new("double[]", problem.cells)
    run(lib.tile_relax, problem.struct, rounds, excess, control=control)
    return list(excess)


def _zeros(size: int) -> mmap.mmap:
    """Memory that costs nothing until it is touched. Under a tight limit there is less of it.

    A large table is read at random, and on small pages most of a search's time would go into
    finding them. C may not ask for huge ones, so it is done here.
    """
    while True:
        try:
            room = mmap.mmap(-1, size, access=_ACCESS)
            break
        except OSError:
            if (size := size // 8) < _HUGE_PAGE:
                raise MemoryError("out of memory") from None
    if sys.platform == "linux":  # No other has them on request.
        with suppress(AttributeError, OSError, ValueError):
            room.madvise(mmap.MADV_HUGEPAGE, _HUGE_PAGE // 4)
    return room


def _one_run(search: Any, problem: Problem, control: Control, *more: object) -> Run | None:
    buffer = ffi.new("int[]", problem.cells + 1)
    found = run(search, problem.struct, *more, buffer, control=control)
    return _next_run(iter(buffer)) if found else None


def _next_run(numbers: Iterator[int]) -> Run:
    return list(iter(numbers.__next__, _END_OF_RUN))
