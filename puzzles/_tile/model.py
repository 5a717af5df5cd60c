"""A map, a choice of open cells on it, and a grid of pieces."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from puzzles._core.cells import Cell, Shape
from puzzles._core.errors import InputError, quote

MAX_SIDE = 1024
MAX_GRID = 65_536
MAX_CELLS = 4096
MAX_PIECES = 1024
MAX_PIECE_CELLS = 16_384  # In all the pieces together.
MAX_AREAS = 32
MAX_SELECTIONS = 1_000_000

OPEN, OFF_BOARD, UNCOVERED = "*", "#", "."

Selection = tuple[int, ...]
"""The number of the open cell of each area, in file order."""

Leave = Sequence[int] | Mapping[str, int] | None
"""A selection as callers give it: numbers in file order, or by the areas' names."""


class Area(NamedTuple):
    """Cells of which one is left open. They are numbered from `first`."""

    name: str
    first: int
    cells: tuple[Cell, ...]

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + len(self.cells))


class Piece(NamedTuple):
    """A piece that is `placed` already lies on exactly these cells."""

    cells: Shape
    placed: bool = False


@dataclass(frozen=True)
class Challenge:
    """A map. Every cell of the rectangle that is not `invalid` belongs to the board.

    `sunday_first` says that a weekday area starts with Sunday and not Monday.
    """

    width: int
    height: int
    pieces: tuple[Piece, ...]
    invalid: Shape = frozenset()
    areas: tuple[Area, ...] = ()
    sunday_first: bool = False

    def __post_init__(self) -> None:
        require_size(self.width, self.height)
        pieces = tuple(Piece(_cell_set(cells), bool(placed)) for cells, placed in self.pieces)
        areas = tuple(Area(name.lower(), first, tuple(cells)) for name, first, cells in self.areas)
        invalid = frozenset(filter(self._in_rectangle, _cell_set(self.invalid)))
        for name, value in (("pieces", pieces), ("areas", areas), ("invalid", invalid)):
            object.__setattr__(self, name, value)
        self._require_limits()
        self._require_sound_areas()
        self._require_sound_pieces()

    @property
    def board(self) -> Shape:
        return frozenset(product(range(self.width), range(self.height))) - self.invalid

    def _in_rectangle(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def _require_limits(self) -> None:
        for amount, limit, things in (
            (self.width * self.height - len(self.invalid), MAX_CELLS, "cells on the board"),
            (len(self.pieces), MAX_PIECES, "pieces"),
            (sum(len(piece.cells) for piece in self.pieces), MAX_PIECE_CELLS, "cells of pieces"),
            (len(self.areas), MAX_AREAS, "areas"),
        ):
            if amount > limit:
                raise InputError(f"there are {amount:,} {things}, and the limit is {limit:,}")

    def _require_sound_areas(self) -> None:
        for name, _, cells in self.areas:
            if name.split() != [name] or name in ("end", "invalid"):
                raise InputError(f"{quote(name)} cannot be the name of an area")
            if not cells or not all(map(self._in_rectangle, _cell_set(cells))):
                raise InputError(f"area {quote(name)} needs cells, all of them inside the map")

    def _require_sound_pieces(self) -> None:
        room = set(self.board)
        for index, (cells, placed) in enumerate(self.pieces):
            if not cells:
                raise InputError(f"piece {label_of(index)} has no cells")
            if placed and not cells <= room:
                raise InputError(f"placed piece {label_of(index)} is off the board or on another")
            room -= cells if placed else set()


@dataclass(frozen=True)
class Tiling:
    """A grid of labels: a piece's, `*` for open, `#` for off the board, `.` for not yet covered."""

    rows: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        width = max((len(label) for row in self.rows for label in row), default=1)
        return "\n".join(
            " ".join(label.ljust(width) for label in row).rstrip() for row in self.rows
        )


def require_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE and width * height <= MAX_GRID):
        raise InputError(
            f"a map has sides of 1 to {MAX_SIDE:,} and at most {MAX_GRID:,} cells, "
            f"not {width:,} by {height:,}"
        )


def _cell_set(cells: Iterable[Cell]) -> Shape:
    found = frozenset((x, y) for x, y in cells)
    if not all(isinstance(at, int) and 0 <= at < MAX_SIDE for cell in found for at in cell):
        raise InputError(f"a coordinate is a whole number from 0 to {MAX_SIDE - 1:,}")
    return found


def label_of(index: int) -> str:
    """A to Z, then AA onward."""
    rest, letter = divmod(index, 26)
    return (label_of(rest - 1) if rest else "") + chr(ord("A") + letter)


def cells_by_label(tiling: Tiling) -> dict[str, list[Cell]]:
    """The cells of each label, in reading order."""
    found: dict[str, list[Cell]] = {}
    for y, row in enumerate(tiling.rows):
        for x, label in enumerate(row):
            found.setdefault(label, []).append((x, y))
    return found


def tiling_of(challenge: Challenge, opened: Iterable[Cell], laid: Mapping[int, Shape]) -> Tiling:
    """The grid with these cells open, and the placed pieces and those `laid` by their index."""
    rows = [[UNCOVERED] * challenge.width for _ in range(challenge.height)]
    layers = [(OPEN, opened), (OFF_BOARD, challenge.invalid)]
    layers += [
        (label_of(index), cells) for index, cells in (placed_pieces(challenge) | dict(laid)).items()
    ]
    for label, cells in layers:
        for x, y in cells:
            rows[y][x] = label
    return Tiling(tuple(map(tuple, rows)))


def placed_pieces(challenge: Challenge) -> dict[int, Shape]:
    return {index: piece.cells for index, piece in enumerate(challenge.pieces) if piece.placed}


def ranges_of(challenge: Challenge) -> str:
    return ", ".join(f"{area.name} {area.first} to {area.numbers[-1]}" for area in challenge.areas)


def spell_selection(challenge: Challenge, selection: Selection) -> str:
    """As --leave takes it."""
    pairs = zip(challenge.areas, selection, strict=True)
    return ",".join(f"{area.name}={number}" for area, number in pairs)


def selections(challenge: Challenge) -> Iterator[Selection]:
    """Every selection; the last area changes fastest."""
    total = prod(len(area.cells) for area in challenge.areas)
    if total > MAX_SELECTIONS:
        raise InputError(f"there are {total:,} selections, and the limit is {MAX_SELECTIONS:,}")
    return product(*(area.numbers for area in challenge.areas))


def selection_of(challenge: Challenge, leave: Leave) -> Selection:
    """Checks a caller's selection against the areas."""
    names = [area.name for area in challenge.areas]
    numbers = leave or ()
    if isinstance(numbers, Mapping):
        by_name = {name.lower(): number for name, number in numbers.items()}
        if names and sorted(by_name) != sorted(names):
            raise InputError(f"name each area once: {ranges_of(challenge)}")
        numbers = [by_name[name] for name in names or by_name]
    if numbers and not names:
        raise InputError("this map has no areas, so no cell can be left open")
    if len(numbers) != len(names):
        raise InputError(f"give one number for each area: {ranges_of(challenge)}")
    for number, area in zip(numbers, challenge.areas, strict=True):
        if not isinstance(number, int) or number not in area.numbers:
            raise InputError(
                f"{area.name} {number!r} is not from {area.first} to {area.numbers[-1]}"
            )
    return tuple(numbers)


def open_cells(challenge: Challenge, selection: Selection) -> Shape:
    """The cells of the board that the selection leaves open."""
    pairs = zip(challenge.areas, selection, strict=True)
    return frozenset(area.cells[number - area.first] for area, number in pairs) - challenge.invalid
