"""The tiling searches, in the terms of csrc/tile/tile.h. A run is a list of placements."""

import mmap
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, chain, compress, count, pairwise
from typing import Any, NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import Cancelled
from puzzles._native.bridge import ffi, lib, run, run_if_it_fits

MAX_TALLIED_AREAS: int = lib.TILE_MAX_TALLIED_AREAS
MAX_SCARCE_ITEMS: int = lib.TILE_MAX_SCARCE_ITEMS
MAX_LOWERED_CELLS: int = lib.TILE_MAX_LOWERED_CELLS
UNLIMITED = 2**63
LANES_FROM = 256_000  # Entries. A smaller table stays in the processor's cache.

PORTABLE = False  # Tests set it, to reach the code that other processors run.

_END_OF_RUN = -1
_HUGE_PAGE = 2 << 20
# On Windows the plain mapping is private already, and a copy would be charged for twice.
_ACCESS = mmap.ACCESS_WRITE if sys.platform == "win32" else mmap.ACCESS_COPY

Run = list[int]


class Pieces:
    """The fields of `struct tile_problem` that do not depend on its cells. A shape is its kind, its
    facing and its offsets. `clues` are kinds by address."""

    def __init__(
        self,
        kinds: Sequence[tuple[int, ...]],
        shapes: Sequence[tuple[int, int, list[int]]],
        touching: Sequence[list[int]],
        nearby: Sequence[list[int]],
        clues: Mapping[int, int],
        **more: int,
    ) -> None:
        lists = [*touching, *nearby, *(offsets for _, _, offsets in shapes)]
        spans = zip(accumulate(map(len, lists), initial=0), map(len, lists), strict=False)
        self.fields: dict[str, Any] = more | {"kinds": len(kinds), "shapes": len(shapes)}
        self.fields |= {
            "touching": [next(spans) for _ in touching],
            "nearby": [next(spans) for _ in nearby],
            "kind": ffi.new("struct tile_kind[]", kinds),
            "shape": ffi.new(
                "struct tile_shape[]", [(kind, facing, next(spans)) for kind, facing, _ in shapes]
            ),
            "offset": ffi.new("int[]", list(chain(*lists))),
        }
        if clues:
            self.fields["clue"] = ffi.new(
                "int[]", [clues.get(n, -1) for n in range(more["addresses"])]
            )


class Problem:
    def __init__(self, cells: Sequence[tuple[int, ...]], pieces: Pieces, left_open: int) -> None:
        self.cells, self.kinds = len(cells), pieces.fields["kinds"]
        own = {"cell": ffi.new("struct tile_cell[]", cells), "cells": len(cells)}
        self._fields = pieces.fields | own | {"left_open": left_open}  # C has pointers to these.
        self.struct = ffi.new("struct tile_problem *", self._fields)


class Start(NamedTuple):
    """Cells that are not free, and a kind for each piece that is gone."""

    taken: Sequence[int] = ()
    used: Sequence[int] = ()


_BLANK = Start()


class Progress(NamedTuple):
    """Of one call that counts. There is no `total` if it paused, or if it `overflowed`: then the
    counters are too narrow, or a table's diagram is full."""

    total: int | None
    effort: int
    overflowed: bool = False


