"""Turns drawings into SVG. Everything goes through ElementTree, so users' text stays text."""

import math
from collections.abc import Collection, Iterable, Sequence
from io import StringIO
from xml.etree.ElementTree import Element, ElementTree, SubElement, tostring

from puzzles._core.cells import Cell
from puzzles._core.control import Control
from puzzles._drawing.geometry import Frame, Geometry, outline
from puzzles._drawing.model import (
    THEME,
    Disc,
    Drawing,
    Inset,
    Mark,
    Paint,
    Point,
    Polygon,
    Stroke,
    Text,
    colour_of,
    legible_on,
)

UNIT = 48  # Pixels a cell, until the sheet would pass MAX_PIXELS a side.
MAX_PIXELS = 4000
MAX_LABELLED_SQUARES = 2500  # Past this, a group is labelled once.
FONTS = "Inter, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', 'Liberation Sans', sans-serif"
_DASHED_SHARE = 0.8  # Of a cell's width.


class _WatchedText(StringIO):
    """Spelling out a large picture takes as long as making it, so that obeys a control too."""

    def __init__(self, control: Control) -> None:
        super().__init__()
        self._control = control

    def write(self, text: str) -> int:
        if text.startswith("</"):
            self._control.poll()
        return super().write(text)


def spelled(root: Element, control: Control) -> str:
    text = _WatchedText(control)
    ElementTree(root).write(text, encoding="unicode")
    return text.getvalue() + "\n"


def sheet(drawings: Sequence[Drawing], control: Control) -> Element:
    """The drawings in rows, with margins and captions."""
    if not drawings:
        raise ValueError("there is nothing to draw")
    frames = []
    for drawing in drawings:
        control.poll()
        frames.append(drawing.frame)
    widest = max(frame.width for frame in frames)
    tallest = max(frame.height for frame in frames)
    margin = max(0.5, max(widest, tallest) / 20)
    caption_room = 1.5 * margin if any(drawing.caption for drawing in drawings) else 0
    slot_width, slot_height = widest + margin, tallest + margin + caption_room
    columns = math.ceil(math.sqrt(1.6 * len(drawings) * slot_height / slot_width))
    columns = min(columns, len(drawings))
    width = columns * slot_width + margin
    height = math.ceil(len(drawings) / columns) * slot_height + margin

    root = _root(width, height)
    _add(root, "rect", {"fill": "paper"}, width=_length(width), height=_length(height))
    for index, (drawing, frame) in enumerate(zip(drawings, frames, strict=True)):
        row, column = divmod(index, columns)
        corner = margin + column * slot_width, margin + row * slot_height + caption_room
        group = SubElement(root, "g", transform=f"translate({_points([corner])})")
        if drawing.caption:
            size = min(0.8 * margin, max(0.8, margin / 2), 1.6 * slot_width / len(drawing.caption))
            _add_mark(group, Text((widest / 2, -0.9 * margin), drawing.caption, "ink", size))
        _add_board(group, drawing, frame, control)
    return root


def board(drawing: Drawing) -> str:
    """One drawing with no margin, caption or background, for the page."""
    frame = drawing.frame
    root = _root(frame.width, frame.height)
    _add_board(root, drawing, frame, Control())
    return tostring(root, encoding="unicode")


def xml_text(text: str) -> str:
    """XML cannot hold control characters at all."""
    return "".join(char if char.isprintable() else "\ufffd" for char in text)


def _root(width: float, height: float) -> Element:
    scale = min(UNIT, MAX_PIXELS / max(width, height))
    return Element(
        "svg",
        {"font-family": FONTS, "font-weight": "600", "text-anchor": "middle"}
        | {"stroke-linejoin": "round", "stroke-linecap": "round"},
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_length(width)} {_length(height)}",
        width=str(math.ceil(width * scale)),
        height=str(math.ceil(height * scale)),
    )


