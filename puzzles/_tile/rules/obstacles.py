"""Reasons for having no solution that take only adding up, or a look at one piece."""

from collections.abc import Iterator
from functools import lru_cache

from puzzles._tile.lattices.base import Cell, Lattice, Shape
from puzzles._tile.lattices.shapes import is_connected
from puzzles._tile.rules.bitboard import Bitboard
from puzzles._tile.rules.problem import Kind, Problem


@lru_cache(maxsize=64)
def areas_of(kinds: tuple[Kind, ...], largest: int) -> int:
    """A bit for each number of cells, up to `largest`, that the kinds can cover between them."""
    owed = sum(kind.size * kind.least for kind in kinds)
    if owed > largest or any(kind.least > kind.most for kind in kinds):
        return 0
    sums = 1 << owed
    every = (2 << largest) - 1
    for kind in kinds:
        spare = kind.most - kind.least
        batch = 1
        while spare:  # Batches of 1, 2, 4... copies make every number of them.
            batch = min(batch, spare)
            sums = (sums | sums << batch * kind.size) & every
            spare -= batch
            batch *= 2
    return sums


def can_add_up(problem: Problem, left_open: int = 0) -> bool:
    """False too if an open cell is blocked."""
    area = len(problem.cells) - left_open
    if area < 0 or problem.blocked:
        return False
    return bool(areas_of(problem.kinds, len(problem.cells)) >> area & 1)


def misfit(problem: Problem) -> int | None:
    """A kind that must be used, and that fits nowhere."""
    owed = [(n, kind) for n, kind in enumerate(problem.narrowed().kinds) if kind.least > 0]
    if not (owed and problem.cells):
        return None
    board = Bitboard(problem)
    return next(
        (n for n, kind in owed if not any(board.places(kind, at) for at in board.poses_of(kind))),
        None,
    )


def hollow(problem: Problem) -> int | None:
    """A kind that must be used, and that has a hole which no piece fits and the board lacks."""
    used = {n: kind for n, kind in enumerate(problem.narrowed().kinds) if kind.most > 0}
    smallest = min((kind.size for kind in used.values()), default=1)
    if smallest == 1:
        return None
    lattice = problem.lattice
    for index, kind in used.items():
        if kind.least > 0 and _has_hole(lattice, kind.piece, smallest):
            board = Bitboard(problem)
            if not any(
                board.places(kind, at, _holes(lattice, at, smallest)) for at in board.poses_of(kind)
            ):
                return index if all(is_connected(lattice, k.piece) for k in used.values()) else None
    return None


@lru_cache(maxsize=4096)
def _has_hole(lattice: Lattice, shape: Shape, smallest: int) -> bool:
    return any(_holes(lattice, shape, smallest))


def _holes(lattice: Lattice, shape: Shape, smallest: int) -> Iterator[Cell]:
    """The cells of a shape's holes that have fewer than `smallest` cells."""
    outside: set[Cell] = set()
    for start in {near for cell in shape for near in lattice.neighbours(cell)} - shape:
        region = [start]
        for cell in region:
            if cell in outside or len(region) >= smallest:
                outside.update(region)
                break
            region += (at for at in lattice.neighbours(cell) if not (at in shape or at in region))
        else:
            yield from region
