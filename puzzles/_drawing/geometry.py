"""Where the cells of a drawing lie. Lengths are in cells."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple, Protocol

from puzzles._core.cells import Cell
from puzzles._core.control import Control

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


def outline(geometry: Geometry, cells: Iterable[Cell], control: Control) -> list[list[Point]]:
    """The border of the cells: clockwise loops, and the other way round holes.

    No loop passes a point twice, so a hole that touches the outside at a corner has its own.
    """
    sides: dict[tuple[Point, Point], None] = {}
    for cell in dict.fromkeys(cells):
        control.poll()
        for start, end in sides_of(geometry, cell):
            if (end, start) in sides:
                del sides[end, start]
            else:
                sides[start, end] = None
    edges: dict[Point, list[Point]] = defaultdict(list)
    for start, end in sides:
        edges[start].append(end)
    loops = []
    for start in list(edges):
        control.poll()
        trail, places = [start], {start: 0}
        while edges[trail[-1]]:
            point = edges[trail[-1]].pop()
            if point in places:
                loops.append(trail[places[point] :])
                for passed in loops[-1]:
                    trail.pop()
                    del places[passed]
            places[point] = len(trail)
            trail.append(point)
    return loops


def joined(geometry: Geometry, cells: Iterable[Cell]) -> list[list[Cell]]:
    """The groups of cells that hang together by their sides."""
    unreached = dict.fromkeys(cells, True)
    owners = {side: cell for cell in unreached for side in sides_of(geometry, cell)}
    groups = []
    for start in list(unreached):
        if unreached.pop(start, False):
            groups.append(group := [start])
            for cell in group:
                across = (owners.get((end, begin), cell) for begin, end in sides_of(geometry, cell))
                group += [near for near in across if unreached.pop(near, False)]
    return groups


def inner_sides(geometry: Geometry, cells: Iterable[Cell]) -> list[tuple[Point, Point]]:
    """Those that two of the cells share, each once."""
    sides = dict.fromkeys(side for cell in cells for side in sides_of(geometry, cell))
    return [(start, end) for start, end in sides if start < end and (end, start) in sides]


def cell_area(geometry: Geometry) -> float:
    return sum(x * v - u * y for (x, y), (u, v) in sides_of(geometry, (0, 0))) / 2
