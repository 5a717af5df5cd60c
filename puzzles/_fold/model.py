"""Grids, folds and the boxes that they double."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from puzzles._core.cells import describe
from puzzles._core.errors import InputError, quote
from puzzles._core.notebook import svg_by

MAX_SIDE = 256
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
EMPTY = "."
HOLE = "#"
DIRECTIONS = {"U": "up", "D": "down", "L": "left", "R": "right"}
HEADINGS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
FOLDS = frozenset(colour + direction for colour in LETTERS for direction in DIRECTIONS)
FOLD_FORM = "a fold is a colour's letter and then U, D, L or R"

Folds = tuple[str, ...]


class Box(NamedTuple):
    """A rectangle of cells, with all four edges included."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    def beside(self, direction: str) -> "Box":
        """The box of the same size that a fold in this direction lands on."""
        left, top, right, bottom = self
        dx, dy = HEADINGS[direction]
        dx, dy = dx * (right - left + 1), dy * (bottom - top + 1)
        return Box(left + dx, top + dy, right + dx, bottom + dy)

    def joined(self, neighbour: "Box") -> "Box":
        """This box and one beside it, as one."""
        first, last = (self, neighbour) if self < neighbour else (neighbour, self)
        return Box(first.left, first.top, last.right, last.bottom)

    def fits(self, width: int, height: int) -> bool:
        """Whether it lies within a grid of that size."""
        return self.left >= 0 and self.top >= 0 and self.right < width and self.bottom < height


@dataclass(frozen=True, init=False)
class Challenge:
    """A grid, as rows of capital letters (tiles), '.' (empty cells) and '#' (holes).

    A space is taken as '.'. `str` gives the rows without the last newline.
    """

    rows: tuple[str, ...]

    _repr_svg_ = svg_by("puzzles._fold.draw:draw")

    def __init__(self, rows: Iterable[str]) -> None:
        given = tuple(islice(rows, MAX_SIDE + 1))
        if isinstance(rows, str) or not all(isinstance(row, str) for row in given):
            raise InputError("a challenge takes a list of rows, each a string; parse reads text")
        if not 1 <= len(given) <= MAX_SIDE or not 1 <= len(given[0]) <= MAX_SIDE:
            raise InputError(f"a grid has 1 to {MAX_SIDE} rows and 1 to {MAX_SIDE} columns")
        for y, row in enumerate(given):
            if len(row) != len(given[0]):
                raise InputError(f"row {y + 1} is not as long as row 1")
            if stray := re.search(r"[^A-Z.# ]", row):
                place = describe((stray.start(), y))
                raise InputError(f"{quote(stray[0])} at {place} is no capital letter, '.' or '#'")
        object.__setattr__(self, "rows", tuple(row.replace(" ", EMPTY) for row in given))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def colours(self) -> str:
        """The letters in the grid, in alphabetical order."""
        cells = "".join(self.rows)
        return "".join(letter for letter in LETTERS if letter in cells)

    def __str__(self) -> str:
        return "\n".join(self.rows)


def boxes_of(challenge: Challenge) -> dict[str, Box]:
    """The bounding box of each colour, in alphabetical order."""
    cells, width = "".join(challenge.rows), challenge.width
    boxes = {}
    for colour in challenge.colours:
        top, bottom = cells.index(colour) // width, cells.rindex(colour) // width
        rows = [row for row in challenge.rows[top : bottom + 1] if colour in row]
        left = min([row.index(colour) for row in rows])
        boxes[colour] = Box(left, top, max([row.rindex(colour) for row in rows]), bottom)
    return boxes


def as_folds(answer: Iterable[str]) -> Folds:
    """A caller's answer, refused unless each item has the form of a fold."""
    if isinstance(answer, str):
        raise InputError("an answer is a sequence such as ('AL', 'BU'); parse_answer reads text")
    folds = tuple(answer)
    for fold in folds:
        if not isinstance(fold, str) or fold not in FOLDS:
            raise InputError(f"{quote(str(fold))} is not a fold: {FOLD_FORM}, in capitals")
    return folds


def in_words(fold: str) -> str:
    return f"{fold[0]} {DIRECTIONS[fold[1]]}"
