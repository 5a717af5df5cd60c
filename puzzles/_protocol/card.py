"""A challenge, or its answer, as a player gets it on paper."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from puzzles._core.control import Control
from puzzles._core.errors import TimedOut
from puzzles._core.outcomes import Level
from puzzles._drawing.model import Drawing

R = TypeVar("R")

BRIEF_SECONDS = 1.0


class Card(NamedTuple):
    """`text` is the task or, on an answer, the moves. `name` is the one that the file gives.

    `pieces` are those to add, each with a caption if it needs one. They are drawn at least
    `piece_scale` times the scale of the board. If it `needs_its_names` to be followed, a page has
    so few cards that all its writing is 7 points or more.
    """

    text: str
    board: Drawing
    pieces: Sequence[Drawing] = ()
    level: Level | None = None
    name: str = ""
    piece_scale: float = 0.6
    needs_its_names: bool = False

    def drawing(self, aspect: float) -> Drawing:
        """The board and the pieces, arranged for a box that is so many times as wide as tall."""
        from puzzles._drawing.compose import with_pieces  # Solving starts sooner without it.

        return with_pieces(self.board, self.pieces, self.piece_scale, aspect)


def briefly(search: Callable[[Control], R], control: Control) -> R | None:
    """For what a card can do without: None if the search is not done in a moment."""
    try:
        return search(Control(BRIEF_SECONDS, parent=control))
    except (TimedOut, MemoryError):
        control.poll()  # The whole job's time may be up too.
        return None


def one_of(solutions: int) -> str:
    return "One of several solutions." if solutions > 1 else "The only solution."


def numbered(moves: Sequence[str]) -> str:
    """A line never breaks inside a move."""
    spelled = (f"({number}) {move}" for number, move in enumerate(moves, 1))
    return " ".join(move.replace(" ", "\N{NO-BREAK SPACE}") for move in spelled)
