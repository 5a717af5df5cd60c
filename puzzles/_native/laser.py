"""The Laser Maze search. Tokens are (kind, facing) pairs in the numbering of laser.h."""

from collections.abc import Iterable, Iterator, Sequence

from puzzles._core.control import Control
from puzzles._native.bridge import ffi, lib, run

Code = tuple[int, int]

EMPTY: int = lib.LASER_EMPTY
LASER: int = lib.LASER_LASER
TARGET: int = lib.LASER_TARGET
MUST_LIGHT: int = lib.LASER_MUST_LIGHT
SPLITTER: int = lib.LASER_SPLITTER
MIRROR: int = lib.LASER_MIRROR
CHECKPOINT: int = lib.LASER_CHECKPOINT
BLOCKER: int = lib.LASER_BLOCKER
UNTURNED: int = lib.LASER_UNTURNED
NO_LIMIT = 2**64 - 1


def search(
    grid: Sequence[Code],
    hand: Iterable[int],
    targets: int,
    stray_beams: bool,
    limit: int,
    room: int,
    control: Control | None,
) -> tuple[int, Iterator[list[Code]]]:
    """The number of solutions up to `limit`, and those of them after the first `limit - room`."""
    challenge = ffi.new("struct laser_challenge *", {"grid": grid, "targets": targets})
    challenge.stray_beams = bool(stray_beams)
    for kind in hand:
        challenge.hand[kind] += 1
    kept = ffi.new(f"struct laser_token[][{lib.LASER_CELLS}]", room)
    solutions = ffi.new("struct laser_solutions *", {"room": room, "kept": kept})
    run(lib.laser_search, challenge, min(limit, NO_LIMIT), solutions, control=control)
    places = range(solutions.count - (limit - room))
    return solutions.count, ([(token.kind, token.facing) for token in kept[at]] for at in places)
