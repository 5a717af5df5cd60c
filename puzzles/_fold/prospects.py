"""What each colour can still grow into. A set of cells is a number, with bit y * width + x."""

from collections.abc import Iterator
from functools import reduce
from operator import attrgetter, or_
from typing import NamedTuple

from puzzles._core.cells import Cell
from puzzles._fold.model import EMPTY, Box, Challenge, Folds, boxes_of

MOST_CELLS = 4096
MOST_SHAPES = 4000  # In a roomier grid, nobody could tell by eye what a colour can reach.


class Shape(NamedTuple):
    """A colour's cells after some folds. Folds across and folds down may be mixed in any order."""

    cells: int
    size: int
    across: Folds
    down: Folds

    @property
    def folds(self) -> Folds:
        return self.across + self.down

    @property
    def openings(self) -> Folds:
        """The folds that the way to this shape can start with."""
        return self.across[:1] + self.down[:1]

    def leads_to(self, other: "Shape") -> bool:
        """Whether more folds make that shape. To lie within it is not enough."""
        across, down = other.across[: len(self.across)], other.down[: len(self.down)]
        return across == self.across and down == self.down


class Prospects:
    """Each colour's shapes if no other colour moved: fewest folds first, so its present one."""

    def __init__(self, width: int, empty: int, shapes: dict[str, list[Shape]]) -> None:
        self.width = width
        self.empty = empty
        self.shapes = shapes
        self.reach: dict[str, int] = {}
        reached = contested = 0
        for colour, own in shapes.items():
            cells = 0
            for shape in own:
                cells |= shape.cells
            self.reach[colour] = cells = cells & empty
            contested |= reached & cells
            reached |= cells
        self.unreachable = empty & ~reached
        self.uncontested = reached & ~contested  # Only one colour can reach these.

    def after(self, folds: Folds) -> "Prospects":
        """Once these legal folds are made."""
        shapes, taken = dict(self.shapes), 0
        for fold in folds:
            shapes[fold[0]] = grown = _starting_with(fold, shapes[fold[0]])
            taken |= grown[0].cells & self.empty
        for colour, own in shapes.items():
            if lost := taken & self.reach[colour] & ~own[0].cells:
                shapes[colour] = [shape for shape in own if not shape.cells & lost]
        return Prospects(self.width, self.empty & ~taken, shapes)

    def area(self) -> int:
        """The number of cells that are not holes."""
        return self.empty.bit_count() + sum(own[0].size for own in self.shapes.values())

    def totals(self, without: str = "") -> int:
        """Bit n is set if the colours, or all but one, can have n tiles in all."""
        totals = 1
        for colour, own in self.shapes.items():
            if colour != without:
                totals = reduce(or_, [totals << size for size in {shape.size for shape in own}])
        return totals

    def ways_to(self, cell: int) -> Iterator[Shape]:
        """The shapes that cover a cell, less those that another of them leads to."""
        for colour, own in self.shapes.items():
            if not self.reach[colour] & cell:
                continue
            found: list[Shape] = []
            for shape in own:
                if shape.cells & cell and not any(less.leads_to(shape) for less in found):
                    found.append(shape)
                    yield shape

    def places(self, cells: int) -> tuple[Cell, ...]:
        numbers = (cell.bit_length() - 1 for cell in each_cell(cells))
        return tuple((number % self.width, number // self.width) for number in numbers)


def _starting_with(fold: str, shapes: list[Shape]) -> list[Shape]:
    """The shapes that a fold leads on to, with the folds that are then left to make."""
    if fold[1] in "LR":
        return [
            Shape(cells, size, across[1:], down)
            for cells, size, across, down in shapes
            if across and across[0] == fold
        ]
    return [
        Shape(cells, size, across, down[1:])
        for cells, size, across, down in shapes
        if down and down[0] == fold
    ]


def each_cell(cells: int) -> Iterator[int]:
    """In reading order."""
    while cells:
        first = cells & -cells
        yield first
        cells ^= first


def prospects_of(grid: Challenge) -> Prospects | None:
    """None if the grid is too roomy to reason about."""
    if grid.width * grid.height > MOST_CELLS:
        return None
    cells = dict.fromkeys((EMPTY, *grid.colours), 0)
    for number, sign in enumerate("".join(grid.rows)):
        if sign in cells:
            cells[sign] |= 1 << number
    shapes: dict[str, list[Shape]] = {}
    room = MOST_SHAPES
    for colour, box in boxes_of(grid).items():
        shapes[colour] = _shapes(grid, colour, box, cells[colour], cells[EMPTY])
        room -= len(shapes[colour])
        if room < 0:
            return None
    return Prospects(grid.width, cells[EMPTY], shapes)


def _shapes(grid: Challenge, colour: str, box: Box, tiles: int, empty: int) -> list[Shape]:
    width, height = grid.width, grid.height
    first_row = (1 << width) - 1
    first_column = ((1 << width * height) - 1) // first_row
    columns = _Axis(first_column, 1, width, colour + "L", colour + "R")
    rows = _Axis(first_row, width, height, colour + "U", colour + "D")
    top, span = box.top, box.height
    found = [
        Shape(cells, cells.bit_count(), across, down)
        for wide, across in columns.spreads(tiles, box.left, box.width, empty)
        for cells, down in rows.spreads(wide, top, span, empty)
    ]
    return sorted(found, key=attrgetter("size"))


class _Axis(NamedTuple):
    """The columns or the rows: the first one's cells, the shift to the next, and their number."""

    line: int
    stride: int
    lines: int
    back: str
    forth: str

    def spreads(self, tiles: int, first: int, span: int, empty: int) -> list[tuple[int, Folds]]:
        """What folds along this axis can make of tiles that lie on `span` lines from `first`."""
        line, stride, lines, back, forth = self
        found: list[tuple[int, Folds]] = [(tiles, ())]
        if 2 * span > lines:
            return found
        mirrored = 0
        for offset in range(span):
            strip = tiles >> (first + offset) * stride & line
            mirrored |= strip << (span - 1 - offset) * stride
        waiting: list[tuple[int, int, int, int, Folds]] = [(tiles, mirrored, first, span, ())]
        for tiles, mirrored, first, span, folds in waiting:
            for fold, start in (back, first - span), (forth, first + span):
                if not 0 <= start <= lines - span:
                    continue
                image = mirrored << start * stride
                if image & ~empty:
                    continue
                grown, edge, made = tiles | image, min(first, start), (*folds, fold)
                found.append((grown, made))
                if 4 * span <= lines:  # Once folded, a group is its own mirror image.
                    waiting.append((grown, grown >> edge * stride, edge, 2 * span, made))
        return found
