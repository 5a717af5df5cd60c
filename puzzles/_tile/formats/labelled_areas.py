"""Makes areas of a picture's labels: those that `area` lines list, and then a calendar's."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from puzzles._core.cells import Cell, reading_order
from puzzles._core.errors import quote
from puzzles._core.text import Line
from puzzles._tile.formats.sketches import Mark
from puzzles._tile.model.calendar.names import (
    ENGLISH,
    MONTHS,
    WEEKDAYS,
    implied_languages,
    plain,
    vocabulary,
)
from puzzles._tile.model.challenge import Area

_NAMES = {"month": MONTHS, "day": tuple(map(str, range(1, 32))), "weekday": WEEKDAYS}
_SHORT_WEEKDAYS = [name[:2] for name in WEEKDAYS]
_DAY = r"(?i)(\d{1,2})(?:\.|st|nd|rd|th|[日号일])?"
_CHANCE_NAMES = 2  # Other labels may hold a Sun or a May, and be no calendar.
_FEWEST_DAYS = 28

Meaning = tuple[str, int]  # An area's name, and a number from 1.


class Wording(NamedTuple):
    """The parts of a message that depend on where the labels were typed: here, in a file."""

    no_date: str = (
        "is no date and is in no area: "
        "write . for a cell and # for none, and part labels with spaces"
    )
    language: str = "add a line such as 'language: de'"
    repeated: str = "is on line {line} already"


def label_index(labels: Mapping[Cell, Mark]) -> dict[str, list[Cell]]:
    """The cells of each label, whatever its letter case."""
    index: dict[str, list[Cell]] = {}
    for cell, mark in labels.items():
        index.setdefault(mark.text.casefold(), []).append(cell)
    return index


def listed_area(
    name: str, words: Sequence[Line], labels: Mapping[Cell, Mark], index: Mapping[str, list[Cell]]
) -> Area:
    """Its cells are numbered from 1, or by their labels if those count up."""
    cells = []
    for word in words:
        found = index.get(word.text.casefold())
        if not found:
            raise word.error(f"the board has no label {quote(word.text)}")
        if len(found) > 1:
            raise labels[found[1]].error(f"{quote(word.text)} is on the board twice")
        cells += found
    first = int(words[0].text) if re.fullmatch("-?[0-9]{1,9}", words[0].text) else 1
    counts_up = [word.text for word in words] == [str(first + n) for n in range(len(words))]
    return Area(name, first if counts_up else 1, tuple(cells))


def calendar_areas(
    every: Mapping[Cell, Mark], listed: Sequence[Area], language: str, board: Line, wording: Wording
) -> list[Area]:
    """The areas made by the labels that no `listed` area has. Other words are only printed on the
    board."""
    taken = {cell for area in listed for cell in area.cells}
    labels = {cell: mark for cell, mark in every.items() if cell not in taken}
    languages = [language, *implied_languages("".join(mark.text for mark in labels.values()))]
    meanings = {cell: _meanings(mark.text, languages) for cell, mark in labels.items()}
    if not labels or not _is_meant_for_dates(every, listed, meanings):
        return []
    meanings |= _weekdays_by_initials(labels, meanings, language)
    strangers = [labels[cell] for cell, found in meanings.items() if not found]
    if len(strangers) == len(labels):
        raise strangers[0].error(f"{quote(strangers[0].text)} {wording.no_date}")
    cell_of: dict[Meaning, Cell] = {}
    for cell in sorted(labels, key=lambda cell: len(meanings[cell])):
        if meanings[cell]:
            free = [meaning for meaning in meanings[cell] if meaning not in cell_of]
            if not free:
                raise labels[cell].error(_repeated(labels, cell, meanings, cell_of, wording))
            cell_of[min(free, key=lambda meaning: _distance(cell, meaning, cell_of))] = cell
    areas = []
    present = {name for name, _ in cell_of}
    for name, names in _NAMES.items():
        if name in present or (name == "day" and "month" in present):
            lacking = [word for n, word in enumerate(names, 1) if (name, n) not in cell_of]
            if lacking:
                message = f"the calendar has no {_some(lacking)}"
                if not strangers:
                    raise board.error(message)
                raise strangers[0].error(
                    f"{message}, and {_stranger(strangers[0], name, language, wording)}"
                )
            areas.append(Area(name, 1, tuple(cell_of[name, n + 1] for n in range(len(names)))))
    if "month" not in present and len(strangers) >= len(MONTHS):
        raise strangers[0].error(_stranger(strangers[0], "month", language, wording))
    return areas


def _is_meant_for_dates(
    every: Mapping[Cell, Mark], listed: Sequence[Area], meanings: Mapping[Cell, list[Meaning]]
) -> bool:
    """Numbers are days beside months or weekdays, or if they run up to 31 and no further. With no
    area listed, any labels but a numbering of the cells must make a calendar, or be refused."""
    numbers = {at: int(mark.text) for at, mark in every.items() if mark.text.isdecimal()}
    if not listed:
        first = min(numbers.values(), default=1)
        is_numbering = sorted(numbers.values()) == list(range(first, first + len(every)))
        return not is_numbering or first > 1 or (first, len(every)) == (1, 31)
    found = {meaning for each in meanings.values() for meaning in each}
    days = {number for name, number in found if name == "day"}
    if len(found) - len(days) > _CHANCE_NAMES:
        return True
    if any(area.name in ("month", "weekday") for area in listed):
        return len(days) >= _FEWEST_DAYS
    goes_on = any(n == 32 or (n < 32 and at not in meanings) for at, n in numbers.items())
    return len(days) >= _FEWEST_DAYS and 31 in days and not goes_on


def _meanings(label: str, languages: Sequence[str]) -> list[Meaning]:
    """In the first language that knows it. A word such as the Spanish `mar` has two."""
    if day := re.fullmatch(_DAY, label):
        return [("day", int(day[1]))] if 1 <= int(day[1]) <= 31 else []
    if languages[0] == ENGLISH and label.title() in _SHORT_WEEKDAYS:
        return [("weekday", _SHORT_WEEKDAYS.index(label.title()) + 1)]
    for language in languages:
        kinds = zip(("month", "weekday"), vocabulary(language), strict=True)
        if found := [(name, n) for name, names in kinds for n in names.meant_by(plain(label))]:
            return found
    return []


def _weekdays_by_initials(
    labels: Mapping[Cell, Mark], meanings: Mapping[Cell, list[Meaning]], language: str
) -> dict[Cell, list[Meaning]]:
    """`S M T W T F S`: a letter alone may stand for two days, so their order has to tell."""
    names = vocabulary(language).weekdays
    begun = {
        cell: names.begun_by(plain(mark.text))
        for cell, mark in labels.items()
        if mark.text.rstrip(".").isalpha() and all(at == "weekday" for at, _ in meanings[cell])
    }
    cells = [cell for cell in begun if begun[cell]]
    if len(cells) != len(WEEKDAYS) or all(meanings[cell] for cell in cells):
        return {}
    for order in sorted(cells, key=reading_order), sorted(cells):  # By rows, or by columns.
        for first in range(len(WEEKDAYS)):
            days = {cell: (first + step) % len(WEEKDAYS) + 1 for step, cell in enumerate(order)}
            if all(day in begun[cell] for cell, day in days.items()):
                return {cell: [("weekday", day)] for cell, day in days.items()}
    unclear = next(labels[cell] for cell in cells if not meanings[cell])
    raise unclear.error(
        f"{quote(unclear.text)} and six more look like weekdays, but are not in the week's order: "
        "write each with more letters, such as Tue and Thu"
    )


def _distance(cell: Cell, meaning: Meaning, cell_of: Mapping[Meaning, Cell]) -> float:
    """From the labels that come just before and after this meaning."""
    name, number = meaning
    near = [cell_of[name, n] for n in (number - 1, number + 1) if (name, n) in cell_of]
    return min((abs(x - cell[0]) + abs(y - cell[1]) for x, y in near), default=float("inf"))


def _repeated(
    labels: Mapping[Cell, Mark],
    cell: Cell,
    meanings: Mapping[Cell, list[Meaning]],
    cell_of: Mapping[Meaning, Cell],
    wording: Wording,
) -> str:
    name, _ = meaning = meanings[cell][0]
    meant = {each for found in meanings.values() for each in found}
    lacking = [word for n, word in enumerate(_NAMES[name], 1) if (name, n) not in meant]
    again = (
        f"{quote(labels[cell].text)} {wording.repeated.format(line=labels[cell_of[meaning]].line)}"
    )
    return again + (f", and the calendar has no {_some(lacking)}" if lacking else "")


def _stranger(mark: Mark, area: str, language: str, wording: Wording) -> str:
    advice = f"; for another language, {wording.language}"
    wanted = language == ENGLISH and area != "day"
    return f"{quote(mark.text)} is no {area}" + (advice if wanted else "")


def _some(words: Iterable[str]) -> str:
    first, *more = words
    return f"{first} and {len(more)} more" if len(more) > 3 else ", ".join([first, *more])
