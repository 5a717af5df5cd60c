"""One step towards a solution from the player's position, or the token that stands in the way."""

from collections.abc import Callable

from puzzles._core.arguments import require_type
from puzzles._core.cells import Cell, describe
from puzzles._core.control import Control
from puzzles._core.outcomes import Hint, HintKind
from puzzles._laser.beam import trace
from puzzles._laser.model import Challenge, Kind, Position, Token, lifted, still_in_hand
from puzzles._laser.rules import named, placement_fault, with_given_marks
from puzzles._laser.solve import solve

Finisher = Callable[[Position], Position | None]


def hint(
    challenge: Challenge,
    so_far: Position | None = None,
    *,
    stray_beams: bool = False,
    control: Control | None = None,
) -> Hint[Position]:
    """Places or turns the next token along the beam, keeping all that the player has done."""
    require_type(challenge, Challenge)
    if so_far:
        require_type(so_far, Position, "parse_answer")

    def finish(position: Position) -> Position | None:
        rest = Challenge(position, still_in_hand(challenge, position), challenge.targets)
        return solve(rest, stray_beams=stray_beams, control=control)

    position = with_given_marks(challenge, so_far or challenge.grid)
    if fault := placement_fault(challenge, position):
        return Hint(HintKind.ILLEGAL, fault.message, position, fault.cells)
    if solution := finish(position):
        return _next_step(position, solution)
    if position == challenge.grid or not finish(challenge.grid):
        return Hint(HintKind.DEAD_END, "the challenge has no solution", position)
    cell, message = _culprit(challenge.grid, position, finish)
    return Hint(HintKind.DEAD_END, message, position, (cell,))


def _next_step(position: Position, solution: Position) -> Hint[Position]:
    steps = trace(solution).steps
    tokens = solution.tokens()
    for cell in (steps[0].cell, *(step.next_cell for step in steps)):
        token = tokens.get(cell)
        if token and token != position[cell]:
            if position[cell]:
                message = f"turn {named(token, cell)} so that it is {_pose(token)}"
            else:
                message = f"put a {token.name} at {describe(cell)}, {_pose(token)}"
            return Hint(HintKind.STEP, message, position.with_token(cell, token), (cell,))
    return Hint(HintKind.FINISHED, "the challenge is solved", position)


def _culprit(start: Position, dead_end: Position, finish: Finisher) -> tuple[Cell, str]:
    """A move that no solution has, or failing that one which does not go with the others."""
    moves = {cell: token for cell, token in dead_end.tokens().items() if token != start[cell]}
    for cell, token in moves.items():
        if not finish(start.with_token(cell, token)):
            if finish(start.with_token(cell, lifted(token))):
                return cell, f"{named(token, cell)} cannot stay {_pose(token)}: turn it"
            return cell, f"{named(token, cell)} cannot stay: no solution has one there"
    position = start
    for cell, token in moves.items():
        position = position.with_token(cell, token)
        if not finish(position):
            break
    return cell, f"{named(token, cell)} cannot stay with the other tokens as they are"


def _pose(token: Token) -> str:
    if token.kind in (Kind.LASER, Kind.TARGET_MIRROR):
        return f"facing {token.facing} ({token})"
    return f"set as {token}"
