"""Cards in the making, all with one answer, and what searches and deductions say of them."""

from dataclasses import replace
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.memo import memoised
from puzzles._core.outcomes import Level
from puzzles._tile.lattices.base import Cell, reading_order
from puzzles._tile.model.challenge import Challenge, as_played, problem_of, stock_of
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.model.tiling import with_placed
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.counting.scheduler import count_within
from puzzles._tile.search.deductions import Left
from puzzles._tile.search.listing import first_solutions
from puzzles._tile.search.race import MILLISECOND
from puzzles._tile.verbs.levels import Grader

_EFFORT_FOR_UNIQUENESS = 20 * MILLISECOND
_WORK_OF_ANY_QUESTION = 10  # In cells.


class Draft(NamedTuple):
    """The answer's pieces that are `left` to lay, and the cells of them that have a clue."""

    left: Left = frozenset()
    clues: frozenset[Cell] = frozenset()


class Drafts:
    """No question is worked out twice. `work` stands for the time that they took: it adds up the
    cells to fill."""

    def __init__(
        self, board: Challenge, answer: list[LaidPiece], flip: bool, control: Control
    ) -> None:
        self.board, self.answer, self.work = board, answer, 0
        self.pieces = [laid.cells for laid in answer]
        self._flip, self._control = flip, control
        self._clued = memoised(self._with_clues)
        self._solutions: dict[Draft, int | None] = {}
        self._levels: dict[Draft, Level | None] = {}
        self._graders: dict[frozenset[Cell], Grader] = {}  # By the cells that have clues.

    def card(self, draft: Draft) -> Challenge:
        given = [laid for laid in self.answer if laid.cells not in draft.left]
        return with_placed(self._clued(draft.clues), given)

    def solutions(self, draft: Draft) -> int | None:
        """1, 2 for several, or None if that is not soon known. The file's own moves count, since it
        does not record --no-flip."""
        if draft not in self._solutions:
            rest, _ = self._rest(self._clued(draft.clues), draft)
            self._solutions[draft] = count_within(rest, 2, _EFFORT_FOR_UNIQUENESS, self._control)
        return self._solutions[draft]

    def level(self, draft: Draft) -> Level | None:
        """Of a draft with one solution. None if it is too large to grade."""
        if draft.clues not in self._graders:
            self._graders[draft.clues] = Grader(problem_of(self.board), self.pieces, self._control)
        if draft not in self._levels:
            rest, own = self._rest(as_played(self._clued(draft.clues), self._flip), draft)
            self._levels[draft] = self._graders[draft.clues].level(rest, own)
        return self._levels[draft]

    def levels_met(self) -> set[Level]:
        """Those of all the drafts so far that have one solution."""
        unique = [draft for draft, solutions in self._solutions.items() if solutions == 1]
        return set(filter(None, map(self.level, unique)))

    def telling_cells(self, draft: Draft) -> list[Cell]:
        """For a draft with several solutions: where a clue would rule out one of the others."""
        rest, own = self._rest(self._clued(draft.clues), draft)
        kind_at = {cell: kind for kind, cells in own for cell in cells}
        for other in first_solutions(rest, 2, _EFFORT_FOR_UNIQUENESS, self._control):
            differing = [
                cell for kind, cells in other for cell in cells if kind_at.get(cell, kind) != kind
            ]
            if differing:
                return sorted(differing, key=reading_order)
        return []

    def _with_clues(self, cells: frozenset[Cell]) -> Challenge:
        if not cells:
            return self.board
        stock = stock_of(self.board)
        clues = [
            (cell, stock[laid.piece or 0].name)
            for laid in self.answer
            for cell in sorted(laid.cells & cells)
        ]
        return replace(self.board, clues=[*clues, *self.board.clues])

    def _rest(self, board: Challenge, draft: Draft) -> tuple[Problem, Solution]:
        """What the draft leaves to do, and how the answer does it."""
        whole = problem_of(board)
        kind_of = {piece: n for n, kind in enumerate(whole.kinds) for piece in kind.members}
        placements = [(kind_of[laid.piece or 0], laid.cells) for laid in self.answer]
        rest = whole.after([each for each in placements if each[1] not in draft.left])
        self.work += _WORK_OF_ANY_QUESTION + len(rest.cells)
        return rest, [each for each in placements if each[1] in draft.left]
