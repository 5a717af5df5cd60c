"""Lifts pieces off an answer until the card has its level."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import chain
from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._core.outcomes import Level
from puzzles._tile.lattices.base import Shape
from puzzles._tile.model.challenge import problem_of
from puzzles._tile.search.deductions import Left
from puzzles._tile.verbs.generating.clues import with_clues
from puzzles._tile.verbs.generating.drafts import Draft, Drafts

if TYPE_CHECKING:
    from random import Random

_RANK = {level: rank for rank, level in enumerate(Level)}


class Clues(Enum):
    """What clues may be added for."""

    NOTHING = auto()
    ONE_SOLUTION = auto()
    ALSO_THE_LEVEL = auto()


def lifted_drafts(
    drafts: Drafts, level: Level, to_lay: int, clues: Clues, random: "Random", control: Control
) -> Iterator[Draft]:
    """Drafts with one solution and ever more pieces to lay, none harder than `level`. A piece that
    would spoil that is put back. The first has up to `to_lay` pieces to lay."""
    waiting, can_leave = _order_of_lifting(drafts, random, control)

    def is_easy(draft: Draft) -> bool:
        return level is Level.EXPERT or _RANK[drafts.level(draft) or level] <= _RANK[level]

    def settled(draft: Draft) -> Draft | None:
        if not can_leave(draft.left):
            return None
        if clues is Clues.ALSO_THE_LEVEL:
            return with_clues(drafts, draft, is_easy, random)
        if clues is Clues.ONE_SOLUTION:
            return with_clues(drafts, draft, lambda _: True, random)
        return draft if drafts.solutions(draft) == 1 else None

    def gives_something(draft: Draft) -> bool:
        return bool(draft.clues) or len(draft.left) < max(2, len(drafts.pieces))

    current = Draft()
    batch = max(1, min(to_lay, len(waiting) // 2 - 1))  # The first few nearly always pass.
    while waiting:
        draft = settled(current._replace(left=current.left.union(chain(*waiting[:batch]))))
        if draft and gives_something(draft) and is_easy(draft):
            current, waiting, batch = draft, waiting[batch:], 1
            yield draft
        elif batch == 1:
            waiting = waiting[1:]
        else:
            batch //= 2


def _order_of_lifting(
    drafts: Drafts, random: "Random", control: Control
) -> tuple[list[list[Shape]], Callable[[Left], bool]]:
    """Groups of pieces, and a test of whether a player could lay just those that are lifted. A flat
    board's come off in any order, and a solid's from the top down."""
    if drafts.board.lattice.dimensions == 2:
        order = random.sample(drafts.pieces, len(drafts.pieces))
        return [[piece] for piece in order], lambda _: True
    # Flat boards start sooner without it.
    from puzzles._tile.search.building.order import BuildingOrder

    building = BuildingOrder(problem_of(drafts.board), drafts.pieces, control)
    return building.from_the_top(random), building.can_leave
