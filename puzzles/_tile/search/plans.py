"""Plans for the sweep: an order of the cells, and a piece to pin against the board's symmetry."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzles._tile.lattices.base import Cell, Lattice, Line, Shape
from puzzles._tile.lattices.shapes import Symmetry, parts, symmetries
from puzzles._tile.problem import Problem
from puzzles._tile.search.symmetry import keeps_a_shape, keeps_stock, kind_images

LARGEST_PIN = 16  # Comparing the placements of a larger piece costs more than pinning it saves.
_WIDEST_RIVAL = 1.6  # Times the narrowest edge. Wider sweeps merge too few states to be tried.


class Plan(NamedTuple):
    """`symmetries` keep the stock and the `pinned` kind, and all move something."""

    order: Sequence[int]
    pinned: int = -1
    symmetries: Sequence[Symmetry] = ()


def orders(problem: Problem) -> Iterator[Sequence[int]]:
    """Orders of the cells' numbers, line by line, with the likeliest first."""
    return (order for order, _ in orders_with_widths(problem))


def orders_with_widths(problem: Problem) -> Iterator[tuple[Sequence[int], float]]:
    """Each order with the length of its ragged edge, as a multiple of the first one's."""
    sweeps = _sweeps(problem.lattice, problem.opened.union(problem.cells))
    for along in (1, -1):
        for edge, line in sweeps:
            if (width := edge / sweeps[0][0]) <= _WIDEST_RIVAL:
                yield problem.lattice.order(problem.cells, line, along), width


@lru_cache(maxsize=8)
def _sweeps(lattice: Lattice, board: Shape) -> list[tuple[float, Line]]:
    """A few open cells change little, so the dates of a calendar share these."""
    return lattice.sweeps(board)


def part_by_part(problem: Problem, order: Sequence[int]) -> Sequence[int]:
    """The same order, except that a board in several parts is swept from its smallest on."""
    groups = sorted(parts(problem.lattice, problem.cells), key=len)
    part_of = {problem.numbers[cell]: rank for rank, part in enumerate(groups) for cell in part}
    return sorted(order, key=part_of.__getitem__)


def pins(problem: Problem, areas: Sequence[Sequence[Cell]] = ()) -> list[Plan]:
    """Plans that lack only their order, with the likeliest first. There is at least one.

    A piece that is in every solution once has as many completions at placements that a symmetry
    maps to each other, so one of them can stand for all. The fewer its placements, the sooner it
    is forced. With `areas`, the symmetries must keep each of those, and move every placement.
    """
    singles = [
        index
        for index, kind in enumerate(problem.kinds)
        if kind.least == kind.most == 1 and kind.size <= LARGEST_PIN
    ]
    group = symmetries(problem.lattice, problem.cells)[1:] if singles else []
    group = [s for s in group if all(s.image(area).issuperset(area) for area in areas)]
    moving = [(s, kind_images(problem, s)) for s in group if keeps_stock(problem, s)]
    plans = []
    for index in singles:
        keeping = [symmetry for symmetry, kinds in moving if kinds[index] == index]
        if keeping and not (areas and any(keeps_a_shape(problem, index, s) for s in keeping)):
            plans.append(Plan((), index, keeping))
    plans.sort(key=lambda plan: (-len(plan.symmetries), len(problem.kinds[plan.pinned].shapes)))
    return plans or [Plan(())]
