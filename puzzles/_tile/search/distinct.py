"""Counting as one the solutions that a symmetry of the board maps to each other."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import gcd
from typing import Any

from puzzles._core.cells import Cell, Shape, shifted
from puzzles._core.control import Control
from puzzles._tile.model import Challenge, placed_cells
from puzzles._tile.search.areas import can_add_up
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.plans import orders
from puzzles._tile.search.symmetry import Symmetry, kind_images, symmetries

Ranges = tuple[tuple[int, int], ...]  # The least and most copies of each kind.
Orbit = tuple[int, Counter[int]]  # A placement with its images: a bit a cell, and their kinds.


def board_symmetries(challenge: Challenge, opened: Shape) -> list[Symmetry]:
    """Those that move something, and that keep the open cells and the placed pieces."""
    cells, placed = challenge.board - opened, set(placed_cells(challenge))
    found = symmetries(challenge.lattice, cells)[1:] if cells else []
    return [symmetry for symmetry in found if set(map(symmetry.image, placed)) == placed]


def one_of_each_class(
    cover: Cover, group: Sequence[Symmetry]
) -> Callable[[Sequence[tuple[Any, ...]]], bool]:
    """A test that passes a solution, of (kind, cells...), if none of its images comes first."""
    views = [(symmetry, kind_images(cover, symmetry)) for symmetry in group]

    @cache
    def keys(kind: int, cells: Shape) -> list[tuple[list[Cell], int | None]]:
        moved = ((sorted(symmetry.image(cells)), kinds[kind]) for symmetry, kinds in views)
        return [(sorted(cells), kind), *moved]

    def is_solution(pieces: Iterable[tuple[list[Cell], int | None]]) -> bool:
        used = Counter(kind for _, kind in pieces)
        in_range = (kind.least <= used[n] <= kind.most for n, kind in enumerate(cover.kinds))
        return None not in used and all(in_range)

    def comes_first(solution: Sequence[tuple[Any, ...]]) -> bool:
        own, *images = (
            zip(*(keys(*piece[:2]) for piece in solution), strict=True) if solution else [()]
        )
        return not any(is_solution(image) and sorted(image) < sorted(own) for image in images)

    return comes_first


def count_classes(
    cover: Cover,
    group: Sequence[Symmetry],
    total: int,
    count: Callable[[Cover], int],
    control: Control,
) -> int:
    """The number of classes among the cover's `total` solutions. `count` counts another cover.

    Burnside's lemma adds up the solutions that each symmetry leaves as they are, and divides by the
    number of symmetries. But a mirror image may need pieces that are not in stock. So each solution
    is divided by 1 + j, where j of the other symmetries take it to a solution; and 1 / (1 + j) is
    the sum of (-1)^t / (1 + t) over the sets of t of those.
    """
    if not cover.cells or not total:
        return total
    cover = cover.narrowed()
    own = tuple((kind.least, kind.most) for kind in cover.kinds)
    stocks = [_ranges(cover, kind_images(cover, symmetry)) for symmetry in group]
    terms = Counter({(own, 0): 1})  # A stock that suits t others, and the signed number of such.
    for other in filter(None, stocks):
        for (stock, others), sign in list(terms.items()):
            pairs = zip(stock, other, strict=True)
            both = tuple((max(a, c), min(b, d)) for (a, b), (c, d) in pairs)
            if can_add_up(cover.with_copies(both)):
                terms[both, others + 1] -= sign
    unchanged = {}
    for stock in sorted({stock for stock, _ in terms}):
        part = cover.with_copies(stock)
        unchanged[stock] = total if stock == own else count(part)
        unchanged[stock] += sum(count_symmetric(part, symmetry, control) for symmetry in group)
    weighted = sum(Fraction(sign * unchanged[stock], t + 1) for (stock, t), sign in terms.items())
    return int(weighted)


def _ranges(cover: Cover, images: Iterable[int | None]) -> Ranges:
    """The stocks of the solutions that are still solutions when their kinds become these."""
    images = list(images)
    if any(kind.least and index not in images for index, kind in enumerate(cover.kinds)):
        return ()
    return tuple((0, 0) if at is None else cover.kinds[at][1:3] for at in images)


def count_symmetric(cover: Cover, symmetry: Symmetry, control: Control) -> int:
    """The solutions that the symmetry maps to themselves. They are made of whole orbits of
    placements, so they are far fewer than the rest, and Python is quick enough."""
    kinds = kind_images(cover, symmetry)
    in_order = [cover.cells[number] for number in next(orders(cover))]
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
            if moved == cells and all(used.count(n) <= cover.kinds[n].most for n in used):
                yield sum(1 << rank[cell] for piece in orbit for cell in piece), Counter(used)

    def starting_on(first: int, shapes: Iterable[Shape]) -> Iterator[Shape]:
        left, top = in_order[first]
        for shape in shapes:
            for dx, dy in ((left - x, top - y) for x, y in shape):
                ranks = (rank.get((x + dx, y + dy), -1) for x, y in shape)
                if cover.lattice.can_slide(dx, dy) and all(at >= first for at in ranks):
                    yield shifted(shape, dx, dy)

    def orbits_from(first: int) -> list[Orbit]:
        """Each has one piece on its first cell, so none comes twice."""
        return [
            (mask, used)
            for index, kind in enumerate(cover.kinds)
            if kind.most
            for mask, used in orbits_of(index, starting_on(first, kind.shapes))
            if mask & -mask == 1 << first
        ]

    for index in sorted(
        range(len(kinds)), key=lambda n: (kinds[n] != n, -len(cover.kinds[n].shapes))
    ):
        kind = cover.kinds[index]
        steps = (used[index] for _, used in orbits_of(index, cover.placements(kind)))
        if kind.least == kind.most > 0 and not _can_make(kind.most, steps):
            return 0
    return _count_covers(cover, orbits_from, control)


def _can_make(copies: int, steps: Iterable[int]) -> bool:
    return any(copies % divisor == 0 for divisor in accumulate(steps, gcd))


def _count_covers(cover: Cover, orbits_from: Callable[[int], list[Orbit]], control: Control) -> int:
    """Covers the first free cell in every way, keeping the ways to reach each state."""
    everything = (1 << len(cover.cells)) - 1
    layers = {1: Counter({(everything, (0,) * len(cover.kinds)): 1})}
    for first in range(len(cover.cells)):
        states = layers.pop(1 << first, Counter())
        orbits = orbits_from(first) if states else []
        for (free, laid), ways in states.items():
            control.poll(1)
            for mask, used in orbits:
                if mask & free == mask and all(
                    laid[n] + more <= cover.kinds[n].most for n, more in used.items()
                ):
                    rest, now = free ^ mask, list(laid)
                    for n, more in used.items():
                        now[n] += more
                    layers.setdefault(rest & -rest, Counter())[rest, tuple(now)] += ways
    return sum(
        ways
        for (_, laid), ways in layers.get(0, Counter()).items()
        if all(n >= kind.least for n, kind in zip(laid, cover.kinds, strict=True))
    )
