"""Squares, hexagons and triangles.

A cell is (x, y), and y is its row. On squares x is its column. Hexagons and triangles stand half a
cell apart from row to row, so there x counts half cells:

    hexagons   (0,0)   (2,0)   (4,0)        triangles   (0,0) (1,0) (2,0)     ^ v ^
                   (1,1)   (3,1)                        (0,1) (1,1) (2,1)     v ^ v

These have `parity` 0: x + y is even for a hexagon, and for a triangle that points up.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar

from puzzles._drawing.geometry import Point
from puzzles._tile.lattices.base import Cell, Lattice, Line, both_ways

_ROW = math.sqrt(3) / 2


class _Flat(Lattice):
    """The busiest methods, spelled out for two coordinates."""

    def slid(self, cells: Iterable[Cell], step: Cell) -> list[Cell]:
        dx, dy = step
        return [(x + dx, y + dy) for x, y in cells]

    def at_origin(self, cells: Collection[Cell]) -> list[Cell]:
        left = min(cells)[0]
        top = min([y for _, y in cells])
        if not self.can_slide(left, top):
            left -= 1
        return [(x - left, y - top) for x, y in cells]

    def colour(self, cell: Cell) -> int:
        x, y = cell
        return -1 if (x + y + self.parity) % 2 else 1

    def extent(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        listed = list(cells)
        xs, ys = {x for x, _ in listed}, {y for _, y in listed}
        return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1

    def measure(self, cells: Iterable[Cell], line: Line) -> list[int]:
        a, b = line
        return [a * x + b * y for x, y in cells]


class Squares(_Flat):
    grid = "square"
    lines: ClassVar[dict[Line, float]] = {(0, 1): 1, (1, 0): 1, (1, 1): 1.4, (1, -1): 1.4}

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        x, y = cell
        return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)

    def images_at_origin(self, cells: Collection[Cell], mirrors: bool) -> list[Iterable[Cell]]:
        """Each motion only swaps and reverses the axes, so the images share their coordinates."""
        (right, left), (down, up) = map(both_ways, zip(*cells, strict=True))
        axes = [(right, down), (up, right), (left, up), (down, left)]
        if mirrors:
            axes += [(left, down), (down, right), (right, up), (up, left)]
        return [zip(xs, ys, strict=True) for xs, ys in axes]


class _Staggered(_Flat):
    turns = 6
    has_parity = True
    leans = (1, -1)

    def can_slide(self, *step: int) -> bool:
        return sum(step) % 2 == 0

    def box(self, width: int, height: int, lean: int = 1) -> list[Cell]:
        return [
            (self.parity + 2 * column + lean * (y - part), y)
            for y in range(height)
            for column in range(width)
            for part in range(self.facings)
        ]

    def box_place(self, cell: Cell, lean: int = 1) -> Cell:
        x, y = cell
        half_cells = x - self.parity - lean * y
        if lean > 0:
            half_cells += 1  # A triangle that points down goes with the one after it.
        return half_cells // 2, y

    def box_slide(self, columns: int, rows: int, lean: int = 1) -> Cell:
        return 2 * columns + lean * rows, rows


class Hexagons(_Staggered):
    grid = "hex"
    lines: ClassVar[dict[Line, float]] = {
        **dict.fromkeys([(0, 1), (1, 1), (1, -1)], 1),
        **dict.fromkeys([(1, 0), (1, 3), (1, -3)], 1.8),
    }

    def has(self, cell: Cell) -> bool:
        return bool((cell[0] + cell[1]) % 2 == self.parity)

    def describe(self, cell: Cell) -> str:
        """x counts half cells, and a person counts the hexagons of a row."""
        return super().describe((cell[0] // 2, cell[1]))

    def colour(self, cell: Cell) -> int:
        return 0

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        x, y = cell
        above, below = ((x - 1, y - 1), (x + 1, y - 1)), ((x + 1, y + 1), (x - 1, y + 1))
        return *above, (x + 2, y), *below, (x - 2, y)

    def turned(self, cells: Iterable[Cell]) -> list[Cell]:
        p = self.parity
        return [((x - p - 3 * y) // 2 + p, (x - p + y) // 2) for x, y in cells]

    def spot(self, cell: Cell) -> tuple[complex, float]:
        return complex((cell[0] - self.parity) / 2, cell[1] * _ROW), 0

    def cell_at(self, across: complex, height: float) -> Cell:
        return round(2 * across.real) + self.parity, round(across.imag / _ROW)

    def centre(self, cell: Cell) -> Point:
        return (cell[0] + 1) / 2, (cell[1] + 2 / 3) * _ROW

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        x, y = cell
        thirds = (1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)
        return tuple(((x + dx) / 2, (3 * y + dy) * _ROW / 3) for dx, dy in thirds)


class Triangles(_Staggered):
    grid = "triangle"
    facings = 2
    lines: ClassVar[dict[Line, float]] = {
        **dict.fromkeys([(0, 1), (1, 1), (1, -1)], 0.5),
        **dict.fromkeys([(1, 0), (1, 3), (1, -3)], 0.9),
    }

    def facing(self, cell: Cell) -> int:
        """0 is up and 1 is down."""
        x, y = cell
        return 1 if (x + y + self.parity) % 2 else 0

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        x, y = cell
        return (x + 1, y), (x, y - 1 if self.facing(cell) else y + 1), (x - 1, y)

    def turned(self, cells: Iterable[Cell]) -> list[Cell]:
        p = self.parity
        # A centre is two thirds of the way down its row, or one third if it points down.
        centres = ((x - p, 3 * y + 2 - (x + y + p) % 2) for x, y in cells)
        return [((x - thirds) // 2 + p, (3 * x + thirds) // 6) for x, thirds in centres]

    def spot(self, cell: Cell) -> tuple[complex, float]:
        return complex((cell[0] - self.parity) / 2, self.centre(cell)[1]), 0

    def cell_at(self, across: complex, height: float) -> Cell:
        return round(2 * across.real) + self.parity, math.floor(across.imag / _ROW)

    def centre(self, cell: Cell) -> Point:
        return (cell[0] + 1) / 2, (cell[1] + (2 - self.facing(cell)) / 3) * _ROW

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        x, y = cell
        steps = ((0, 0), (2, 0), (1, 1)) if self.facing(cell) else ((1, 0), (2, 1), (0, 1))
        return tuple(((x + dx) / 2, (y + dy) * _ROW) for dx, dy in steps)
