"""Solving, checking and hints."""

from typing import Literal

from puzzles._core.arguments import require_type
from puzzles._core.control import Control
from puzzles._core.errors import InputError, quote
from puzzles._core.outcomes import Fault, Hint, HintKind, require_sound
from puzzles._core.text import plural
from puzzles._protocol.report import Obstacle
from puzzles._river.formats.booklet import read_answer
from puzzles._river.formats.lettering import Translator
from puzzles._river.grid import plank_between
from puzzles._river.model import Answer, Board, Move, MoveType, PlankMove, grid_of
from puzzles._river.rules import (
    Replay,
    are_steps,
    plank_moves,
    replay,
    require_finish,
    solution_fault,
)
from puzzles._river.search.shortest import fewest_steps, find_corridor, spans_of, within_reach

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
    if fewest not in FEWEST:
        raise InputError(f"fewest must be 'planks' or 'steps', not {quote(str(fewest))}")
    finish = require_finish(board)
    control = control or Control()
    control.poll()
    if board.solved:
        return []
    spans = spans_of(board)
    if finish not in within_reach(spans, board.hiker):
        return None
    # The fewest steps need no corridor, but this search is far quicker to find that there is none.
    corridor = find_corridor(board, spans, finish, control)
    if corridor is None:
        return None
    steps = fewest_steps(board, spans, corridor if fewest == "planks" else None, control)
    require_sound(solution_fault(board, steps))
    return steps


def has_several_shortest(board: Board, control: Control) -> bool:
    """Whether more than one list of plank moves is as short as can be."""
    if board.solved:
        return False
    corridor = find_corridor(board, spans_of(board), require_finish(board), control)
    return any(len(layouts) > 1 for layouts in corridor or ())


def obstacle(board: Board) -> Obstacle | None:
    """A reason for having no solution that takes no search to see.

    The hiker only ever walks along spans, so he gets no further than with a plank on every one.
    """
    if require_finish(board) in within_reach(spans_of(board), board.hiker):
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
        return Hint(HintKind.DEAD_END, message, so_far)
    if not rest:
        message = "the hiker is across" if by_steps else "the way to the finish is open"
        return Hint(HintKind.FINISHED, message, so_far)
    if by_steps:
        return _step_hint(now, [*done, rest[0]], len(rest))
    due = plank_moves(now, rest)
    return _plank_hint(now, [*plank_moves(board, so_far), due[0]], len(due))


def _step_hint(now: Board, steps: list[Move], remaining: int) -> Hint[Answer]:
    grid = grid_of(now)
    kind, peg = steps[-1]
    plank = plank_between(now.hiker, peg)
    what = f"to {grid.name(peg)}" if kind is MoveType.WALK else f"plank {grid.name(*plank)}"
    message = f"{kind} {what}; {plural(remaining - 1, 'step')} to go after that"
    return Hint(HintKind.STEP, message, steps, grid.cells(*plank))


def _plank_hint(now: Board, moves: list[PlankMove], remaining: int) -> Hint[Answer]:
    grid = grid_of(now)
    lifted, laid = moves[-1]
    what = f"move plank {grid.name(*lifted)} to" if lifted else "lay the plank in hand at"
    message = f"{what} {grid.name(*laid)}; {plural(remaining - 1, 'plank move')} to go after that"
    return Hint(HintKind.STEP, message, moves, grid.cells(*laid))
