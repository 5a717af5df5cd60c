"""Selections: one cell of each area, chosen to stay open."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import prod

from puzzles._core.arguments import require_kind
from puzzles._core.errors import InputError, quote
from puzzles._core.text import listed
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.model.calendar.dates import (
    cell_label,
    is_calendar,
    parse_date,
    printed_labels,
    selection_for,
)
from puzzles._tile.model.cell_labels import face_labels, labels_of, ranges_of
from puzzles._tile.model.challenge import Challenge, problem_of, require_challenge
from puzzles._tile.model.choices import Choice, in_area_order, number_of
from puzzles._tile.model.pegs import cell_numbered, is_peg, peg_number, takes_pegs
from puzzles._tile.rules.problem import Problem

MAX_SELECTIONS = 1_000_000

Selection = tuple[int, ...]
"""The number of the open cell of each area, in file order."""

Leave = Sequence[Choice] | Mapping[str, Choice] | datetime.date | None
"""A selection as callers give it: a date, or numbers and labels, in a row or by areas' names."""


def spell_selection(challenge: Challenge, selection: Selection) -> str:
    """As --leave takes it."""
    if any(is_peg(challenge, number) for number in selection):
        return ",".join(labels_of(challenge)[cell] for cell in chosen_cells(challenge, selection))
    return ",".join(
        f"{area.name}={(face_labels(challenge, area) or area.numbers)[number - area.first]}"
        for area, number in zip(challenge.areas, selection, strict=True)
    )


def spell_labels(challenge: Challenge, selection: Selection) -> str:
    """As the board has it, such as `Mi 28 Jan`."""
    pairs = zip(challenge.areas, selection, strict=True)
    labels = {
        area: cell_label(challenge, area, number - area.first)
        if number in area.numbers
        else printed_labels(challenge)[cell_numbered(challenge, area, number)]
        for area, number in pairs
    }
    if not is_calendar(challenge):
        return listed(list(labels.values()))
    order = ("weekday", "day", "month")
    return " ".join(labels[area] for area in sorted(labels, key=lambda at: order.index(at.name)))


def selections(challenge: Challenge) -> Iterator[Selection]:
    """Every selection; the last area changes fastest."""
    require_challenge(challenge)
    total = prod(len(area.cells) for area in challenge.areas)
    if total > MAX_SELECTIONS:
        raise InputError(f"there are {total:,} selections, and the limit is {MAX_SELECTIONS:,}")
    return product(*(area.numbers for area in challenge.areas))


def selection_of(challenge: Challenge, leave: Leave) -> Selection:
    """Checks a caller's selection against the areas."""
    require_challenge(challenge)
    if isinstance(leave, datetime.date):
        return selection_for(challenge, leave)
    require_kind(leave, Iterable | None, "a date, or a number or label for each area, as leave")
    names = [area.name for area in challenge.areas]
    given = leave.replace(",", " ").split() if isinstance(leave, str) else leave or ()
    if isinstance(given, Mapping):
        by_name = {str(name).lower(): choice for name, choice in given.items()}
        if names and sorted(by_name) != sorted(names):
            raise InputError(f"name each area once: {ranges_of(challenge)}")
        choices = [by_name[name] for name in names or by_name]
    else:
        choices = list(given)
    if len(choices) == 1 and is_calendar(challenge):
        with suppress(InputError):  # If it is no date, the areas are the better thing to mention.
            day = parse_date(str(choices[0]), language=challenge.language)
            return selection_for(challenge, day)
    if choices and not names:
        raise InputError("this map has no areas, so no cell can be left open")
    if not isinstance(given, Mapping):
        pegs = _pegs(challenge, choices)
        if pegs:
            return pegs
    if len(choices) != len(names):
        raise InputError(f"give one number for each area: {ranges_of(challenge)}")
    if not isinstance(given, Mapping):
        choices = in_area_order(challenge, choices)
    pairs = zip(challenge.areas, choices, strict=True)
    return tuple(number_of(challenge, area, choice) for area, choice in pairs)


def _pegs(challenge: Challenge, choices: list[Choice]) -> Selection | None:
    """Any cells of a board with dice, by their labels."""
    if not takes_pegs(challenge):
        return None
    if len(choices) == len(challenge.areas) and all(is_peg(challenge, at) for at in choices):
        cells = [cell_numbered(challenge, challenge.areas[0], int(at)) for at in choices]
    else:
        cell_of = {label.casefold(): cell for cell, label in challenge.labels}
        words = [at for at in choices if isinstance(at, str)]
        if len(words) < len(choices) or not any(word.casefold() in cell_of for word in words):
            return None
        if strangers := [word for word in words if word.casefold() not in cell_of]:
            raise InputError(f"no cell is labelled {quote(strangers[0])}")
        cells = [cell_of[word.casefold()] for word in words]
    if twice := [cell for cell in cells if cells.count(cell) > 1]:
        raise InputError(f"{quote(labels_of(challenge)[twice[0]])} is given twice")
    if len(cells) != len(challenge.areas):
        raise InputError(f"give {len(challenge.areas)} cells to leave open, not {len(cells)}")
    return selection_leaving(challenge, frozenset(cells))


def problem_for(challenge: Challenge, leave: Leave) -> Problem:
    return selected(challenge, selection_of(challenge, leave))


def selected(challenge: Challenge, selection: Selection) -> Problem:
    return problem_of(challenge).opening(chosen_cells(challenge, selection))


def chosen_cells(challenge: Challenge, selection: Selection) -> list[Cell]:
    pairs = zip(challenge.areas, selection, strict=True)
    return [cell_numbered(challenge, area, number) for area, number in pairs]


def selection_leaving(challenge: Challenge, opened: Shape) -> Selection | None:
    """One that leaves open exactly these cells, if there is one."""
    if len(opened) > len(challenge.areas):
        return None
    choices = [
        {
            cell: number
            for number, cell in zip(area.numbers, area.cells, strict=True)
            if cell in opened or cell in challenge.invalid
        }
        for area in challenge.areas
    ]
    # Areas may overlap, so each open cell has to be matched with an area of its own.
    claimed: dict[int, Cell] = {}

    def claim(cell: Cell, tried: set[int]) -> bool:
        for index, choice in enumerate(choices):
            if cell in choice and index not in tried:
                tried.add(index)
                if index not in claimed or claim(claimed[index], tried):
                    claimed[index] = cell
                    return True
        return False

    if not all(choices) or not all(claim(cell, set()) for cell in sorted(opened)):
        are_pegs = (
            len(opened) == len(choices) and takes_pegs(challenge) and opened <= challenge.board
        )
        return tuple(peg_number(challenge, cell) for cell in sorted(opened)) if are_pegs else None
    return tuple(choice[claimed.get(index, min(choice))] for index, choice in enumerate(choices))


def open_cells(challenge: Challenge, selection: Selection) -> Shape:
    """The cells of the board that the selection leaves open."""
    return frozenset(chosen_cells(challenge, selection)) - challenge.invalid


def open_counts(challenge: Challenge) -> range:
    """How many cells a selection may leave open."""
    areas = [set(area.cells) - challenge.invalid for area in challenge.areas]
    # An area surely opens a cell of its own if it has no invalid cell and meets no earlier area.
    surely = 0
    for index, (cells, area) in enumerate(zip(areas, challenge.areas, strict=True)):
        if cells == set(area.cells) and not any(cells & other for other in areas[:index]):
            surely += 1
    return range(surely, len(areas) + 1)
