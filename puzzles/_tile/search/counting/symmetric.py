"""Counts the solutions that one symmetry leaves as they are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from math import gcd

from puzzles._core.control import Control
from puzzles._tile.lattices.base import Shape
from puzzles._tile.lattices.shapes import Symmetry
from puzzles._tile.rules.problem import Kind, Problem
from puzzles._tile.search.plans import orders
from puzzles._tile.search.symmetry import KindImages, kept_shapes, kind_images

Orbit = tuple[int, Counter[int]]  # A placement with its images: a bit a cell, and their kinds.
# The ways to reach a state, by its first free cell's bit, its copies laid, and all its free cells.
_Layers = dict[int, dict[tuple[int, ...], dict[int, int]]]


def count_symmetric(problem: Problem, symmetry: Symmetry, control: Control) -> int:
    """The solutions that the symmetry maps to themselves. They are made of whole orbits of
    placements, so they are far fewer than the rest, and Python is quick enough."""
    kinds = kind_images(problem, symmetry)
    unmoved = _with_unmoved_shapes(problem, symmetry, kinds)
    if unmoved is None:
        return 0
    in_order = [problem.cells[number] for number in next(orders(problem))]
    rank = {cell: place for place, cell in enumerate(in_order)}

    def orbits_of(index: int, placements: Iterable[Shape]) -> Iterator[Orbit]:
        """Those that do not overlap themselves, and that the stock allows."""
        for cells in placements:
            control.poll()
            orbit, used = [cells], [index]
            moved = symmetry.image(cells)
            while moved.isdisjoint(cells):
                kind = kinds[used[-1]]
                if kind is None:
                    break
                orbit.append(moved)
                used.append(kind)
                moved = symmetry.image(moved)
            if moved == cells and all(used.count(n) <= problem.kinds[n].most for n in used):
                yield sum(1 << rank[cell] for piece in orbit for cell in piece), Counter(used)

    def starting_on(first: int, kind: Kind) -> Iterator[Shape]:
        lattice, later = problem.lattice, set(in_order[first:])
        for shape in kind.shapes:
            for step in (lattice.step(cell, in_order[first]) for cell in shape):
                if not lattice.can_slide(*step):
                    continue
                cells = lattice.slid(shape, step)
                if later.issuperset(cells) and problem.suits_clues(kind, frozenset(cells)):
                    yield frozenset(cells)

    def orbits_from(first: int) -> list[Orbit]:
        """Each has one piece on its first cell, so none comes twice."""
        return [
            (mask, used)
            for index, kind in enumerate(unmoved)
            if kind.most
            for mask, used in orbits_of(index, starting_on(first, kind))
            if mask & -mask == 1 << first
        ]

    def likeliest_to_fail_first(index: int) -> tuple[bool, int]:
        return kinds[index] != index, -len(problem.kinds[index].shapes)

    for index in sorted(range(len(kinds)), key=likeliest_to_fail_first):
        kind = unmoved[index]
        steps = (used[index] for _, used in orbits_of(index, problem.placements(kind)))
        if kind.least == kind.most > 0 and not _can_make(kind.most, steps):
            return 0
    return _count_covers(problem, orbits_from, control)


def _with_unmoved_shapes(
    problem: Problem, symmetry: Symmetry, images: KindImages
) -> list[Kind] | None:
    """The kinds, or None if one that is needed has no image or no shape left. A single piece that
    stays of its kind must lie on its own image, so it keeps only the shapes that the symmetry does.
    """
    kinds = list(problem.kinds)
    if any(kind.least and image is None for kind, image in zip(kinds, images, strict=True)):
        return None
    # A piece with many shapes has few symmetries, and so is the likeliest to be left with none.
    for index, kind in sorted(enumerate(kinds), key=lambda pair: -len(pair[1].shapes)):
        if kind.most == 1 and images[index] == index:
            shapes = kept_shapes(problem.lattice, kind.shapes, symmetry.motion)
            if kind.least and not shapes:
                return None
            kinds[index] = kind._replace(shapes=shapes)
    return kinds


def _can_make(copies: int, steps: Iterable[int]) -> bool:
    return any(copies % divisor == 0 for divisor in accumulate(steps, gcd))


def _count_covers(
    problem: Problem, orbits_from: Callable[[int], list[Orbit]], control: Control
) -> int:
    """Covers the first free cell in every way, keeping the ways to reach each state."""
    cells, kinds = len(problem.cells), problem.kinds
    # Pieces that cannot run out, and need not be used, are left out of the states.
    counted = [kind.least > 0 or problem.can_run_out(kind) for kind in kinds]
    layers: _Layers = {1: {(0,) * len(kinds): {(1 << cells) - 1: 1}}}
    for first in range(cells):
        by_stock = layers.pop(1 << first, {})
        if not by_stock:
            continue
        moves: dict[tuple[tuple[int, int], ...], list[int]] = {}
        for mask, used in orbits_from(first):
            pieces = tuple((kind, copies) for kind, copies in sorted(used.items()) if counted[kind])
            moves.setdefault(pieces, []).append(mask)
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
                    _add_to_layers(reached, tuple(now), layers)
    ends = layers.get(0, {}).items()
    return sum(
        states[0]
        for laid, states in ends
        if all(n >= kind.least for n, kind in zip(laid, kinds, strict=True))
    )


def _add_to_layers(reached: dict[int, int], laid: tuple[int, ...], layers: _Layers) -> None:
    """Adds the ways to these sets of free cells, each under its first cell."""
    known: dict[int, dict[int, int]] = {}
    for free, ways in reached.items():
        first = free & -free
        states = known.get(first)
        if states is None:
            states = known[first] = layers.setdefault(first, {}).setdefault(laid, {})
        states[free] = states.get(free, 0) + ways