class Tables:
    """What a sweep works from, and what it remembers. A call whose effort runs out gives None, and
    may be repeated. `stretches` are for each kind, or for none. `plan` has more fields of
    `struct tile_plan`."""

    def __init__(
        self,
        problem: Problem,
        order: Sequence[int],
        symmetries: Sequence[Sequence[int]],
        stretches: Sequence[tuple[int, int]],
        memo_bytes: int,
        control: Control,
        **plan: int,
    ) -> None:
        self._cells, self._limbs = problem.cells, plan["limbs"]
        self._most_moves = problem.struct.shapes * (problem.cells if plan["by_scarcity"] else 1)
        memo = ffi.from_buffer(_zeros(memo_bytes))
        arrays = {
            "order": ffi.new("int[]", order),
            "images": ffi.new("int[]", [*chain(*symmetries)]),
            "stretch": ffi.new("struct tile_stretch[]", stretches) if stretches else ffi.NULL,
        }
        sizes = {
            "symmetries": len(symmetries),
            "memo_bytes": len(memo),
            "lanes_from": LANES_FROM,
            "portable": PORTABLE,
        }
        struct = ffi.new("struct tile_plan *", {**plan, **arrays, **sizes, "memo": memo})
        handle = ffi.new("struct tile_sweep **")
        run(lib.tile_new, problem.struct, struct, handle, control=control)
        self._held: tuple[Any, ...] = ffi.gc(handle[0], lib.tile_free), memo, problem

    def close(self) -> None:
        """Frees the tables, as soon as no thread is in a call that uses them."""
        self._held = ()

    def find(self, control: Control, effort: int, start: Start = _BLANK) -> Run | None:
        """An empty run if there is no solution."""
        buffer = ffi.new("int[]", self._cells + 1)
        request = self._call(lib.tile_find, start, effort, control, buffer)
        if request.paused:
            return None
        return _next_run(iter(buffer)) if request.found else []

    def runs(
        self, control: Control, effort: int = UNLIMITED, after: Run | None = None, wanted: int = 1
    ) -> list[Run] | None:
        """The next solutions. There may be more of them, unless there are none."""
        last = ffi.NULL if after is None else [*after, _END_OF_RUN]
        buffer = ffi.new("int[]", wanted * (self._cells + 1))
        request = self._call(lib.tile_list, _BLANK, effort, control, last, wanted, buffer)
        if request.paused and not request.found:
            return None
        numbers = iter(buffer)
        return [_next_run(numbers) for _ in range(request.found)]

    def moves(self, control: Control, start: Start) -> Run:
        """Every way to lay the next piece that is not plainly dead."""
        buffer = ffi.new("int[]", self._most_moves + 1)
        self._call(lib.tile_moves, start, UNLIMITED, control, buffer)
        return _next_run(iter(buffer))

    def count(
        self, control: Control, effort: int, start: Start = _BLANK, enough: int = 0
    ) -> Progress:
        """It stops at `enough`, unless that is 0."""
        limbs = ffi.new("uint32_t[]", self._limbs)
        request = self._call(lib.tile_count, start, effort, control, enough, limbs)
        if request is None:
            return Progress(None, 0, overflowed=True)
        if 0 < enough <= request.found:
            return Progress(enough, request.effort)
        if request.paused:
            return Progress(None, request.effort)
        return Progress(sum(limb << 32 * place for place, limb in enumerate(limbs)), request.effort)

    def tally(self, selections: int, parts: int, part: int, control: Control) -> list[int] | None:
        """None if that takes too much memory, or a count is too large."""
        counts = ffi.new("uint64_t[]", selections)
        if self._call(lib.tile_tally, _BLANK, UNLIMITED, control, part, parts, counts) is None:
            return None
        return list(ffi.unpack(counts, selections))

    def estimate(self, control: Control, samples: int) -> tuple[float, int]:
        """The effort of a whole count, if no states were merged; and that of finding out."""
        effort = ffi.new("double *")
        request = self._call(lib.tile_estimate, _BLANK, UNLIMITED, control, samples, effort)
        return float(effort[0]), request.effort

    def held(self) -> tuple[Any, ...]:
        """The handle, and then what it points to. They last as long as a caller keeps this."""
        held = self._held
        if not held:
            raise Cancelled("the search was cancelled")
        return held

    def _call(self, search: Any, start: Start, effort: int, control: Control, *more: object) -> Any:
        """The `struct tile_request` afterwards, or None if a count overflowed."""
        held = self.held()
        taken, used = ffi.new("int[]", start.taken), ffi.new("int[]", start.used)
        request = ffi.new("struct tile_request *", (len(taken), len(used), taken, used, effort))
        if run_if_it_fits(search, held[0], request, *more, control=control) is None:
            return None
        return request


class Outgrown(NamedTuple):
    """A count in bulk ran out of memory at this place in the order."""

    rank: int
    states_per_window: float


