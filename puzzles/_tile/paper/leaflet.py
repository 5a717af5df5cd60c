"""An answer, or a hint, for each of some days on a calendar."""

import datetime
import math
from itertools import groupby

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing, Mark, Polygon, Square, Text
from puzzles._protocol.leaflet import Day, Leaflet, Month
from puzzles._tile.lattices.base import Shape, reading_order
from puzzles._tile.model.calendar.dates import is_calendar, printed_labels, selection_for, spell
from puzzles._tile.model.calendar.names import MONTHS, WEEKDAYS, implied_languages, locale_of
from puzzles._tile.model.calendar.spans import parse_days
from puzzles._tile.model.challenge import Challenge, placed_cells
from puzzles._tile.model.selections import open_cells
from puzzles._tile.model.tiling import Tiling, pieces_of
from puzzles._tile.verbs.solve import solve

_LARGER_LETTERS = {1: 1.8, 2: 1.6}  # By a label's length. The cells are small.


def leaflet(challenge: Challenge, dates: str, hints: bool, control: Control) -> Leaflet:
    """With `hints`, a day has just one piece of its answer."""
    if not is_calendar(challenge):
        raise InputError("a leaflet needs a calendar: a board with months and days")
    days = parse_days(dates, challenge.language)
    pictures = {}
    for number, day in enumerate(days):
        control.poll(fraction=number / len(days))
        solution = solve(challenge, leave=day, control=Control(parent=control))
        pictures[day] = _picture(challenge, day, solution, hints) if solution else None
    months, weekdays = _names(challenge)
    shift = 1 if _starts_on_sunday(challenge) else 0
    pages = [
        Month(
            f"{months[month - 1]} {year}",
            [Day(day.day, (day.weekday() + shift) % 7, pictures[day]) for day in its_days],
        )
        for (year, month), its_days in groupby(days, lambda day: (day.year, day.month))
    ]
    failed = [day for day in days if not pictures[day]]
    notes = []
    if failed:
        how_many = plural(len(failed), "day")
        notes.append(
            f"there is no solution for {how_many}, of which the first is {spell(failed[0])}"
        )
    return Leaflet(challenge.name, [weekdays[n - shift] for n in range(7)], pages, notes)


def _picture(challenge: Challenge, day: datetime.date, solution: Tiling, hints: bool) -> Drawing:
    """For black and white: outlined pieces, or one in grey, and the open cells in black."""
    lattice, labels = challenge.lattice, printed_labels(challenge)
    squares = dict.fromkeys(sorted(challenge.board), Square("board"))
    pieces = {piece.label: piece.cells for piece in pieces_of(solution)}
    placed = placed_cells(challenge)
    laid = [label for label, cells in pieces.items() if cells not in placed]
    hint = min(laid, key=lambda label: _remoteness(challenge, pieces[label]), default=None)
    for label, cells in pieces.items():
        if not hints or label not in laid:
            squares |= dict.fromkeys(cells, Square("water", "", label))
        elif label == hint:
            squares |= dict.fromkeys(cells, Square("solid", "", label))
    drawing = Drawing(challenge.width, challenge.height, squares, geometry=lattice)
    marks: list[Mark] = []
    for cell in sorted(open_cells(challenge, selection_for(challenge, day))):
        text = labels.get(cell, "")
        size = drawing.label_size(text) * _LARGER_LETTERS.get(len(text), 1.25)
        marks += (
            Polygon(lattice.corners(cell), "ink"),
            Text(lattice.centre(cell), text, "paper", size),
        )
    return drawing._replace(marks=marks)


def _remoteness(challenge: Challenge, cells: Shape) -> float:
    """From the middle of the board, where a piece tells the most."""
    centre = challenge.lattice.centre
    middle = centre((challenge.width // 2, challenge.height // 2))
    in_order = sorted(cells, key=reading_order)  # So that equal sums round alike.
    return sum(math.dist(centre(cell), middle) for cell in in_order) / len(cells)


def _names(challenge: Challenge) -> tuple[list[str], list[str]]:
    """Of the months, and of the weekdays from Monday."""
    labels = "".join(text for _, text in challenge.labels)
    language = challenge.language or next(iter(implied_languages(labels)), "")
    if not language:
        return list(MONTHS), list(WEEKDAYS)
    locale = locale_of(language)
    months, days = locale.months["stand-alone"]["wide"], locale.days["stand-alone"]["wide"]
    return [months[n + 1] for n in range(12)], [days[n] for n in range(7)]


def _starts_on_sunday(challenge: Challenge) -> bool:
    """As the board's own week does."""
    week = next((area.cells for area in challenge.areas if area.name == "weekday"), ())
    return challenge.sunday_first or (len(week) == 7 and min(week, key=reading_order) == week[6])
