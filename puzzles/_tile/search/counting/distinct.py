"""Counting as one the solutions that a symmetry of the board maps to each other."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

from puzzles._core.control import Control
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.shapes import Symmetry
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.classes import board_symmetries
from puzzles._tile.search.counting.symmetric import count_symmetric
from puzzles._tile.search.symmetry import keeps_stock, kind_images

Ranges = tuple[tuple[int, int], ...]  # The least and most copies of each kind.


def count_classes(
    problem: Problem, mirrors: bool, total: int, count: Callable[[Problem], int], control: Control
) -> int:
    """The number of classes among the `total` solutions. `count` counts another problem.

    Burnside's lemma adds up the solutions that each symmetry leaves as they are, and divides by the
    number of symmetries. But a mirror image may need pieces that are not in stock. So each solution
    is divided by 1 + j, where j of the other symmetries take it to a solution; and 1 / (1 + j) is
    the sum of (-1)^t / (1 + t) over the sets of t of those.
    """
    if not total:
        return 0
    group = board_symmetries(problem, mirrors)
    if not group:
        return total
    problem = problem.narrowed()
    own = tuple((kind.least, kind.most) for kind in problem.kinds)
    stocks = [_ranges(problem, kind_images(problem, symmetry)) for symmetry in group]
    terms = Counter({(own, 0): 1})  # A stock that suits t others, and the signed number of such.
    for other in filter(None, stocks):
        for (stock, others), sign in list(terms.items()):
            pairs = zip(stock, other, strict=True)
            both = tuple((max(a, c), min(b, d)) for (a, b), (c, d) in pairs)
            if can_add_up(problem.with_copies(both)):
                terms[both, others + 1] -= sign
    unchanged = {}
    for stock in sorted({stock for stock, _ in terms}):
        part = problem.with_copies(stock)
        unchanged[stock] = total if stock == own else count(part)
        unchanged[stock] += sum(
            times * count_symmetric(part, each, control) for each, times in _alike(part, group)
        )
    weighted = sum(Fraction(sign * unchanged[stock], t + 1) for (stock, t), sign in terms.items())
    return int(weighted)


def _alike(problem: Problem, group: list[Symmetry]) -> list[tuple[Symmetry, int]]:
    """One of each set of symmetries that leave equally many solutions as they are, and their
    number: a symmetry, its inverse, and those that they become if the puzzle is turned."""
    cells = problem.cells
    found = []
    turns = [
        {at: at for at in cells},
        *(each.cells for each in group if keeps_stock(problem, each)),
    ]
    waiting = dict[tuple[Cell, ...], list[Symmetry]]()  # On a thin board, several move it alike.
    for symmetry in group:
        waiting.setdefault(tuple(map(symmetry.cells.__getitem__, cells)), []).append(symmetry)
    while waiting:
        first = next(iter(waiting.values()))[0]
        times = 0
        for turn in turns:
            moved = {turn[at]: turn[first.cells[at]] for at in cells}
            for each in (moved, dict(zip(moved.values(), moved, strict=True))):
                times += len(waiting.pop(tuple(map(each.__getitem__, cells)), ()))
        found.append((first, times))
    return found


def _ranges(problem: Problem, images: Iterable[int | None]) -> Ranges:
    """The stocks of the solutions that are still solutions when their kinds become these."""
    images = list(images)
    if any(kind.least and index not in images for index, kind in enumerate(problem.kinds)):
        return ()
    ranges = [(kind.least, kind.most) for kind in problem.kinds]
    return tuple((0, 0) if image is None else ranges[image] for image in images)
