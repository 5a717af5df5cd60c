"""The level of a card."""

from collections.abc import Callable, Collection

from puzzles._core.control import Control
from puzzles._core.outcomes import Level
from puzzles._tile.lattices.base import Shape
from puzzles._tile.model.challenge import Challenge, placed_cells, problem_of
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.counting.scheduler import count_within
from puzzles._tile.search.deductions import Left, Reasoning, hardest_reasoning
from puzzles._tile.search.planner import find
from puzzles._tile.search.race import MILLISECOND

LEVEL_BY_REASONING = dict(zip(Reasoning, Level, strict=True))
# The share of a solution's pieces that the player should have to lay: 4, 6, 8 and 10 of twelve.
SHARE_BY_LEVEL = dict(zip(Level, (1 / 3, 1 / 2, 2 / 3, 5 / 6), strict=True))
SHARE_WITH_CLUES = dict(zip(Level, (1 / 2, 2 / 3, 5 / 6, 1), strict=True))
_EFFORT_FOR_UNIQUENESS = 500 * MILLISECOND


def level_of(challenge: Challenge) -> Level | None:
    """By the hardest reasoning that it needs. With nothing given, there is no level.

    A card that has areas, is very large, or is not known to have just one solution goes by the
    share of the pieces that is left to lay.
    """
    if not placed_cells(challenge) and not challenge.clues:
        return None
    rest, control = problem_of(challenge), Control()
    if challenge.areas or count_within(rest, 2, _EFFORT_FOR_UNIQUENESS, control) != 1:
        return _level_by_share(challenge)
    solution = [each for each in find(rest, control) or [] if not rest.kinds[each[0]].is_gap]
    level = Grader(rest, [cells for _, cells in solution], control).level(rest, solution)
    return level or _level_by_share(challenge)


class Grader:
    """Grades the positions on the way to one solution, whose `pieces` fill the problem. What it
    learns of one position serves the earlier ones."""

    def __init__(self, problem: Problem, pieces: list[Shape], control: Control) -> None:
        self._can_come_next: Callable[[Left], Collection[Shape]] = frozenset
        self._is_solid = problem.lattice.dimensions == 3
        self._known: dict[Left, Reasoning] = {}
        if self._is_solid:
            # Flat boards start sooner without it.
            from puzzles._tile.search.building.order import BuildingOrder

            self._can_come_next = BuildingOrder(problem, pieces, control).can_come_next

    def level(self, rest: Problem, solution: Solution) -> Level | None:
        """Of what is left, which has only this solution. None if it is too large to grade."""
        reasoning = hardest_reasoning(rest, solution, self._can_come_next, self._known)
        if reasoning is None:
            return None
        # A solid goes up from the bottom, as its hints do. But it is a beginner's if each piece
        # has only one way, even where a higher one has to be thought of first.
        is_nearly = self._is_solid and reasoning is Reasoning.RIVALS_FAIL_AT_ONCE
        if is_nearly and hardest_reasoning(rest, solution, frozenset, {}) is Reasoning.NO_RIVALS:
            return Level.BEGINNER
        return LEVEL_BY_REASONING[reasoning]


def _level_by_share(challenge: Challenge) -> Level:
    rest = problem_of(challenge)
    area = sum(kind.size * kind.most for kind in rest.kinds)
    to_lay = len(rest.cells) * sum(kind.most for kind in rest.kinds) / (area or 1)
    share = to_lay / (to_lay + len(placed_cells(challenge)) or 1)
    shares = SHARE_WITH_CLUES if challenge.clues else SHARE_BY_LEVEL
    return min(Level, key=lambda level: abs(shares[level] - share))
