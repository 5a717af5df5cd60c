"""The page's choice of open cells: a date on a calendar, or else a number for each area."""

import datetime
from collections.abc import Mapping

from puzzles._protocol.game import Gesture, Refusal
from puzzles._protocol.view import Button, Choice, Field, Row
from puzzles._tile.calendar.dates import cell_label, is_calendar, parse_date, selection_for, spell
from puzzles._tile.model import CALENDAR_SIZES, Area, Challenge
from puzzles._tile.selections import Selection

_DAYS_AHEAD = {"previous-day": -1, "next-day": 1}
_WEEKS = {"monday": "Mon", "sunday": "Sun"}


class Selector:
    """Reads the selection from a position's settings, and offers the controls that change it."""

    def __init__(self, challenge: Challenge, settings: Mapping[str, str]) -> None:
        self._challenge = challenge
        self._settings = settings
        self._day = parse_date(settings.get("date") or "today")
        self._by_date = is_calendar(challenge) and all(
            len(area.cells) >= CALENDAR_SIZES[area.name] for area in challenge.areas
        )

    @property
    def selection(self) -> Selection:
        if self._by_date:
            return selection_for(self._challenge, self._day)
        return tuple(map(self._number, self._challenge.areas))

    def caption(self) -> str:
        return spell(self._day) if self._by_date else ""

    def pinned(self) -> dict[str, str]:
        """Settings that keep this selection after midnight."""
        return {"date": self._day.isoformat()} if self._by_date else {}

    def changed_by(self, gesture: Gesture) -> dict[str, str] | None:
        """The new settings, if the gesture came from one of the `controls`."""
        action = gesture.action
        if action == "today":
            return {"date": ""}
        if action == "date":
            return {"date": gesture.value and parse_date(gesture.value).isoformat()}
        if action in _DAYS_AHEAD:
            try:
                return {"date": (self._day + datetime.timedelta(_DAYS_AHEAD[action])).isoformat()}
            except OverflowError:
                raise Refusal("the calendar ends there") from None
        if action == "week" or action in map(_setting, self._challenge.areas):
            return {action: gesture.value}
        return None

    def controls(self) -> list[Row]:
        areas = self._challenge.areas
        if not self._by_date:
            return [[self._choice(area)] for area in areas]
        date: list[Button | Choice | Field] = [Field("Date", "date", str(self._day), "date")]
        if any(area.name == "weekday" for area in areas) and not self._challenge.labels:
            week = "sunday" if self._challenge.sunday_first else "monday"
            date.append(Choice("Week starts", "week", week, _WEEKS))
        days = [Button("Previous day", "previous-day"), Button("Today", "today")]
        return [date, [*days, Button("Next day", "next-day")]]

    def _number(self, area: Area) -> int:
        chosen = self._settings.get(_setting(area))
        return next((number for number in area.numbers if str(number) == chosen), area.first)

    def _choice(self, area: Area) -> Choice:
        options = {
            str(number): cell_label(self._challenge, area, place)
            for place, number in enumerate(area.numbers)
        }
        return Choice(area.name, _setting(area), str(self._number(area)), options)


def _setting(area: Area) -> str:
    return f"leave {area.name}"
