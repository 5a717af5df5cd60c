"""Counting as one the solutions that a symmetry of the board maps to each other."""

from collections import Counter, defaultdict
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
from puzzles._tile.search.symmetry import keeps_stock, kind_images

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
        unchanged[stock] += sum(
            times * count_symmetric(part, each, control) for each, times in _alike(part, group)
        )
    weighted = sum(Fraction(sign * unchanged[stock], t + 1) for (stock, t), sign in terms.items())
    return int(weighted)


def _alike(problem: Problem, group: list[Symmetry]) -> list[tuple[Symmetry, int]]:
    """One of each set of symmetries that leave equally many solutions as they are, and their
    number: a symmetry, its inverse, and those that they become if the puzzle is turned."""
    cells, found = problem.cells, []
    turns = [
        {at: at for at in cells},
        *(each.cells for each in group if keeps_stock(problem, each)),
    ]
    waiting = dict[tuple[Cell, ...], list[Symmetry]]()  # On a thin board, several move it alike.
    for symmetry in group:
        waiting.setdefault(tuple(map(symmetry.cells.__getitem__, cells)), []).append(symmetry)
    while waiting:
        first, times = next(iter(waiting.values()))[0], 0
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
    cells, kinds = len(problem.cells), problem.kinds
    # Pieces that cannot run out, and need not be used, are left out of the states.
    counted = [kind.least > 0 or problem.can_run_out(kind) for kind in kinds]
    layers: dict[int, dict[tuple[int, ...], dict[int, int]]] = {
        1: {(0,) * len(kinds): {(1 << cells) - 1: 1}}
    }
    for first in range(cells):
        by_stock, moves = layers.pop(1 << first, {}), dict[tuple[tuple[int, int], ...], list[int]]()
        for mask, used in orbits_from(first) if by_stock else ():
            moves.setdefault(tuple(at for at in sorted(used.items()) if counted[at[0]]), []).append(
                mask
            )
        for laid, states in by_stock.items():
            for pieces, masks in moves.items():
                now = list(laid)
                for index, more in pieces:
                    now[index] += more
                if all(now[index] <= kinds[index].most for index, _ in pieces):
                    reached: dict[int, int] = defaultdict(int)
                    for mask in masks:
                        control.poll(len(states))
                        for free in [free for free in states if free & mask == mask]:
                            reached[free ^ mask] += states[free]
                    _file(reached, tuple(now), layers)
    ends = layers.get(0, {}).items()
    return sum(
        states[0]
        for laid, states in ends
        if all(n >= kind.least for n, kind in zip(laid, kinds, strict=True))
    )


def _file(
    reached: dict[int, int],
    laid: tuple[int, ...],
    layers: dict[int, dict[tuple[int, ...], dict[int, int]]],
) -> None:
    """Adds the ways to these sets of free cells, each under its first cell."""
    known: dict[int, dict[int, int]] = {}
    for free, ways in reached.items():
        if (states := known.get(first := free & -free)) is None:
            states = known[first] = layers.setdefault(first, {}).setdefault(laid, {})
        states[free] = states.get(free, 0) + ways
