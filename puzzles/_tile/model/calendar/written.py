"""What the text of a date can mean, in the languages that it may be in."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from puzzles._tile.model.calendar.names import (
    ENGLISH,
    is_digits,
    locale_of,
    plain,
    vocabulary,
    words_of,
)

_MOST_WORDS = 16
_MONTH_FIELDS, _WEEKDAY_FIELDS = "ML", "Eec"


class Meaning(NamedTuple):
    """Whatever the text leaves out is 0. A weekday may stand alone."""

    year: int
    month: int
    day: int
    weekday: int


class _Style(NamedTuple):
    """How a language writes dates. The `forms` are regular expressions for plain text, and the
    `numeric` ones among them have no word to tell the month from the day. The `fillers` stand
    between a date's parts, as in `25 de diciembre`."""

    forms: tuple[str, ...]
    numeric: frozenset[str]
    fillers: frozenset[str]
    has_year_day_month: bool


class _Parts(NamedTuple):
    """What has been read of a date so far."""

    numbers: tuple[str, ...] = ()
    month: int = 0
    weekday: int = 0


def meanings_of(text: str, languages: Sequence[str]) -> set[Meaning]:
    """A language's own forms settle what its words leave open: in Korean, the sign after the day's
    number is also Sunday's. Only a text in none of them is read word by word."""
    words = words_of(text)
    if len(words) > _MOST_WORDS:
        return set()
    run = plain(text)
    fitting = [
        (language, form, found)
        for language in languages
        for form in _style(language).forms
        if (found := re.fullmatch(form, run))
    ]
    settled = {
        meaning
        for language, form, found in fitting
        if form not in _style(language).numeric
        for meaning in _meanings_in_form(found.groupdict(), language)
    }
    may_swap = any(_style(language).has_year_day_month for language in languages)
    if settled:  # Unless it is English too, for another day.
        english = _word_by_word(words, [ENGLISH])
        return settled | {each for parts in english if parts.month for each in _meanings(parts)}
    ways = _word_by_word(words, languages)
    named = {each for parts in ways if parts.month for each in _meanings(parts)}
    if named and not fitting:  # In the Japanese 3/2(月), the last two signs are not February.
        return named
    return {each for parts in ways for each in _meanings(parts, may_swap)}


def _meanings_in_form(parts: dict[str, str], language: str) -> Iterator[Meaning]:
    months, weekdays = vocabulary(language)
    named = months.whole[parts["name"]] if "name" in parts else {int(parts["month"])}
    for month, weekday in product(named, weekdays.whole.get(parts.get("weekday", ""), [0])):
        yield Meaning(int(parts.get("year", 0)), month, int(parts["day"]), weekday)


def _word_by_word(words: list[str], languages: Sequence[str]) -> set[_Parts]:
    """The parts may come in any order. `mar` is Tuesday in several languages, so each word is
    tried as all that it can be."""
    reached: list[set[_Parts]] = [{_Parts()}, *(set() for _ in words)]
    for start, word in enumerate(words):
        for parts, language in product(reached[start], languages):
            if is_digits(word) and len(parts.numbers) < 3:
                reached[start + 1].add(parts._replace(numbers=(*parts.numbers, word)))
            if word in _style(language).fillers:
                reached[start + 1].add(parts)
            months, weekdays = vocabulary(language)
            for end in range(start + 1, len(words) + 1):
                name = plain(" ".join(words[start:end]))
                if is_digits(word) and end == start + 1:
                    continue
                if not parts.month:
                    reached[end].update(parts._replace(month=n) for n in months.meant_by(name))
                if not parts.weekday:
                    reached[end].update(parts._replace(weekday=n) for n in weekdays.meant_by(name))
    return reached[-1]


def _meanings(parts: _Parts, may_swap: bool = False) -> Iterator[Meaning]:
    """`may_swap` says that even after a year, the day may come before the month."""
    numbers, month, weekday = parts
    years = [int(word) for word in numbers if len(word) == 4]
    short = [int(word) for word in numbers if len(word) <= 2]
    if len(years) > 1 or len(years) + len(short) < len(numbers) or 0 in years:
        return
    year = years[0] if years else 0
    if weekday and not (numbers or month):
        yield Meaning(0, 0, 0, weekday)
    elif month and len(short) == 1:
        yield Meaning(year, month, short[0], weekday)
    elif not month and len(short) == 2 and any(short):
        orders = [short] if len(numbers[0]) == 4 and not may_swap else [short, short[::-1]]
        for month, day in [order for order in orders if order[0] <= 12] or [short]:
            yield Meaning(year, month, day, weekday)


@cache
def _style(language: str) -> _Style:
    if language.lower() == ENGLISH:
        return _Style((), frozenset(), frozenset({"of", "the"}), False)
    from babel.dates import tokenize_pattern  # Slow to import.

    locale = locale_of(language)
    months, weekdays = vocabulary(language)
    eras = [names[1] for names in locale.eras.values() if 1 in names]
    fields = {
        "y": "<(?P<year>[1-9][0-9]{3})>",
        "d": "<(?P<day>[0-9]{1,2})>",
        "G": f"(?:{'|'.join(map(plain, eras))})",
        **dict.fromkeys(_WEEKDAY_FIELDS, f"(?P<weekday>{'|'.join(weekdays.whole)})"),
        **dict.fromkeys(_MONTH_FIELDS, f"(?P<name>{'|'.join(months.whole)})"),
    }
    forms = set()
    numeric = set()
    has_year_day_month = False
    # The Catalan "de març" is a month's name, and its "de" may stand before the year too.
    fillers = {"de" for name in locale.months["format"]["wide"].values() if name.startswith("de ")}
    for pattern in (*locale.date_formats.values(), *locale.datetime_skeletons.values()):
        tokens = tokenize_pattern(pattern.pattern)
        order = "".join(value[0] for kind, value in tokens if kind == "field")
        shape = re.sub(f"[{_WEEKDAY_FIELDS}]", "E", order.replace("L", "M"))
        if not {"d", "M"} <= set(shape) <= fields.keys() or len(set(shape)) < len(shape):
            continue
        texts = [str(value) if kind == "chars" else "" for kind, value in tokens]
        fillers.update(words_of(" ".join(texts)))
        form, is_telling = "", True
        for (kind, value), after in zip(tokens, [*texts[1:], ""], strict=True):
            if kind == "chars":
                form += plain(str(value))
            elif value[0] in _MONTH_FIELDS and int(value[1]) <= 2:
                form += "<(?P<month>[0-9]{1,2})>"
                # With no word for "month" after it, 03/04 is as ambiguous here as anywhere.
                is_telling = any(map(str.isalpha, after[:2]))
                if re.sub("[EG]", "", shape) == "ydM":
                    has_year_day_month = True
            else:
                form += fields[value[0]]
        forms.add(form)
        if not is_telling:
            numeric.add(form)
    return _Style(tuple(sorted(forms)), frozenset(numeric), frozenset(fillers), has_year_day_month)
