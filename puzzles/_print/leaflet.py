"""A leaflet: a page for each month, laid out as on a wall calendar, with a picture for each day."""

from dataclasses import replace

from puzzles._core.control import Control
from puzzles._drawing.geometry import Frame
from puzzles._print.book import MAX_TITLE, Printout, Settings
from puzzles._print.entries import Subject
from puzzles._print.fonts import Fonts
from puzzles._print.ink import paint_in, scale_to_fit
from puzzles._print.pdf import GREY, Pdf, Style
from puzzles._print.sheets import LEGIBLE_CELL
from puzzles._protocol.leaflet import Day, Leaflet

_MARGIN, _HEAD, _GUTTER, _OVER_PICTURE = 10, 19, 3.2, 5
_WEEKS, _DAYS = 6, 7
_LARGEST_CELL = 9
_HEADING, _NUMBER = Style(7, is_bold=True), Style(4, is_bold=True)
_WEEKDAY, _NOTE = Style(3.4, is_bold=True), Style(3, colour=GREY)


def make_leaflet(
    subject: Subject, dates: str, hints: bool, settings: Settings, fonts: Fonts, control: Control
) -> tuple[Printout, int]:
    """Solves each day and prints them all. Also gives the number of days.

    With no title in the settings, it has the calendar's own name, or else the subject's.
    """
    leaflet = subject.puzzle.leaflet(subject.challenge, dates, hints, control._part(0, 2))
    title = settings.title or (leaflet.name or subject.name)[:MAX_TITLE]
    printout = _pdf(leaflet, replace(settings, title=title), fonts, control._part(1, 2))
    return printout, sum(len(month.days) for month in leaflet.months)


def _pdf(leaflet: Leaflet, settings: Settings, fonts: Fonts, control: Control) -> Printout:
    """The paper lies whichever way makes the pictures larger."""
    drawn = (day.drawing for month in leaflet.months for day in month.days if day.drawing)
    sample, upright = next(drawn, None), settings.paper_size
    cells = {
        size: scale_to_fit(sample, *_picture(_box(size, 0, 0))[2:]) if sample else _LARGEST_CELL
        for size in (upright, upright[::-1])
    }
    size, title = max(cells, key=cells.__getitem__), " ".join((settings.title or "").split())
    pdf = Pdf(size, title, fonts)
    for heading, days in leaflet.months:
        control.poll(fraction=pdf.pages / len(leaflet.months))
        pdf.new_page(heading)
        middle = _MARGIN + _HEADING.size / 2
        pdf.text((_MARGIN, middle), heading, _HEADING)
        room = pdf.width - 3 * _MARGIN - pdf.width_of(heading, _HEADING)
        pdf.text((pdf.width - _MARGIN, middle), pdf.shortened(title, _NOTE, room), _NOTE, 1)
        for column, weekday in enumerate(leaflet.weekdays):
            left, top, width, _ = _box(size, column, 0)
            pdf.text(
                (left + width / 2, top - 4.5),
                pdf.shortened(weekday, _WEEKDAY, width),
                _WEEKDAY,
                0.5,
            )
        for place, day in enumerate(days, days[0].column):
            _paint_day(pdf, day, _box(size, day.column, place // _DAYS), cells[size], control)
    warnings = list(leaflet.warnings)
    if cells[size] < LEGIBLE_CELL:
        warnings.append(f"its cells are under {LEGIBLE_CELL} mm, and hard to read")
    return Printout(pdf.finished(), pdf.pages, [*warnings, *fonts.warnings()])


def _box(size: tuple[float, float], column: int, week: int) -> Frame:
    across = (size[0] - 2 * _MARGIN + _GUTTER) / _DAYS
    down = (size[1] - 2 * _MARGIN - _HEAD + _GUTTER) / _WEEKS
    corner = _MARGIN + column * across, _MARGIN + _HEAD + week * down
    return Frame(*corner, across - _GUTTER, down - _GUTTER)


def _picture(box: Frame) -> Frame:
    return box._replace(top=box.top + _OVER_PICTURE, height=box.height - _OVER_PICTURE)


def _paint_day(pdf: Pdf, day: Day, box: Frame, cell: float, control: Control) -> None:
    middle, picture = box.left + box.width / 2, _picture(box)
    pdf.text((middle, box.top + _NUMBER.size / 2), str(day.number), _NUMBER, 0.5)
    if day.drawing:
        height = min(cell, _LARGEST_CELL) * day.drawing.frame.height  # It stays by its number.
        paint_in(pdf, day.drawing, picture._replace(height=height), _LARGEST_CELL, control)
    else:
        pdf.text((middle, picture.top + picture.height / 3), "no solution", _NOTE, 0.5)
