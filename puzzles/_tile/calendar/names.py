"""Words for months and weekdays. A language is a code such as `en`, `de` or `pt_BR`."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from puzzles._core.errors import InputError, quote

ENGLISH = "en"
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_SHORTEST_BEGINNING = 3


class _Vocabulary(NamedTuple):
    months: Mapping[str, int]
    weekdays: Mapping[str, int]
    fillers: frozenset[str]


def month_named(word: str, language: str | None = ENGLISH) -> int | None:
    """1 for January. A name may be short or long, in any case, with or without dot and accents.

    The language None is English and then the user's own. An unknown one raises InputError.
    """
    return _first(_look_up(word, _vocabulary(each).months) for each in _languages(language))


def weekday_named(word: str, language: str | None = ENGLISH) -> int | None:
    """1 for Monday; otherwise like `month_named`."""
    return _first(_look_up(word, _vocabulary(each).weekdays) for each in _languages(language))


def is_filler(word: str, language: str | None = ENGLISH) -> bool:
    """Whether dates have this word between their parts, as in `25 de diciembre`."""
    return any(_plain(word) in _vocabulary(each).fillers for each in _languages(language))


def words_of(text: str) -> list[str]:
    """The numbers and the words. In some scripts a vowel is a mark, and no letter."""
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return re.findall(r"[0-9]+|[^\s\d]+", "".join(kept))


def _languages(language: str | None) -> Iterable[str]:
    """Lazy, so that an English word costs no import."""
    yield language or ENGLISH
    if language is None:
        from babel import localedata

        settings = (os.environ.get(name, "") for name in ("LC_ALL", "LC_TIME", "LANG"))
        for setting in (next(filter(None, settings), ""), *os.getenv("LANGUAGE", "").split(":")):
            code = re.split("[.@]", setting)[0]
            known = (each for each in (code, code.partition("_")[0]) if localedata.exists(each))
            yield next(known, ENGLISH)


@cache
def _vocabulary(language: str) -> _Vocabulary:
    if language.lower() == ENGLISH:
        english = [_numbered([dict(enumerate(names, 1))]) for names in (MONTHS, WEEKDAYS)]
        return _Vocabulary(english[0], english[1], frozenset({"of"}))
    from babel import Locale, UnknownLocaleError  # Slow to import.

    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise InputError(
            f"{quote(language)} is not a language's code, such as de or pt_BR"
        ) from None
    forms = [(use, width) for use in ("format", "stand-alone") for width in ("wide", "abbreviated")]
    months = [locale.months[use][width] for use, width in forms]
    days = [
        {day + 1: name for day, name in locale.days[use][width].items()} for use, width in forms
    ]
    # A pattern's own ASCII words are in quotes, and its other ASCII letters are fields.
    fillers = words_of(re.sub("'([^']*)'|[A-Za-z]", r" \1 ", locale.date_formats["long"].pattern))
    fillers += (word for name in days[0].values() for word in words_of(name)[1:])
    return _Vocabulary(_numbered(months), _numbered(days), frozenset(map(_plain, fillers)))


def _numbered(lists: Iterable[Mapping[int, str]]) -> dict[str, int]:
    return {_plain(name): number for names in lists for number, name in names.items()}


def _look_up(word: str, names: Mapping[str, int]) -> int | None:
    """A name, or a beginning that only one month or day has."""
    word = _plain(word)
    if word in names or len(word) < _SHORTEST_BEGINNING:
        return names.get(word)
    found = {number for name, number in names.items() if name.startswith(word)}
    return found.pop() if len(found) == 1 else None


def _plain(word: str) -> str:
    """In lower case, without punctuation, spaces or the accents of Latin, Greek and Cyrillic."""
    letters = "".join(words_of(unicodedata.normalize("NFKD", word.casefold())))
    return re.sub("[\u0300-\u036f]", "", letters)


def _first(numbers: Iterable[int | None]) -> int | None:
    return next(filter(None, numbers), None)
