"""Parts on paper, to cut out with scissors or to glue on wood."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._drawing.geometry import Frame, Point
from puzzles._print.book import Printout, Settings
from puzzles._print.fonts import Fonts
from puzzles._print.nesting import fits, nested
from puzzles._print.parts import Part
from puzzles._print.pdf import BLACK, GREY, Pdf, Style, corners_of

MAX_PAGES = 200

_MARGIN, _FOOT = 10, 10
_RULER = 50
_ENGRAVING = "#9a9a9a"
_NOTE = Style(2.8, colour=GREY)


class _Page(NamedTuple):
    """Parts from `corner`. `section` is set if one is spread over several."""

    parts: list[Part]
    section: str = ""
    corner: Point = (0, 0)


def cut_out_pdf(
    parts: Sequence[Part], cell: float, settings: Settings, fonts: Fonts, control: Control
) -> Printout:
    """The paper lies whichever way splits fewer parts, or else takes fewer pages."""
    sizes = settings.paper_size, settings.paper_size[::-1]
    layouts = {
        size: list(islice(_pages(parts, _area(size), control), MAX_PAGES + 1)) for size in sizes
    }
    size = min(sizes, key=lambda at: (len(_oversize(parts, _area(at))), len(layouts[at])))
    pages, area = layouts[size], _area(size)
    if len(pages) > MAX_PAGES:
        raise InputError(f"it needs over {MAX_PAGES} pages: choose a smaller --cell, or an .svg")
    pdf = Pdf(size, settings.title or "", fonts)
    for page in pages:
        control.poll(fraction=pdf.pages / len(pages))
        pdf.new_page()
        if page.section:
            _paint_section(pdf, page, area)
        else:
            _paint_parts(pdf, page)
        words = f"cells of {cell:g} mm", page.section, f"page {pdf.pages} of {len(pages)}"
        _paint_footer(pdf, area, settings.title or "", ", ".join(filter(None, words)))
    notes = [_spread_warning(part, cell, sizes) for part in _oversize(parts, area)]
    return Printout(pdf.finished(), pdf.pages, [*dict.fromkeys(notes), *fonts.warnings()])


def _area(size: tuple[float, float]) -> Frame:
    return Frame(_MARGIN, _MARGIN, size[0] - 2 * _MARGIN, size[1] - 2 * _MARGIN - _FOOT)


def _oversize(parts: Sequence[Part], area: Frame) -> list[Part]:
    return [part for part in parts if not fits(part, area)]


def _spread_warning(part: Part, cell: float, papers: Sequence[tuple[float, float]]) -> str:
    """A part's `allowance` does not shrink with its cells."""
    extra = part.allowance
    share = max(
        min((width - extra) / (part.width - extra), (height - extra) / (part.height - extra))
        for _, _, width, height in map(_area, papers)
    )
    return (
        f"{part.name} is spread over several pages, to be joined at their grey frames; "
        f"with cells of {math.floor(10 * cell * share) / 10:g} mm it fits on one"
    )


def _pages(parts: Sequence[Part], area: Frame, control: Control) -> Iterator[_Page]:
    for part in _oversize(parts, area):
        across, down = math.ceil(part.width / area.width), math.ceil(part.height / area.height)
        for row, column in product(range(down), range(across)):
            corner = area.left - column * area.width, area.top - row * area.height
            yield _Page([part], f"{part.name}: row {row + 1}, column {column + 1}", corner)
    for page in nested([part for part in parts if fits(part, area)], area, control):
        yield _Page(page)


def _paint_section(pdf: Pdf, page: _Page, area: Frame) -> None:
    pdf.lines([[*corners_of(area), area[:2]]], _ENGRAVING, 0.1)
    left, top, width, height = area
    with pdf.clipped(Frame(left - 0.2, top - 0.2, width + 0.4, height + 0.4)):
        _paint_parts(pdf, page)


def _paint_parts(pdf: Pdf, page: _Page) -> None:
    for part in (part.moved(*page.corner) for part in page.parts):
        pdf.lines(part.rulings, _ENGRAVING, 0.1)
        pdf.shape(part.cuts, edge=BLACK, width=0.25)
        for label in part.labels:
            pdf.text(label.centre, label.text, Style(label.size, is_bold=True), 0.5)


def _paint_footer(pdf: Pdf, area: Frame, title: str, facts: str) -> None:
    left, right, y = area.left, area.left + area.width, pdf.height - _MARGIN - 1.5
    ticks = [((left + x, y - 1.5), (left + x, y + 1.5)) for x in range(0, _RULER + 1, 10)]
    pdf.lines([((left, y), (left + _RULER, y)), *ticks], GREY, 0.15)
    pdf.text((left + _RULER + 2, y), f"{_RULER} mm: print at actual size", _NOTE)
    pdf.text((right, y), facts, _NOTE, 1)
    pdf.text((right, y - 4), pdf.shortened(title, _NOTE, area.width), _NOTE, 1)
