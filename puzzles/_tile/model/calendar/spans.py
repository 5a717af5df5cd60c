"""Runs of days as people write them: a year, a month, a day, or from one of those to another."""

import re
from calendar import monthrange
from datetime import MAXYEAR, date, timedelta

from puzzles._core.errors import InputError, quote
from puzzles._tile.model.calendar.dates import parse_date, spell
from puzzles._tile.model.calendar.names import languages_for, month_named

MAX_DAYS = 3660

_YEAR = "([1-9][0-9]{3})"
_TO = r"(?i)\.{2,}|\s+(?:to|-)\s+|[:\u2013\u2014]|(?<=^\d{4})-(?=\d{4}$)"


def parse_days(text: str, language: str = "", today: date | None = None) -> list[date]:
    """An end without a year takes it from the other end. With no year at all, the span begins in
    this one, unless it would be over by now."""
    today = today or date.today()
    ends = re.split(_TO, text.strip())
    if len(ends) > 2 or not all(map(str.strip, ends)):
        raise _no_span(text)

    def span(end: str, year: int) -> tuple[date, date]:
        return _span(end.strip(), min(max(1, year), MAXYEAR), language, today)

    def end_after(start: date) -> date:
        end = span(ends[-1], start.year)[1]
        return end if end >= start else span(ends[-1], start.year + 1)[1]

    first, last = span(ends[0], today.year)[0], span(ends[-1], today.year)[1]
    if re.search(_YEAR, ends[-1]):
        first = span(ends[0], last.year)[0]
        if first > last:
            first = span(ends[0], last.year - 1)[0]
    else:
        last = end_after(first)
        # "Yesterday" is meant to be over, and is the same in any year.
        if last < today and not re.search(_YEAR, text):
            first = span(ends[0], today.year + 1)[0]
            last = end_after(first)
    if last < first:
        raise InputError(f"these dates end before they begin, on {spell(last)}")
    days = (last - first).days + 1
    if days > MAX_DAYS:
        raise InputError(f"these are {days:,} days, and the limit is {MAX_DAYS:,}")
    return [first + timedelta(offset) for offset in range(days)]


def _span(text: str, year: int, language: str, today: date) -> tuple[date, date]:
    if re.fullmatch(_YEAR, text):
        return date(int(text), 1, 1), date(int(text), 12, 31)
    if found := _month(text, year, language):
        return date(*found, 1), date(*found, monthrange(*found)[1])
    if not re.search("[0-9]", text) and text.lower() not in ("yesterday", "today", "tomorrow"):
        raise _no_span(text)
    day = parse_date(text, today=today if text.isalpha() else date(year, 1, 1), language=language)
    return day, day


def _month(text: str, year: int, language: str) -> tuple[int, int] | None:
    """Of `2027-03`, `3/2027`, `March 2027` or `March`."""
    given = re.search(_YEAR, text)
    rest = text.replace(given[1], "", 1).strip(" ,-/.\u5e74") if given else text
    if given and re.fullmatch("[0-9]{1,2}", rest):
        if not 1 <= int(rest) <= 12:
            raise InputError(f"{quote(text)} is no month: they count from 1 to 12")
        return int(given[1]), int(rest)
    month = next(filter(None, (month_named(rest, at) for at in languages_for(rest, language))), 0)
    return (int(given[1]) if given else year, month) if month else None


def _no_span(text: str) -> InputError:
    return InputError(
        f"{quote(text)} is no year, month or range of days: "
        "try 2027, 2027-03, 'March 2027' or 2027-03-15..2027-04-30"
    )
