"""The rules by which a person finds a forced fold, or sees that a grid is lost.

A fold is forced if every solution can start with it.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from puzzles._fold.prospects import Prospects, Shape, each_cell

# More than these would not be a short reason.
MOST_WAYS = 5  # To fill a cell that is tried.
MOST_WRONG_WAYS = 2
MOST_WRONG_FOLDS = 5


class Rule(Enum):
    REACH = auto()
    SIZE = auto()
    TRIAL = auto()


class Deduction(NamedTuple):
    """A forced fold, with the cell that needs it or the least size that its colour must reach."""

    rule: Rule
    fold: str
    cell: int = 0
    folds_away: int = 0
    size: int = 0
    wrong_ways: tuple[Shape, ...] = ()


def easiest(prospects: Prospects) -> Deduction | None:
    """For a grid that can be filled."""
    return by_reach(prospects) or by_size(prospects) or by_trial(prospects)


def by_reach(prospects: Prospects) -> Deduction | None:
    return min(all_by_reach(prospects), key=lambda found: found.folds_away, default=None)


def all_by_reach(prospects: Prospects) -> Iterator[Deduction]:
    """Only one colour can reach some cell, and all its ways there start with the same fold."""
    for colour, shapes in prospects.shapes.items():
        own = prospects.reach[colour] & prospects.uncontested
        if not own:
            continue
        for fold in _legal_folds(shapes):
            cells = own & ~_reach_without(fold, shapes)
            if cells:
                nearest = next(shape for shape in shapes if shape.cells & cells)
                cell = next(each_cell(nearest.cells & cells))
                yield Deduction(Rule.REACH, fold, cell, len(nearest.folds))


def _reach_without(fold: str, shapes: list[Shape]) -> int:
    """The cells of the shapes that this fold does not lead on to."""
    reach = 0
    for cells, _, across, down in shapes:
        if not (across and across[0] == fold) and not (down and down[0] == fold):
            reach |= cells
    return reach


def _legal_folds(shapes: list[Shape]) -> list[str]:
    return [shape.folds[0] for shape in shapes[1:5] if shape.size == 2 * shapes[0].size]


def by_size(prospects: Prospects) -> Deduction | None:
    """The sizes add up only if a colour grows so large, which it can do only by this fold."""
    area = prospects.area()
    for colour, shapes in prospects.shapes.items():
        others = prospects.totals(without=colour)
        least = next((shape.size for shape in shapes if others >> area - shape.size & 1), 0)
        for fold in _legal_folds(shapes):
            if all(fold in shape.openings for shape in shapes if shape.size >= least):
                return Deduction(Rule.SIZE, fold, size=least)
    return None


def by_trial(prospects: Prospects) -> Deduction | None:
    """The ways to fill some cell that do not start with this fold are few, and plainly lose."""
    found = []
    for cell, ways, lost in _trials(prospects):
        hopeful = [way for way in ways if way not in lost]
        for fold in hopeful[0].openings if hopeful else ():
            wrong = tuple(way for way in ways if fold not in way.openings)
            if _is_short(wrong) and all(way in lost for way in wrong):
                found.append(Deduction(Rule.TRIAL, fold, cell, wrong_ways=wrong))
    return min(found, key=lambda deduction: _folds_in(deduction.wrong_ways), default=None)


def hopeless_cell(prospects: Prospects) -> tuple[int, list[Shape]] | None:
    """A cell with few ways to fill it, which all plainly lose, and those ways."""
    trials = _trials(prospects)
    found = [(cell, ways) for cell, ways, lost in trials if lost == ways and _is_short(ways)]
    return min(found, key=lambda trial: _folds_in(trial[1]), default=None)


def _is_short(ways: Sequence[Shape]) -> bool:
    return 0 < len(ways) <= MOST_WRONG_WAYS and _folds_in(ways) <= MOST_WRONG_FOLDS


def _folds_in(ways: Sequence[Shape]) -> int:
    return sum(len(way.folds) for way in ways)


def _trials(prospects: Prospects) -> Iterator[tuple[int, list[Shape], list[Shape]]]:
    """Each cell with few ways to fill it, those ways, and the ones among them that plainly lose."""
    loses: dict[Shape, bool] = {}
    for cell in each_cell(prospects.empty):
        ways = list(islice(prospects.ways_to(cell), MOST_WAYS + 1))
        if len(ways) > MOST_WAYS:
            continue
        for way in ways:
            if way not in loses:
                loses[way] = bool(prospects.after(way.folds).unreachable)
        yield cell, ways, [way for way in ways if loses[way]]


def sizes_add_up(prospects: Prospects) -> bool:
    return bool(prospects.totals() >> prospects.area() & 1)
