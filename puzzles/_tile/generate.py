"""Puzzles with some pieces already placed, so that exactly one completion is left."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Level
from puzzles._tile.answers import labelled
from puzzles._tile.formats.files import builtin
from puzzles._tile.lattices.shapes import symmetries
from puzzles._tile.model import Challenge, placed_cells, problem_of, require_challenge
from puzzles._tile.obstacles import simple_reason
from puzzles._tile.search.planner import count
from puzzles._tile.search.sampling import any_solution
from puzzles._tile.selections import open_cells, selections
from puzzles._tile.tiling import Labels, Laid, with_placed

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

    require_kind(seed, int | float | str | bytes | None, "a whole number as the seed")
    random, share, control = Random(seed), SHARE_BY_LEVEL[Level(level)], control or Control()
    base = _default_base() if base is None else base
    require_challenge(base)
    if reason := simple_reason(base, None, flip):
        raise InputError(f"this puzzle has no solution: {reason}")
    candidates = list(selections(base))
    solvable = False
    for _ in range(ATTEMPTS):
        if not candidates:
            break
        selection = random.choice(candidates)
        found = None
        if not (base.areas and simple_reason(base, selection, flip)):
            invalid = base.invalid | open_cells(base, selection)
            board = replace(base, areas=(), invalid=invalid, labels=(), language="", name="")
            problem = problem_of(board, flip)
            found = labelled(board, problem, any_solution(problem, random, control) or [])
        if not found:
            candidates.remove(selection)
            continue
        solvable = True
        if (made := _lift_pieces(board, found, share, random, control)) is not None:
            return made
    if not solvable:
        raise InputError("found no solution of this puzzle with a piece to lay")
    raise InputError(
        f"found no {Level(level)} puzzle with one solution on this board: try a lower level"
    )


@cache
def _default_base() -> Challenge:
    return builtin(DEFAULT_MAP)


def level_of(challenge: Challenge) -> Level | None:
    """By the share of the pieces that is left to lay. With no piece placed, there is no level."""
    rest, placed = problem_of(challenge), len(list(placed_cells(challenge)))
    area = sum(kind.size * kind.most for kind in rest.kinds)
    to_lay = len(rest.cells) * sum(kind.most for kind in rest.kinds) / (area or 1)
    share = to_lay / (to_lay + placed or 1)
    return min(Level, key=lambda at: abs(SHARE_BY_LEVEL[at] - share)) if placed else None


def _lift_pieces(
    board: Challenge, solution: Laid, share: float, random: "Random", control: Control
) -> Challenge | None:
    """Lifts pieces in random order, putting back any that would allow a second solution, until the
    share is lifted. The file's own moves count, since it does not record --no-flip."""
    labels, whole = Labels(board), problem_of(board)
    piece_of = {label: labels.index_of(label) or 0 for label in solution}
    kind_of = {piece: n for n, kind in enumerate(whole.kinds) for piece in kind.members}
    kept = dict(solution)
    staying = len(solution) - max(1, round(share * len(solution)))
    for label in random.sample(sorted(solution, key=piece_of.__getitem__), len(solution)):
        del kept[label]
        rest = whole.after([(kind_of[piece_of[other]], cells) for other, cells in kept.items()])
        if count(rest, control, limit=2) > 1:
            kept[label] = solution[label]
        elif len(kept) == staying:
            return with_placed(board, kept)
    return None


def identity(challenge: Challenge) -> str:
    """Among puzzles made from one base, the same exactly for those equal up to symmetry."""
    lattice, placed = challenge.lattice, placed_cells(challenge)
    frame = challenge.board | challenge.invalid if challenge.grid == "square" else challenge.board
    views = (
        (
            sorted(symmetry.image(challenge.invalid & frame)),
            sorted(sorted(symmetry.image(cells)) for cells in placed),
        )
        for symmetry in symmetries(lattice, frame)
    )
    return str(min(views))
