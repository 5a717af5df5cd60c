"""Parts on sheets for a laser cutter. One unit is a millimetre."""

import math
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._drawing.geometry import Frame, Point
from puzzles._drawing.packing import Size
from puzzles._drawing.svg import xml_text
from puzzles._print.letters import Letters
from puzzles._print.nesting import GAP, fits, nested
from puzzles._print.parts import Part

MAX_SHEETS = 200

_HAIRLINE = "0.025"  # Millimetres. A cutter that works through a print driver engraves wider lines.
_CUT = {"fill": "none", "stroke": "#ff0000", "stroke-width": _HAIRLINE}
_SCORE = {"fill": "none", "stroke": "#0000ff", "stroke-width": _HAIRLINE}
_ENGRAVE = {"fill": "#000000", "fill-rule": "evenodd"}


def cut_out_svgs(
    parts: Sequence[Part], sheet: Size | None, title: str, letters: Letters, control: Control
) -> list[bytes]:
    """A file for each sheet. With no size given, there is one that holds all."""
    if sheet:
        sheets = _on_sheets(parts, sheet, control)
    else:
        sheets = [_on_one_sheet(parts, control)]
        xs, ys = zip(*(at for part in sheets[0] for loop in part.cuts for at in loop), strict=True)
        sheet = max(xs) + GAP, max(ys) + GAP
    files = [_svg(placed, sheet, title, letters, control) for placed in sheets]
    letters.require_all()
    return files


def _on_one_sheet(parts: Sequence[Part], control: Control) -> list[Part]:
    area = sum((part.width + GAP) * (part.height + GAP) for part in parts)
    width = max(math.sqrt(1.4 * area), *(part.width for part in parts))
    return nested(parts, Frame(GAP, GAP, width, math.inf), control)[0]


def _on_sheets(parts: Sequence[Part], sheet: Size, control: Control) -> list[list[Part]]:
    area = Frame(GAP, GAP, sheet[0] - 2 * GAP, sheet[1] - 2 * GAP)
    for part in parts:
        if not fits(part, area):
            width, height = (math.ceil(side + 2 * GAP - 1e-6) for side in (part.width, part.height))
            fits_turned = width <= sheet[1] and height <= sheet[0]
            turned = f"turn the sheet to {sheet[1]:g}x{sheet[0]:g}mm"
            raise InputError(
                f"{part.name} needs a sheet of {width}x{height}mm: "
                + (turned if fits_turned else "choose a larger --sheet or a smaller --cell")
            )
    sheets = nested(parts, area, control)
    if len(sheets) > MAX_SHEETS:
        raise InputError(f"it needs over {MAX_SHEETS} sheets: choose a larger --sheet")
    return sheets


def _svg(parts: list[Part], sheet: Size, title: str, letters: Letters, control: Control) -> bytes:
    """Engraving comes before cutting, as a cut part may shift."""
    width, height = map(_length, sheet)
    size = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg")
    SubElement(root, "title").text = xml_text(title)
    labels = SubElement(root, "g", _ENGRAVE, id="engrave")
    rulings = SubElement(root, "g", _SCORE, id="score")
    cuts = SubElement(root, "g", _CUT, id="cut")
    for part in parts:
        for label in part.labels:
            control.poll()
            path = "".join(f"{_path(loop)}Z" for loop in letters.outlines(label))
            SubElement(labels, "path", {"aria-label": xml_text(label.text)}, d=path)
        if part.rulings:
            SubElement(rulings, "path", d="".join(map(_path, part.rulings)))
        group = SubElement(cuts, "g", {"aria-label": xml_text(part.name)})
        for loop in part.cuts:
            SubElement(group, "path", d=f"{_path(loop)}Z")
    indent(root)
    return f"{tostring(root, encoding='unicode')}\n".encode()


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{_length(x)},{_length(y)}" for x, y in points)


def _length(millimetres: float) -> str:
    return f"{round(millimetres, 3):.10g}"
