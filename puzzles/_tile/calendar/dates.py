"""Real dates on a map whose areas are month, day and perhaps weekday."""

import datetime
import re

from puzzles._core.errors import InputError, quote
from puzzles._tile.model import Area, Challenge, Selection, ranges_of

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_LEAP_YEAR = 2000


def is_calendar(challenge: Challenge) -> bool:
    names = sorted(area.name for area in challenge.areas)
    return names in (["day", "month"], ["day", "month", "weekday"])


def selection_for(challenge: Challenge, day: datetime.date) -> Selection:
    """The cells to leave open on a day. An area's first cell is January, the 1st, or the
    first day of the map's week."""
    return _selection(challenge, day.month, day.day, (day.weekday() + challenge.sunday_first) % 7)


def real_dates(challenge: Challenge) -> list[Selection]:
    """The selections of the 366 days of the year, each on every weekday."""
    first = datetime.date(_LEAP_YEAR, 1, 1)
    days = (first + datetime.timedelta(offset) for offset in range(366))
    found = (
        _selection(challenge, day.month, day.day, weekday) for day in days for weekday in range(7)
    )
    return list(dict.fromkeys(found))


def _selection(challenge: Challenge, month: int, day: int, weekday: int) -> Selection:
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
    if not is_calendar(challenge):
        return str(area.first + place)
    if area.name == "month" and place < len(MONTHS):
        return MONTHS[place][:3]
    if area.name == "weekday" and place < len(WEEKDAYS):
        return WEEKDAYS[place - challenge.sunday_first][:3]
    return str(place + 1)


def parse_date(text: str, *, today: datetime.date | None = None) -> datetime.date:
    """Reads `today`, `tomorrow`, `2026-12-25`, `Dec 25` or `25th December 2026`.

    A date without a year is in this one; 29 February is then in the next leap year.
    """
    today = today or datetime.date.today()
    words = re.findall(
        r"[0-9]+|[^\W\d_]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text.lower())
    )
    if len(words) == 1 and words[0] in _DAYS_FROM_TODAY:
        return today + datetime.timedelta(_DAYS_FROM_TODAY[words[0]])
    weekday = _named(words[0], WEEKDAYS) if words else None
    year, month, day = _year_month_day(words[1:] if weekday else words, text)
    if year is None:
        year = today.year
        while (month, day) == (2, 29) and (year % 4 or (year % 100 == 0 and year % 400)):
            year += 1
    try:
        found = datetime.date(year, month, day)
    except ValueError as error:
        raise InputError(f"{quote(text)} is not a real date: {error}") from None
    if weekday and found.isoweekday() != weekday:
        raise InputError(f"{spell(found)} is not a {WEEKDAYS[weekday - 1]}")
    return found


def spell(day: datetime.date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def _year_month_day(words: list[str], text: str) -> tuple[int | None, int, int]:
    digits = [word for word in words if re.fullmatch("[0-9]{1,4}", word)]
    years = [int(word) for word in digits if len(word) == 4]
    short = [int(word) for word in digits if len(word) <= 2]
    months = [month for word in words if (month := _named(word, MONTHS))]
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


def _named(word: str, names: tuple[str, ...]) -> int | None:
    """The place, from 1, of the name that starts with the word's three or more letters."""
    for place, name in enumerate(names, 1):
        if len(word) >= 3 and name.lower().startswith(word):
            return place
    return None
