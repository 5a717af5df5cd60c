"""What a player of Laser Maze is told: of a token, and by Check and Hint."""

from dataclasses import replace

from puzzles._core.cells import Cell, describe
from puzzles._core.control import Control
from puzzles._core.outcomes import Hint, HintKind
from puzzles._core.text import listed
from puzzles._laser.beam import trace
from puzzles._laser.front.play_table import Spot
from puzzles._laser.model import (
    Challenge,
    Kind,
    Position,
    Token,
    is_on_grid,
    lifted,
    remainder,
    still_in_hand,
)
from puzzles._laser.rules import named, pose_of
from puzzles._protocol.dead_ends import culprits
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.view import Notice

_ROLES = {
    Kind.LASER: "fires the way it points",
    Kind.TARGET_MIRROR: "is lit on its round target, and turns the beam on its open sides",
    Kind.BEAM_SPLITTER: "turns the beam, and lets it through as well",
    Kind.DOUBLE_MIRROR: "turns the beam on both faces",
    Kind.CHECKPOINT: "needs the beam to pass through its gate",
    Kind.CELL_BLOCKER: "keeps tokens off its cell, and lets the beam by",
}


def introduction(before: Spot, after: Spot) -> Notice | None:
    """A token that comes from a tray is named, with what it does."""
    if isinstance(before.place, tuple) or before.place == after.place:
        return None
    return Notice(f"the {after.token.name} {_ROLES[after.token.kind]}")


def advice(
    puzzle: Puzzle[Challenge, Position],
    challenge: Challenge,
    made: dict[Cell, Token],
    control: Control,
) -> Hint[Position] | None:
    """A step or a dead end, after moves that do not win, in the order in which they were made.
    None if the challenge has no solution."""

    def after(moves: dict[Cell, Token]) -> Position:
        grid = challenge.grid
        for cell, token in moves.items():
            grid = grid.with_token(cell, token)
        return grid

    def is_solvable(moves: dict[Cell, Token]) -> bool:
        return puzzle.solve(remainder(challenge, after(moves)), control=control) is not None

    grid = after(made)
    if is_solvable(made):
        return _as_done(puzzle.hint(challenge, grid, control=control), grid)
    if not is_solvable({}):
        return None
    blamed = culprits(made, is_solvable).moves
    kept = {cell: token for cell, token in made.items() if cell not in blamed}
    for cell in blamed:  # Those that can stay, if they are turned, go back to "?".
        if is_solvable(kept | {cell: lifted(made[cell])}):
            kept[cell] = lifted(made[cell])
    to_turn = [named(made[cell], cell) for cell in blamed if cell in kept]
    to_remove = [named(made[cell], cell) for cell in blamed if cell not in kept]
    steps = {"turn": to_turn, "remove": to_remove}
    message = "; ".join(f"{verb} {listed(tokens)}" for verb, tokens in steps.items() if tokens)
    reason = puzzle.hint(challenge, grid, control=control).reason
    return Hint(HintKind.DEAD_END, message, after(kept), tuple(blamed), reason)


def left_to_do(challenge: Challenge, grid: Position) -> Notice:
    """It marks only what the rules alone tell, so that it gives nothing away."""
    tokens, hand = grid.tokens(), still_in_hand(challenge, grid)
    if unturned := [cell for cell, token in tokens.items() if token.is_unturned]:
        what = "token has" if len(unturned) == 1 else "tokens have"
        return Notice(f"the marked {what} still to be turned", cells=unturned)
    if any(token.kind is Kind.LASER for token in hand):
        targets = [cell for cell, token in tokens.items() if token.kind is Kind.TARGET_MIRROR]
        return Notice("the laser is still in hand, so the targets are dark", cells=targets)
    # A token is used only if the beam meets it, so one of those in hand goes on today's beam.
    ahead = dict.fromkeys(step.next_cell for step in trace(grid).steps)
    what = f"the {hand[0].name} in hand" if len(hand) == 1 else "one of the tokens in hand"
    free = [cell for cell in ahead if is_on_grid(cell) and cell not in tokens]
    return Notice(f"{what} belongs somewhere on the beam", cells=free)


def _as_done(step: Hint[Position], before: Position) -> Hint[Position]:
    (cell,) = step.cells
    token = step.position.tokens()[cell]
    if before[cell]:
        return replace(step, message=f"turned {named(token, cell)}: it now stands {pose_of(token)}")
    return replace(step, message=f"added the {token.name} at {describe(cell)}, {pose_of(token)}")
