"""One step towards a solution from the player's position, or the token that stands in the way."""

from collections.abc import Callable

from puzzles._core.arguments import require_type
from puzzles._core.cells import Cell, describe
from puzzles._core.control import Control
from puzzles._core.outcomes import Hint, HintKind, Reason
from puzzles._laser.beam import trace
from puzzles._laser.deduction import board_of
from puzzles._laser.model import Challenge, Kind, Position, Token, lifted, remainder
from puzzles._laser.reasons import dead_end, forced_step
from puzzles._laser.rules import named, placement_fault, pose_of, with_given_marks
from puzzles._laser.solve import count, solve

Finisher = Callable[[Position], Position | None]

_SEVERAL = Reason(
    "choice",
    "there is more than one way to finish, and this move is part of one",
    "there is more than one way to finish, so try one",
)


def hint(
    challenge: Challenge,
    so_far: Position | None = None,
    *,
    stray_beams: bool = False,
    control: Control | None = None,
) -> Hint[Position]:
    """Places or turns the token that is easiest to work out, keeping the player's moves."""
    require_type(challenge, Challenge)
    if so_far:
        require_type(so_far, Position, "parse_answer")

    def finish(position: Position) -> Position | None:
        return solve(remainder(challenge, position), stray_beams=stray_beams, control=control)

    position = with_given_marks(challenge, so_far or challenge.grid)
    if fault := placement_fault(challenge, position):
        return Hint(HintKind.ILLEGAL, fault.message, position, fault.cells)
    rest = remainder(challenge, position)
    board = board_of(rest, stray_beams)
    if solution := finish(position):
        if solution == position:
            return Hint(HintKind.FINISHED, "the challenge is solved", position)
        if forced := forced_step(board, solution):
            option, reason = forced
            return _step(position, option.cell, option.token, reason)
        ways = count(rest, limit=2, stray_beams=stray_beams, control=control).solutions
        cell, token = _next_along_beam(position, solution)
        return _step(position, cell, token, _SEVERAL if ways > 1 else None)
    if position == challenge.grid or not finish(challenge.grid):
        return Hint(HintKind.DEAD_END, "the challenge has no solution", position)
    cell, message = _culprit(challenge.grid, position, finish)
    return Hint(HintKind.DEAD_END, message, position, (cell,), dead_end(board))


def _next_along_beam(position: Position, solution: Position) -> tuple[Cell, Token]:
    steps, tokens = trace(solution).steps, solution.tokens()
    path = (steps[0].cell, *(step.next_cell for step in steps))
    cell = next(cell for cell in path if cell in tokens and tokens[cell] != position[cell])
    return cell, tokens[cell]


def _step(position: Position, cell: Cell, token: Token, reason: Reason | None) -> Hint[Position]:
    if position[cell]:
        message = f"turn {named(token, cell)} so that it stands {_pose(token)}"
    else:
        article = "the" if token.kind is Kind.LASER else "a"
        message = f"put {article} {token.name} at {describe(cell)}, {_pose(token)}"
    return Hint(HintKind.STEP, message, position.with_token(cell, token), (cell,), reason)


def _culprit(start: Position, lost: Position, finish: Finisher) -> tuple[Cell, str]:
    """A move that no solution has, or failing that one which does not go with the others."""
    moves = {cell: token for cell, token in lost.tokens().items() if token != start[cell]}
    for cell, token in moves.items():
        if not finish(start.with_token(cell, token)):
            if finish(start.with_token(cell, lifted(token))):
                return cell, f"{named(token, cell)} cannot stay {_pose(token)}: turn it"
            return cell, f"{named(token, cell)} cannot stay: there is no way to win with it there"
    position = start
    for cell, token in moves.items():
        position = position.with_token(cell, token)
        if not finish(position):
            break
    return cell, f"{named(token, cell)} cannot stay with the other tokens as they are"


def _pose(token: Token) -> str:
    return f"{pose_of(token)} ({token})"
