"""Words for months and weekdays. A language is a code such as `en`, `de` or `pt_BR`."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.errors import InputError, quote

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_SHORTEST_BEGINNING = 3
# In some scripts a vowel is a mark, and no letter. Others are newer than Python's Unicode.
_WORD = ("L", "M", "N", "Cn")
# Whatever the user's language, nobody else writes a month with these signs.
_LANGUAGES_OF_SIGN = {"月": ("ja", "zh", "zh_Hant"), "월": ("ko",)}


class Names:
    """The names of the months, or of the weekdays. Two may be alike once their accents are off."""

    def __init__(self, lists: Iterable[Mapping[int, str]]) -> None:
        self.whole: dict[str, set[int]] = {}
        self._words: dict[str, set[int]] = {}
        for number, name in (entry for names in lists for entry in names.items()):
            self.whole.setdefault(plain(name), set()).add(number)
            for word in words_of(name):
                self._words.setdefault(word, set()).add(number)

    def meant_by(self, word: str) -> set[int]:
        """`word` is plain: a name, or else a beginning or a word that only one name has."""
        if word in self.whole or len(word) < _SHORTEST_BEGINNING:
            return self.whole.get(word, set())
        found = self.begun_by(word) or self._words.get(word, set())
        return found if len(found) == 1 else set()

    def begun_by(self, word: str) -> set[int]:
        return {n for name, found in self.whole.items() if name.startswith(word) for n in found}


class Vocabulary(NamedTuple):
    months: Names
    weekdays: Names


def month_named(word: str, language: str = ENGLISH) -> int | None:
    """1 for January. A name may be short or long, in any case, with or without dot and accents.

    An unknown language raises InputError.
    """
    return _only(vocabulary(language).months.meant_by(plain(word)))


def weekday_named(word: str, language: str = ENGLISH) -> int | None:
    """1 for Monday; otherwise like `month_named`."""
    return _only(vocabulary(language).weekdays.meant_by(plain(word)))


def words_of(text: str) -> list[str]:
    """The numbers and the words: in lower case, with ASCII digits, and without the accents of
    Latin, Greek and Cyrillic. The Turkish dotless i is an i, since its capital is I."""
    folded = unicodedata.normalize("NFKD", text).casefold().replace("\u0131", "i")
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f\u200c\u200d]", "", folded))
    kept = (
        str(unicodedata.decimal(char, char))
        if unicodedata.category(char).startswith(_WORD)
        else " "
        for char in re.sub("[\u02b9-\u02bf]", " ", bare)  # Apostrophes that count as letters.
    )
    return re.findall(r"[0-9]+|[^\s0-9]+", "".join(kept))


def plain(text: str) -> str:
    """The words run together, with each number between < and >, as in `<4>thang<3>`."""
    return "".join(
        f"<{word.removeprefix('0') if len(word) == 2 else word}>" if is_digits(word) else word
        for word in words_of(text)
    )


def is_digits(word: str) -> bool:
    return word.isascii() and word.isdigit()


def languages_for(text: str, own: str = "") -> list[str]:
    """Those that a user's words may be in: a file's `own`, English, and the user's."""
    settings = (os.environ.get(name, "") for name in ("LC_ALL", "LC_TIME", "LANG"))
    users = (next(filter(None, settings), ""), *os.getenv("LANGUAGE", "").split(":"))
    found = [own or ENGLISH, ENGLISH, *map(_language_of_setting, users), *implied_languages(text)]
    return list(dict.fromkeys(found))


def implied_languages(text: str) -> list[str]:
    return [code for sign, codes in _LANGUAGES_OF_SIGN.items() if sign in text for code in codes]


def _language_of_setting(setting: str) -> str:
    """Of a value such as `pt_BR.UTF-8` or `sr_RS@latin`. English costs no import."""
    code = re.split("[.@]", setting)[0]
    if re.fullmatch("|C|POSIX|en(_[A-Z]{2})?", code):
        return ENGLISH
    language = code.partition("_")[0]
    script = {"latin": "Latn", "cyrillic": "Cyrl"}.get(setting.partition("@")[2])
    for each in (f"{language}_{script}" if script else code, language):
        try:
            locale_of(each)
        except InputError:
            continue
        return each
    return ENGLISH


@cache
def locale_of(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError  # Slow to import.

    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise InputError(
            f"{quote(language)} is not a language's code, such as de or pt_BR"
        ) from None


@cache
def vocabulary(language: str) -> Vocabulary:
    if language.lower() == ENGLISH:
        return Vocabulary(*(Names([dict(enumerate(names, 1))]) for names in (MONTHS, WEEKDAYS)))
    locale, uses = locale_of(language), ("format", "stand-alone")
    months = [locale.months[use][width] for use in uses for width in ("wide", "abbreviated")]
    widths = ["wide", "abbreviated", "short"]
    if locale.language in ("zh", "yue"):  # Their calendars have one sign for a weekday.
        widths.append("narrow")
    days = [locale.days[use][width] for use in uses for width in widths]
    return Vocabulary(Names(months), Names({n + 1: names[n] for n in names} for names in days))


def _only(numbers: set[int]) -> int | None:
    return min(numbers) if len(numbers) == 1 else None
