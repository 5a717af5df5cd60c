"""Cubes and balls. A cell is (x, y, z), and z is its layer, from the bottom.

For a cube, x is its column and y its row. Each layer of balls rests in the hollows of the one
below, so there x and y count half balls: x is 2 * column + z, and y is 2 * row + z.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import permutations, product
from typing import ClassVar

from puzzles._tile.lattices.base import Cell, Lattice, Line, Shape

_BALL_LAYER = math.sqrt(0.5)
# Each turn of a cube, as the axis that each new axis was, and its sign.
_TURNS = [
    (axes, signs)
    for axes in permutations(range(3))
    for signs in product((1, -1), repeat=3)
    if (math.prod(signs) == 1) == ((axes[1] - axes[0]) % 3 == 1)
]


class _Solid(Lattice):
    dimensions = 3
    usual_moves = "turn"
    can_tip = True

    def describe(self, cell: Cell) -> str:
        column, row, layer = self.place(cell)
        return f"layer {layer + 1}, row {row + 1}, column {column + 1}"

    def slid(self, cells: Iterable[Cell], step: Cell) -> list[Cell]:
        dx, dy, dz = step
        return [(x + dx, y + dy, z + dz) for x, y, z in cells]

    def measure(self, cells: Iterable[Cell], line: Line) -> list[int]:
        a, b, c = line
        return [a * x + b * y + c * z for x, y, z in cells]


class Cubes(_Solid):
    grid = "cube"
    lines: ClassVar[dict[Line, float]] = {
        **dict.fromkeys([(0, 0, 1), (0, 1, 0), (1, 0, 0)], 1),
        **dict.fromkeys([(1, 1, 0), (1, -1, 0), (1, 0, 1), (1, 0, -1), (0, 1, 1), (0, 1, -1)], 1.4),
    }

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        x, y, z = cell
        beside = (x, y - 1, z), (x + 1, y, z), (x, y + 1, z), (x - 1, y, z)
        return *beside, (x, y, z - 1), (x, y, z + 1)

    def turnings(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        return _turned_every_way(list(cells))

    def normalised(self, cells: Collection[Cell]) -> Shape:
        left, back, bottom = map(min, zip(*cells, strict=True))
        return frozenset([(x - left, y - back, z - bottom) for x, y, z in cells])


class Balls(_Solid):
    grid = "ball"
    lines: ClassVar[dict[Line, float]] = {
        **dict.fromkeys([(0, 0, 1), (1, 1, 0), (1, -1, 0)], 1),
        **dict.fromkeys([(1, 0, 1), (1, 0, -1), (0, 1, 1), (0, 1, -1)], 0.9),
    }

    def has(self, cell: Cell) -> bool:
        return self.can_slide(*cell)

    def can_slide(self, *step: int) -> bool:
        return step[0] % 2 == step[1] % 2 == step[2] % 2

    def typed_at(self, column: int, row: int, layer: int = 0) -> Cell:
        return 2 * column + layer, 2 * row + layer, layer

    def place(self, cell: Cell) -> tuple[int, int, int]:
        x, y, z = cell
        return (x - z) // 2, (y - z) // 2, z

    def colour(self, cell: Cell) -> int:
        return 0

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        beside = (0, -2, 0), (2, 0, 0), (0, 2, 0), (-2, 0, 0)
        return self.slid([*beside, *product((-1, 1), repeat=3)], cell)

    def turnings(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        """Along the diagonals of a layer and upward, the balls have the axes of a cube."""
        upright = [((x + y) // 2, (x - y) // 2, z) for x, y, z in cells]
        return [[(u + v, u - v, z) for u, v, z in way] for way in _turned_every_way(upright)]

    def can_turn_into_mirror_image(self, cells: Shape) -> bool:
        """A piece within one slope of a pyramid can be turned over in it."""
        slopes = (1, 0, 1), (1, 0, -1), (0, 1, 1), (0, 1, -1)
        return any(len(set(self.measure(cells, slope))) == 1 for slope in slopes)

    def normalised(self, cells: Collection[Cell]) -> Shape:
        column, row, layer = map(min, zip(*map(self.place, cells), strict=True))
        return frozenset(self.slid(cells, self.typed_at(-column, -row, -layer)))

    def spot(self, cell: Cell) -> tuple[complex, float]:
        return complex(cell[0], cell[1]) / 2, cell[2] * _BALL_LAYER

    def cell_at(self, across: complex, height: float) -> Cell:
        return round(2 * across.real), round(2 * across.imag), round(height / _BALL_LAYER)


def _turned_every_way(cells: list[Cell]) -> list[list[Cell]]:
    return [[(a * at[i], b * at[j], c * at[k]) for at in cells] for (i, j, k), (a, b, c) in _TURNS]
