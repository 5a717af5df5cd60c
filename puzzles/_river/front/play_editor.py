"""The page's editor for entering a card. A river with no stump on it is no board, and is None."""

from itertools import pairwise

from puzzles._core.text import plural
from puzzles._drawing.model import Disc, Drawing, Square, Text, centre_of
from puzzles._protocol.position import Gesture, Refusal, refuse
from puzzles._protocol.view import Button, Choice, Picture, View
from puzzles._river.draw import draw, draw_flag
from puzzles._river.front.play_places import (
    COMPASS,
    PLANK_KEYS,
    as_on_the_board,
    gap_named,
    gaps,
    hole_at,
    holes_touched,
    name_of,
    peg_towards,
    plank_target,
)
from puzzles._river.grid import STANDARD, Grid, Peg, Plank, plank_between
from puzzles._river.model import Board, changed, gap_fault, grid_of

_TOOLS = {"peg": "Stump", "plank": "Plank", "start": "Start", "finish": "Finish"}
_HELP = (
    "Choose a tool and {0} the river; a second {0} takes a stump or a plank away. "
    "Drag from stump to stump to lay a plank."
)


def view(board: Board | None, flag: Peg | None, tool: str) -> View:
    stumps, planks = (0 if flag is None else 1), 0
    if board:
        stumps, planks = len(board.pegs), len(board.planks)
    targets = [
        plank_target(board, gap, "Remove" if laid else "Add", is_open=not laid)
        for gap in (gaps(board) if board and tool == "plank" else ())
        if board and ((laid := gap in board.planks) or not gap_fault(board, gap))
    ]
    return View(
        _picture(board, flag),
        _HELP.format("click"),
        touch_help=_HELP.format("tap"),
        score=f"{plural(stumps, 'stump')}, {plural(planks, 'plank')}",
        targets=targets,
        keys=PLANK_KEYS,
        controls=[[Choice("Tool", "tool", tool, _TOOLS)], [Button("Clear", "clear")]],
        paints=True,
    )


def flag_for(gesture: Gesture) -> Peg:
    return holes_touched(STANDARD, gesture)[-1]


def edit(board: Board | None, flag: Peg | None, tool: str, gesture: Gesture) -> Board | None:
    if not board:  # The first stump is the start, until that is moved.
        first, *_, last = holes_touched(STANDARD, gesture) * 2
        board = Board([first], [], first)
        if flag is not None:
            board = changed(_with_stump(board, flag), finish=flag)
        return board if first == last else _bridged(board, first, last)
    match gesture.action:
        case "tap" | "stroke":
            first, *_, last = holes_touched(grid_of(board), gesture) * 2
            return _use(tool, board, first) if first == last else _bridged(board, first, last)
        case "plank":
            return _toggled(board, gap_named(board, gesture))
        case action if action in COMPASS:
            peg = hole_at(board, gesture)
            other = peg_towards(board, peg, COMPASS.index(action))
            return _toggled(board, plank_between(peg, other))
    raise gesture.unknown()


def _picture(board: Board | None, flag: Peg | None) -> Picture:
    """A card is copied by its letters, so the empty holes show theirs."""
    if not board:
        water = dict.fromkeys(STANDARD.cells(*STANDARD.holes), Square("water", group="river"))
        if flag is None:
            return Picture(Drawing(*STANDARD, water, _names(STANDARD, set())))
        at = centre_of(STANDARD.cell(flag))
        marks = [*_names(STANDARD, {flag}), Disc(at, 0.28, "good"), *draw_flag(at)]
        return Picture(Drawing(*STANDARD, water, marks))
    grid, drawing = grid_of(board), draw(board)
    hidden = {*board.pegs, *(hole for plank in board.planks for hole in grid.under(plank))}
    return Picture(drawing._replace(marks=[*drawing.marks, *_names(grid, hidden)]))


def _names(grid: Grid, hidden: set[Peg]) -> list[Disc | Text]:
    marks: list[Disc | Text] = []
    for hole in sorted(set(grid.holes) - hidden):
        centre, name = centre_of(grid.cell(hole)), grid.labels.get(hole, str(hole))
        marks += Disc(centre, 0.1, "water"), Text(centre, name, "ink", 0.22)
    return marks


def _use(tool: str, board: Board, hole: Peg) -> Board | None:
    match tool:
        case "start":
            return changed(_with_stump(board, hole), hiker=hole)
        case "finish":
            return changed(_with_stump(board, hole), finish=hole)
        case "peg":
            return _without_stump(board, hole) if hole in board.pegs else _with_stump(board, hole)
    raise Refusal("choose a marked gap, or drag from one stump to another")


def _with_stump(board: Board, hole: Peg) -> Board:
    grid = grid_of(board)
    for plank in board.planks:
        if hole in grid.under(plank):
            message = f"plank {name_of(board, *plank)} lies there: take it away first"
            raise Refusal(message, grid.cells(hole))
    return changed(board, pegs=board.pegs | {hole})


def _without_stump(board: Board, peg: Peg) -> Board | None:
    if board.pegs == {peg}:
        return None
    if peg == board.hiker:
        raise Refusal("move the start before you take its stump", grid_of(board).cells(peg))
    planks = frozenset(plank for plank in board.planks if peg not in plank)
    finish = None if peg == board.finish else board.finish
    return changed(board, pegs=board.pegs - {peg}, planks=planks, finish=finish)


def _toggled(board: Board, gap: Plank) -> Board:
    if gap not in board.planks:
        refuse(as_on_the_board(gap_fault(board, gap)))
    return changed(board, planks=board.planks ^ {gap})


def _bridged(board: Board, one: Peg, other: Peg) -> Board:
    """With stumps at both ends and planks all the way, or with none if they were all there."""
    grid, span = grid_of(board), plank_between(one, other)
    if grid.distance(*span) is None:
        raise Refusal("a plank runs along a row or a column", grid.cells(*span))
    board = _with_stump(_with_stump(board, one), other)
    along = list(pairwise(sorted(board.pegs.intersection([*span, *grid.under(span)]))))
    for gap in [gap for gap in along if gap not in board.planks] or along:
        board = _toggled(board, gap)
    return board
