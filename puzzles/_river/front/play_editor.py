"""The page's editor for entering a card, and the ways to point at pegs and gaps."""

from collections.abc import Iterable

from puzzles._core.errors import InputError
from puzzles._core.text import plural
from puzzles._protocol.game import Gesture, Refusal
from puzzles._protocol.view import Button, Choice, Key, Picture, Row, Target, View
from puzzles._river.draw import draw
from puzzles._river.grid import STANDARD, Peg, Plank, plank_between
from puzzles._river.model import Board, gap_fault, grid_of

COMPASS = ("north", "east", "south", "west")  # By direction.
PLANK_KEYS = (
    Key("w", "Plank above", "north"),
    Key("a", "Plank left", "west"),
    Key("s", "Plank below", "south"),
    Key("d", "Plank right", "east"),
)

_TOOLS = {"peg": "Stump", "plank": "Plank", "start": "Start", "finish": "Finish"}
_HELP = "Choose a tool and click the river. A second click takes a stump or a plank away."
_RIGHT, _DOWN = 1, 2
_BLANK_CARD = Board([STANDARD.holes[-3]], [], STANDARD.holes[-3])


def view(board: Board, tool: str, mode_switch: Row) -> View:
    targets = [
        plank_target(board, gap, "Remove" if laid else "Add", is_open=not laid)
        for gap in (gaps(board) if tool == "plank" else ())
        if (laid := gap in board.planks) or not gap_fault(board, gap)
    ]
    return View(
        Picture(draw(board)),
        _HELP,
        score=f"{plural(len(board.pegs), 'stump')}, {plural(len(board.planks), 'plank')}",
        targets=targets,
        keys=PLANK_KEYS,
        controls=[mode_switch, [Choice("Tool", "tool", tool, _TOOLS)], [Button("Clear", "clear")]],
    )


def edit(board: Board, tool: str, gesture: Gesture) -> Board:
    match gesture.action:
        case "clear":
            return _BLANK_CARD
        case "tap":
            return _use(tool, board, hole_at(board, gesture))
        case "plank":
            return _rebuilt(board, planks=board.planks ^ {gap_named(board, gesture)})
        case action if action in COMPASS:
            peg = hole_at(board, gesture)
            other = peg_towards(board, peg, COMPASS.index(action))
            return _rebuilt(board, planks=board.planks ^ {plank_between(peg, other)})
    raise gesture.unknown()


def gaps(board: Board) -> list[Plank]:
    """Every pair of neighbouring pegs."""
    return [
        (peg, other)
        for peg in sorted(board.pegs)
        for direction in (_RIGHT, _DOWN)
        if (other := board.neighbour(peg, direction))
    ]


def plank_target(board: Board, gap: Plank, verb: str, *, is_open: bool) -> Target:
    grid = grid_of(board)
    start, end = grid.cells(*gap)
    return Target(f"{verb} plank {grid.name(*gap)}", "plank", str(gap), start, end, is_open)


def gap_named(board: Board, gesture: Gesture) -> Plank:
    """The gap of a `plank_target`."""
    for gap in gaps(board):
        if str(gap) == gesture.value:
            return gap
    raise Refusal("there is no such gap")


def hole_at(board: Board, gesture: Gesture) -> Peg:
    grid = grid_of(board)
    if gesture.cell is None or gesture.cell not in grid.cells(*grid.holes):
        raise Refusal("choose a place on the river first")
    return grid.peg(gesture.cell)


def peg_towards(board: Board, peg: Peg, direction: int) -> Peg:
    other = board.neighbour(peg, direction) if peg in board.pegs else None
    if other is None:
        raise Refusal("there is no gap between stumps that way", grid_of(board).cells(peg))
    return other


def _use(tool: str, board: Board, hole: Peg) -> Board:
    match tool:
        case "start":
            return _rebuilt(board, pegs=board.pegs | {hole}, start=hole)
        case "finish":
            return _rebuilt(board, pegs=board.pegs | {hole}, finish=hole)
        case "peg" if hole == board.hiker:
            raise Refusal("move the start before you take its stump", grid_of(board).cells(hole))
        case "peg":
            planks = [plank for plank in board.planks if hole not in plank]
            return _rebuilt(board, pegs=board.pegs ^ {hole}, planks=planks)
    return board


def _rebuilt(
    board: Board,
    *,
    pegs: frozenset[Peg] | None = None,
    planks: Iterable[Plank] | None = None,
    start: Peg | None = None,
    finish: Peg | None = None,
) -> Board:
    """The board with these parts changed, if that is a possible board."""
    pegs, finish = pegs or board.pegs, finish or board.finish
    try:
        return Board(
            pegs,
            board.planks if planks is None else planks,
            start or board.hiker,
            finish if finish in pegs else None,
            held=board.held,
            width=board.width,
            height=board.height,
        )
    except InputError as error:
        raise Refusal(error.message) from None