class Bulk:
    """A count in bulk, on a sweep's tables."""

    def __init__(self, tables: Tables, most_bytes: int, control: Control) -> None:
        self._tables, handle = tables.held(), ffi.new("struct tile_bulk **")
        run(lib.tile_bulk_new, self._tables[0], most_bytes, handle, control=control)
        self._handle = ffi.gc(handle[0], lib.tile_bulk_free)

    def count(self, control: Control, effort: int) -> Progress | Outgrown | None:
        """Goes on for this effort. None if it does not suit the problem."""
        request = ffi.new("struct tile_request *", {"effort": effort})
        done = ffi.new("struct tile_bulk_progress *")
        suits = run_if_it_fits(lib.tile_bulk_count, self._handle, request, done, control=control)
        if suits is None:
            return Outgrown(done.rank, done.states / max(done.windows, 1))
        if not suits:
            return None
        return Progress(None if request.paused else int(done.solutions), request.effort)


class Beam:
    """The beam search. Each attempt is wider than the last, and learns from it."""

    def __init__(self, problem: Problem, seed: int, most_bytes: int) -> None:
        self._problem = problem
        self._learnt = {
            "awkwardness": ffi.new("float[]", problem.kinds),
            "urgency": ffi.new("float[]", problem.cells),
        }
        given = {"seed": seed, "most_bytes": most_bytes}
        self._history = ffi.new("struct tile_beam_history *", self._learnt | given)

    def attempt(self, control: Control, effort: int) -> tuple[Run | None, int]:
        """A solution if it finds one, and the effort that it took, which may be more."""
        problem, buffer = self._problem.struct, ffi.new("int[]", self._problem.cells + 1)
        found = run(lib.tile_beam, problem, self._history, effort, buffer, control=control)
        return _next_run(iter(buffer)) if found else None, self._history.effort


def lower(
    problem: Problem, beneath: Sequence[int], gap_kind: int, seed: int, work: int, control: Control
) -> Run | None:
    """`beneath` has a set of bits for each cell. The run is empty if no solution can be lowered,
    and there is none if the work ran out."""
    words = ffi.new("uint64_t[]", [part for bits in beneath for part in divmod(bits, 2**64)[::-1]])
    lowering = ffi.new("struct tile_lowering *", (words, gap_kind, seed, work))
    buffer = ffi.new("int[]", problem.cells + 1)
    found = run_if_it_fits(lib.tile_lower, problem.struct, lowering, buffer, control=control)
    if found is None:
        return None
    return _next_run(iter(buffer)) if found else []


def weigh(
    problem: Problem, weights: Sequence[int], sizes: Sequence[int], control: Control
) -> list[frozenset[int]]:
    """What a piece of each kind, of these sizes, can weigh."""
    least, span = min(weights), max(weights) - min(weights)
    starts = list(accumulate((size * span + 1 for size in sizes), initial=0))
    marks, raised = ffi.new("bool[]", starts[-1]), [weight - least for weight in weights]
    run(lib.tile_weigh, problem.struct, raised, starts, marks, control=control)
    seen = ffi.buffer(marks)
    return [
        frozenset(compress(count(size * least), seen[start:end]))
        for size, (start, end) in zip(sizes, pairwise(starts), strict=True)
    ]


def find_remainders(
    problem: Problem, unknown_of: Sequence[int], modulus: int, control: Control
) -> tuple[list[bytes], int]:
    """The values of the unknowns under some proofs, if there are any; and the effort."""
    size = max(unknown_of) + 1 + problem.kinds
    weightings, proves = ffi.new("uint8_t[]", size * size), ffi.new("bool[]", size)
    unknowns = ffi.new("int[]", unknown_of)
    task = ffi.new("struct tile_remainders *", (modulus, size, unknowns, weightings, proves))
    if not run(lib.tile_find_remainders, problem.struct, task, control=control):
        return [], task.effort
    values = ffi.buffer(weightings)
    return [values[n * size : (n + 1) * size] for n in range(size) if proves[n]], task.effort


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


def _next_run(numbers: Iterator[int]) -> Run:
    return list(iter(numbers.__next__, _END_OF_RUN))
