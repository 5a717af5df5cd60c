"""Plays an answer move by move, and finds its first fault. Nothing here looks for a solution."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeGuard

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Fault
from puzzles._river.grid import Peg, Plank, plank_between
from puzzles._river.model import (
    Answer,
    Board,
    Move,
    MoveType,
    PlankMove,
    after,
    as_move,
    changed,
    grid_of,
    laying_fault,
    lifting_fault,
    move_fault,
    plank_fault,
)


class Replay(NamedTuple):
    """An answer played as far as it is legal: its steps, the board after them, and what stops it.

    Plank moves get the fewest walks, and the last walk to the finish if the way is open.
    """

    steps: list[Move]
    board: Board
    fault: Fault | None = None


def as_answer(given: Iterable[Any]) -> Answer:
    """Steps or plank moves from the plain tuples or lists that a caller may have."""
    moves = list(given)
    try:
        if moves and isinstance(moves[0][0], str):
            return [as_move(move) for move in moves]
        return [
            PlankMove(None if lifted is None else _as_plank(*lifted), _as_plank(*laid))
            for lifted, laid in moves
        ]
    except InputError:
        raise
    except (TypeError, ValueError, LookupError):
        raise InputError(
            "an answer is a list of (type, peg) steps, or of (lifted, laid) plank moves"
        ) from None


def _as_plank(one: object, other: object) -> Plank:
    if type(one) is not int or type(other) is not int:
        raise TypeError
    return plank_between(one, other)


def are_steps(answer: Answer) -> TypeGuard[Sequence[Move]]:
    """An empty answer counts as plank moves, so its walking is implied."""
    return bool(answer) and isinstance(answer[0], Move)


def plank_moves(board: Board, answer: Answer) -> list[PlankMove]:
    """Each place with the grab before it. This reads the answer, and does not judge it."""
    moves = []
    hiker, lifted = board.hiker, None
    for move in answer:
        if isinstance(move, PlankMove):
            moves.append(move)
        elif move.type is MoveType.WALK:
            hiker = move.peg
        elif move.type is MoveType.GRAB:
            lifted = plank_between(hiker, move.peg)
        else:
            moves.append(PlankMove(lifted, plank_between(hiker, move.peg)))
            lifted = None
    return moves


def require_finish(board: Board) -> Peg:
    if board.finish is None:
        raise InputError("the board has no finish yet")
    return board.finish


def solution_fault(board: Board, answer: Answer, control: Control | None = None) -> Fault | None:
    finish = require_finish(board)
    _, end, fault = replay(board, answer, control)
    if fault or end.solved:
        return fault
    grid = grid_of(board)
    message = f"the moves are legal, but the hiker does not reach the finish, {grid.name(finish)}"
    return Fault("unfinished", message, grid.cells(finish))


def replay(board: Board, answer: Answer, control: Control | None = None) -> Replay:
    if are_steps(answer):
        return _replay_steps(board, answer, control)
    return _replay_plank_moves(board, plank_moves(board, answer), control)


def _replay_steps(board: Board, steps: Sequence[Move], control: Control | None) -> Replay:
    for done, step in enumerate(steps):
        if control:
            control.poll()
        if fault := move_fault(board, step):
            return Replay(list(steps[:done]), board, _numbered(fault, done + 1))
        board = after(board, step)
    return Replay(list(steps), board)


def _numbered(fault: Fault, move: int) -> Fault:
    return fault._replace(message=f"move {move}: {fault.message}", move=move)


class _Trail(NamedTuple):
    """Steps as a linked list, so that trails share their beginnings."""

    length: int = 0
    last: Move | None = None
    before: "_Trail | None" = None

    def then(self, kind: MoveType, peg: Peg) -> "_Trail":
        return _Trail(self.length + 1, Move(kind, peg), self)

    def steps(self) -> list[Move]:
        steps = []
        trail = self
        while trail.last and trail.before:
            steps.append(trail.last)
            trail = trail.before
        return steps[::-1]


_Trails = dict[Peg, _Trail]  # The shortest trail to each peg that the hiker might stand on.


def _replay_plank_moves(board: Board, moves: list[PlankMove], control: Control | None) -> Replay:
    """Which end of a plank is the better to work from shows only later, so both are kept."""
    trails = {board.hiker: _Trail()}
    fault = None
    for number, move in enumerate(moves, 1):
        if control:
            control.poll()
        outcome = _move_plank(board, trails, move)
        if isinstance(outcome, Fault):
            fault = _numbered(outcome, number)
            break
        board, trails = outcome
    hiker = min(trails, key=lambda peg: trails[peg].length)
    if not fault and board.finish in (onward := _walk_on(board, trails)):
        hiker, trails = require_finish(board), onward
    return Replay(trails[hiker].steps(), changed(board, hiker=hiker), fault)


def _move_plank(board: Board, trails: _Trails, move: PlankMove) -> tuple[Board, _Trails] | Fault:
    for kind, plank, fault_of in (
        (MoveType.GRAB, move.lifted, lifting_fault),
        (MoveType.PLACE, move.laid, laying_fault),
    ):
        if plank is None:
            continue
        if fault := fault_of(board, plank):
            return fault
        reach = _walk_on(board, trails)
        trails = {
            end: reach[end].then(kind, far) for end, far in (plank, plank[::-1]) if end in reach
        }
        if not trails:
            return plank_fault(board, plank, "out_of_reach", "is out of the hiker's reach")
        board = after(changed(board, hiker=plank[0]), Move(kind, plank[1]))
    return board, trails


def walks(board: Board) -> dict[Peg, list[Move]]:
    """The shortest walk to each peg that the hiker can reach, nearest first."""
    return {peg: trail.steps() for peg, trail in _walk_on(board, {board.hiker: _Trail()}).items()}


def _walk_on(board: Board, trails: _Trails) -> _Trails:
    """Extends the trails to every peg that planks lead to."""
    joined = defaultdict(list)
    for low, high in sorted(board.planks):
        joined[low].append(high)
        joined[high].append(low)
    best = dict(trails)
    queue = list(trails)
    for peg in queue:
        for other in joined[peg]:
            if other not in best or best[other].length > best[peg].length + 1:
                best[other] = best[peg].then(MoveType.WALK, other)
                queue.append(other)
    return best
