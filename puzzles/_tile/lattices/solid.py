"""Cubes and balls. A cell is (x, y, z), and z is its layer, from the bottom.

For a cube, x is its column and y its row. Each layer of balls rests in the hollows of the one
below, so there x and y count half balls: x is 2 * column + z, and y is 2 * row + z.

Balls on triangles are the same stack, cut into layers another way. There x is the column and y the
row, and rows and layers lean, so that each layer of a tetrahedron starts at column 0 of row 0.
"""

import cmath
import math
from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import permutations, product
from typing import ClassVar

from puzzles._tile.lattices.base import Cell, Lattice, Line, Shape, both_ways

_BALL_LAYER = math.sqrt(0.5)
_TRIANGLE_ROW = math.sqrt(3) / 2
_TRIANGLE_LAYER = math.sqrt(2 / 3)
_CUBIC_NEIGHBOURS = [step for step in product((-1, 0, 1), repeat=3) if step.count(0) == 1]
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
    slides = True
    lines: ClassVar[dict[Line, float]] = {
        **dict.fromkeys([(0, 0, 1), (0, 1, 0), (1, 0, 0)], 1),
        **dict.fromkeys([(1, 1, 0), (1, -1, 0), (1, 0, 1), (1, 0, -1), (0, 1, 1), (0, 1, -1)], 1.4),
    }

    def typed_at(self, column: int, row: int, layer: int = 0) -> Cell:
        return column, row, layer

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        x, y, z = cell
        beside = (x, y - 1, z), (x + 1, y, z), (x, y + 1, z), (x - 1, y, z)
        return *beside, (x, y, z - 1), (x, y, z + 1)

    def turnings(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        return _turned_every_way(list(cells))

    def at_origin(self, cells: Collection[Cell]) -> list[Cell]:
        left, back, bottom = map(min, zip(*cells, strict=True))
        return [(x - left, y - back, z - bottom) for x, y, z in cells]

    def images_at_origin(self, cells: Collection[Cell], mirrors: bool) -> list[Iterable[Cell]]:
        """Each motion only swaps and reverses the axes, so the images share their coordinates."""
        axes = [{1: up, -1: down} for up, down in map(both_ways, zip(*cells, strict=True))]
        return [
            zip(axes[i][hand * a], axes[j][b], axes[k][c])  # noqa: B905 - a keyword doubles the cost
            for hand in ((1, -1) if mirrors else (1,))
            for (i, j, k), (a, b, c) in _TURNS
        ]


class AnyBalls(_Solid):
    """Every ball touches 12. On axes that run as a cube's do, the balls are the points whose
    coordinates have an even sum: those are their cubic coordinates."""

    has_balls = True

    @abstractmethod
    def to_cubic(self, cells: Iterable[Cell]) -> list[Cell]: ...

    @abstractmethod
    def from_cubic(self, points: Iterable[Cell]) -> list[Cell]: ...

    def colour(self, cell: Cell) -> int:
        return 0

    def turnings(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        return [self.from_cubic(way) for way in _turned_every_way(self.to_cubic(cells))]

    def can_turn_into_mirror_image(self, cells: Shape) -> bool:
        """A piece within one layer of triangles can be turned over in it."""
        points = self.to_cubic(cells)
        slopes = (1, 1, 1), (1, 1, -1), (1, -1, 1), (1, -1, -1)
        return any(len(set(self.measure(points, slope))) == 1 for slope in slopes)


class Balls(AnyBalls):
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

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        beside = (0, -2, 0), (2, 0, 0), (0, 2, 0), (-2, 0, 0)
        return self.slid([*beside, *product((-1, 1), repeat=3)], cell)

    def to_cubic(self, cells: Iterable[Cell]) -> list[Cell]:
        """The cube's axes run along the diagonals of a layer, and upward."""
        return [((x + y) // 2, (x - y) // 2, z) for x, y, z in cells]

    def from_cubic(self, points: Iterable[Cell]) -> list[Cell]:
        return [(u + v, u - v, w) for u, v, w in points]

    def at_origin(self, cells: Collection[Cell]) -> list[Cell]:
        column = min([x - z for x, _, z in cells]) // 2
        row = min([y - z for _, y, z in cells]) // 2
        layer = min([z for _, _, z in cells])
        return self.slid(cells, self.typed_at(-column, -row, -layer))

    def spot(self, cell: Cell) -> tuple[complex, float]:
        return complex(cell[0], cell[1]) / 2, cell[2] * _BALL_LAYER

    def cell_at(self, across: complex, height: float) -> Cell:
        return round(2 * across.real), round(2 * across.imag), round(height / _BALL_LAYER)


class BallsOnTriangles(AnyBalls):
    """A layer can rest in either half of the hollows below it, and `parity` says which.

    With 0, a tetrahedron has a corner at the front, and each row starts half a ball further right.
    With 1 it has a corner at the back, and each row starts further left.
    """

    grid = "triangle-ball"
    turns = 3
    has_parity = True
    has_staggered_layers = True
    lines: ClassVar[dict[Line, float]] = dict.fromkeys(
        [(0, 0, 1), (0, 1, 0), (1, 0, 0), (0, 1, 1)], 1
    )

    @property
    def _lean(self) -> int:
        return -1 if self.parity else 1

    def in_layer(self, across: int, row: int, layer: int) -> Cell:
        """The ball that is drawn so many half balls to the right of its layer's first."""
        return (across - self._lean * row) // 2, row, layer

    def indents(self, rows: int) -> list[int]:
        return list(reversed(range(rows))) if self.parity else list(range(rows))

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        return self.slid(self._steps, cell)

    @cached_property
    def _steps(self) -> list[Cell]:
        return self.from_cubic(_CUBIC_NEIGHBOURS)

    def to_cubic(self, cells: Iterable[Cell]) -> list[Cell]:
        """With the same hand as the cubic coordinates of `Balls`."""
        if self.parity:
            return [(x + z, x - y - z, -y) for x, y, z in cells]
        return [(x + y, x + z, y + z) for x, y, z in cells]

    def from_cubic(self, points: Iterable[Cell]) -> list[Cell]:
        if self.parity:
            return [((u + v - w) // 2, -w, (u - v + w) // 2) for u, v, w in points]
        return [((u + v - w) // 2, (u - v + w) // 2, (v + w - u) // 2) for u, v, w in points]

    def turned(self, cells: Iterable[Cell]) -> list[Cell]:
        third = cmath.rect(1, math.tau / 3)
        return [self.cell_at(third * across, up) for across, up in map(self.spot, cells)]

    def mirrored(self, cells: Iterable[Cell]) -> list[Cell]:
        if self.parity:
            return [(y - x, y, z) for x, y, z in cells]
        return [(-x - y - z, y, z) for x, y, z in cells]

    def spot(self, cell: Cell) -> tuple[complex, float]:
        column, row, layer = cell
        across = column + row * complex(self._lean / 2, _TRIANGLE_ROW) + layer * self._hollow
        return across, layer * _TRIANGLE_LAYER

    def cell_at(self, across: complex, height: float) -> Cell:
        layer = round(height / _TRIANGLE_LAYER)
        in_layer = across - layer * self._hollow
        row = round(in_layer.imag / _TRIANGLE_ROW)
        return round(in_layer.real - row * self._lean / 2), row, layer

    @property
    def _hollow(self) -> complex:
        """Where a layer's first ball is, seen from above the first of the layer below."""
        if self.parity:
            return complex(0, 2 * _TRIANGLE_ROW / 3)
        return complex(1 / 2, _TRIANGLE_ROW / 3)


def _turned_every_way(cells: list[Cell]) -> list[list[Cell]]:
    return [[(a * at[i], b * at[j], c * at[k]) for at in cells] for (i, j, k), (a, b, c) in _TURNS]
