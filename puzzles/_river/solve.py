"""Solving, checking and hints."""

from functools import cache
from typing import Literal

from puzzles._core.arguments import require_type
from puzzles._core.control import Control
from puzzles._core.errors import InputError, quote
from puzzles._core.outcomes import Fault, Hint, HintKind, Reason, require_sound
from puzzles._core.text import plural
from puzzles._native import river as native
from puzzles._protocol.report import Obstacle
from puzzles._river.formats.booklet import read_answer
from puzzles._river.formats.lettering import Translator
from puzzles._river.grid import Grid, Plank, plank_between
from puzzles._river.model import Answer, Board, Move, MoveType, PlankMove, changed, grid_of
from puzzles._river.reasons import SEVERAL, why_move, why_stuck
from puzzles._river.rules import (
    Replay,
    are_steps,
    plank_moves,
    replay,
    require_finish,
    solution_fault,
    walks,
)

Fewest = Literal["planks", "steps"]
FEWEST: tuple[Fewest, ...] = ("planks", "steps")


def solve(
    board: Board, *, fewest: Fewest = "planks", control: Control | None = None
) -> list[Move] | None:
    """The steps of a solution, or None if there is none.

    It has the fewest plank moves and then the fewest walks, or with `fewest="steps"` the fewest
    steps and then the fewest plank moves. A board with too many states raises MemoryError.
    """
    require_type(board, Board)
    _require_fewest(fewest)
    found = _search(board, fewest, control)
    if found is None:
        return None
    steps = list(map(_step, found[0]))
    require_sound(solution_fault(board, steps))
    return steps


def _require_fewest(fewest: object) -> None:
    if fewest not in FEWEST:
        raise InputError(f"fewest must be 'planks' or 'steps', not {quote(str(fewest))}")


def has_several_shortest(board: Board, control: Control | None) -> bool:
    """Whether more than one list of plank moves is as short as can be."""
    found = _search(board, "planks", control, must_know_several=True)
    return found is not None and found[1]


def _search(
    board: Board, fewest: Fewest, control: Control | None, *, must_know_several: bool = False
) -> tuple[list[int], bool] | None:
    setup = grid_of(board), board.pegs, board.planks, board.hiker, board.held or 0
    finish, by_steps = require_finish(board), fewest == "steps"
    return native.shortest(setup, finish, by_steps, control, must_know_several=must_know_several)


@cache
def _step(code: int) -> Move:
    peg, action = divmod(code, native.ACTIONS)
    return Move(list(MoveType)[action], peg)


def obstacle(board: Board) -> Obstacle | None:
    """A reason for having no solution that takes no search to see.

    The hiker gets no further than with a plank on every gap that one would fit.
    """
    grid = grid_of(board)
    lengths = {board.held, *map(grid.length, board.planks)}
    planks = frozenset(gap for gap in grid.gaps(board.pegs) if grid.length(gap) in lengths)
    if require_finish(board) in walks(changed(board, planks=planks)):
        return None
    return Obstacle("no chain of gaps that these planks fit leads to the finish")


def check(
    board: Board,
    answer: Answer | str,
    *,
    translator: Translator | None = None,
    control: Control | None = None,
) -> Fault | None:
    """None if the steps, plank moves or booklet string get the hiker across, however slowly."""
    require_type(board, Board)
    return solution_fault(board, read_answer(board, answer, translator), control)


def hint(
    board: Board,
    so_far: Answer | str | None = None,
    *,
    fewest: Fewest = "planks",
    translator: Translator | None = None,
    control: Control | None = None,
) -> Hint[Answer]:
    """The next move of a best solution from here.

    It is a step after steps and a plank move after plank moves. At the start, `fewest` decides.
    """
    require_type(board, Board)
    _require_fewest(fewest)
    so_far = read_answer(board, so_far or [], translator)
    by_steps = are_steps(so_far) or (fewest == "steps" and not so_far)
    # No plank moves still imply a walk to the finish, but no steps do not.
    done, now, fault = (
        replay(board, so_far, control) if so_far or not by_steps else Replay([], board)
    )
    if fault:
        return Hint(HintKind.ILLEGAL, fault.message, so_far, fault.cells)
    rest = solve(now, fewest=fewest, control=control)
    if rest is None:
        message = "the board has no solution from any position, since every move can be undone"
        return Hint(HintKind.DEAD_END, message, so_far, reason=why_stuck(now))
    if not rest:
        message = "the hiker is across" if by_steps else "the way to the finish is open"
        return Hint(HintKind.FINISHED, message, so_far)
    made, due = plank_moves(board, so_far), plank_moves(now, rest)
    grid = grid_of(now)
    reason = why_move(now, due, made, grid.ends)
    if reason is None and fewest == "planks":
        reason = why_any(now, control)
    if by_steps:
        return _step_hint(now, [*done, rest[0]], len(rest), reason)
    return _plank_hint(now, [*made, due[0]], len(due), reason)


def why_any(board: Board, control: Control | None) -> Reason | None:
    """What can still be said of a best move that has no reason of its own."""
    found = _search(board, "planks", control)
    return SEVERAL if found and found[1] else None


def _step_hint(
    now: Board, steps: list[Move], remaining: int, reason: Reason | None
) -> Hint[Answer]:
    grid = grid_of(now)
    kind, peg = steps[-1]
    plank = plank_between(now.hiker, peg)
    what = f"to {grid.name(peg)}" if kind is MoveType.WALK else f"plank {_both_ways(grid, plank)}"
    message = f"{kind} {what}; {_left_after(remaining, 'step')}"
    return Hint(HintKind.STEP, message, steps, grid.cells(*plank), reason)


def _plank_hint(
    now: Board, moves: list[PlankMove], remaining: int, reason: Reason | None
) -> Hint[Answer]:
    grid = grid_of(now)
    lifted, laid = moves[-1]
    what = f"move plank {_both_ways(grid, lifted)} to" if lifted else "lay the plank in hand on"
    message = f"{what} the gap {_both_ways(grid, laid)}; {_left_after(remaining, 'plank move')}"
    return Hint(HintKind.STEP, message, moves, grid.cells(*laid), reason)


def _both_ways(grid: Grid, plank: Plank) -> str:
    """A picture has the lettering, and a file the numbers."""
    if not grid.labels:
        return grid.ends(plank)
    return f"{grid.ends(plank)} (pegs {plank[0]} and {plank[1]})"


def _left_after(remaining: int, unit: str) -> str:
    if remaining == 1:
        return f"that is the last {unit}"
    return f"{plural(remaining - 1, unit)} to go after that"
