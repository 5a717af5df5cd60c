"""Selections: one cell of each area, chosen to stay open."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from puzzles._core.cells import Shape
from puzzles._core.errors import InputError
from puzzles._tile.model import Challenge

MAX_SELECTIONS = 1_000_000

Selection = tuple[int, ...]
"""The number of the open cell of each area, in file order."""

Leave = Sequence[int] | Mapping[str, int] | None
"""A selection as callers give it: numbers in file order, or by the areas' names."""


def ranges_of(challenge: Challenge) -> str:
    return ", ".join(f"{area.name} {area.first} to {area.numbers[-1]}" for area in challenge.areas)


def spell_selection(challenge: Challenge, selection: Selection) -> str:
    """As --leave takes it."""
    pairs = zip(challenge.areas, selection, strict=True)
    return ",".join(f"{area.name}={number}" for area, number in pairs)


def selections(challenge: Challenge) -> Iterator[Selection]:
    """Every selection; the last area changes fastest."""
    total = prod(len(area.cells) for area in challenge.areas)
    if total > MAX_SELECTIONS:
        raise InputError(f"there are {total:,} selections, and the limit is {MAX_SELECTIONS:,}")
    return product(*(area.numbers for area in challenge.areas))


def selection_of(challenge: Challenge, leave: Leave) -> Selection:
    """Checks a caller's selection against the areas."""
    names = [area.name for area in challenge.areas]
    numbers = leave or ()
    if isinstance(numbers, Mapping):
        by_name = {name.lower(): number for name, number in numbers.items()}
        if names and sorted(by_name) != sorted(names):
            raise InputError(f"name each area once: {ranges_of(challenge)}")
        numbers = [by_name[name] for name in names or by_name]
    if numbers and not names:
        raise InputError("this map has no areas, so no cell can be left open")
    if len(numbers) != len(names):
        raise InputError(f"give one number for each area: {ranges_of(challenge)}")
    for number, area in zip(numbers, challenge.areas, strict=True):
        if not isinstance(number, int) or number not in area.numbers:
            raise InputError(
                f"{area.name} {number!r} is not from {area.first} to {area.numbers[-1]}"
            )
    return tuple(numbers)


def open_cells(challenge: Challenge, selection: Selection) -> Shape:
    """The cells of the board that the selection leaves open."""
    pairs = zip(challenge.areas, selection, strict=True)
    return frozenset(area.cells[number - area.first] for area, number in pairs) - challenge.invalid


def open_counts(challenge: Challenge) -> range:
    """How many cells a selection may leave open."""
    areas = [set(area.cells) - challenge.invalid for area in challenge.areas]
    # An area surely opens a cell of its own if it has no invalid cell and meets no earlier area.
    surely = sum(
        len(cells) == len(set(area.cells)) and not any(cells & other for other in areas[:index])
        for index, (cells, area) in enumerate(zip(areas, challenge.areas, strict=True))
    )
    return range(surely, len(areas) + 1)
