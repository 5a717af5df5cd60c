"""A cover as the C searches take it, and their placements as cells again."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from puzzles._core.cells import Cell, Shape, reading_order, shifted
from puzzles._native.tile import Problem, Run, Span
from puzzles._tile.lattices import Lattice, parts
from puzzles._tile.search.cover import Cover, Kind, Solution, single_cells

_LEAST_MARGIN = 4  # The neighbours of a hexagon's neighbours are this far away.


class Encoding:
    """Each of `areas` maps its cells to what opening them adds to the index of a selection.

    A search may start with up to `left_open` cells taken that no piece covers.
    """

    def __init__(
        self, cover: Cover, areas: Sequence[Mapping[Cell, int]] = (), left_open: int = 0
    ) -> None:
        self.cover, self.areas = cover, len(areas)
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
        margin_x = max([_LEAST_MARGIN, *(form.width for _, form in self._shapes)])
        margin_y = max([_LEAST_MARGIN, *(form.height for _, form in self._shapes)])
        stride = width + margin_x
        origin = (margin_y - top) * stride + margin_x - left
        offsets: list[int] = []

        def span(steps: Sequence[Cell]) -> Span:
            offsets.extend([dy * stride + dx for dx, dy in steps])
            return len(offsets) - len(steps), len(steps)

        openings = {
            cell: (index, step) for index, area in enumerate(areas) for cell, step in area.items()
        }
        facing, colour = lattice.facing, lattice.colour
        touching, nearby = ([span(steps) for steps in rings] for rings in _surroundings(lattice))
        self.problem = Problem(
            [
                (
                    origin + at[1] * stride + at[0],
                    facing(at),
                    colour(at),
                    *openings.get(at, (-1, 0)),
                )
                for at in cells
            ],
            [(k.size, k.least, k.most, _is_connected(lattice, k.shapes[0])) for k in kinds],
            [(kind, facing(form.first), span(form.steps)) for kind, form in self._shapes],
            offsets,
            addresses=(height + 2 * margin_y + 1) * stride + margin_x,
            areas=len(areas),
            left_open=left_open,
            touching=touching,
            nearby=nearby,
        )

    def piece(self, placement: int) -> tuple[int, Shape]:
        """The kind and the cells. An area's open cell has a kind below 0."""
        shape, cell = divmod(placement, len(self.cover.cells))
        kind, form = self._shapes[shape]
        return kind - self.areas, shifted(form.steps, *self.cover.cells[cell])

    def solution(self, run: Run) -> Solution:
        return list(map(self.piece, run))


class _Form:
    """A shape as steps from its first cell."""

    def __init__(self, shape: Shape) -> None:
        cells = sorted(shape, key=reading_order)
        self.first = left, top = cells[0]
        self.steps = [(x - left, y - top) for x, y in cells]
        self.width, self.height = max(shape)[0] - min(shape)[0] + 1, cells[-1][1] - top + 1


_form_of = lru_cache(maxsize=16_384)(_Form)


@lru_cache(maxsize=4096)
def _is_connected(lattice: Lattice, shape: Shape) -> bool:
    return len(parts(lattice, shape)) == 1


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
