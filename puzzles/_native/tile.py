"""The tiling search."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import gcd
from typing import Any, NamedTuple, Self, TypeVar

from puzzles._core.cells import Cell, Shape, extent, is_connected, shifted
from puzzles._core.control import Control
from puzzles._native.bridge import ffi, lib, run

T = TypeVar("T")

MAX_AREAS: int = lib.TILE_MAX_AREAS
MEMO_BYTES = 512 << 20
DIAGRAM_BYTES = 192 << 20
# The tally takes up to three times the diagram's memory in each thread.
_MAX_TALLY_THREADS = 2
_NO_LIMIT = 2**64 - 1

Order = tuple[int, int]
"""Cells are covered by rising `a * x + b * y`, for (a, b) that never give a tie."""


class Kind(NamedTuple):
    """Equal pieces: every way that one can lie, and how many there are."""

    shapes: tuple[Shape, ...]
    copies: int


class Search:
    """One board and stock of pieces. It keeps what it learns from one position to the next.

    Each of `areas` maps its cells to what opening them adds to the index of a selection. With a
    `modulus`, counts are taken modulo it; without, one that outgrows 32 bits is an OverflowError.
    """

    def __init__(
        self,
        cells: Collection[Cell],
        kinds: Sequence[Kind],
        order: Order,
        *,
        areas: Sequence[Mapping[Cell, int]] = (),
        modulus: int = 0,
        snug_first: bool = False,
    ) -> None:
        self._cells = sorted(cells, key=lambda cell: order[0] * cell[0] + order[1] * cell[1])
        self._index = {cell: index for index, cell in enumerate(self._cells)}
        self._areas = len(areas)
        openings = [Kind((frozenset({(0, 0)}),), 1)] * len(areas)
        self._shapes = [
            (index, _anchored(shape, order))
            for index, kind in enumerate([*openings, *kinds])
            for shape in kind.shapes
        ]
        area_of = {cell: index for index, area in enumerate(areas) for cell in area}
        step_of = {cell: step for area in areas for cell, step in area.items()}
        arrays = {
            "cell_x": [x for x, _ in self._cells],
            "cell_y": [y for _, y in self._cells],
            "cell_area": [area_of.get(cell, -1) for cell in self._cells],
            "cell_step": [step_of.get(cell, 0) for cell in self._cells],
            "copies": [kind.copies for kind in [*openings, *kinds]],
            "shape_kind": [kind for kind, _ in self._shapes],
            "shape_start": [0, *accumulate(len(offsets) for _, offsets in self._shapes)],
            "offset_x": [x for _, offsets in self._shapes for x, _ in offsets],
            "offset_y": [y for _, offsets in self._shapes for _, y in offsets],
        }
        # C keeps pointers to these two, so they must live as long as the search.
        self._arrays = {name: ffi.new("int[]", values) for name, values in arrays.items()}
        self._problem = problem = ffi.new("struct tile_problem *", self._arrays)
        problem.width, problem.height = extent(cells)
        problem.cells, problem.areas, problem.modulus = len(cells), len(areas), modulus
        problem.kinds, problem.shapes = len(arrays["copies"]), len(self._shapes)
        sizes = [_joined_size(kind.shapes[0]) for kind in kinds] or [1]
        problem.least_size, problem.size_divisor = min(sizes), gcd(*sizes)
        problem.memo_bytes, problem.diagram_bytes = MEMO_BYTES, DIAGRAM_BYTES
        problem.snug_first = snug_first
        handle = ffi.new("struct tile_search **")
        run(lib.tile_new, problem, handle, control=None)
        self._search = ffi.gc(handle[0], lib.tile_free)
        self._moves = ffi.new("struct tile_move[]", len(cells))
        self._move_count = ffi.new("int *")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        ffi.release(self._search)

    def begin(self, taken: Iterable[Cell], used_kind: int | None = None) -> None:
        """Starts from a position: these cells are taken, and perhaps one piece is gone."""
        cells = [self._index[cell] for cell in taken]
        kind = -1 if used_kind is None else used_kind + self._areas
        lib.tile_begin(self._search, cells, len(cells), kind)

    def advance(self, control: Control) -> bool:
        """Finds the position's next solution, if it has another."""
        return run(lib.tile_next, self._search, self._moves, self._move_count, control=control)

    def solution(self) -> Iterator[tuple[int, Shape]]:
        """The kind and cells of each piece in the solution just found."""
        for move in self._moves[0 : self._move_count[0]]:
            kind, offsets = self._shapes[move.shape]
            yield kind, shifted(offsets, *self._cells[move.cell])

    def count(self, limit: int | None, jobs: int, control: Control) -> int:
        if limit is None:
            self._work(jobs, control)
        count = ffi.new("uint64_t *")
        run(
            lib.tile_count, self._search, min(limit or _NO_LIMIT, _NO_LIMIT), count, control=control
        )
        return int(count[0])

    def tally(self, selections: int, jobs: int, control: Control) -> list[int]:
        """The count of each selection. OverflowError if that takes too much memory in one go."""
        self._work(jobs, control)
        if not run(lib.tile_trace, self._search, control=control):
            return [0] * selections

        def share(control: Control) -> Any:
            counts = ffi.new("uint64_t[]", selections)
            run(lib.tile_tally, self._search, counts, control=control)
            return ffi.unpack(counts, selections)

        threads = min(jobs, _MAX_TALLY_THREADS) if self._areas > 1 else 1
        return [sum(shares) for shares in zip(*_on_threads(share, threads, control), strict=True)]

    def _work(self, jobs: int, control: Control) -> None:
        lib.tile_share(self._search, jobs > 1)
        _on_threads(lambda own: run(lib.tile_work, self._search, control=own), jobs, control)
        lib.tile_share(self._search, False)


def _on_threads(work: Callable[[Control], T], threads: int, control: Control) -> list[T]:
    if threads == 1:
        return [work(control)]
    from puzzles._jobs.workers import as_finished, thread_pool

    team = control._part(0, 1)
    with thread_pool(threads, team) as pool:
        return [result for _, result in as_finished(pool, work, [team] * threads, threads, control)]


@lru_cache(maxsize=4096)
def _anchored(shape: Shape, order: Order) -> list[Cell]:
    """The cells in order, measured from the first."""
    cells = sorted(shape, key=lambda cell: order[0] * cell[0] + order[1] * cell[1])
    return [(x - cells[0][0], y - cells[0][1]) for x, y in cells]


@lru_cache(maxsize=4096)
def _joined_size(shape: Shape) -> int:
    """A piece in several parts can fill a pocket of any size, like a single cell."""
    return len(shape) if is_connected(shape) else 1
