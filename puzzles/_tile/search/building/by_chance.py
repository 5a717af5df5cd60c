"""A solid's solution that is chosen by chance, and can be built."""

from itertools import islice
from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.building.builder import Builder, Needs
from puzzles._tile.search.building.easiest import easiest, lowered_solution
from puzzles._tile.search.building.lowering import Lowering
from puzzles._tile.search.listing import every_solution
from puzzles._tile.search.sampling import Sampler

if TYPE_CHECKING:
    from random import Random

_COUNTED_DRAWS, _MIXED_DRAWS, _DRAWS_FOR_CARD = 200, 3, 30
_FRUITLESS_SEARCHES = 3  # After these, a solid is taken to have no solution that can be lowered.
# After so many solutions, two pieces of balls may be held together, or three, and cubes may slide.
_BEFORE_PAIRS, _BEFORE_TRIPLES, _BEFORE_SLIDING = 6, 30, 40
_DRAWS_IN_SLOW_DRAW, _LISTED_FOR_CARD, _PIECES_KEPT_IN_TURN = 4, 60, 2


def random_buildable(
    sampler: Sampler, random: "Random", control: Control
) -> tuple[Solution | None, bool]:
    """A solution, and whether all are locked. It draws again after a locked one, and in the end
    searches for one that can be built."""
    problem, total = sampler.problem, sampler.total
    draws = _MIXED_DRAWS if total is None else min(_COUNTED_DRAWS, 20 * (total or 1))
    for _ in range(draws):
        found = sampler.draw(random)
        if found is None or _needs(problem, found, control) < Needs.UNSETTLED:
            return found, False
    assert found is not None
    best = easiest(problem, _random_lowered(problem, random, control) or found, control)
    return best.solution, best.all_locked


class EasySampler:
    """Draws solutions whose pieces go straight down, one by one, or others if none is soon found.

    Those may make only easy cards. So if it `relaxes`, it asks less as more are wanted.
    """

    def __init__(self, sampler: Sampler, relaxes: bool, control: Control) -> None:
        self._sampler, self._relaxes, self._control = sampler, relaxes, control
        self._lowering = Lowering(sampler.problem.lattice, sampler.problem.cells_and_given)
        self._draws = 0
        self._latest: Solution | None = None
        self._fruitless = 0

    def draw(self, random: "Random") -> Solution | None:
        if self._relaxes:
            self._draws += 1 if self._sampler.total else _DRAWS_IN_SLOW_DRAW
        if self._latest is None and self._fruitless >= _FRUITLESS_SEARCHES:
            return self._sampler.draw(random)
        found = self._drawn(random) or _random_lowered(self._sampler.problem, random, self._control)
        if found is None:
            self._fruitless += 1
            return self._latest or self._sampler.draw(random)
        self._latest = found
        return found

    def _drawn(self, random: "Random") -> Solution | None:
        sampler = self._sampler
        if sampler.total is not None:
            draws = min(_DRAWS_FOR_CARD, 4 * sampler.total)
        elif sampler.problem.lattice.slides:
            draws = 1
        else:  # Few piles of balls are easy, and without a count a draw is slow.
            return self._near_latest(random)
        for _ in range(draws):
            found = sampler.draw(random)
            if found is None or self._is_easy(found):
                return found
        return None

    def _near_latest(self, random: "Random") -> Solution | None:
        """An easy one of the first few that share a piece with the latest."""
        if self._latest is None or self._draws <= _BEFORE_PAIRS:
            return None
        for kept in random.sample(self._latest, min(len(self._latest), _PIECES_KEPT_IN_TURN)):
            others = every_solution(self._sampler.problem.after([kept]), self._control)
            listed = ([kept, *rest] for rest in islice(others, _LISTED_FOR_CARD))
            if easy := next(filter(self._is_easy, listed), None):
                return easy
        return None

    def _is_easy(self, solution: Solution) -> bool:
        problem = self._sampler.problem
        if problem.lattice.slides and self._draws > _BEFORE_SLIDING:
            return True
        pieces = problem.pieces_in(solution)
        if problem.lattice.slides or self._draws <= _BEFORE_PAIRS:
            can_lower = self._lowering.can_lower(pieces, problem.given)
            return can_lower and not self._lowering.hanging(pieces, problem.given)
        most_held = 2 if self._draws <= _BEFORE_TRIPLES else 3
        return max(map(len, self._lowering.groups(pieces)), default=1) == most_held


def _needs(problem: Problem, solution: Solution, control: Control) -> Needs:
    pieces = problem.pieces_in(solution)
    builder = Builder(problem.lattice, problem.cells_and_given, control)
    needs, _ = builder.difficulty([*problem.given, *pieces], range(len(problem.given)))
    return needs


def _random_lowered(problem: Problem, random: "Random", control: Control) -> Solution | None:
    if not problem.cells or not can_add_up(problem):
        return None
    return lowered_solution(problem, control, random.getrandbits(32))
