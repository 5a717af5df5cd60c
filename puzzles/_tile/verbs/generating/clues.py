"""The clues that leave a card with one solution, and keep it from being too hard."""

from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING

from puzzles._tile.verbs.generating.drafts import Draft, Drafts

if TYPE_CHECKING:
    from random import Random

_MOST_EASING_CLUES = 4  # For one more piece to lay.


def with_clues(
    drafts: Drafts, draft: Draft, is_easy: Callable[[Draft], bool], random: "Random"
) -> Draft | None:
    """The draft with one solution and easy enough, and with no clue to spare if it had none. None
    if no clue can do that, as when equal pieces can lie in other ways."""
    clued = _with_one_solution(drafts, draft, random)
    if clued is None:
        return None
    unclued = sorted(set(chain(*clued.left)) - clued.clues)
    easing = random.sample(unclued, min(len(unclued), _MOST_EASING_CLUES))
    while drafts.solutions(clued) != 1 or not is_easy(clued):
        if not easing:
            return None
        clued = clued._replace(clues=clued.clues | {easing.pop()})
    return draft if clued == draft else _without_spare_clues(drafts, clued, is_easy, random)


def _with_one_solution(drafts: Drafts, draft: Draft, random: "Random") -> Draft | None:
    """Each new clue rules out another solution."""
    while drafts.solutions(draft) == 2:
        cells = drafts.telling_cells(draft)
        if not cells:
            return None
        draft = draft._replace(clues=draft.clues | {random.choice(cells)})
    return draft if drafts.solutions(draft) == 1 else None


def _without_spare_clues(
    drafts: Drafts, draft: Draft, is_easy: Callable[[Draft], bool], random: "Random"
) -> Draft | None:
    """None if a clue is not soon known to be needed. Dropping one can make another spare, as
    between equal pieces."""
    while True:
        before = draft
        for cell in random.sample(sorted(draft.clues), len(draft.clues)):
            fewer = draft._replace(clues=draft.clues - {cell})
            solutions = drafts.solutions(fewer)
            if solutions is None:
                return None
            if solutions == 1 and is_easy(fewer):
                draft = fewer
        if draft == before:
            return draft
