"""The pieces of a fillit file, and a grid that they lie on."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from puzzles._core.cells import Cell, Shape, normalised, orientations
from puzzles._core.errors import InputError
from puzzles._core.notebook import svg_by

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MAX_PIECES = len(LETTERS)
MAX_ANSWER_SIDE = 128
GAP = "."

_FREE_TETROMINOES = (
    ((0, 0), (1, 0), (2, 0), (3, 0)),
    ((0, 0), (1, 0), (0, 1), (1, 1)),
    ((0, 0), (1, 0), (2, 0), (1, 1)),
    ((1, 0), (2, 0), (0, 1), (1, 1)),
    ((0, 0), (0, 1), (0, 2), (1, 2)),
)
SHAPES: tuple[Shape, ...] = tuple(
    shape for tetromino in _FREE_TETROMINOES for shape in orientations(tetromino)
)
"""The 19 shapes, each as its (x, y) cells."""


@dataclass(frozen=True, init=False)
class Challenge:
    """The pieces in file order, each moved to touch x = 0 and y = 0."""

    pieces: tuple[Shape, ...]

    _repr_svg_ = svg_by("puzzles._fillit.draw:draw")

    def __init__(self, pieces: Iterable[Collection[Cell]]) -> None:
        shapes = tuple(normalised(piece) if piece else frozenset() for piece in pieces)
        if not 1 <= len(shapes) <= MAX_PIECES:
            raise InputError(f"there must be 1 to {MAX_PIECES} pieces, not {len(shapes)}")
        for letter, shape in zip(LETTERS, shapes, strict=False):
            if shape not in SHAPES:
                raise InputError(f"piece {letter} is not four cells joined edge to edge")
        object.__setattr__(self, "pieces", shapes)


@dataclass(frozen=True)
class Packing:
    """A grid of letters and dots, right or wrong. `str` gives it without the last newline."""

    rows: tuple[str, ...]

    _repr_svg_ = svg_by("puzzles._fillit.draw:draw_packing")

    @property
    def side(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        return "\n".join(self.rows)


def cells_by_letter(packing: Packing) -> dict[str, list[Cell]]:
    """The cells that each letter covers, in reading order."""
    found: dict[str, list[Cell]] = {}
    for y, row in enumerate(packing.rows):
        for x, letter in enumerate(row):
            if letter != GAP:
                found.setdefault(letter, []).append((x, y))
    return found


def packing_of(side: int, pieces: Iterable[tuple[str, Iterable[Cell]]]) -> Packing:
    rows = [[GAP] * side for _ in range(side)]
    for letter, cells in pieces:
        for x, y in cells:
            rows[y][x] = letter
    return Packing(tuple("".join(row) for row in rows))
