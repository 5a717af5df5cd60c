"""Puzzles with some pieces already placed, so that exactly one completion is left."""

from dataclasses import replace
from functools import cache

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Level
from puzzles._core.text import listed
from puzzles._tile import DEFAULT_MAP
from puzzles._tile.formats.files import builtin
from puzzles._tile.model.calendar.dates import is_calendar, printed_labels
from puzzles._tile.model.challenge import Challenge, as_played
from puzzles._tile.model.selections import Selection, spell_labels
from puzzles._tile.verbs.reasons import simple_reason


def generate(
    seed: int,
    *,
    level: Level | str = Level.INTERMEDIATE,
    base: Challenge | None = None,
    flip: bool = True,
    clues: bool = False,
    control: Control | None = None,
) -> Challenge:
    """`base` with pieces placed. If it has areas, the result is for one selection of them, whose
    open cells become invalid; a calendar's keep their labels. With `clues`, fewer are placed, and
    clues settle the rest."""
    # Solving starts sooner without these.
    from random import Random

    from puzzles._tile.verbs.generating.answers import random_answers
    from puzzles._tile.verbs.generating.card_search import CardSearch

    require_kind(seed, int | float | str | bytes | None, "a whole number as the seed")
    level = Level(level)
    # With the seed alone, one level's card would give away the answer of another's.
    random = Random(f"{Random(seed).getrandbits(128)} {level} {bool(clues)}")
    control = control or Control()
    if base is None:
        base = _default_base()
    if reason := simple_reason(as_played(base, flip), None):
        raise InputError(f"this puzzle has no solution: {reason}")
    search = CardSearch(level, flip, clues, random, control)
    found = search.best(random_answers(base, flip, level, random, control))
    if found:
        return _dated(found.card, base, found.selection)
    if not search.has_met_answer:
        raise InputError("found no solution of this puzzle with a piece to lay")
    levels = search.levels_met() - {level}
    if level is Level.INTERMEDIATE and levels == {Level.BEGINNER}:
        # It is the default level, which must serve for the smallest board too.
        easier = Level.BEGINNER
        return generate(seed, level=easier, base=base, flip=flip, clues=clues, control=control)
    others = [str(other) for other in Level if other in levels]
    advice = f"it has {listed(others)} ones" if others else "try another level"
    raise InputError(f"found no {level} puzzle with one solution on this board: {advice}")


def _dated(card: Challenge, base: Challenge, selection: Selection) -> Challenge:
    """A calendar's card keeps the labels, and has the date as its name."""
    if not base.areas:
        return replace(card, labels=base.labels, language=base.language)
    cells = [cell for area in base.areas for cell in area.cells]
    if not is_calendar(base) or len(base.board.intersection(cells)) < len(cells):
        return card
    labels = tuple(printed_labels(base).items())
    name = spell_labels(base, selection)
    return replace(card, labels=labels, language=base.language, name=name)


@cache
def _default_base() -> Challenge:
    return builtin(DEFAULT_MAP)
