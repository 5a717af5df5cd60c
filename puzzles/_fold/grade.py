"""How hard a grid is for a person: its traps, and whether folding greedily fills it."""

from collections.abc import Sequence
from itertools import permutations

from puzzles._core.control import Control
from puzzles._fold.model import DIRECTIONS, Challenge
from puzzles._fold.rules import Paper
from puzzles._fold.solve import is_solvable


def count_traps(challenge: Challenge, control: Control) -> int:
    """The legal first folds after which the grid cannot be filled."""
    traps = 0
    for colour in challenge.colours:
        for direction in DIRECTIONS:
            paper = Paper(challenge)
            if not paper.play([colour + direction]):
                traps += not is_solvable(paper.as_challenge(), control)
    return traps


def yields_to_greed(challenge: Challenge, control: Control) -> bool:
    """Whether a player who folds each colour in turn for as long as it will go fills the grid.

    The player takes the colours alphabetically, or largest first, or smallest first, and prefers
    the directions in any one order. Largest first is the same as always laying the most tiles.
    """
    size = str(challenge).count
    colour_orders = (
        challenge.colours,
        "".join(sorted(challenge.colours, key=size, reverse=True)),
        "".join(sorted(challenge.colours, key=size)),
    )
    return any(
        _greed_wins(challenge, colours, directions, control)
        for directions in permutations(DIRECTIONS)
        for colours in dict.fromkeys(colour_orders)
    )


def _greed_wins(
    challenge: Challenge, colours: str, directions: Sequence[str], control: Control
) -> bool:
    paper = Paper(challenge)
    for colour in colours:
        while any(paper.play([colour + direction]) is None for direction in directions):
            control.poll()
    return not paper.empty_cells()
