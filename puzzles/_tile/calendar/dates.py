"""Real dates on a map whose areas are month, day and perhaps weekday."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress

from puzzles._core.arguments import require_kind
from puzzles._core.cells import Cell
from puzzles._core.errors import InputError, quote
from puzzles._tile.calendar.names import (
    MONTHS,
    WEEKDAYS,
    is_filler,
    month_named,
    weekday_named,
    words_of,
)
from puzzles._tile.model import Area, Challenge, labels_of, ranges_of, require_challenge

_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_LEAP_YEAR = 2000


def is_calendar(challenge: Challenge) -> bool:
    names = sorted(area.name for area in challenge.areas)
    return names in (["day", "month"], ["day", "month", "weekday"])


def selection_for(challenge: Challenge, day: datetime.date) -> tuple[int, ...]:
    """The cells to leave open on a day. An area's first cell is January, the 1st, or the
    first day of the map's week."""
    require_challenge(challenge)
    require_kind(day, datetime.date, "a datetime.date, such as tile.parse_date gives")
    return _selection(challenge, day.month, day.day, (day.weekday() + challenge.sunday_first) % 7)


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
        return WEEKDAYS[place - challenge.sunday_first][:3]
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
    for language in dict.fromkeys([challenge.language or None, None]):
        if area.name == "month" and (month := month_named(word, language)):
            return month - 1
        if area.name == "weekday" and (weekday := weekday_named(word, language)):
            return (weekday - 1 + challenge.sunday_first) % 7
    return None


def parse_date(text: str, *, today: datetime.date | None = None) -> datetime.date:
    """Reads `today`, `tomorrow`, `2026-12-25`, `Dec 25` or `Friday 25th December 2026`.

    Names are in English or in the locale's language. A date without a year is in this one if it
    can be. Otherwise, as with 29 February or a weekday that does not fit, it is the next such day.
    """
    require_kind(text, str, "a date as text")
    require_kind(today, datetime.date | None, "a datetime.date for today")
    today = today or datetime.date.today()
    words = words_of(re.sub(r"(?<=\d)(st|nd|rd|th|er|[\u00aa\u00ba])\b", "", text.lower()))
    if len(words) == 1 and words[0] in _DAYS_FROM_TODAY:
        return today + datetime.timedelta(_DAYS_FROM_TODAY[words[0]])
    weekday, words = _without_weekday([word for word in words if not _is_filler(word)])
    if weekday and not words:
        return today + datetime.timedelta((weekday - today.isoweekday()) % 7)
    year, month, day = _year_month_day(words, text)
    try:
        found = datetime.date(_LEAP_YEAR if year is None else year, month, day)
    except ValueError as error:
        raise InputError(f"{quote(text)} is not a real date: {error}") from None
    for each in _yearly(month, day, today.year) if year is None else [found]:
        if weekday in (None, each.isoweekday()):
            return each
    raise InputError(f"{spell(found)} is not a {WEEKDAYS[(weekday or 1) - 1]}")


def spell(day: datetime.date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def _year_month_day(words: list[str], text: str) -> tuple[int | None, int, int]:
    digits = [word for word in words if re.fullmatch("[0-9]{1,4}", word)]
    years = [int(word) for word in digits if len(word) == 4]
    short = [int(word) for word in digits if len(word) <= 2]
    months = [month for word in words if not word.isdigit() and (month := month_named(word, None))]
    if len(years) <= 1 and len(years) + len(short) + len(months) == len(words):
        year = years[0] if years else None
        if len(months) == 1 and len(short) == 1:
            return year, months[0], short[0]
        if not months and len(short) == 2:
            first, second = short
            if len(words[0]) == 4 or second > 12 or first == second:
                return year, first, second
            if first > 12:
                return year, second, first
            raise InputError(
                f"{quote(text)} is ambiguous: either number could be the month. "
                "Write the month's name, or YYYY-MM-DD"
            )
    raise InputError(f"{quote(text)} is not a date: try today, 2026-12-25 or 'Dec 25'")


def _is_filler(word: str) -> bool:
    is_english = word.isdigit() or month_named(word) or weekday_named(word)
    return not is_english and is_filler(word, None)


def _without_weekday(words: list[str]) -> tuple[int | None, list[str]]:
    """`mar` is Tuesday in several languages, but March where no other word is a month."""
    names = [word for word in words if not word.isdigit()]
    for word in names[:1] + names[-1:]:
        is_month = len(names) == 1 and not weekday_named(word) and month_named(word, None)
        if not is_month and (weekday := weekday_named(word, None)):
            at = words.index(word)
            return weekday, words[:at] + words[at + 1 :]
    return None, words


def _yearly(month: int, day: int, first_year: int) -> Iterator[datetime.date]:
    for year in range(first_year, datetime.MAXYEAR + 1):
        with suppress(ValueError):
            yield datetime.date(year, month, day)
