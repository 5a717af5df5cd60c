"""A drawing on paper: outlines carry the picture, so that it reads in grey and takes little ink."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._drawing.geometry import Frame, Point, inner_sides, outline
from puzzles._drawing.model import (
    THEME,
    Disc,
    Drawing,
    Inset,
    Mark,
    Paint,
    Polygon,
    Stroke,
    Text,
    colour_of,
    is_dark,
    rgb_of,
)
from puzzles._print.pdf import BLACK, Pdf, Style

_BLANK = ("paper", "board", "water")  # As a cell's fill.
_SOLID = "#c4c4c4"
_GRID = "#aaaaaa"
_INKS = {"ink": BLACK, "faint": "#777777", "wood": "#e6cfb4"}
_TINT = 0.3  # The share of a light colour that is kept.
_EASY_TO_READ = 2.5  # Millimetres. On a small cell, a short label grows towards this.
_MOST_GROWTH = {1: 1.8, 2: 1.35}  # By its length.


class Placing(NamedTuple):
    """Where a drawing's (0, 0) is on the page, and the millimetres in a cell."""

    x: float
    y: float
    scale: float

    @classmethod
    def about(cls, centre: Point, frame: Frame, scale: float) -> "Placing":
        x, y = frame.left + frame.width / 2, frame.top + frame.height / 2
        return cls(centre[0] - scale * x, centre[1] - scale * y, scale)

    def point(self, point: Point) -> Point:
        return self.x + self.scale * point[0], self.y + self.scale * point[1]

    def lines(self, lines: Iterable[Sequence[Point]]) -> list[list[Point]]:
        left, top, scale = self
        return [[(left + scale * x, top + scale * y) for x, y in line] for line in lines]


def scale_to_fit(drawing: Drawing, width: float, height: float) -> float:
    frame = drawing.frame
    return min(width / frame.width, height / frame.height)


def least_scale_to_read(drawing: Drawing) -> float:
    """The millimetres in a cell from which all its writing is easy to read."""
    sizes = [
        _MOST_GROWTH.get(len(label), 1.1) * drawing.label_size(label)
        for label in {square.label for square in drawing.squares.values()}
        if label
    ]
    sizes += [mark.size for mark in drawing.marks if isinstance(mark, Text)]
    insets = (mark for mark in drawing.marks if isinstance(mark, Inset))
    scales = [least_scale_to_read(inset.drawing) / inset.scale for inset in insets]
    return max([0, *scales, *(_EASY_TO_READ / size for size in sizes)])


def paint_in(pdf: Pdf, drawing: Drawing, box: Frame, largest: float, control: Control) -> None:
    """In the middle of the box, as large as it fits, but with cells of at most `largest`."""
    scale = min(largest, scale_to_fit(drawing, box.width, box.height))
    centre = box.left + box.width / 2, box.top + box.height / 2
    _paint(pdf, drawing, Placing.about(centre, drawing.frame, scale), control)


def _paint(pdf: Pdf, drawing: Drawing, at: Placing, control: Control) -> None:
    control.poll()
    _paint_squares(pdf, drawing, at, control)
    for mark in drawing.marks:
        _paint_mark(pdf, mark, at, control)
    for cells, paint in ((drawing.highlight, "accent"), (drawing.faults, "fault")):
        loops = at.lines(outline(drawing.geometry, cells, control))
        pdf.shape(loops, edge=_ink(paint), width=0.12 * at.scale)


def _paint_squares(pdf: Pdf, drawing: Drawing, at: Placing, control: Control) -> None:
    geometry, squares, pen = drawing.geometry, drawing.squares, min(0.55, 0.09 * at.scale)
    borders = []
    for (fill, _), cells in drawing.regions().items():
        loops = at.lines(outline(geometry, cells, control))
        borders += loops
        if fill not in _BLANK:
            pdf.shape(loops, _area_ink(fill))
    ruled = (cell for cell, square in squares.items() if square.fill != "water")
    pdf.lines(at.lines(inner_sides(geometry, ruled)), _GRID, pen / 5)
    pdf.shape(borders, edge=BLACK, width=pen)
    for cell, (fill, label, _) in squares.items():
        if label:
            size = at.scale * drawing.label_size(label)
            size = max(1.1 * size, min(_EASY_TO_READ, _MOST_GROWTH.get(len(label), 1) * size))
            style = Style(size, is_bold=fill != "board")
            pdf.text(at.point(geometry.centre(cell)), label, style, 0.5)


def _paint_mark(pdf: Pdf, mark: Mark, at: Placing, control: Control) -> None:
    match mark:
        case Stroke(points, paint, width):
            pdf.lines(at.lines([points]), _ink(paint), width * at.scale)
        case Disc(centre, radius, paint):
            pdf.disc(at.point(centre), radius * at.scale, _ink(paint))
        case Polygon(points, paint):
            pdf.shape(at.lines([points]), _ink(paint))
        case Text(centre, text, paint, size):
            pdf.text(at.point(centre), text, Style(size * at.scale, True, _ink(paint)), 0.5)
        case Inset(centre, inner, scale):
            placing = Placing.about(at.point(centre), inner.frame, scale * at.scale)
            _paint(pdf, inner, placing, control)


@lru_cache(maxsize=256)
def _ink(paint: Paint) -> str:
    """Dark paints make lines and signs, and stay. Light ones fill areas, and fade."""
    if paint in _INKS or is_dark(paint):
        return _INKS.get(paint, colour_of(paint))
    return _faded(paint)


def _area_ink(fill: Paint) -> str:
    """A dark blue piece stays blue, and the theme's dark fills become one grey."""
    if not is_dark(fill):
        return _ink(fill)
    return _SOLID if fill in THEME else _faded(fill)


def _faded(paint: Paint) -> str:
    faded = (round(255 - _TINT * (255 - value)) for value in rgb_of(paint))
    return f"#{bytes(faded).hex()}"
