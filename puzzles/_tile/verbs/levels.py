"""The level of a card, and which pieces of a solution to give for a level."""

from collections.abc import Callable, Collection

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
_TRIES_GRADED_LATE = 20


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
        self.solutions_tried = 0

    def is_unique(self, board: Challenge, given: Collection[LaidPiece]) -> bool:
        return count(_after(problem_of(board), given), self._control, limit=2).solutions == 1

    def level_with(self, board: Challenge, given: Collection[LaidPiece]) -> Level | None:
        """None if there is a second solution. For that the file's own moves count, since it does
        not record --no-flip."""
        if not self.is_unique(board, given):
            return None
        reasoning = hardest_reasoning(_after(problem_of(as_played(board, self._flip)), given))
        if reasoning is None:  # Too large to grade, so the share of pieces decides.
            return self.level
        self.levels_met.add(LEVEL_BY_REASONING[reasoning])
        return LEVEL_BY_REASONING[reasoning]

    def is_too_hard(self, level: Level | None) -> bool:
        return level is None or list(Level).index(level) > list(Level).index(self.level)


def pieces_to_give(
    board: Challenge,
    solution: list[LaidPiece],
    to_lay: int,
    grader: Grader,
    can_give: Callable[[list[LaidPiece]], bool] | None = None,
) -> list[LaidPiece] | None:
    """Lifts the pieces in their order, putting back any that would allow a second solution or make
    the card too hard. It stops once the card has its level and `to_lay` are lifted, or none can be.
    """
    waiting, given, level = solution, solution, None
    # The first few nearly always pass, and if they do together, they would one by one.
    batch = max(1, min(to_lay, len(solution) // 2 - 1))
    # No card is too hard for an expert, so grading can wait, unless the level may be missing.
    grades_late = grader.level is Level.EXPERT and grader.solutions_tried < _TRIES_GRADED_LATE
    grader.solutions_tried += 1
    while waiting:
        fewer = [laid for laid in given if laid not in waiting[:batch]]
        if not fewer and len(solution) > 1:
            break
        harder = None
        if can_give and not can_give(fewer):
            can_lift = False
        elif grades_late and len(solution) - len(fewer) < to_lay:
            can_lift = grader.is_unique(board, fewer)
        else:
            harder = grader.level_with(board, fewer)
            can_lift = not grader.is_too_hard(harder)
        if can_lift:
            given, level = fewer, harder
            waiting = waiting[batch:]
        elif batch == 1:
            waiting = waiting[1:]
        if level is grader.level and len(solution) - len(given) >= to_lay:
            break
        batch = 1
    if level is None and len(given) < len(solution):
        level = grader.level_with(board, given)
    return given if level is grader.level else None


def _after(whole: Problem, given: Collection[LaidPiece]) -> Problem:
    kind_of = {piece: n for n, kind in enumerate(whole.kinds) for piece in kind.members}
    return whole.after([(kind_of[laid.piece or 0], laid.cells) for laid in given])
