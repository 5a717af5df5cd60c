"""The commonest proof, from the pieces alone: it needs no list of where they fit."""

from functools import lru_cache

from puzzles._tile.lattices.base import Lattice, Shape
from puzzles._tile.rules.problem import Problem
from puzzles._tile.rules.proofs import Sums, can_make
from puzzles._tile.search.proving.weighting import Weighting

CHEQUERBOARD = "like a chequerboard"


def dark_cells(problem: Problem) -> list[bool]:
    """Whether each cell is dark, or nothing if the lattice has no chequerboard. With the commoner
    colour dark, the board has too many, which is the easier to see."""
    lattice = problem.lattice
    if not lattice.colour(problem.cells[0]):
        return []
    colours = list(map(lattice.colour, problem.cells))
    common = 1 if sum(colours) >= 0 else -1
    return [colour == common for colour in colours]


def by_chequerboard(problem: Problem) -> Weighting | None:
    """For a narrowed problem with cells."""
    is_dark = dark_cells(problem)
    if not is_dark:
        return None
    sums = [Sums(_dark_under(problem.lattice, k.piece), k.least, k.most) for k in problem.kinds]
    if can_make(sums, is_dark.count(True)):
        return None
    weights = dict(zip(problem.cells, bytes(is_dark), strict=True))
    return Weighting(weights, pattern=CHEQUERBOARD)


@lru_cache(maxsize=4096)
def _dark_under(lattice: Lattice, piece: Shape) -> frozenset[int]:
    """Wherever a piece goes, its cells either all keep their colours or all swap them."""
    dark = list(map(lattice.colour, piece)).count(1)
    return frozenset([dark, len(piece) - dark])
