"""A board and its pieces at true size: what to cut, and what to engrave. Lengths are in mm."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._drawing.geometry import Point, frame_around, inner_sides, joined, outline
from puzzles._drawing.model import Drawing, Text
from puzzles._drawing.packing import Shelf, shelves
from puzzles._print.ink import Placing

MAX_PARTS = 2000
GAP = 3  # Between two parts.


class Part(NamedTuple):
    """From (0, 0) to its width and height. `cuts` are closed loops, with the holes first."""

    name: str
    width: float
    height: float
    cuts: list[list[Point]]
    rulings: list[list[Point]]
    labels: list[Text]

    def moved(self, left: float, top: float) -> "Part":
        at = Placing(left, top, 1)
        labels = [label._replace(centre=at.point(label.centre)) for label in self.labels]
        return self._replace(
            cuts=at.lines(self.cuts), rulings=at.lines(self.rulings), labels=labels
        )

    @property
    def is_whole(self) -> bool:
        return sum(_area(loop) > 0 for loop in self.cuts) == 1


def parts_from(drawings: Iterable[Drawing], cell: float, control: Control) -> list[Part]:
    """The board stays first. The pieces follow from the tallest down, to make even rows."""
    wanted = list(islice(drawings, MAX_PARTS + 1))
    if len(wanted) > MAX_PARTS:
        raise InputError(f"a cut-out has at most {MAX_PARTS:,} parts")
    board, *pieces = (_part(drawing, cell, control) for drawing in wanted)
    pieces.sort(key=lambda piece: -round(piece.height, 3))
    return [board, *(piece._replace(rulings=[]) for piece in pieces)]


def rows_of(parts: Sequence[Part], width: float) -> Iterator[Shelf]:
    return shelves([(part.width, part.height) for part in parts], width, GAP)


def _part(drawing: Drawing, cell: float, control: Control) -> Part:
    geometry, squares = drawing.geometry, drawing.squares
    if not squares:
        raise InputError(f"{drawing.caption} has no cells")
    frame = frame_around(geometry, squares)
    at = Placing(-cell * frame.left, -cell * frame.top, cell)
    labels = [
        Text(at.point(geometry.centre(place)), label, size=0.85 * cell * drawing.label_size(label))
        for place, (_, label, _) in squares.items()
        if label
    ]
    loops = (
        loop for cells in joined(geometry, squares) for loop in outline(geometry, cells, control)
    )
    cuts, rulings = (
        at.lines(map(_corners, sorted(loops, key=_area))),
        at.lines(inner_sides(geometry, squares)),
    )
    return Part(drawing.caption, cell * frame.width, cell * frame.height, cuts, rulings, labels)


def _corners(loop: list[Point]) -> list[Point]:
    """Without the points on a straight run, at each of which a cutter would slow down."""
    around = zip([loop[-1], *loop], loop, [*loop[1:], loop[0]], strict=False)
    return [trio[1] for trio in around if not math.isclose(_area(trio), 0, abs_tol=1e-6)]


def _area(loop: Sequence[Point]) -> float:
    """Negative round a hole."""
    pairs = zip(loop, [*loop[1:], loop[0]], strict=True)
    return sum(x * v - u * y for (x, y), (u, v) in pairs) / 2
