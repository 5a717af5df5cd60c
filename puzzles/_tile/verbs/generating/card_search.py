"""Tries answer after answer for a card of one level, for a bounded amount of work."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.control import Control
from puzzles._core.outcomes import Level
from puzzles._tile.model.challenge import Challenge, problem_of
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.model.selections import Selection
from puzzles._tile.verbs.generating.answers import Answer
from puzzles._tile.verbs.generating.drafts import Draft, Drafts
from puzzles._tile.verbs.generating.lifting import Clues, lifted_drafts
from puzzles._tile.verbs.levels import SHARE_BY_LEVEL, SHARE_WITH_CLUES

if TYPE_CHECKING:
    from random import Random

# Unless the level needs more. With many different pieces, one solution is rare.
MOST_DIFFERENT_TO_LAY, MOST_DIFFERENT_WITH_CLUES = 12, 14
# How long to go on, as `Drafts.work` counts: for a better card of the level, and for any at all.
WORK_FOR_BETTER, WORK_FOR_ANY = 6_000, 30_000
_WORK_OF_ATTEMPT = 100
_MOST_WORK_CHARGED = 3_000  # To one attempt, so that a large board has several too.
MOST_IDLE_ATTEMPTS = 20  # In a row, that meet no new draft: a small board has run out of them.


class Merit(NamedTuple):
    """What makes one card of the level better than another, the weightiest first."""

    has_wanted_clues: bool
    pieces_to_lay: int


class Found(NamedTuple):
    merit: Merit
    selection: Selection
    card: Challenge


class CardSearch:
    def __init__(
        self, level: Level, flip: bool, clues: bool, random: "Random", control: Control
    ) -> None:
        self._level, self._flip, self._clues = level, flip, clues
        self._random, self._control = random, control
        self._drafts: dict[tuple[Selection, tuple[LaidPiece, ...]], Drafts] = {}

    @property
    def has_met_answer(self) -> bool:
        return bool(self._drafts)

    def levels_met(self) -> set[Level]:
        """With all its pieces but one given, any card is a beginner's."""
        levels = set[Level]().union(*(drafts.levels_met() for drafts in self._drafts.values()))
        return levels | {Level.BEGINNER} if levels else levels

    def best(self, answers: Iterable[Answer]) -> Found | None:
        """The first card that has all that is wanted, or else the nearest to that."""
        best, work, idle = None, 0, 0
        for answer in answers:
            drafts = self._drafts_of(answer)
            ideal, work_before = self._ideal(drafts), drafts.work
            found = self._best_draft(drafts, ideal, self._use_of_clues(drafts, best, work))
            if found and (best is None or found[0] > best.merit):
                best = Found(found[0], answer.selection, drafts.card(found[1]))
                if best.merit >= ideal:
                    break
            work += _WORK_OF_ATTEMPT + min(drafts.work - work_before, _MOST_WORK_CHARGED)
            idle = idle + 1 if drafts.work == work_before else 0
            would_do = best is not None and best.merit.has_wanted_clues
            if idle == MOST_IDLE_ATTEMPTS or work > (WORK_FOR_BETTER if would_do else WORK_FOR_ANY):
                break
        return best

    def _use_of_clues(self, drafts: Drafts, best: Found | None, work: int) -> Clues:
        # A clue tells one kind of piece from another.
        if not self._clues or len(problem_of(drafts.board).kinds) < 2:
            return Clues.NOTHING
        # On some boards, every card that has a second solution is too hard.
        has_clues = best is not None and best.merit.has_wanted_clues
        if work > WORK_FOR_BETTER // 2 and not has_clues:
            return Clues.ALSO_THE_LEVEL
        return Clues.ONE_SOLUTION

    def _best_draft(self, drafts: Drafts, ideal: Merit, clues: Clues) -> tuple[Merit, Draft] | None:
        """Of one round of lifting."""
        to_lay, short = ideal.pieces_to_lay, []
        for draft in lifted_drafts(drafts, self._level, to_lay, clues, self._random, self._control):
            merit = Merit(bool(draft.clues) or clues is Clues.NOTHING, len(draft.left))
            if merit < ideal:
                short.append((merit, draft))
            elif self._has_level(drafts, draft):
                return merit, draft
        short.sort(key=lambda each: each[0], reverse=True)
        return next((each for each in short[:2] if self._has_level(drafts, each[1])), None)

    def _has_level(self, drafts: Drafts, draft: Draft) -> bool:
        """If it is too large to grade, the share of pieces decides."""
        return drafts.level(draft) in (self._level, None)

    def _ideal(self, drafts: Drafts) -> Merit:
        shares = SHARE_WITH_CLUES if self._clues else SHARE_BY_LEVEL
        to_lay = max(1, round(shares[self._level] * len(drafts.pieces)))
        if all(kind.most == 1 for kind in problem_of(drafts.board).kinds):
            to_lay = min(
                to_lay, MOST_DIFFERENT_WITH_CLUES if self._clues else MOST_DIFFERENT_TO_LAY
            )
        return Merit(True, to_lay)

    def _drafts_of(self, answer: Answer) -> Drafts:
        key = answer.selection, answer.pieces
        if key not in self._drafts:
            self._drafts[key] = Drafts(answer.board, list(answer.pieces), self._flip, self._control)
        return self._drafts[key]
