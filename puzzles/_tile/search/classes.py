"""Which symmetries merge solutions, and one solution of each class that they make."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.shapes import Symmetry, symmetries
from puzzles._tile.rules.problem import KindPlacement, Problem, Solution
from puzzles._tile.search.symmetry import kind_images


def board_symmetries(problem: Problem, mirrors: bool) -> list[Symmetry]:
    """Those that move something, and that keep the open cells, the given pieces and the clues."""
    if not problem.cells:
        return []
    cells = frozenset(problem.cells).union(*problem.given)
    given = set(problem.given)
    found = symmetries(problem.lattice, cells)[1:]
    turns = len(problem.lattice.turnings(()))
    found = [symmetry for symmetry in found if mirrors or symmetry.motion < turns]
    found = [symmetry for symmetry in found if set(map(symmetry.image, given)) == given]
    clued = [index for index, kind in enumerate(problem.kinds) if kind.clues]
    return [s for s in found if all(kind_images(problem, s)[n] is not None for n in clued)]


def one_of_each_class(problem: Problem, mirrors: bool) -> Callable[[Solution], bool]:
    """A test that passes a solution if none of its images comes first."""
    views = [
        (symmetry, kind_images(problem, symmetry))
        for symmetry in board_symmetries(problem, mirrors)
    ]

    @cache
    def keys(piece: KindPlacement) -> list[tuple[list[Cell], int | None]]:
        kind, cells = piece
        moved = ((sorted(symmetry.image(cells)), kinds[kind]) for symmetry, kinds in views)
        return [(sorted(cells), kind), *moved]

    def is_solution(pieces: Iterable[tuple[list[Cell], int | None]]) -> bool:
        used = Counter(kind for _, kind in pieces)
        in_range = (kind.least <= used[n] <= kind.most for n, kind in enumerate(problem.kinds))
        return None not in used and all(in_range)

    def comes_first(solution: Solution) -> bool:
        if not solution:
            return True
        own, *images = zip(*map(keys, solution), strict=True)
        return not any(is_solution(image) and sorted(image) < sorted(own) for image in images)

    return comes_first
