"""Parts on one sheet for a laser cutter. One unit is a millimetre."""

import math
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from puzzles._drawing.geometry import Point
from puzzles._drawing.svg import FONTS, xml_text
from puzzles._print.parts import GAP, Part, rows_of

_CUT = {"fill": "none", "stroke": "#ff0000", "stroke-width": "0.1"}
_SCORE = {"fill": "none", "stroke": "#0000ff", "stroke-width": "0.1"}
_ENGRAVE = {"fill": "#000000", "font-family": FONTS, "font-weight": "600", "text-anchor": "middle"}


def cut_out_svg(parts: Sequence[Part], title: str) -> bytes:
    """Engraving comes before cutting, and holes before outlines, as a cut part may shift."""
    squarish = math.sqrt(1.4 * sum((part.width + GAP) * (part.height + GAP) for part in parts))
    placed: list[Part] = []
    right, top = 0.0, float(GAP)
    for shelf in rows_of(parts, max(squarish, *(part.width for part in parts))):
        placed += (parts[number].moved(GAP + left, top) for number, left in shelf.lefts.items())
        right, top = max(right, shelf.width + 2 * GAP), top + shelf.height + GAP
    width, height = _length(right), _length(top)
    size = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg")
    SubElement(root, "title").text = xml_text(title)
    labels = SubElement(root, "g", _ENGRAVE, id="engrave")
    rulings = SubElement(root, "g", _SCORE, id="score")
    cuts = SubElement(root, "g", _CUT, id="cut")
    for part in placed:
        for (x, y), text, _, letters in part.labels:
            place = {"x": _length(x), "y": _length(y + 0.35 * letters)}
            SubElement(labels, "text", place | {"font-size": _length(letters)}).text = xml_text(
                text
            )
        if part.rulings:
            SubElement(rulings, "path", d="".join(map(_path, part.rulings)))
        group = SubElement(cuts, "g")
        for loop in part.cuts:
            SubElement(group, "path", d=f"{_path(loop)}Z")
    indent(root)
    return f"{tostring(root, encoding='unicode')}\n".encode()


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{_length(x)},{_length(y)}" for x, y in points)


def _length(millimetres: float) -> str:
    return f"{round(millimetres, 3):.10g}"
