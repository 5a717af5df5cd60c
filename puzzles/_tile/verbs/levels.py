"""The level of a card, and which pieces of a solution to give for a level."""

from collections.abc import Callable, Collection
from itertools import chain

from puzzles._core.control import Control
from puzzles._core.outcomes import Level
from puzzles._tile.model.challenge import Challenge, as_played, placed_cells, problem_of
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.counting.scheduler import count, count_within
from puzzles._tile.search.deductions import Reasoning, hardest_reasoning
from puzzles._tile.search.race import MILLISECOND

LEVEL_BY_REASONING = dict(zip(Reasoning, Level, strict=True))
# The share of a solution's pieces that the player should have to lay: 4, 6, 8 and 10 of twelve.
SHARE_BY_LEVEL = dict(zip(Level, (1 / 3, 1 / 2, 2 / 3, 5 / 6), strict=True))
SHARE_WITH_CLUES = dict(zip(Level, (1 / 2, 2 / 3, 5 / 6, 1), strict=True))
_EFFORT_FOR_UNIQUENESS = 500 * MILLISECOND


def level_of(challenge: Challenge) -> Level | None:
    """By the hardest reasoning that it needs. With nothing given, there is no level.

    A card that has clues or areas, is very large, or is not known to have just one solution goes by
    the share of the pieces that is left to lay.
    """
    if not placed_cells(challenge) and not challenge.clues:
        return None
    if challenge.clues or challenge.areas:
        return _level_by_share(challenge)
    rest = problem_of(challenge)
    reasoning = hardest_reasoning(rest)
    if reasoning is None or count_within(rest, 2, _EFFORT_FOR_UNIQUENESS, Control()) != 1:
        return _level_by_share(challenge)
    return LEVEL_BY_REASONING[reasoning]


def _level_by_share(challenge: Challenge) -> Level:
    rest = problem_of(challenge)
    area = sum(kind.size * kind.most for kind in rest.kinds)
    to_lay = len(rest.cells) * sum(kind.most for kind in rest.kinds) / (area or 1)
    share = to_lay / (to_lay + len(placed_cells(challenge)) or 1)
    shares = SHARE_WITH_CLUES if challenge.clues else SHARE_BY_LEVEL
    return min(Level, key=lambda level: abs(shares[level] - share))


class Grader:
    """Judges the cards that one board's solutions can give, in the search for one of a level."""

    def __init__(self, level: Level, flip: bool, control: Control) -> None:
        self.level, self._flip, self._control = level, flip, control
        self.levels_met: set[Level] = set()

    def allows(self, board: Challenge, given: Collection[LaidPiece]) -> bool:
        """Whether the card has one solution, and is not too hard. For the first, the file's own
        moves count, since it does not record --no-flip."""
        if count(_after(problem_of(board), given), self._control, limit=2).solutions != 1:
            return False
        if self.level is Level.EXPERT:
            return True
        return list(Level).index(self.level_with(board, given)) <= list(Level).index(self.level)

    def level_with(self, board: Challenge, given: Collection[LaidPiece]) -> Level:
        """Of a card with one solution."""
        reasoning = hardest_reasoning(_after(problem_of(as_played(board, self._flip)), given))
        if reasoning is None:  # Too large to grade, so the share of pieces decides.
            return self.level
        # With all its pieces but one given, any card is a beginner's.
        self.levels_met |= {Level.BEGINNER, LEVEL_BY_REASONING[reasoning]}
        return LEVEL_BY_REASONING[reasoning]


def pieces_to_give(
    board: Challenge,
    groups: list[list[LaidPiece]],
    to_lay: int,
    grader: Grader,
    can_give: Callable[[list[LaidPiece]], bool] | None = None,
) -> list[LaidPiece] | None:
    """Lifts a solution's groups of pieces in their order, putting back any that the grader does not
    allow. It stops once the card has its level with `to_lay` pieces lifted, or none can be."""
    solution = given = list(chain(*groups))
    waiting = groups
    # The first few nearly always pass, and if they do together, they would one by one.
    batch = max(1, min(to_lay, len(groups) // 2 - 1))
    while waiting:
        lifted = set(chain(*waiting[:batch]))
        fewer = [laid for laid in given if laid not in lifted]
        if not fewer and len(solution) > 1:
            break
        if (can_give is None or can_give(fewer)) and grader.allows(board, fewer):
            given, waiting = fewer, waiting[batch:]
            are_enough = len(solution) - len(given) >= to_lay
            if are_enough and grader.level_with(board, given) is grader.level:
                return given
        elif batch == 1:
            waiting = waiting[1:]
        batch = 1
    if given == solution or grader.level_with(board, given) is not grader.level:
        return None
    return given


def _after(whole: Problem, given: Collection[LaidPiece]) -> Problem:
    kind_of = {piece: n for n, kind in enumerate(whole.kinds) for piece in kind.members}
    return whole.after([(kind_of[laid.piece or 0], laid.cells) for laid in given])
