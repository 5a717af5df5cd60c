"""The labels that a user types for a board, and the areas that they make."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, plural
from puzzles._protocol.position import Refusal
from puzzles._tile.formats.labelled_areas import Wording, calendar_areas, label_index, listed_area
from puzzles._tile.formats.sketches import Mark
from puzzles._tile.lattices.base import Cell, reading_order
from puzzles._tile.model.calendar.names import ENGLISH, MONTHS, WEEKDAYS, month_named, weekday_named
from puzzles._tile.model.cell_labels import labels_of
from puzzles._tile.model.challenge import Area, Challenge
from puzzles._tile.model.limits import MAX_AREAS

NONE = "."
_LABEL = r"[^\s.#:,;^][^\s#:,;]{0,11}"
_NOWHERE = Line(1, 1, "")
_WORDING = Wording(
    no_date="is no date: give its language, or list it in an area",
    language="fill in \u201cLanguage\u201d",
    repeated="is on the board twice",
)


def spell_labels(cells: Sequence[Cell], labels: Mapping[Cell, str]) -> str:
    """A line for each row, without the dots that end it."""
    lines = (" ".join(labels.get(cell, NONE) for cell in row) for row in _rows(cells))
    return "\n".join(re.sub(r"(?:^| )\.(?: \.)*$", "", line) for line in lines).rstrip()


def read_labels(cells: Sequence[Cell], text: str) -> dict[Cell, str]:
    """Each line starts on a new row of the board, and runs on into the next if it is too long."""
    rows, labels, spare = iter(_rows(cells)), dict[Cell, str](), 0
    for line in text.rstrip().splitlines():
        free = list(next(rows, ()))
        for word in (word for typed in line.replace(",", " ").split() for word in _expanded(typed)):
            free = free or list(next(rows, ()))
            if not free:
                spare += 1
                continue
            cell = free.pop(0)
            if word != NONE:
                labels[cell] = checked_label(word)
    if spare:
        raise Refusal(f"the board's rows end too soon for the last {plural(spare, 'label')}")
    return labels


def checked_label(word: str) -> str:
    if not re.fullmatch(_LABEL, word) or not word.isprintable():
        raise Refusal(
            f"{quote(word)} cannot be a label: use one word of up to 12 letters and digits"
        )
    return word


def checked_language(code: str) -> str:
    try:
        month_named("", code or ENGLISH)
    except InputError as error:
        raise Refusal(error.message) from None
    return code.lower()


def spell_areas(challenge: Challenge) -> str:
    """A line for each area that the labels would not make by themselves."""
    labels = labels_of(challenge)
    lines = [
        f"{area.name}: {' '.join(labels[cell] for cell in area.cells)}" for area in challenge.areas
    ]
    for dates in range(len(lines), 0, -1):  # A file's dates come before its other areas.
        text = "\n".join(lines[dates:])
        try:
            if areas_of(labels, text, challenge.language) == challenge.areas:
                return text
        except Refusal:
            continue
    return "\n".join(lines)


def areas_of(labels: Mapping[Cell, str], listing: str, language: str) -> tuple[Area, ...]:
    """The dates among the labels, and then the areas that `listing` names."""
    in_order = sorted(labels, key=reading_order)
    marks = {cell: Mark(labels[cell], cell[1] + 1, cell[0] + 1, 0) for cell in in_order}
    try:
        index = label_index(marks)
        areas = [listed_area(name, words, marks, index) for name, words in _listed(listing).items()]
        dates = calendar_areas(marks, areas, language or ENGLISH, _NOWHERE, _WORDING)
    except InputError as error:
        raise Refusal(error.message) from None
    return *dates, *areas


def _listed(listing: str) -> dict[str, list[Line]]:
    areas: dict[str, list[Line]] = {}
    for line in filter(str.strip, listing.splitlines()):
        found = re.fullmatch(r"\s*(\w+)\s*:(.*\w.*)", line)
        if not found or found[1].lower() in areas or len(areas) == MAX_AREAS:
            raise Refusal(
                f"{quote(line.strip())} is no area: each of up to {MAX_AREAS} has a name of its "
                "own, a colon and its labels"
            )
        words = (word for typed in re.findall(r"[^\s,;]+", found[2]) for word in _expanded(typed))
        areas[found[1].lower()] = [Line(1, 1, word) for word in words]
    return areas


def _rows(cells: Sequence[Cell]) -> Iterator[tuple[Cell, ...]]:
    return (tuple(row) for _, row in groupby(sorted(cells, key=reading_order), lambda at: at[1]))


def _expanded(word: str) -> list[str]:
    """`1-31`, `Jan-Dec` and `Sun-Sat` stand for all that they span."""
    first, _, last = word.replace("\u2013", "-").partition("-")
    if re.fullmatch("[0-9]{1,3}-[0-9]{1,3}", f"{first}-{last}") and int(first) < int(last):
        return [str(number) for number in range(int(first), int(last) + 1)]
    for names, named in ((MONTHS, month_named), (WEEKDAYS, weekday_named)):
        if (start := named(first)) and (end := named(last)):
            steps = range((end - start) % len(names) + 1)
            return [names[(start - 1 + step) % len(names)][:3] for step in steps]
    return [word]
