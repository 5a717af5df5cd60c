"""How a finished solid goes together, by its pieces' labels and in words."""

from collections.abc import Iterable, Sequence

from puzzles._core.control import Control
from puzzles._core.text import listed, plural
from puzzles._tile.model.challenge import Challenge, placed_cells
from puzzles._tile.model.faults import named
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.model.tiling import Tiling, pieces_of
from puzzles._tile.rules.building import DOWN, Step, Vector
from puzzles._tile.search.building.builder import Builder, Building

LOCKED = "its pieces fit, but no slides put them together; twisting them was not tried"
UNSETTLED = "its pieces fit, but they slide in too many ways to tell whether it can be built"

# The layers' last rows are at the front.
SIDES: dict[Vector, str] = {
    (0, -1, 0): "the front",
    (0, 1, 0): "the back",
    (-1, 0, 0): "the right",
    (1, 0, 0): "the left",
    (0, 0, 1): "below",
    DOWN: "above",
}
"""Where a piece comes from, by the direction in which it travels."""

_TOWARDS: dict[Vector, str] = {
    (0, -1, 0): "to the back",
    (0, 1, 0): "to the front",
    (-1, 0, 0): "to the left",
    (1, 0, 0): "to the right",
    (0, 0, 1): "up",
    DOWN: "down",
}


def building_of(challenge: Challenge, solution: Tiling, control: Control | None = None) -> Building:
    """Its steps have indexes of `pieces_of` the solution. Given pieces come first if they can. The
    search is bounded, so a solution that was found can be shown whatever time is left."""
    known = solution._buildings
    if challenge not in known:
        known[challenge] = _worked_out(challenge, solution, control or Control())
    return known[challenge]


def _worked_out(challenge: Challenge, solution: Tiling, control: Control) -> Building:
    pieces, given = [piece.cells for piece in pieces_of(solution)], set(placed_cells(challenge))
    laid = [index for index, cells in enumerate(pieces) if cells in given]
    return Builder(challenge.lattice, challenge.board, control).building(pieces, laid)


def why_no_steps(building: Building) -> str:
    if building.buildable is None:
        return UNSETTLED
    return "" if building.buildable else f"it is locked: {LOCKED}"


def after_the_given(
    challenge: Challenge, solution: Tiling, steps: Sequence[Step]
) -> Sequence[Step]:
    """Without the first steps, if those only lay the pieces that the card gives."""
    given, pieces = set(placed_cells(challenge)), pieces_of(solution)
    for number, step in enumerate(steps):
        if any(pieces[index].cells not in given for index in step.pieces):
            return steps[number:] if len(step.others) == len(given) else steps
    return steps


def is_apart(step: Step, steps: Sequence[Step]) -> bool:
    """Whether it works on a group that only later joins the solid."""
    first = steps[0]
    return (first.others or first.pieces)[0] not in (*step.pieces, *step.others)


def manner_of(step: Step) -> str:
    """How its pieces move, without their names. Nothing for one that is just lowered."""
    if step.distance:
        return f"slide {_how_far(step)}"
    way = "" if step.direction == DOWN else f"in from {SIDES[step.direction]}"
    if len(step.pieces) > 1:
        return f"held together, {way or 'from above'}"
    return way


def _how_far(step: Step) -> str:
    return f"{plural(step.distance, 'cube')} {_TOWARDS[step.direction]}"


def steps_in_words(challenge: Challenge, solution: Tiling, steps: Sequence[Step]) -> list[str]:
    pieces = pieces_of(solution)
    return [
        _sentence(challenge, [pieces[index] for index in step.pieces], step, is_apart(step, steps))
        for step in steps
    ]


def names_of(challenge: Challenge, pieces: Iterable[LaidPiece]) -> str:
    return listed([named(challenge, piece) for piece in pieces])


def _sentence(challenge: Challenge, pieces: list[LaidPiece], step: Step, is_apart: bool) -> str:
    names, where = names_of(challenge, pieces), "apart from the rest, " if is_apart else ""
    if step.distance:
        return f"{where}slide {names} {_how_far(step)}"
    if len(pieces) > 1:
        way = (
            "lower them"
            if step.direction == DOWN
            else f"slide them in from {SIDES[step.direction]}"
        )
        return f"{where}hold {names} together, and {way}"
    if step.direction != DOWN:
        return f"{where}slide {names} in from {SIDES[step.direction]}"
    return f"{where}lower {names}" if step.others else f"{where}start with {names}"
