"""Real dates on a map whose areas are month, day and perhaps weekday."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress

from puzzles._core import clock
from puzzles._core.arguments import require_kind
from puzzles._core.cells import Cell
from puzzles._core.errors import InputError, quote
from puzzles._tile.model.calendar.names import (
    ENGLISH,
    MONTHS,
    WEEKDAYS,
    languages_for,
    month_named,
    weekday_named,
    words_of,
)
from puzzles._tile.model.calendar.written import Meaning, meanings_of
from puzzles._tile.model.cell_labels import labels_of, ranges_of
from puzzles._tile.model.challenge import Area, Challenge, require_challenge

_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_LEAP_YEAR = 2000
_ORDINAL_ENDING = r"(?i)(?<=\d)(st|nd|rd|th|er|[\u00aa\u00ba])\b"


def is_calendar(challenge: Challenge) -> bool:
    names = sorted(area.name for area in challenge.areas)
    return names in (["day", "month"], ["day", "month", "weekday"])


def selection_for(challenge: Challenge, day: datetime.date) -> tuple[int, ...]:
    """The cells to leave open on a day. An area's first cell is January, the 1st, or the
    first day of the map's week."""
    require_challenge(challenge)
    require_kind(day, datetime.date, "a datetime.date, such as tile.parse_date gives")
    return _selection(challenge, day.month, day.day, _place_in_week(challenge, day.weekday()))


def _week(challenge: Challenge) -> list[int]:
    """The days in the order of the map's weekday area, where Monday is 0."""
    return [6, 0, 1, 2, 3, 4, 5] if challenge.sunday_first else [0, 1, 2, 3, 4, 5, 6]


def _place_in_week(challenge: Challenge, weekday: int) -> int:
    return _week(challenge).index(weekday)


def real_dates(challenge: Challenge) -> list[tuple[int, ...]]:
    """The selections of the 366 days of the year, each on every weekday."""
    first = datetime.date(_LEAP_YEAR, 1, 1)
    days = (first + datetime.timedelta(offset) for offset in range(366))
    found = (
        _selection(challenge, day.month, day.day, weekday) for day in days for weekday in range(7)
    )
    return list(dict.fromkeys(found))


def _selection(challenge: Challenge, month: int, day: int, weekday: int) -> tuple[int, ...]:
    if not is_calendar(challenge):
        has = f"it has {ranges_of(challenge)}" if challenge.areas else "it has none"
        raise InputError(
            f"a date needs areas named month, day and perhaps weekday, but {has}; "
            "choose cells by number with 'puzzles tile solve MAP --leave ...'"
        )
    places = {"month": month - 1, "day": day - 1, "weekday": weekday}
    for area in challenge.areas:
        if places[area.name] >= len(area.cells):
            raise InputError(f"the {area.name} area has no cell {places[area.name] + 1}")
    return tuple(area.numbers[places[area.name]] for area in challenge.areas)


def cell_label(challenge: Challenge, area: Area, place: int) -> str:
    """What is printed on the area's cell number `place`, from 0."""
    if own := labels_of(challenge).get(area.cells[place]):
        return own
    if not is_calendar(challenge):
        return str(area.first + place)
    if area.name == "month" and place < len(MONTHS):
        return MONTHS[place][:3]
    if area.name == "weekday" and place < len(WEEKDAYS):
        return WEEKDAYS[_week(challenge)[place]][:3]
    return str(place + 1)


def printed_labels(challenge: Challenge) -> dict[Cell, str]:
    """What is printed on the board: its own labels, or else its areas' dates or numbers."""
    return dict(challenge.labels) or {
        cell: cell_label(challenge, area, place)
        for area in challenge.areas
        for place, cell in enumerate(area.cells)
    }


def place_named(challenge: Challenge, area: Area, word: str) -> int | None:
    """The place in the area of the month or weekday that the word names: in the board's language,
    in English or in the user's own."""
    for language in languages_for(word, challenge.language):
        if area.name == "month" and (month := month_named(word, language)):
            return month - 1
        if area.name == "weekday" and (weekday := weekday_named(word, language)):
            return _place_in_week(challenge, weekday - 1)
    return None


def parse_date(
    text: str, *, today: datetime.date | None = None, language: str = ""
) -> datetime.date:
    """Reads `today`, `tomorrow`, `2026-12-25`, `Dec 25` or `Friday 25th December 2026`.

    It may be in English, in the locale's language, or in `language`, a code such as `de`. A date
    without a year is in this one if it can be. Otherwise, as with 29 February or a weekday that
    does not fit, it is the next such day.
    """
    require_kind(text, str, "a date as text")
    require_kind(today, datetime.date | None, "a datetime.date for today")
    require_kind(language, str, "a language's code, such as 'de'")
    today = today or clock.today()
    words = words_of(text)
    if len(words) == 1 and words[0] in _DAYS_FROM_TODAY:
        return today + datetime.timedelta(_DAYS_FROM_TODAY[words[0]])
    is_iso = re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip())
    languages = [ENGLISH] if is_iso else languages_for(text, language)
    meanings = meanings_of(re.sub(_ORDINAL_ENDING, "", text), languages)
    if not meanings:
        raise InputError(f"{quote(text)} is not a date: try today, 2026-12-25 or 'Dec 25'")
    days = sorted({_day_meant(meaning, text, today) for meaning in sorted(meanings)})
    if len(days) > 1:
        raise InputError(
            f"{quote(text)} is ambiguous: it could be {spell(days[0])} or {spell(days[1])}. "
            "Write the month's name in full, or YYYY-MM-DD"
        )
    return days[0]


def spell(day: datetime.date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def _day_meant(meaning: Meaning, text: str, today: datetime.date) -> datetime.date:
    year, month, day, weekday = meaning
    if not (month or day):
        return today + datetime.timedelta((weekday - today.isoweekday()) % 7)
    try:
        found = datetime.date(year or _LEAP_YEAR, month, day)
    except ValueError as error:
        raise InputError(f"{quote(text)} is not a real date: {error}") from None
    candidates = [found] if year else _yearly(month, day, today.year)
    for each in candidates:
        if weekday in (0, each.isoweekday()):
            return each
    raise InputError(f"{spell(found)} is not a {WEEKDAYS[weekday - 1]}")


def _yearly(month: int, day: int, first_year: int) -> Iterator[datetime.date]:
    for year in range(first_year, datetime.MAXYEAR + 1):
        with suppress(ValueError):
            yield datetime.date(year, month, day)