def _add_board(parent: Element, drawing: Drawing, frame: Frame, control: Control) -> None:
    if frame.left or frame.top:
        shift = _points([(-frame.left, -frame.top)])
        parent = SubElement(parent, "g", transform=f"translate({shift})")
    geometry = drawing.geometry
    crowded = len(drawing.squares) > MAX_LABELLED_SQUARES
    for (fill, group), cells in drawing.regions().items():
        apart = group is None and not crowded
        path = (
            "".join(_outline(geometry, [cell], control) for cell in cells)
            if apart
            else _outline(geometry, cells, control)
        )
        _add(parent, "path", {"fill": fill, "stroke": "paper"}, d=path, stroke_width=_length(0.06))
        for cell in cells[:1] if crowded else cells:
            control.poll()
            if label := drawing.squares[cell].label:
                size = drawing.label_size(label)
                _add_mark(parent, Text(geometry.centre(cell), label, legible_on(fill), size))
    for mark in drawing.marks:
        control.poll()
        if isinstance(mark, Inset):
            _add_inset(parent, mark, control)
        else:
            _add_mark(parent, mark)
    for marked, paint in ((drawing.highlight, "accent"), (drawing.faults, "fault")):
        if marked:
            path = _outline(geometry, marked, control)
            _add(parent, "path", {"stroke": paint}, d=path, fill="none", stroke_width=_length(0.1))
    if drawing.cited:
        _add_dashes(parent, geometry, drawing.cited)


def _add_dashes(parent: Element, geometry: Geometry, cells: Iterable[Cell]) -> None:
    """Just inside each cell, so that they show beside an outline. A pale line lies under them."""
    path = ""
    for cell in cells:
        x, y = geometry.centre(cell)
        corners = [
            (x + _DASHED_SHARE * (across - x), y + _DASHED_SHARE * (down - y))
            for across, down in geometry.corners(cell)
        ]
        path += f"M{_points(corners)}Z"
    line = {"d": path, "fill": "none", "stroke_linecap": "butt"}
    _add(parent, "path", {"stroke": "paper"}, **line, stroke_width=_length(0.09))
    dashes = {"stroke_width": _length(0.06), "stroke_dasharray": _length(_DASHED_SHARE / 8)}
    _add(parent, "path", {"stroke": "ink"}, **line, **dashes)


def _add_inset(parent: Element, inset: Inset, control: Control) -> None:
    (x, y), drawing, scale = inset
    frame = drawing.frame
    corner = _points([(x - scale * frame.width / 2, y - scale * frame.height / 2)])
    group = SubElement(parent, "g", transform=f"translate({corner}) scale({scale:.7g})")
    _add_board(group, drawing, frame, control)


def _add_mark(parent: Element, mark: Mark) -> None:
    match mark:
        case Stroke(points, paint, width):
            shape = {"points": _points(points), "fill": "none", "stroke_width": _length(width)}
            _add(parent, "polyline", {"stroke": paint}, **shape)
        case Disc((x, y), radius, paint):
            _add(parent, "circle", {"fill": paint}, cx=_length(x), cy=_length(y), r=_length(radius))
        case Polygon(points, paint):
            _add(parent, "polygon", {"fill": paint}, points=_points(points))
        case Text((x, y), text, paint, size):
            place = {"x": _length(x), "y": _length(y + 0.35 * size), "font_size": _length(size)}
            _add(parent, "text", {"fill": paint}, **place).text = xml_text(text)


def _add(parent: Element, tag: str, paints: dict[str, Paint], **attributes: str) -> Element:
    """`paints` maps "fill" or "stroke" to a paint; a themed one also gets a class to restyle."""
    settings = {name.replace("_", "-"): value for name, value in attributes.items()}
    settings |= {role: colour_of(paint) for role, paint in paints.items()}
    if classes := [f"{role}-{paint}" for role, paint in paints.items() if paint in THEME]:
        settings["class"] = " ".join(classes)
    return SubElement(parent, tag, settings)


def _outline(geometry: Geometry, cells: Collection[Cell], control: Control) -> str:
    return "".join(f"M{_points(loop)}Z" for loop in outline(geometry, cells, control))


def _length(cells: float) -> str:
    return f"{cells * UNIT:.7g}"


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_length(x)},{_length(y)}" for x, y in points)
