"""A cover as the C searches take it, and their placements as cells again."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from puzzles._core.cells import Cell, Shape, reading_order
from puzzles._native.tile import Problem, Run
from puzzles._tile.lattices import Lattice, is_connected
from puzzles._tile.search.cover import Cover, Kind, Solution, single_cells

_LEAST_MARGIN = 4  # The neighbours of a hexagon's neighbours are this far away.


class Encoding:
    """Each of `areas` maps its cells to what opening them adds to the index of a selection.

    A search may start with up to `left_open` cells taken that no piece covers.
    """

    def __init__(
        self, cover: Cover, areas: Sequence[Mapping[Cell, int]] = (), left_open: int = 0
    ) -> None:
        self.cover, self.areas, self.area_cells = cover, len(areas), list(map(frozenset, areas))
        lattice, cells = cover.lattice, cover.cells
        left, top = min(cells)[0], cells[0][1]
        width, height = max(cells)[0] - left + 1, cells[-1][1] - top + 1
        kinds = [*[Kind(single_cells(lattice), 1, 1)] * len(areas), *cover.kinds]
        self._shapes = [
            (index, form)
            for index, kind in enumerate(kinds)
            for form in map(_form_of, kind.shapes if kind.most else ())
            if form.width <= width and form.height <= height
        ]
        # Rows lie far enough apart that no piece reaches from one into the next.
        margin = max([_LEAST_MARGIN, *(form.span for _, form in self._shapes)])
        margin += margin % 2  # So that similar sets of pieces get equal addresses.
        stride = width + min(margin, max(width, _LEAST_MARGIN))
        rim = min(margin, max(height, _LEAST_MARGIN)) * stride + margin
        touching, nearby = _surroundings(lattice)
        steps = [*(form.steps for _, form in self._shapes), *touching, *nearby]
        starts = list(accumulate(map(len, steps), initial=0))
        spans = list(zip(starts, map(len, steps), strict=False))
        rows = _addresses(lattice, cells, stride, rim - top * stride - left)
        if areas:
            openings = {at: (n, step) for n, area in enumerate(areas) for at, step in area.items()}
            rows = [
                (*row[:3], *openings.get(at, row[3:])) for at, row in zip(cells, rows, strict=True)
            ]
        self.problem = Problem(
            rows,
            [(k.size, k.least, k.most, is_connected(lattice, k.shapes[0])) for k in kinds],
            [
                (kind, lattice.facing(form.first), span)
                for (kind, form), span in zip(self._shapes, spans, strict=False)
            ],
            [dy * stride + dx for each in steps for dx, dy in each],
            addresses=height * stride + 2 * rim,
            areas=len(areas),
            left_open=left_open,
            touching=spans[len(self._shapes) : -len(nearby)],
            nearby=spans[-len(nearby) :],
        )

    def piece(self, placement: int) -> tuple[int, Shape]:
        """The kind and the cells. An area's open cell has a kind below 0."""
        shape, cell = divmod(placement, len(self.cover.cells))
        kind, form = self._shapes[shape]
        x, y = self.cover.cells[cell]
        return kind - self.areas, frozenset([(x + dx, y + dy) for dx, dy in form.steps])

    def solution(self, run: Run) -> Solution:
        return list(map(self.piece, run))


class _Form:
    """A shape as steps from its first cell."""

    def __init__(self, shape: Shape) -> None:
        cells = sorted(shape, key=reading_order)
        self.first = left, top = cells[0]
        self.steps = [(x - left, y - top) for x, y in cells]
        self.width, self.height = max(shape)[0] - min(shape)[0] + 1, cells[-1][1] - top + 1
        self.span = max(self.width, self.height)


_form_of = lru_cache(maxsize=16_384)(_Form)


@lru_cache(maxsize=8)
def _addresses(
    lattice: Lattice, cells: tuple[Cell, ...], stride: int, origin: int
) -> list[tuple[int, ...]]:
    """The rows of `struct tile_cell`, with no areas."""
    facing, colour = lattice.facing, lattice.colour
    return [(origin + at[1] * stride + at[0], facing(at), colour(at), -1, 0) for at in cells]


@lru_cache
def _surroundings(lattice: Lattice) -> tuple[list[list[Cell]], list[list[Cell]]]:
    """For each facing, the steps to the cells that touch one, and to those that touch these."""
    touching, nearby = [], []
    for cell in sorted(lattice.box(1, 1), key=lattice.facing):
        first = lattice.neighbours(cell)
        second = {far for near in first for far in lattice.neighbours(near)} - {cell, *first}
        touching.append([(x - cell[0], y - cell[1]) for x, y in first])
        nearby.append([(x - cell[0], y - cell[1]) for x, y in sorted(second)])
    return touching, nearby
