"""A calendar's answers, as they go into a leaflet."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles._drawing.model import Drawing


class Day(NamedTuple):
    """`column` is its weekday's place in the week. A day with no solution has no `drawing`."""

    number: int
    column: int
    drawing: Drawing | None


class Month(NamedTuple):
    heading: str
    days: Sequence[Day]


class Leaflet(NamedTuple):
    """Its words are in the board's language. `name` is the one that the file gives."""

    name: str
    weekdays: Sequence[str]
    months: Sequence[Month]
    warnings: Sequence[str]
