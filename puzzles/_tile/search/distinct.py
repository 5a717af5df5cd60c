"""Counting as one the solutions that a symmetry of the board maps to each other."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from math import gcd

from puzzles._core.control import Control
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.lattices.shapes import Symmetry, symmetries
from puzzles._tile.problem import Kind, Lying, Problem, Solution
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.search.plans import orders
from puzzles._tile.search.symmetry import kind_images

Ranges = tuple[tuple[int, int], ...]  # The least and most copies of each kind.
Orbit = tuple[int, Counter[int]]  # A placement with its images: a bit a cell, and their kinds.


def board_symmetries(problem: Problem, mirrors: bool) -> list[Symmetry]:
    """Those that move something, and that keep the open cells, the given pieces and the clues."""
    cells, given = frozenset(problem.cells).union(*problem.given), set(problem.given)
    found = symmetries(problem.lattice, cells)[1:] if problem.cells else []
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
    def keys(piece: Lying) -> list[tuple[list[Cell], int | None]]:
        kind, cells = piece
        moved = ((sorted(symmetry.image(cells)), kinds[kind]) for symmetry, kinds in views)
        return [(sorted(cells), kind), *moved]

    def is_solution(pieces: Iterable[tuple[list[Cell], int | None]]) -> bool:
        used = Counter(kind for _, kind in pieces)
        in_range = (kind.least <= used[n] <= kind.most for n, kind in enumerate(problem.kinds))
        return None not in used and all(in_range)

    def comes_first(solution: Solution) -> bool:
        own, *images = zip(*map(keys, solution), strict=True) if solution else [()]
        return not any(is_solution(image) and sorted(image) < sorted(own) for image in images)

    return comes_first


def count_classes(
    problem: Problem, mirrors: bool, total: int, count: Callable[[Problem], int], control: Control
) -> int:
    """The number of classes among the `total` solutions. `count` counts another problem.

    Burnside's lemma adds up the solutions that each symmetry leaves as they are, and divides by the
    number of symmetries. But a mirror image may need pieces that are not in stock. So each solution
    is divided by 1 + j, where j of the other symmetries take it to a solution; and 1 / (1 + j) is
    the sum of (-1)^t / (1 + t) over the sets of t of those.
    """
    if not (total and (group := board_symmetries(problem, mirrors))):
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
        unchanged[stock] += sum(count_symmetric(part, symmetry, control) for symmetry in group)
    weighted = sum(Fraction(sign * unchanged[stock], t + 1) for (stock, t), sign in terms.items())
    return int(weighted)


def _ranges(problem: Problem, images: Iterable[int | None]) -> Ranges:
    """The stocks of the solutions that are still solutions when their kinds become these."""
    images = list(images)
    if any(kind.least and index not in images for index, kind in enumerate(problem.kinds)):
        return ()
    return tuple((0, 0) if at is None else problem.kinds[at][2:4] for at in images)


def count_symmetric(problem: Problem, symmetry: Symmetry, control: Control) -> int:
    """The solutions that the symmetry maps to themselves. They are made of whole orbits of
    placements, so they are far fewer than the rest, and Python is quick enough."""
    kinds = kind_images(problem, symmetry)
    in_order = [problem.cells[number] for number in next(orders(problem))]
    rank = {cell: place for place, cell in enumerate(in_order)}

    def orbits_of(index: int, placements: Iterable[Shape]) -> Iterator[Orbit]:
        """Those that do not overlap themselves, and that the stock allows."""
        for cells in placements:
            control.poll()
            orbit, used = [cells], [index]
            while (moved := symmetry.image(orbit[-1])) != cells and moved.isdisjoint(cells):
                if (kind := kinds[used[-1]]) is None:
                    break
                orbit.append(moved)
                used.append(kind)
            if moved == cells and all(used.count(n) <= problem.kinds[n].most for n in used):
                yield sum(1 << rank[cell] for piece in orbit for cell in piece), Counter(used)

    def starting_on(first: int, kind: Kind) -> Iterator[Shape]:
        lattice, later = problem.lattice, set(in_order[first:])
        for shape in kind.shapes:
            for step in (lattice.step(cell, in_order[first]) for cell in shape):
                if lattice.can_slide(*step) and later.issuperset(at := lattice.slid(shape, step)):
                    yield from filter(partial(problem.suits_clues, kind), [frozenset(at)])

    def orbits_from(first: int) -> list[Orbit]:
        """Each has one piece on its first cell, so none comes twice."""
        return [
            (mask, used)
            for index, kind in enumerate(problem.kinds)
            if kind.most
            for mask, used in orbits_of(index, starting_on(first, kind))
            if mask & -mask == 1 << first
        ]

    for index in sorted(
        range(len(kinds)), key=lambda n: (kinds[n] != n, -len(problem.kinds[n].shapes))
    ):
        kind = problem.kinds[index]
        steps = (used[index] for _, used in orbits_of(index, problem.placements(kind)))
        if kind.least == kind.most > 0 and not _can_make(kind.most, steps):
            return 0
    return _count_covers(problem, orbits_from, control)


def _can_make(copies: int, steps: Iterable[int]) -> bool:
    return any(copies % divisor == 0 for divisor in accumulate(steps, gcd))


def _count_covers(
    problem: Problem, orbits_from: Callable[[int], list[Orbit]], control: Control
) -> int:
    """Covers the first free cell in every way, keeping the ways to reach each state."""
    everything = (1 << len(problem.cells)) - 1
    layers = {1: Counter({(everything, (0,) * len(problem.kinds)): 1})}
    for first in range(len(problem.cells)):
        states = layers.pop(1 << first, Counter())
        orbits = orbits_from(first) if states else []
        for (free, laid), ways in states.items():
            control.poll(1)
            for mask, used in orbits:
                if mask & free == mask and all(
                    laid[n] + more <= problem.kinds[n].most for n, more in used.items()
                ):
                    rest, now = free ^ mask, list(laid)
                    for n, more in used.items():
                        now[n] += more
                    layers.setdefault(rest & -rest, Counter())[rest, tuple(now)] += ways
    return sum(
        ways
        for (_, laid), ways in layers.get(0, Counter()).items()
        if all(n >= kind.least for n, kind in zip(laid, problem.kinds, strict=True))
    )
