"""A board and its pieces, as the files to make them from."""

from collections.abc import Iterable
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError, quote
from puzzles._drawing.model import Drawing
from puzzles._drawing.packing import Size
from puzzles._print.book import Printout, Settings
from puzzles._print.cut_pdf import cut_out_pdf
from puzzles._print.cut_svg import cut_out_svgs
from puzzles._print.fonts import FontPath, Fonts
from puzzles._print.letters import Letters
from puzzles._print.parts import Sizes, parts_from

SMALLEST_SHEET, LARGEST_SHEET = 10, 10_000


class CutOut(NamedTuple):
    printout: Printout
    parts: int


def make_cut_out(
    drawings: Iterable[Drawing],
    form: str,
    sizes: Sizes,
    sheet: Size | None,
    settings: Settings,
    font: FontPath | None,
    control: Control,
) -> CutOut:
    if form not in ("pdf", "svg"):
        raise InputError(f"a cut-out is a pdf or an svg, not {quote(str(form))}")
    if sheet and form == "pdf":
        raise InputError("--sheet is for an .svg, and a .pdf takes --paper")
    if not all(SMALLEST_SHEET <= side <= LARGEST_SHEET for side in sheet or ()):
        raise InputError(f"a sheet's sides are {SMALLEST_SHEET} to {LARGEST_SHEET:,} mm long")
    _, frame, *pieces = parts = parts_from(drawings, sizes, control)
    if form == "pdf":
        printout = cut_out_pdf(parts, sizes.cell, settings, Fonts(font), control)
    else:
        letters = Letters(font)
        first, *rest = cut_out_svgs(parts, sheet, settings.title or "", letters, control)
        printout = Printout(first, 1 + len(rest), letters.warnings(), rest)
    loose = dict.fromkeys(piece.name for piece in pieces if piece.bits > 1)
    notes = [f"{name} falls apart when it is cut out" for name in loose]
    if frame.bits > 1:
        notes.append(
            f"the frame is in {frame.bits} parts: glue each where the base has its outline"
        )
    return CutOut(printout._replace(warnings=[*printout.warnings, *notes]), len(parts))
