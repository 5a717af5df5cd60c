"""Maps with some pieces already placed, so that exactly one completion is left."""

from dataclasses import replace
from typing import TYPE_CHECKING

from puzzles._core.cells import FLIPS, TURNS, Shape
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Level
from puzzles._tile.formats.files import builtin
from puzzles._tile.model import Challenge, Piece, open_cells, placed_pieces, selections
from puzzles._tile.search.cover import cover_of, why_never_solvable
from puzzles._tile.search.symmetry import image, symmetries
from puzzles._tile.search.tally import count_cover
from puzzles._tile.solve import Laid, any_cover, why_unsolvable

if TYPE_CHECKING:
    from random import Random

DEFAULT_MAP = "pentomino-6x10"
# The share of a solution's pieces that the player has to lay: 4, 6, 8 and 10 of twelve.
SHARE_BY_LEVEL = {
    Level.BEGINNER: 1 / 3,
    Level.INTERMEDIATE: 1 / 2,
    Level.ADVANCED: 2 / 3,
    Level.EXPERT: 5 / 6,
}
ATTEMPTS = 400


def generate(
    seed: int,
    *,
    level: Level | str = Level.INTERMEDIATE,
    base: Challenge | None = None,
    flip: bool = True,
    control: Control | None = None,
) -> Challenge:
    """`base` with pieces placed. If it has areas, the result is for one selection of them, whose
    open cells become invalid."""
    from random import Random  # Solving starts sooner without it.

    random, share, control = Random(seed), SHARE_BY_LEVEL[Level(level)], control or Control()
    base = base or builtin(DEFAULT_MAP)
    if reason := why_never_solvable(base, flip):
        raise InputError(f"this map has no solution: {reason}")
    candidates = list(selections(base))
    solvable = False
    for _ in range(ATTEMPTS):
        if not candidates:
            break
        selection = random.choice(candidates)
        found = None
        if not why_unsolvable(base, selection, flip):
            board = replace(base, areas=(), invalid=base.invalid | open_cells(base, selection))
            found = any_cover(cover_of(board, flip), control, random)
        if not found:
            candidates.remove(selection)
            continue
        solvable = True
        if (kept := _lift_pieces(board, found, share, random, control)) is not None:
            pieces = (Piece(kept[i], True) if i in kept else p for i, p in enumerate(base.pieces))
            return replace(board, pieces=tuple(pieces))
    if not solvable:
        raise InputError("found no solution of this map with a piece to lay")
    raise InputError(
        f"found no {Level(level)} puzzle with one solution on this map: try a lower level"
    )


def _lift_pieces(
    board: Challenge, solution: Laid, share: float, random: "Random", control: Control
) -> Laid | None:
    """Lifts pieces in random order, putting back any that would allow a second solution. Returns
    those that stay, once the share is lifted. Flips count, since the file cannot forbid them."""
    kept = dict(solution)
    staying = len(solution) - max(1, round(share * len(solution)))
    for index in random.sample(sorted(solution), len(solution)):
        del kept[index]
        if count_cover(cover_of(board, True, kept), 2, 1, control) > 1:
            kept[index] = solution[index]
        elif len(kept) == staying:
            return kept
    return None


def identity(challenge: Challenge) -> str:
    """Among maps made from one base, the same exactly for those that are equal up to symmetry."""
    rectangle: Shape = challenge.board | challenge.invalid
    placed = placed_pieces(challenge).values()
    views = (
        (
            sorted(image(symmetry, challenge.invalid)),
            sorted(sorted(image(symmetry, cells)) for cells in placed),
        )
        for symmetry in symmetries(rectangle, TURNS + FLIPS)
    )
    return str(min(views))
