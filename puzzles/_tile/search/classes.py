"""Which symmetries merge solutions, and one solution of each class that they make."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.lattices.shapes import Symmetry, symmetries
from puzzles._tile.rules.problem import KindPlacement, Problem, Solution
from puzzles._tile.search.symmetry import count_of_turns, with_kind_images


def board_symmetries(problem: Problem, mirrors: bool) -> list[Symmetry]:
    """Those that move something, and that keep the open cells, the given pieces and the clues."""
    if not problem.cells:
        return []
    given = set(problem.given)
    found = symmetries(problem.lattice, problem.cells_and_given)[1:]
    turns = count_of_turns(problem.lattice)
    found = [symmetry for symmetry in found if mirrors or symmetry.motion < turns]
    found = [symmetry for symmetry in found if set(map(symmetry.image, given)) == given]
    if not problem.clues:
        return found
    clued = [index for index, kind in enumerate(problem.kinds) if kind.clues]
    views = with_kind_images(problem, found)
    return [each for each, kinds in views if all(kinds[index] is not None for index in clued)]


def one_of_each_class(problem: Problem, mirrors: bool) -> Callable[[Solution], bool]:
    """A test that passes a solution if none of its images comes first."""
    views = with_kind_images(problem, board_symmetries(problem, mirrors))

    @cache
    def keys(piece: KindPlacement) -> list[tuple[list[Cell], int | None]]:
        kind, cells = piece
        moved = ((sorted(symmetry.image(cells)), kinds[kind]) for symmetry, kinds in views)
        return [(sorted(cells), kind), *moved]

    def is_solution(pieces: Iterable[tuple[list[Cell], int | None]]) -> bool:
        return _is_in_stock(problem, (kind for _, kind in pieces))

    def comes_first(solution: Solution) -> bool:
        if not solution:
            return True
        own, *images = zip(*map(keys, solution), strict=True)
        return not any(is_solution(image) and sorted(image) < sorted(own) for image in images)

    return comes_first


def class_sizer(problem: Problem, mirrors: bool) -> Callable[[Solution], int]:
    """Gives how many solutions are in a solution's class, itself included."""
    views = with_kind_images(problem, board_symmetries(problem, mirrors))

    @cache
    def images(piece: KindPlacement) -> list[tuple[int | None, Shape]]:
        kind, cells = piece
        return [(kinds[kind], symmetry.image(cells)) for symmetry, kinds in views]

    @cache
    def views_in_stock(used: tuple[int, ...]) -> int:
        return sum(_is_in_stock(problem, (kinds[kind] for kind in used)) for _, kinds in views)

    def size(solution: Solution) -> int:
        own = set(solution)
        keeping = list(range(len(views)))  # The symmetries that leave it as it is.
        for piece in solution:
            if keeping:
                moved = images(piece)
                keeping = [view for view in keeping if moved[view] in own]
        in_stock = views_in_stock(tuple(sorted(kind for kind, _ in solution)))
        return (1 + in_stock) // (1 + len(keeping))

    return size


def _is_in_stock(problem: Problem, kinds: Iterable[int | None]) -> bool:
    used = Counter(kinds)
    in_range = (kind.least <= used[n] <= kind.most for n, kind in enumerate(problem.kinds))
    return None not in used and all(in_range)
