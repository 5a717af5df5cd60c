"""Counting as one the solutions that a symmetry of the board maps to each other."""

from collections import Counter
from collections.abc import Callable
from math import comb, lcm

from puzzles._core.control import Control
from puzzles._tile.lattices.shapes import Symmetry
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.classes import board_symmetries
from puzzles._tile.search.counting.symmetric import count_symmetric
from puzzles._tile.search.symmetry import KindImages, keeping_stock, with_kind_images

Ranges = tuple[tuple[int, int], ...]  # The least and most copies of each kind.
Permutation = tuple[int, ...]  # The number of each cell's image.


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
    effects = Counter(images for _, images in with_kind_images(problem, group))
    terms = Counter({(own, 0): 1})  # A stock that suits t others, and the signed number of such.
    for images, equal in effects.items():
        other = _ranges(problem, images)
        if not other:
            continue
        for (stock, others), sign in list(terms.items()):
            pairs = zip(stock, other, strict=True)
            both = tuple((max(a, c), min(b, d)) for (a, b), (c, d) in pairs)
            if can_add_up(problem.with_copies(both)):
                for more in range(1, equal + 1):
                    terms[both, others + more] += sign * (-1) ** more * comb(equal, more)
    unchanged = {}
    for stock in sorted({stock for stock, _ in terms}):
        part = problem.with_copies(stock)
        unchanged[stock] = total if stock == own else count(part)
        unchanged[stock] += sum(
            times * count_symmetric(part, each, control) for each, times in _alike(part, group)
        )
    scale = lcm(*(t + 1 for _, t in terms))  # It keeps the fractions whole.
    shares = (sign * unchanged[stock] * scale // (t + 1) for (stock, t), sign in terms.items())
    return sum(shares) // scale


def _alike(problem: Problem, group: list[Symmetry]) -> list[tuple[Symmetry, int]]:
    """One of each set of symmetries that leave equally many solutions as they are, and their
    number: a symmetry, its inverse, and those that they become if the puzzle is turned."""
    numbers = problem.numbers
    permutations = {
        each.motion: tuple([numbers[each.cells[at]] for at in problem.cells]) for each in group
    }
    waiting: dict[Permutation, list[Symmetry]] = {}  # On a thin board, several move it alike.
    for symmetry in group:
        waiting.setdefault(permutations[symmetry.motion], []).append(symmetry)
    turns = [permutations[each.motion] for each, _ in keeping_stock(problem, group)]
    there_and_back = [(turn, _inverse(turn)) for turn in turns]
    found = []
    while waiting:
        first = next(iter(waiting))
        symmetry, times = waiting[first][0], 0
        for own in first, _inverse(first):
            if own in waiting:
                turned = [tuple([turn[own[n]] for n in back]) for turn, back in there_and_back]
                for each in own, *turned:
                    times += len(waiting.pop(each, ()))
        found.append((symmetry, times))
    return found


def _inverse(permutation: Permutation) -> Permutation:
    return tuple(sorted(range(len(permutation)), key=permutation.__getitem__))


def _ranges(problem: Problem, images: KindImages) -> Ranges:
    """The stocks of the solutions that are still solutions when their kinds become these."""
    if any(kind.least and index not in images for index, kind in enumerate(problem.kinds)):
        return ()
    ranges = [(kind.least, kind.most) for kind in problem.kinds]
    return tuple((0, 0) if image is None else ranges[image] for image in images)
