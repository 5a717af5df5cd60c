"""Where the cells of a drawing lie. Lengths are in cells."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple, Protocol

from puzzles._core.cells import Cell

Point = tuple[float, float]

PERIOD = 2  # Every geometry repeats after this many columns, and after this many rows.


class Geometry(Protocol):
    """Cells are convex polygons of one size. Where two touch, their corners are exactly equal."""

    def has(self, cell: Cell, /) -> bool: ...

    def centre(self, cell: Cell, /) -> Point: ...

    def corners(self, cell: Cell, /) -> tuple[Point, ...]:
        """Clockwise."""


class UnitSquares:
    def has(self, cell: Cell) -> bool:
        return True

    def centre(self, cell: Cell) -> Point:
        return cell[0] + 0.5, cell[1] + 0.5

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        left, top = cell
        return (left, top), (left + 1, top), (left + 1, top + 1), (left, top + 1)


UNIT_SQUARES: Geometry = UnitSquares()


class Frame(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def frame_around(geometry: Geometry, cells: Collection[Cell]) -> Frame:
    xs, ys = zip(*(corner for cell in cells for corner in geometry.corners(cell)), strict=True)
    return Frame(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def sides_of(geometry: Geometry, cell: Cell) -> list[tuple[Point, Point]]:
    corners = geometry.corners(cell)
    return list(pairwise((*corners, corners[0])))


def cell_area(geometry: Geometry) -> float:
    return sum(x * v - u * y for (x, y), (u, v) in sides_of(geometry, (0, 0))) / 2
