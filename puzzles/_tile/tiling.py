"""An answer, whole or begun: a grid of labels, and the pieces that those stand for."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from puzzles._core.arguments import require_type
from puzzles._core.cells import Cell, Shape
from puzzles._core.notebook import svg_by
from puzzles._tile.model import Challenge, require_challenge, restocked, stock_of

OPEN, OFF_BOARD, UNCOVERED = "*", "#", "."
BETWEEN = ""  # In a row of hexagons, every other x is no cell at all.

Laid = dict[str, Shape]
"""The cells of pieces on the board, by their labels."""


class Placement(NamedTuple):
    """A piece on the board: its name, and its cells in reading order."""

    piece: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Tiling:
    """A grid of labels: a piece's, `*` for open, `#` for off the board, `.` for not covered.

    `rows[y][x]` is the label of cell (x, y). Between two hexagons it is the empty string.
    """

    rows: tuple[tuple[str, ...], ...]
    _challenge: Challenge | None = field(default=None, compare=False, repr=False, kw_only=True)

    _repr_svg_ = svg_by("puzzles._tile.draw:draw_tiling")

    @property
    def placements(self) -> tuple[Placement, ...]:
        """The pieces, in the order of their first cells."""
        names = Labels(self._challenge) if self._challenge else None
        return tuple(
            Placement(names.name_of(label) if names else label, tuple(cells))
            for label, cells in pieces_in(self).items()
        )

    def __str__(self) -> str:
        pitch = 1 + max((len(label) for row in self.rows for label in row), default=1)
        if all(map(all, self.rows)):
            return "\n".join("".join(at.ljust(pitch) for at in row).rstrip() for row in self.rows)
        half = (pitch + 1) // 2
        return "\n".join(
            " " * half * (row[:1] == (BETWEEN,))
            + "".join(label.ljust(2 * half) for label in row if label).rstrip()
            for row in self.rows
        )


class Labels:
    """How a challenge's pieces are told apart in a grid: `L`, or `Y1`, `Y2` if there are copies.

    A name that could be misread with a number after it gets `_` between them.
    """

    def __init__(self, challenge: Challenge) -> None:
        self._stock = stock_of(challenge)
        self._indexes = {piece.name.casefold(): index for index, piece in enumerate(self._stock)}
        self._stems = {name.rstrip("0123456789") for name in self._indexes if name[-1].isdigit()}

    def of(self, index: int) -> Iterator[str]:
        """The labels for one piece's copies, with those of the placed ones first."""
        _, _, most, name, _ = self._stock[index]
        if most == 1:
            return iter([name])
        stem = name
        if name[-1].isdigit() or name.casefold() in self._stems:
            stem += "_"
        numbers = count(1) if most is None else range(1, most + 1)
        labels = (f"{stem}{number}" for number in numbers)
        return (label + "_" * (label.casefold() in self._indexes) for label in labels)

    def index_of(self, label: str) -> int | None:
        """The piece that a label is of, in any letter case. A copy may have any number, or none."""
        label = label.casefold()
        if label in self._indexes:
            return self._indexes[label]
        numbered = re.fullmatch(r"(.+?)_?[0-9]+_?", label)
        index = self._indexes.get(numbered[1]) if numbered else None
        return None if index is None or self._stock[index].most == 1 else index

    def name_of(self, label: str) -> str:
        index = self.index_of(label)
        return label if index is None else self._stock[index].name

    def placed(self, shown: Collection[Shape] = (), taken: Collection[str] = ()) -> Laid:
        """The placed pieces but those `shown` already, with labels that are not `taken`."""
        found: Laid = {}
        for index, piece in enumerate(self._stock):
            if piece.placed:
                free = (label for label in self.of(index) if label not in taken)
                found.update(
                    zip(free, (at for at in piece.placed if at not in shown), strict=False)
                )
        return found


def require_tiling(challenge: object, answer: object, optional: bool = False) -> None:
    require_challenge(challenge)
    if answer is not None or not optional:
        require_type(answer, Tiling, "tile.parse_answer")


def challenge_of(tiling: Tiling) -> Challenge | None:
    """The puzzle that the grid was made or read for, unless a caller built it from rows."""
    return tiling._challenge


def cells_by_label(tiling: Tiling) -> dict[str, list[Cell]]:
    """The cells of each label, in reading order."""
    found: dict[str, list[Cell]] = {}
    for y, row in enumerate(tiling.rows):
        for x, label in enumerate(row):
            found.setdefault(label, []).append((x, y))
    return found


def pieces_in(tiling: Tiling) -> dict[str, list[Cell]]:
    signs = OPEN, OFF_BOARD, UNCOVERED, BETWEEN
    return {label: cells for label, cells in cells_by_label(tiling).items() if label not in signs}


class Grids:
    """Makes the grids of a challenge that have these cells open."""

    def __init__(self, challenge: Challenge, opened: Iterable[Cell]) -> None:
        self._challenge, width = challenge, challenge.width
        self._blank = [UNCOVERED] * (width * challenge.height)
        for x, y in challenge.invalid:
            self._blank[y * width + x] = OFF_BOARD if challenge.lattice.has((x, y)) else BETWEEN
        for x, y in opened:
            self._blank[y * width + x] = OPEN

    def places(self, cells: Iterable[Cell]) -> list[int]:
        width = self._challenge.width
        return [y * width + x for x, y in cells]

    def of(self, laid: Iterable[tuple[str, list[int]]]) -> Tiling:
        """Each label comes with its `places`."""
        grid = self._blank.copy()
        for label, places in laid:
            for place in places:
                grid[place] = label
        rows = zip(*[iter(grid)] * self._challenge.width, strict=False)
        return Tiling(tuple(rows), _challenge=self._challenge)


def tiling_of(
    challenge: Challenge, opened: Iterable[Cell], laid: Mapping[str, Iterable[Cell]]
) -> Tiling:
    """The grid with these cells open, and with the placed pieces and those `laid`."""
    own = {label: frozenset(cells) for label, cells in laid.items()}
    placed = Labels(challenge).placed(set(own.values()), own)  # A grid may number them its own way.
    grids = Grids(challenge, opened)
    return grids.of((label, grids.places(cells)) for label, cells in (placed | own).items())


def with_placed(challenge: Challenge, laid: Mapping[str, Iterable[Cell]]) -> Challenge:
    """The challenge whose solutions are those that have these pieces where they lie."""
    labels, stock = Labels(challenge), list(stock_of(challenge))
    for label, given in laid.items():
        index, cells = labels.index_of(label), frozenset(given)
        assert index is not None, "the rules have passed the labels"
        if cells not in stock[index].placed:
            stock[index] = stock[index]._replace(placed=(*stock[index].placed, cells))
    return restocked(challenge, stock)
