"""How the page points at stumps and gaps, and what it calls them."""

import re
from collections.abc import Iterable

from puzzles._core.errors import InputError, quote
from puzzles._core.outcomes import Fault
from puzzles._protocol.position import Gesture, Refusal
from puzzles._protocol.view import Key, Target
from puzzles._river.formats.lettering import Lettering
from puzzles._river.grid import Grid, Peg, Plank
from puzzles._river.model import Board, grid_of

COMPASS = ("north", "east", "south", "west")  # By direction.
PLANK_KEYS = (
    Key("w", "Plank above", "north", for_fingers=False),
    Key("a", "Plank left", "west", for_fingers=False),
    Key("s", "Plank below", "south", for_fingers=False),
    Key("d", "Plank right", "east", for_fingers=False),
)


def name_of(board: Board, *pegs: Peg) -> str:
    """A stump or a plank, by what the board shows on it."""
    return _in_board_words(grid_of(board).name(*pegs))


def ends_of(board: Board, plank: Iterable[Peg]) -> str:
    return grid_of(board).ends(plank)


def as_on_the_board(fault: Fault | None) -> Fault | None:
    return fault and fault._replace(message=_in_board_words(fault.message))


def unreadable(board: Board, text: str, error: InputError) -> str:
    """What to say of a booklet string that is none."""
    words = text[(error.column or 1) - 1 :].split()
    write, pairs = Lettering(grid_of(board)).write, [*sorted(board.planks), *gaps(board)]
    example = f", like {write(pairs[0])}-{write(pairs[-1])}" if pairs else ""
    return (
        f"{quote(words[0] if words else text)} cannot be read: a move is the two stumps of a "
        f"plank, a dash, and the two that it goes to{example}"
    )


def gaps(board: Board) -> list[Plank]:
    return sorted(grid_of(board).gaps(board.pegs))


def plank_target(board: Board, gap: Plank, verb: str, *, is_open: bool) -> Target:
    start, end = grid_of(board).cells(*gap)
    return Target(f"{verb} plank {name_of(board, *gap)}", "plank", str(gap), start, end, is_open)


def gap_named(board: Board, gesture: Gesture) -> Plank:
    """The gap of a `plank_target`."""
    for gap in gaps(board):
        if str(gap) == gesture.value:
            return gap
    raise Refusal("there is no such gap")


def holes_touched(grid: Grid, gesture: Gesture) -> list[Peg]:
    cells = set(grid.cells(*grid.holes))
    if holes := [grid.peg(cell) for cell in gesture.touched if cell in cells]:
        return holes
    raise Refusal("choose a place on the river first")


def hole_at(board: Board, gesture: Gesture) -> Peg:
    return holes_touched(grid_of(board), gesture)[0]


def peg_towards(board: Board, peg: Peg, direction: int) -> Peg:
    other = board.neighbour(peg, direction) if peg in board.pegs else None
    if other is None:
        raise Refusal("there is no gap between stumps that way", grid_of(board).cells(peg))
    return other


def _in_board_words(text: str) -> str:
    """The rules speak of `peg U (30)`, as files do. The board shows a stump with a U on it."""
    return re.sub(r" \([0-9,]+\)", "", text).replace("peg", "stump")
