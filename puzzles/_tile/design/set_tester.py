"""Tries sets of pieces: one by one at first, and with shared work once that would pay."""

from collections import Counter
from functools import cached_property, partial

from puzzles._core.control import Control
from puzzles._native.design import Halves
from puzzles._tile.design.sharing import halves_for
from puzzles._tile.design.specification import Specification
from puzzles._tile.model.challenge import problem_of
from puzzles._tile.model.selections import Selection, selected, selections
from puzzles._tile.search.classes import board_symmetries
from puzzles._tile.verbs.count import count, count_by_selection
from puzzles._tile.verbs.solve import unsolvable

# In nodes, of which about seven million take a second.
BEFORE_SHARING = 25_000_000  # About what it costs to begin.
_SETTING_UP = 8000  # Of one set by itself.
_LEEWAY = 100_000_000  # How far sharing may fall behind, as its work comes before its gains.

_SETS_TO_JUDGE_BY = 64

Found = tuple[int, int, Selection, int]  # The set's number, then fewest, hardest and total.


class SetTester:
    """For one thread. Which way a set is tried never changes its result. It is sure to get
    `sets_ahead` sets, and may get more."""

    def __init__(self, spec: Specification, sets_ahead: int = 0) -> None:
        self._spec = spec
        self._sets_ahead = sets_ahead
        self._failures: Counter[Selection] = Counter()
        self._halves: Halves | None = None
        self._may_share = True
        self._sets_alone = self._spent_alone = self._saved = 0

    def result(self, number: int, control: Control) -> Found | None:
        """None if the set does not work."""
        spec = self._spec
        counts = self._shared_counts(number, control)
        if counts is None:
            before = control.nodes
            counts = self._counts_alone(number, control)
            self._sets_alone += 1
            self._spent_alone += _SETTING_UP + control.nodes - before
        if not (counts and all(counts)):
            return None
        if spec.distinct and not self._merge_symmetric(number, counts, control):
            return None
        fewest = min(counts)
        return number, fewest, spec.dates[counts.index(fewest)], sum(counts)

    def failures(self, number: int, control: Control) -> list[Selection]:
        """Every date that a set cannot solve."""
        spec = self._spec
        if self._halves and (counts := self._shared_counts(number, control)):
            return [date for date, found in zip(spec.dates, counts, strict=True) if not found]
        return list(unsolvable(spec.played_with(number), spec.dates, control))

    def _is_worth_sharing(self) -> bool:
        """Once sets by themselves have cost as much as beginning to share, or plainly will."""
        if self._spent_alone >= BEFORE_SHARING:
            return True
        if self._sets_alone < _SETS_TO_JUDGE_BY:
            return False
        return self._sets_ahead * self._spent_alone // self._sets_alone >= BEFORE_SHARING

    def _shared_counts(self, number: int, control: Control) -> list[int] | None:
        if not (self._may_share and self._is_worth_sharing()):
            return None
        spec, before = self._spec, control.nodes
        if self._halves is None:
            self._halves = halves_for(problem_of(spec.played), spec.sets, control)
        table = self._halves.count(spec.sets.kinds(number), control) if self._halves else None
        self._saved += self._spent_alone // (self._sets_alone or 1) - (control.nodes - before)
        if table is None or self._saved < -_LEEWAY:
            self._halves, self._may_share = None, False
        return None if table is None else [table[place] for place in self._places]

    def _counts_alone(self, number: int, control: Control) -> list[int]:
        """Nothing if the set fails. Most do, and on the same few dates, so those come first."""
        spec = self._spec
        puzzle = spec.played_with(number)
        dates = dict.fromkeys([date for date, _ in self._failures.most_common()] + spec.dates)
        if spec.unique:
            counted = partial(count, puzzle, control=control)
            enough = {date: self._symmetries.get(date, 1) + 1 for date in dates}
            found = {}
            for date, limit in enough.items():
                found[date] = counted(leave=date, limit=limit).solutions
                if found[date] in (0, limit):
                    self._failures[date] += 1
                    return []
        else:
            failure = next(unsolvable(puzzle, dates, control), None)
            if failure is not None:
                self._failures[failure] += 1
                return []
            found = count_by_selection(puzzle, control=control)
        return [found[date] for date in spec.dates]

    def _merge_symmetric(self, number: int, counts: list[int], control: Control) -> bool:
        """Makes the counts distinct ones. False if they have to be 1, and are not."""
        spec, symmetries = self._spec, self._symmetries
        pairs = zip(spec.dates, counts, strict=True)
        if spec.unique and any(found > symmetries.get(date, 1) for date, found in pairs):
            return False
        for place, date in enumerate(spec.dates):
            if date in symmetries:
                counts[place] = spec.solutions(number, date, control)
        return not spec.unique or max(counts) == 1

    @cached_property
    def _places(self) -> list[int]:
        """Of the dates, among all selections."""
        places = {selection: n for n, selection in enumerate(selections(self._spec.board))}
        return [places[date] for date in self._spec.dates]

    @cached_property
    def _symmetries(self) -> dict[Selection, int]:
        """For each date that leaves a symmetric board, the most solutions that can count as one."""
        spec = self._spec
        boards = ((date, selected(spec.played, date)) for date in spec.dates)
        found = ((date, len(board_symmetries(at, not spec.mirrors_differ))) for date, at in boards)
        return {date: 1 + others for date, others in found if others}
