"""A tray and its pieces at true size: what to cut, and what to engrave. Lengths are in mm."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._drawing.geometry import Frame, Point, inner_sides, joined, outline
from puzzles._drawing.model import Drawing, Text
from puzzles._print.ink import Placing
from puzzles._print.offsets import Loops, area_of, grown
from puzzles._print.pdf import corners_of
from puzzles._protocol.options import LARGEST_CELL, SMALLEST_CELL

MAX_PARTS = 2000

_RIM = 10  # The frame's narrowest side.
# A triangle, the narrowest cell, is gone once each of its sides has moved in by 0.29 of one.
_MOST_OFFSET = 0.25


@dataclass(frozen=True)
class Sizes:
    """`kerf` is the width of the cut, and `clearance` the gap all round the pieces."""

    cell: float = 20
    kerf: float = 0
    clearance: float = 0.3

    def __post_init__(self) -> None:
        require_kind(self.cell, int | float, "a cell's width as a number of millimetres")
        if not SMALLEST_CELL <= self.cell <= LARGEST_CELL:
            raise InputError(
                f"a cell is {SMALLEST_CELL} to {LARGEST_CELL} mm wide, not {self.cell:g}"
            )
        most = _MOST_OFFSET * self.cell
        for name, length, harm in (
            ("kerf", self.kerf, "ruin the parts' holes and inner corners"),
            ("clearance", self.clearance, "ruin the frame's corners"),
        ):
            require_kind(length, int | float, f"the {name} as a number of millimetres")
            if not length >= 0:
                raise InputError(f"a {name} is 0 mm or more, not {length:g}")
            if length > most:
                raise InputError(
                    f"a {name} of {length:g} mm would {harm}: "
                    f"with cells of {self.cell:g} mm it is at most {most:g} mm"
                )


class Part(NamedTuple):
    """From (0, 0) to its width and height. `cuts` are the paths of the tool, and each comes before
    any that encloses it. The material falls into so many `bits`. At most `allowance` of its width
    or height is not cells."""

    name: str
    width: float
    height: float
    cuts: Loops
    rulings: list[list[Point]]
    labels: list[Text]
    bits: int
    allowance: float

    def moved(self, left: float, top: float) -> "Part":
        at = Placing(left, top, 1)
        labels = [label._replace(centre=at.point(label.centre)) for label in self.labels]
        return self._replace(
            cuts=at.lines(self.cuts), rulings=at.lines(self.rulings), labels=labels
        )


def parts_from(drawings: Iterable[Drawing], sizes: Sizes, control: Control) -> list[Part]:
    """Of a board and its pieces: the base, the frame, and the pieces from the tallest down."""
    wanted = list(islice(drawings, MAX_PARTS))
    if len(wanted) + 1 > MAX_PARTS:
        raise InputError(f"a cut-out has at most {MAX_PARTS:,} parts")
    pieces = [
        _part(piece.caption, _edges(piece, sizes, control), sizes, labels=_labels(piece, sizes))
        for piece in wanted[1:]
    ]
    pieces.sort(key=lambda piece: -round(piece.height, 3))
    return [*_tray(wanted[0], sizes, control), *pieces]


def _tray(board: Drawing, sizes: Sizes, control: Control) -> tuple[Part, Part]:
    """The frame is glued on the base, which has a line to show where."""
    opening = grown(_edges(board, sizes, control), sizes.clearance)
    outside = grown([corners_of(_box(opening))], _RIM, is_rounded=True)
    rulings = Placing(0, 0, sizes.cell).lines(inner_sides(board.geometry, board.squares))
    rulings += ([*loop, loop[0]] for loop in opening)
    base = _part("the base", outside, sizes, rulings, _labels(board, sizes))
    frame = _part("the frame", outside + [loop[::-1] for loop in opening], sizes)
    allowance = 2 * (_RIM + 2 * sizes.clearance + sizes.kerf)
    return base._replace(allowance=allowance), frame._replace(allowance=allowance)


def _part(
    name: str,
    edges: Loops,
    sizes: Sizes,
    rulings: Sequence[list[Point]] = (),
    labels: Sequence[Text] = (),
) -> Part:
    """The tool runs half its width outside the material."""
    cuts = sorted(grown(edges, sizes.kerf / 2), key=lambda loop: abs(area_of(loop)))
    box, bits = _box(cuts), sum(area_of(loop) > 0 for loop in edges)
    part = Part(
        name, box.width, box.height, cuts, list(rulings), list(labels), bits, 2 * sizes.kerf
    )
    return part.moved(-box.left, -box.top)


def _edges(drawing: Drawing, sizes: Sizes, control: Control) -> Loops:
    if not drawing.squares:
        raise InputError(f"{drawing.caption} has no cells")
    groups = joined(drawing.geometry, drawing.squares)
    loops = (loop for cells in groups for loop in outline(drawing.geometry, cells, control))
    return Placing(0, 0, sizes.cell).lines(map(_corners, loops))


def _labels(drawing: Drawing, sizes: Sizes) -> list[Text]:
    at, letters = Placing(0, 0, sizes.cell), 0.85 * sizes.cell
    return [
        Text(at.point(drawing.geometry.centre(cell)), text, size=letters * drawing.label_size(text))
        for cell, (_, text, _) in drawing.squares.items()
        if text
    ]


def _box(loops: Loops) -> Frame:
    xs, ys = zip(*chain(*loops), strict=True)
    return Frame(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _corners(loop: list[Point]) -> list[Point]:
    """Without the points on a straight run, at each of which a cutter would slow down."""
    around = zip([loop[-1], *loop], loop, [*loop[1:], loop[0]], strict=False)
    return [trio[1] for trio in around if not math.isclose(area_of(trio), 0, abs_tol=1e-6)]
