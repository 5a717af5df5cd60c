"""What a lattice is. Its cells are tuples of whole numbers, with x first and then the row."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from operator import add, itemgetter, mul, sub
from typing import Any, ClassVar, Literal

from puzzles._drawing.geometry import UnitSquares

Cell = tuple[Any, ...]
Shape = frozenset[Cell]
Moves = Literal["flip", "turn", "slide"]
Line = tuple[int, ...]
"""The cells on which `a * x + b * y` is the same make a line (a, b); in a solid, a plane."""

MOVES: tuple[Moves, ...] = ("flip", "turn", "slide")
reading_order = itemgetter(slice(None, None, -1))


def both_ways(values: Sequence[int]) -> tuple[list[int], list[int]]:
    """One coordinate of some cells, counted from the least value up and from the most down."""
    least, most = min(values), max(values)
    return [value - least for value in values], [most - value for value in values]


@dataclass(frozen=True)
class Lattice(UnitSquares, ABC):
    """The defaults suit cells that are boxes. A drawing shows cells from above."""

    parity: int = 0

    grid: ClassVar[Any]
    dimensions: ClassVar[int] = 2
    usual_moves: ClassVar[Moves] = "flip"  # What a real piece can do.
    turns: ClassVar[int] = 4  # How many make a full circle about the upright axis.
    can_tip: ClassVar[bool] = False  # Whether a piece also turns about the other axes.
    slides: ClassVar[bool] = False  # Whether the pieces of a solid slide past each other.
    facings: ClassVar[int] = 1  # Kinds of cell that no slide takes to each other: 1 or 2.
    lines: ClassVar[dict[Line, float]]  # For a sweep, each with the border that a cell adds.
    has_balls: ClassVar[bool] = False
    has_parity: ClassVar[bool] = False  # Whether `parity` makes any difference.
    has_staggered_layers: ClassVar[bool] = False  # Whether a solid's are drawn as hexagons are.
    leans: ClassVar[tuple[int, ...]] = (0,)  # The ways that a box can lean.

    @abstractmethod
    def neighbours(self, cell: Cell) -> Sequence[Cell]: ...

    def facing(self, cell: Cell) -> int:
        return 0

    def colour(self, cell: Cell) -> int:
        """1 or -1 as on a chequerboard, or 0 if the cells cannot be coloured so."""
        return 1 if sum(cell, self.parity) % 2 == 0 else -1

    def typed_at(self, column: int, row: int, layer: int = 0) -> Cell:
        """The cell at this place in a picture."""
        return (column, row, layer) if self.dimensions == 3 else (column, row)

    def place(self, cell: Cell) -> tuple[int, int, int]:
        """Its column, row and layer in a picture."""
        layer = cell[2] if self.dimensions == 3 else 0
        return cell[0], cell[1], layer

    def indents(self, rows: int) -> list[int]:
        """By how many half cells each row of a solid's layer is drawn to the right."""
        return [0] * rows

    def describe(self, cell: Cell) -> str:
        """A cell as a person counts it, from 1."""
        return f"row {cell[1] + 1}, column {cell[0] + 1}"

    def turned(self, cells: Iterable[Cell]) -> list[Cell]:
        """One step clockwise."""
        return [(-cell[1], cell[0], *cell[2:]) for cell in cells]

    def mirrored(self, cells: Iterable[Cell]) -> list[Cell]:
        return [(-cell[0], *cell[1:]) for cell in cells]

    def turnings(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        """The cells, in their order, after each turn. The first is no turn."""
        found = [list(cells)]
        for _ in range(self.turns - 1):
            found.append(self.turned(found[-1]))
        return found

    def can_turn_into_mirror_image(self, cells: Shape) -> bool:
        """For a connected piece, by a turn that is none of the `turnings`."""
        return False

    def spot(self, cell: Cell) -> tuple[complex, float]:
        """The middle of a cell in space: where it is seen from above, and its height."""
        column, row, layer = self.place(cell)
        return complex(column, row), layer

    def cell_at(self, across: complex, height: float) -> Cell:
        return self.typed_at(round(across.real), round(across.imag), round(height))

    def step(self, start: Cell, end: Cell) -> Cell:
        return tuple(map(sub, end, start))

    def can_slide(self, *step: int) -> bool:
        return True

    def slid(self, cells: Iterable[Cell], step: Cell) -> list[Cell]:
        return [tuple(map(add, cell, step)) for cell in cells]

    def corner(self, cells: Iterable[Cell]) -> Cell:
        """The least of each coordinate."""
        return tuple(map(min, zip(*cells, strict=True)))

    def extent(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        """How many values of each coordinate the cells span."""
        return tuple(max(values) - min(values) + 1 for values in zip(*cells, strict=True))

    def in_reading_order(self, cells: Iterable[Cell]) -> list[Cell]:
        """For many cells, a sort by each axis in turn is quicker than one by `reading_order`."""
        found = list(cells)
        for axis in range(self.dimensions):
            found.sort(key=itemgetter(axis))
        return found

    def at_origin(self, cells: Collection[Cell]) -> list[Cell]:
        """The cells, in their order, slid as near to the origin as they can go."""
        return self.slid(cells, tuple(-least for least in self.corner(cells)))

    def normalised(self, cells: Collection[Cell]) -> Shape:
        """The same for all shapes that differ only by a slide."""
        return frozenset(self.at_origin(cells))

    def images_at_origin(self, cells: Collection[Cell], mirrors: bool) -> list[Iterable[Cell]]:
        """The `turnings` and, with `mirrors`, then their mirror images. Each can be read once."""
        found = self.turnings(cells)
        if mirrors:
            found += [self.mirrored(image) for image in found]
        return [self.at_origin(image) for image in found]

    def box(self, width: int, height: int, lean: int = 0) -> list[Cell]:
        """A rectangle or, on staggered rows, a parallelogram whose rows shift by `lean`."""
        flat = product(range(height), range(width))
        return [self.typed_at(x, y) for y, x in flat]

    def box_place(self, cell: Cell, lean: int = 0) -> Cell:
        """The column and row that a cell has in a box."""
        return cell

    def box_slide(self, columns: int, rows: int, lean: int = 0) -> Cell:
        return columns, rows

    def measure(self, cells: Iterable[Cell], line: Line) -> list[int]:
        """The number of the line that each cell is on."""
        return [sum(map(mul, cell, line)) for cell in cells]

    def repeating(self, cells: Iterable[Cell], period: int) -> list[Cell]:
        """The place of each cell in a pattern that repeats along every axis."""
        return [tuple([value % period for value in cell]) for cell in cells]

    def sweeps(self, cells: Collection[Cell]) -> list[tuple[float, Line]]:
        """Each way to pass a line over the cells, with its longest ragged edge. The shortest come
        first, and start at the narrower end: that leaves the roomy end for when few pieces are
        left to multiply the states."""
        found: list[tuple[float, int, Line]] = []
        for line, border in self.lines.items():
            lengths = Counter(self.measure(cells, line))
            edge = border * max(lengths.values())
            back = tuple(-part for part in line)
            found += (edge, lengths[min(lengths)], line), (edge, lengths[max(lengths)], back)
        return [(edge, line) for edge, _, line in sorted(found, key=itemgetter(0, 1))]

    def order(self, cells: Sequence[Cell], line: Line, along: int = 1) -> list[int]:
        """The cells' numbers line by line. `along` is 1 or -1, for the direction in a line."""
        used = [axis for axis, part in enumerate(line) if part]
        sizes = self.extent(cells)
        weights = [part << 48 for part in line]  # The line outweighs the places within it.
        others = sorted(set(range(len(line))) - {used[-1]}, key=sizes.__getitem__)
        for rank, axis in enumerate(others):
            weights[axis] += along * line[used[0]] << 16 * rank
        return sorted(range(len(cells)), key=self.measure(cells, tuple(weights)).__getitem__)
