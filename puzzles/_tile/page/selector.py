"""The page's choice of open cells: a date on a calendar, or else a number for each area."""

import dataclasses
import datetime
import random
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from puzzles._core.cells import reading_order
from puzzles._core.errors import InputError
from puzzles._protocol.position import Gesture, Refusal
from puzzles._protocol.view import Button, Choice, Field, Next, Row
from puzzles._tile.model.calendar.dates import (
    cell_label,
    is_calendar,
    parse_date,
    selection_for,
    spell,
)
from puzzles._tile.model.calendar.names import MONTHS
from puzzles._tile.model.cell_labels import labels_of
from puzzles._tile.model.challenge import CALENDAR_SIZES, Area, Challenge, placed_cells
from puzzles._tile.model.pegs import is_peg, takes_pegs
from puzzles._tile.model.selections import Selection, chosen_cells, selection_of
from puzzles._tile.page.settings import Scene, week_named

PEGS = "pegs"  # The action of the field for open cells.
_WEEKS = {"monday": "Mon", "sunday": "Sun"}
_CYCLE = 40 * 366  # Days within which every date falls on every weekday.


def has_dates(challenge: Challenge) -> bool:
    return is_calendar(challenge) and all(
        len(area.cells) >= CALENDAR_SIZES[area.name] for area in challenge.areas
    )


def as_calendar(challenge: Challenge) -> Challenge:
    """With areas such as `months` and `days` under a calendar's names, if that makes it one."""
    names = [area.name.removesuffix("s") for area in challenge.areas]
    if is_calendar(challenge) or not names or not CALENDAR_SIZES.keys() >= set(names):
        return challenge
    areas = tuple(
        area._replace(name=name) for area, name in zip(challenge.areas, names, strict=True)
    )
    renamed = dataclasses.replace(challenge, areas=areas)
    return renamed if has_dates(renamed) else challenge


