"""A picture of a board that the terminal, SVG, PNG and the page all start from.

Lengths are in cells: on squares, the cell (x, y) covers x to x + 1 and y to y + 1. A paint is a
name from THEME, which the page restyles for its dark theme, or a fixed colour `#rrggbb`.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzles._core.cells import Cell
from puzzles._core.notebook import svg_by
from puzzles._core.text import shown_width
from puzzles._drawing.geometry import UNIT_SQUARES, Frame, Geometry, cell_area, frame_around
from puzzles._drawing.geometry import Point as Point

Paint = str

THEME: Mapping[Paint, str] = {
    "paper": "#ffffff",
    "ink": "#1f2733",
    "faint": "#8a94a3",
    "board": "#e9edf2",
    "open": "#fff6d8",
    "solid": "#4a5463",
    "water": "#cfe7f5",
    "wood": "#a9713a",
    "beam": "#e5322d",
    "good": "#1b9150",
    "accent": "#2563eb",
    "fault": "#d61f45",
}
_PIECE_COLOURS = (
    *("#f28b82", "#7fb2f0", "#f9cf58", "#7dcf95", "#c69cf0", "#fbab60", "#6fd3d6"),
    *("#f59fd0", "#bcd65c", "#9fa8f7", "#d2ae88", "#a9c4cf", "#e8dd9a"),
)


class Square(NamedTuple):
    """One cell. Neighbours with the same `group` are drawn as one piece."""

    fill: Paint
    label: str = ""
    group: str | None = None


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    paint: Paint
    width: float


class Disc(NamedTuple):
    centre: Point
    radius: float
    paint: Paint


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    paint: Paint


class Text(NamedTuple):
    centre: Point
    text: str
    paint: Paint = "ink"
    size: float = 0.4


class Glyph(NamedTuple):
    """Characters for a terminal. With no `paint`, the text takes one that reads on the fill.

    A glyph that belongs to a `cell` is recoloured when that cell is news or at fault.
    """

    text: str
    paint: Paint | None = None
    fill: Paint | None = None
    cell: Cell | None = None


class Inset(NamedTuple):
    """Another drawing, without its caption, about this centre."""

    centre: Point
    drawing: "Drawing"
    scale: float = 1


Mark = Stroke | Disc | Polygon | Text | Inset


class Drawing(NamedTuple):
    """A board, ready for `to_svg`, `to_png` or `save_picture`. Its fields are not public.

    `marks` lie over the squares, in order. A terminal cannot show them, so a drawing that depends
    on them also gives `glyphs`, the rows to print in place of the squares. `highlight` cells are
    outlined as news, and `faults` as wrong. `cited` cells, which a hint's reason speaks of, are
    dashed. `width` and `height` count values of x and y; `shown` is the frame of a drawing that
    does not end at whole ones.
    """

    width: int
    height: int
    squares: Mapping[Cell, Square]
    marks: Sequence[Mark] = ()
    glyphs: Sequence[Sequence[Glyph]] = ()
    caption: str = ""
    highlight: Sequence[Cell] = ()
    faults: Sequence[Cell] = ()
    geometry: Geometry = UNIT_SQUARES
    shown: Frame | None = None
    cited: Sequence[Cell] = ()

    @property
    def sides(self) -> int:
        """Of a cell."""
        return len(self.geometry.corners((0, 0)))

    @property
    def frame(self) -> Frame:
        """The part of the plane that is shown."""
        if self.shown:
            return self.shown
        if self.sides == 4 or not self.squares:
            return Frame(0, 0, self.width, self.height)
        return frame_around(self.geometry, self.squares)

    def label_size(self, label: str) -> float:
        """Of text that fits on a cell."""
        return math.sqrt(cell_area(self.geometry)) * min(0.42, 1.2 / (shown_width(label) or 1))

    def regions(self) -> dict[tuple[Paint, str | None], list[Cell]]:
        """The cells of each fill and group."""
        regions: dict[tuple[Paint, str | None], list[Cell]] = {}
        for cell, square in self.squares.items():
            regions.setdefault((square.fill, square.group), []).append(cell)
        return regions

    def _repr_svg_(self) -> str:
        return svg_by()(self)


def piece_colour(index: int) -> Paint:
    return _PIECE_COLOURS[index % len(_PIECE_COLOURS)]


def centre_of(cell: Cell) -> Point:
    return UNIT_SQUARES.centre(cell)


def colour_of(paint: Paint) -> str:
    return THEME.get(paint, paint)


def mixed(start: tuple[int, ...], end: tuple[int, ...], share: float) -> Paint:
    """A colour so far on the way from one red, green and blue to another."""
    parts = (round(a + share * (b - a)) for a, b in zip(start, end, strict=True))
    return f"#{bytes(parts).hex()}"


def is_dark(paint: Paint) -> bool:
    red, green, blue = rgb_of(paint)
    return 0.3 * red + 0.59 * green + 0.11 * blue < 135


def rgb_of(paint: Paint) -> tuple[int, ...]:
    """Its red, green and blue, from 0 to 255."""
    return tuple(bytes.fromhex(colour_of(paint)[1:]))


def legible_on(fill: Paint) -> Paint:
    """A paint for text on this fill."""
    if is_dark(fill):
        return THEME["paper"]
    return "ink" if fill in THEME else THEME["ink"]
