"""Random fillit files."""

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Level
from puzzles._fillit.model import MAX_PIECES, SHAPES, Challenge

PIECES_BY_LEVEL = {
    Level.BEGINNER: (3, 5),
    Level.INTERMEDIATE: (6, 9),
    Level.ADVANCED: (10, 16),
    Level.EXPERT: (17, MAX_PIECES),
}


def generate(
    seed: int,
    *,
    level: Level | str | None = None,
    pieces: int | None = None,
    shapes: int = len(SHAPES),
    control: Control | None = None,
) -> Challenge:
    """`pieces` pieces, or a number that suits the level, drawn from `shapes` different shapes.

    Without either, the level is intermediate.
    """
    from random import Random  # Solving starts sooner without it.

    require_kind(pieces, int | None, "a whole number of pieces")
    require_kind(shapes, int, "a whole number of shapes")
    if pieces is not None and not 1 <= pieces <= MAX_PIECES:
        raise InputError(f"there must be 1 to {MAX_PIECES} pieces, not {pieces}")
    if not 1 <= shapes <= len(SHAPES):
        raise InputError(f"there must be 1 to {len(SHAPES)} shapes, not {shapes}")
    if level is not None:
        require_level(Level(level), pieces)
    if control:
        control.poll()
    random = Random(seed)
    count = pieces or random.randint(*PIECES_BY_LEVEL[Level(level or Level.INTERMEDIATE)])
    return Challenge(random.choices(random.sample(SHAPES, shapes), k=count))


def require_level(level: Level, pieces: int | None) -> None:
    least, most = PIECES_BY_LEVEL[level]
    if pieces is not None and not least <= pieces <= most:
        raise InputError(
            f"{level} files have {least} to {most} pieces, not {pieces}: leave the level out"
        )


def level_of(challenge: Challenge) -> Level:
    count = len(challenge.pieces)
    return next(level for level, (_, most) in PIECES_BY_LEVEL.items() if count <= most)
