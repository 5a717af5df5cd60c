"""A grid's level is that of the hardest rule that it takes to fill it."""

from functools import cache

from puzzles._core.collection import collection, read_builtin
from puzzles._core.control import Control
from puzzles._core.outcomes import Level
from puzzles._fold.deduce import all_by_reach
from puzzles._fold.format import parse
from puzzles._fold.model import Challenge
from puzzles._fold.prospects import Prospects, prospects_of
from puzzles._native.fold import count_colourings

MOST_FOLDS_AWAY = {Level.BEGINNER: 1, Level.INTERMEDIATE: 2}


def grade(prospects: Prospects) -> Level:
    """For a grid with one solution. It is expert if asking who can reach a cell is not enough."""
    furthest = 0
    while prospects.empty:
        found = list(all_by_reach(prospects))
        if not found:
            return Level.EXPERT
        furthest = max(furthest, min(each.folds_away for each in found))
        if furthest > MOST_FOLDS_AWAY[Level.INTERMEDIATE]:
            return Level.ADVANCED if yields_to_reach(prospects) else Level.EXPERT
        prospects = prospects.after(
            tuple(each.fold for each in found if each.folds_away <= furthest)
        )
    return next(level for level, most in MOST_FOLDS_AWAY.items() if furthest <= most)


def yields_to_reach(prospects: Prospects) -> bool:
    """Whether asking who can reach a cell fills a grid that has one solution.

    Once no cell is contested it does: each colour must grow out to the furthest that it can reach.
    """
    while prospects.empty != prospects.uncontested:
        forced = tuple(each.fold for each in all_by_reach(prospects))
        if not forced:
            return False
        prospects = prospects.after(forced)
    return True


def level_of(challenge: Challenge, control: Control) -> Level | None:
    """A built-in grid has the level in its name. Another has none unless it has one solution."""
    if challenge in _builtin_levels():
        return _builtin_levels()[challenge]
    prospects = prospects_of(challenge)
    if prospects is None or count_colourings(challenge.rows, 2, control) != 1:
        return None
    return grade(prospects)


@cache
def _builtin_levels() -> dict[Challenge, Level]:
    names = collection("fold")
    return {parse(read_builtin("fold", name)): Level(name.split("-")[0]) for name in names}
