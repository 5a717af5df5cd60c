"""The next step in building a solid, given the pieces that are there."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._tile.lattices.base import Shape
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.construction import SIDES, is_apart, names_of, why_no_steps
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.rules.building import DOWN, Step, under
from puzzles._tile.search.building.builder import Builder


class NextStep(NamedTuple):
    """The pieces to lay, with what to do before that and how to bring them in, if need be."""

    pieces: list[LaidPiece]
    before: str = ""
    how: str = ""


def next_step(
    challenge: Challenge,
    there: Sequence[LaidPiece],
    rest: Sequence[LaidPiece],
    wanted: Shape | None,
    control: Control,
) -> NextStep:
    """`there` and `rest` make a solution together. If they all go straight down, the piece on the
    `wanted` cells comes first: it must have all that it needs under it."""
    pieces = [*there, *rest]
    builder = Builder(challenge.lattice, challenge.board, control)
    if wanted and builder.lowering.can_lower([at.cells for at in rest], [at.cells for at in there]):
        return NextStep([piece for piece in rest if piece.cells == wanted])
    building = builder.building([piece.cells for piece in pieces], range(len(there)))
    if not building.buildable:
        return NextStep([rest[0]], how=f"but {why_no_steps(building)}")
    step = next(
        step
        for step in building.steps
        if max(step.pieces) >= len(there)
        and not step.distance
        and not is_apart(step, building.steps)
    )
    new = [pieces[index] for index in step.pieces if index >= len(there)]
    if any(each.distance for each in building.steps):
        how = "that is where it ends up, but the pieces must slide back and forth first"
        return NextStep(new, how=how)
    moving = [pieces[index] for index in step.pieces]
    lifted = _in_the_way(challenge, there, moving, step)
    before = ""
    if lifted:
        verb = "is" if len(lifted) == 1 else "are"
        before = f"lift {names_of(challenge, lifted)}, which {verb} in the way"
    held = "them" if moving == new else names_of(challenge, moving)
    return NextStep(new, before, _how(held, step))


def _how(names: str, step: Step) -> str:
    side = SIDES[step.direction]
    if len(step.pieces) == 1:
        return "" if step.direction == DOWN else f"slide it in from {side}"
    return f"hold {names} together, and bring them in from {side}"


def _in_the_way(
    challenge: Challenge, there: Sequence[LaidPiece], moving: list[LaidPiece], step: Step
) -> list[LaidPiece]:
    """The pieces that are there and go in with the step, or that block it, or block those."""
    to_clear = list(moving)
    for blocked in to_clear:
        to_clear += [
            piece
            for piece in there
            if piece not in to_clear and _blocks(challenge, piece, blocked, step)
        ]
    return [piece for piece in there if piece in to_clear]


def _blocks(challenge: Challenge, piece: LaidPiece, blocked: LaidPiece, step: Step) -> bool:
    lattice = challenge.lattice
    if not lattice.slides:
        return not under(lattice, piece.cells).isdisjoint(blocked.cells)
    way = list(piece.cells)
    for _ in range(max(challenge.width, challenge.height, challenge.depth)):
        way = lattice.slid(way, step.direction)
        if not blocked.cells.isdisjoint(way):
            return True
    return False
