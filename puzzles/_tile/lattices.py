"""The three grids: how their cells touch, turn and are drawn. Nothing else knows that.

A cell is (x, y), and y is its row. On squares x is its column. Hexagons and triangles stand half a
cell apart from row to row, so there x counts half cells:

    hexagons   (0,0)   (2,0)   (4,0)        triangles   (0,0) (1,0) (2,0)     ^ v ^
                   (1,1)   (3,1)                        (0,1) (1,1) (2,1)     v ^ v

These have `parity` 0: x + y is even for a hexagon, and for a triangle that points up.
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal

from puzzles._core.cells import Cell, Shape
from puzzles._drawing.geometry import Point, UnitSquares

Grid = Literal["square", "hex", "triangle"]
Moves = Literal["flip", "turn", "slide"]
Line = tuple[int, int]
"""The cells on which `a * x + b * y` is the same make a line (a, b)."""

MOVES: tuple[Moves, ...] = ("flip", "turn", "slide")
_ROW = math.sqrt(3) / 2


@dataclass(frozen=True)
class Lattice(UnitSquares):
    """Squares. The other lattices change what differs. Lengths are in cells."""

    parity: int = 0

    grid: ClassVar[Grid] = "square"
    turns: ClassVar[int] = 4  # How many make a full circle.
    facings: ClassVar[int] = 1  # Kinds of cell that no slide takes to each other.
    # The lines that a sweep may follow, each with the border that one of its cells adds.
    lines: ClassVar[dict[Line, float]] = {(0, 1): 1, (1, 0): 1, (1, 1): 1.4, (1, -1): 1.4}
    leans: ClassVar[tuple[int, ...]] = (0,)  # The ways that a box can lean; see `box`.

    def facing(self, cell: Cell) -> int:
        return 0

    def colour(self, cell: Cell) -> int:
        """1 or -1 as on a chequerboard, or 0 if the cells cannot be coloured so."""
        return 1 - 2 * ((cell[0] + cell[1] + self.parity) % 2)

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        x, y = cell
        return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)

    def turned(self, cells: Iterable[Cell]) -> list[Cell]:
        """One step clockwise about the `pivot`."""
        return [(-y, x) for x, y in cells]

    def mirrored(self, cells: Iterable[Cell]) -> list[Cell]:
        return [(-x, y) for x, y in cells]

    def can_slide(self, dx: int, dy: int) -> bool:
        return True

    def normalised(self, cells: Collection[Cell]) -> Shape:
        """The same shape, slid up to y = 0 and as far left as it can go."""
        left, top = min(cells)[0], min([y for _, y in cells])
        left -= not self.can_slide(left, top)
        return frozenset([(x - left, y - top) for x, y in cells])

    def box(self, width: int, height: int, lean: int = 0) -> list[Cell]:
        """A rectangle or, on the other lattices, a parallelogram whose rows shift by `lean`."""
        return [(x, y) for y in range(height) for x in range(width)]

    def box_place(self, cell: Cell, lean: int = 0) -> Cell:
        """The column and row that a cell has in a box."""
        return cell

    def box_slide(self, columns: int, rows: int, lean: int = 0) -> Cell:
        return columns, rows

    @property
    def pivot(self) -> Point:
        return self.centre((0, 0))

    def cell_at(self, centre: Point) -> Cell:
        """The cell with about this centre."""
        return math.floor(centre[0]), math.floor(centre[1])


class _Staggered(Lattice):
    turns = 6
    leans = (1, -1)

    def can_slide(self, dx: int, dy: int) -> bool:
        return (dx + dy) % 2 == 0

    def box(self, width: int, height: int, lean: int = 1) -> list[Cell]:
        return [
            (self.parity + 2 * column + lean * (y - part), y)
            for y in range(height)
            for column in range(width)
            for part in range(self.facings)
        ]

    def box_place(self, cell: Cell, lean: int = 1) -> Cell:
        x, y = cell
        return (x - self.parity - lean * y + (lean > 0)) // 2, y

    def box_slide(self, columns: int, rows: int, lean: int = 1) -> Cell:
        return 2 * columns + lean * rows, rows


class Hexagons(_Staggered):
    grid = "hex"
    lines: ClassVar[dict[Line, float]] = {
        **dict.fromkeys([(0, 1), (1, 1), (1, -1)], 1),
        **dict.fromkeys([(1, 0), (1, 3), (1, -3)], 1.8),
    }

    def has(self, cell: Cell) -> bool:
        return (cell[0] + cell[1]) % 2 == self.parity

    def colour(self, cell: Cell) -> int:
        return 0

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        x, y = cell
        above, below = ((x - 1, y - 1), (x + 1, y - 1)), ((x + 1, y + 1), (x - 1, y + 1))
        return *above, (x + 2, y), *below, (x - 2, y)

    def turned(self, cells: Iterable[Cell]) -> list[Cell]:
        p = self.parity
        return [((x - p - 3 * y) // 2 + p, (x - p + y) // 2) for x, y in cells]

    @property
    def pivot(self) -> Point:
        return self.centre((self.parity, 0))

    def centre(self, cell: Cell) -> Point:
        return (cell[0] + 1) / 2, (cell[1] + 2 / 3) * _ROW

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        x, y = cell
        thirds = (1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)
        return tuple(((x + dx) / 2, (3 * y + dy) * _ROW / 3) for dx, dy in thirds)

    def cell_at(self, centre: Point) -> Cell:
        return round(2 * centre[0] - 1), math.floor(centre[1] / _ROW)


class Triangles(_Staggered):
    grid = "triangle"
    facings = 2
    lines: ClassVar[dict[Line, float]] = {
        **dict.fromkeys([(0, 1), (1, 1), (1, -1)], 0.5),
        **dict.fromkeys([(1, 0), (1, 3), (1, -3)], 0.9),
    }

    def facing(self, cell: Cell) -> int:
        """0 is up and 1 is down."""
        return (cell[0] + cell[1] + self.parity) % 2

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        x, y = cell
        return (x + 1, y), (x, y - 1 if self.facing(cell) else y + 1), (x - 1, y)

    def turned(self, cells: Iterable[Cell]) -> list[Cell]:
        p = self.parity
        # A centre is two thirds of the way down its row, or one third if it points down.
        centres = ((x - p, 3 * y + 2 - (x + y + p) % 2) for x, y in cells)
        return [((x - thirds) // 2 + p, (3 * x + thirds) // 6) for x, thirds in centres]

    @property
    def pivot(self) -> Point:
        return self.corners((self.parity, 0))[0]

    def centre(self, cell: Cell) -> Point:
        return (cell[0] + 1) / 2, (cell[1] + (2 - self.facing(cell)) / 3) * _ROW

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        x, y = cell
        steps = ((0, 0), (2, 0), (1, 1)) if self.facing(cell) else ((1, 0), (2, 1), (0, 1))
        return tuple(((x + dx) / 2, (y + dy) * _ROW) for dx, dy in steps)

    def cell_at(self, centre: Point) -> Cell:
        return round(2 * centre[0] - 1), math.floor(centre[1] / _ROW)


LATTICES: dict[Grid, type[Lattice]] = {"square": Lattice, "hex": Hexagons, "triangle": Triangles}
SQUARES = Lattice()


def images(lattice: Lattice, cells: Iterable[Cell], moves: Moves = "flip") -> list[list[Cell]]:
    """The cells after each motion that `moves` allows, in their order. The first is no motion."""
    found = [list(cells)]
    for _ in range(0 if moves == "slide" else lattice.turns - 1):
        found.append(lattice.turned(found[-1]))
    return found + [lattice.mirrored(image) for image in found] if moves == "flip" else found


@lru_cache(maxsize=4096)
def orientations(lattice: Lattice, cells: Shape, moves: Moves) -> tuple[Shape, ...]:
    """The ways that a piece can lie: the same for equal pieces, however each was drawn."""
    return tuple(sorted(set(map(lattice.normalised, images(lattice, cells, moves))), key=sorted))


def parts(lattice: Lattice, cells: Iterable[Cell]) -> list[list[Cell]]:
    """The groups of cells that touch, in the order of their first cells."""
    unreached = dict.fromkeys(cells, True)
    found = []
    for start in list(unreached):
        if unreached.pop(start, False):
            found.append(part := [start])
            for cell in part:
                part += [near for near in lattice.neighbours(cell) if unreached.pop(near, False)]
    return found


@lru_cache(maxsize=4096)
def is_connected(lattice: Lattice, shape: Shape) -> bool:
    return len(parts(lattice, shape)) == 1