class Selector:
    """Reads the selection from a position's scene, and offers the controls that change it.

    `shown` is the challenge as the page draws it, and `day` is None unless that is a calendar.
    """

    def __init__(self, challenge: Challenge, scene: Scene) -> None:
        self.shown = as_calendar(challenge)
        self._scene = scene
        self._only_day = _day_made_for(self.shown)
        self.day: datetime.date | None = None
        if has_dates(self.shown):
            self.day = self._only_day or scene.date or scene.begun_on or parse_date("today")

    @property
    def selection(self) -> Selection:
        if self.day:
            return selection_for(self.shown, self.day)
        return self._pegs or tuple(map(self._number, self.shown.areas))

    def scene(self) -> str:
        return " ".join(map(str, (self.day or "", *self.selection))).strip()

    def caption(self) -> str:
        return spell(self.day) if self.day else ""

    def remark(self) -> str:
        """How pegs move, or why a board that looks like a calendar has no date to choose."""
        if takes_pegs(self.shown):
            return "To move a peg, {0} it and then any cell."
        if self._only_day:
            return "This card is for this date alone."
        if self.day or not any(re.search("month|day", area.name) for area in self.shown.areas):
            return ""
        return (
            "This board takes no date, as that needs just these areas: month with 12 cells, "
            "day with 31, and perhaps weekday with 7."
        )

    def pinned(self) -> Scene:
        """The scene that keeps this selection after midnight."""
        if self.day and not self._scene.date:
            return dataclasses.replace(self._scene, begun_on=self.day)
        return self._scene

    def scene_for(self, selection: Selection) -> Scene:
        """On a calendar, it has the nearest date with this selection."""
        if any(is_peg(self.shown, number) for number in selection):
            return dataclasses.replace(self._scene, pegs=self._spelled(selection))
        if not self.day:
            names = (area.name for area in self.shown.areas)
            return self._numbered(dict(zip(names, selection, strict=True)))
        for day in _days_around(self.day):
            if selection_for(self.shown, day) == selection:
                return self._scene if day == self.day else self._on(day)
        raise Refusal("its open cells make no real date")

    def changed_by(self, gesture: Gesture) -> Scene | None:
        """The new scene, if the gesture came from one of the `controls`."""
        action = gesture.action
        if action == "today":
            return self._on(parse_date("today"))
        if action == "date":
            return self._on(_date_typed(gesture.value))
        if action == "next" and self.shown.areas:
            return self._next()
        if action == "week":
            return dataclasses.replace(self._scene, week=week_named(gesture.value), pegs="")
        for area in self.shown.areas:
            if action == _action_for(area):
                return self._numbered({area.name: gesture.number(area.first, area.numbers[-1])})
        if action == PEGS and takes_pegs(self.shown):
            try:
                return self.scene_for(selection_of(self.shown, gesture.value))
            except InputError as error:
                raise Refusal(error.message) from None
        return None

    def next(self) -> Next | None:
        """None if there is no other scene to go on to."""
        if self._only_day or not self.shown.areas:
            return None
        if self.day:
            return Next("Next day", "gesture")
        return Next("New pegs" if takes_pegs(self.shown) else "Next", "gesture")

    def choices(self) -> dict[str, str]:
        """Pegs come after the dice, as they overrule them."""
        if self.day:
            widgets = [*self.main_controls(), *(at for row in self.controls() for at in row)]
            return {each.action: each.value for each in widgets if isinstance(each, Choice | Field)}
        numbers = {_action_for(area): str(self._number(area)) for area in self.shown.areas}
        if takes_pegs(self.shown):
            return numbers | {PEGS: self._spelled(self.selection)}
        return numbers

    def main_controls(self) -> Row:
        """Those that a visit begins with."""
        if takes_pegs(self.shown):
            return [Button("Place the pegs", "place-pegs")]
        if not self.day or self._only_day:
            return []
        return [Field("Date", "date", str(self.day), "date"), Button("Today", "today")]

    def controls(self) -> list[Row]:
        areas = self.shown.areas
        if takes_pegs(self.shown):
            return [[Field("Pegs", PEGS, self._spelled(self.selection))]]
        if not self.day:
            return [[self._choice(area)] for area in areas]
        has_weekdays = any(area.name == "weekday" for area in areas)
        if self._only_day or self.shown.labels or not has_weekdays:
            return []
        week = "sunday" if self.shown.sunday_first else "monday"
        return [[Choice("Week starts", "week", week, _WEEKS)]]

    def _next(self) -> Scene:
        """The next day, or else a roll of the dice that differs from this one."""
        if self.day == datetime.date.max:
            raise Refusal("the calendar ends there")
        if self.day:
            return self._on(self.day + datetime.timedelta(1))
        if all(len(area.numbers) == 1 for area in self.shown.areas):
            raise Refusal("this board has no other cells to leave open")
        while True:
            rolled = tuple(random.choice(area.numbers) for area in self.shown.areas)
            if rolled != self.selection:
                return self.scene_for(rolled)

    @cached_property
    def _pegs(self) -> Selection | None:
        """They outlast an edit only if the board still has their cells."""
        with suppress(InputError):
            if self._scene.pegs and takes_pegs(self.shown):
                return selection_of(self.shown, self._scene.pegs)
        return None

    def _spelled(self, selection: Selection) -> str:
        cells = sorted(chosen_cells(self.shown, selection), key=reading_order)
        return " ".join(labels_of(self.shown)[cell] for cell in cells)

    def _number(self, area: Area) -> int:
        chosen = self._scene.numbers.get(area.name, area.first)
        return chosen if chosen in area.numbers else area.first

    def _numbered(self, numbers: Mapping[str, int]) -> Scene:
        return dataclasses.replace(self._scene, numbers={**self._scene.numbers, **numbers}, pegs="")

    def _on(self, day: datetime.date) -> Scene:
        """Whoever chooses today goes on following it."""
        date = None if day == parse_date("today") else day
        return dataclasses.replace(self._scene, date=date, begun_on=None)

    def _choice(self, area: Area) -> Choice:
        options = {
            str(number): cell_label(self.shown, area, place)
            for place, number in enumerate(area.numbers)
        }
        return Choice(area.name, _action_for(area), str(self._number(area)), options)


def _action_for(area: Area) -> str:
    return f"leave {area.name}"


def _day_made_for(challenge: Challenge) -> datetime.date | None:
    """Given pieces and clues suit one date only, so a generated calendar is named for it."""
    if challenge.name and has_dates(challenge) and (placed_cells(challenge) or challenge.clues):
        with suppress(InputError):
            day = parse_date(challenge.name)
            return day if spell(day) == challenge.name else None
    return None


def _days_around(day: datetime.date) -> Iterator[datetime.date]:
    for distance in range(_CYCLE):
        for offset in (-distance, distance):
            with suppress(OverflowError):
                yield day + datetime.timedelta(offset)


def _date_typed(text: str) -> datetime.date:
    """A browser's field sends nothing at all for a date that does not exist."""
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        parts = re.fullmatch("([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})", text)
        if parts and int(parts[1]):
            month = MONTHS[int(parts[2]) - 1]
            raise Refusal(f"{month} {parts[1]} has no day {int(parts[3])}") from None
        raise Refusal("there is no such date") from None
