"""Plans for the sweep: an order of the cells, and a piece to pin against the board's symmetry."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzles._native.tile import MAX_SCARCE_ITEMS
from puzzles._tile.lattices.base import Cell, Lattice, Line, Shape
from puzzles._tile.lattices.shapes import Symmetry, parts, symmetries
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.symmetry import KindImages, keeping_stock, kept_shapes

LARGEST_PIN = 16  # Comparing the placements of a larger piece costs more than pinning it saves.
_WIDEST_RIVAL = 1.6  # Times the narrowest edge. Wider sweeps merge too few states to be tried.


class Stretch(NamedTuple):
    """A kind's pieces have their earliest cell from `first` up to before `end` in the order."""

    kind: int
    first: int
    end: int


class Plan(NamedTuple):
    """`symmetries` keep the stock and the `pinned` kind or cell, and all move something.

    `by_scarcity` is to cover next whichever cell or kind has the fewest placements left. With
    `stretches`, it is a plan for only some of the solutions.
    """

    order: Sequence[int]
    pinned: int = -1
    symmetries: Sequence[Symmetry] = ()
    pinned_cell: Cell | None = None
    by_scarcity: bool = False
    stretches: tuple[Stretch, ...] = ()

    def within(self, stretch: Stretch) -> "Plan":
        return self._replace(stretches=(*self.stretches, stretch))

    def pins(self, kind: int, cells: Shape) -> bool:
        return kind == self.pinned or self.pinned_cell in cells

    def stands_for(self, kind: int, cells: Shape) -> list[Symmetry]:
        """The search tries one pinned placement of each class. This gives a symmetry to each of the
        others that it stands for."""
        if not self.pins(kind, cells):
            return []
        by_image: dict[Shape, Symmetry] = {}
        for symmetry in self.symmetries:
            by_image.setdefault(symmetry.image(cells), symmetry)
        return [symmetry for image, symmetry in by_image.items() if image != cells]


def rough_plan(problem: Problem, areas: Sequence[Sequence[Cell]] = ()) -> Plan:
    """One that costs nothing to make, as it does not look for symmetries."""
    return Plan(next(orders(problem)), by_scarcity=suits_scarcity(problem, areas))


def first_plan(problem: Problem, areas: Sequence[Sequence[Cell]] = ()) -> Plan:
    """The likeliest, before any trial."""
    if suits_scarcity(problem, areas):
        return scarce_plans(problem)[0]
    return sweeping_plan(problem, areas)


def sweeping_plan(problem: Problem, areas: Sequence[Sequence[Cell]] = ()) -> Plan:
    order = part_by_part(problem, next(orders(problem)))
    return pins(problem, areas)[0]._replace(order=order)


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
    group = _keeping_stock(problem) if singles else []
    moving = [(s, kinds) for s, kinds in group if all(s.image(at).issuperset(at) for at in areas)]
    plans = []
    for index in singles:
        keeping = [symmetry for symmetry, kinds in moving if kinds[index] == index]
        shapes = problem.kinds[index].shapes
        if areas and any(kept_shapes(problem.lattice, shapes, each.motion) for each in keeping):
            continue
        if keeping:
            plans.append(Plan((), index, keeping))
    plans.sort(key=lambda plan: (-len(plan.symmetries), len(problem.kinds[plan.pinned].shapes)))
    return plans or [Plan(())]


def suits_scarcity(problem: Problem, areas: Sequence[Sequence[Cell]] = ()) -> bool:
    """A solid has no short side. On a flat board, the sweep merges enough states to win."""
    items = len(problem.cells) + len(problem.kinds)
    return problem.lattice.can_tip and not areas and items <= MAX_SCARCE_ITEMS


def scarce_plans(problem: Problem) -> list[Plan]:
    """With the likeliest first: a large piece with few symmetries of its own, as each of those
    leaves work to be done twice. If no piece can be pinned, a cell is."""
    plans, most_ways = pins(problem), max(len(kind.shapes) for kind in problem.kinds)

    def rank(plan: Plan) -> tuple[int, ...]:
        kind = problem.kinds[plan.pinned]
        return -len(plan.symmetries), 2 * len(kind.shapes) < most_ways, -kind.size, len(kind.shapes)

    plans.sort(key=rank)
    group = [symmetry for symmetry, _ in _keeping_stock(problem)]
    if len(group) > len(plans[0].symmetries):
        keeping = {at: [each for each in group if each.cells[at] == at] for at in problem.cells}
        cell = max(keeping, key=lambda at: len(keeping[at]))
        if len(keeping[cell]) > 2 * len(plans[0].symmetries):
            plans = [Plan((), symmetries=keeping[cell], pinned_cell=cell)]
    order = next(orders(problem))
    return [plan._replace(order=order, by_scarcity=True) for plan in plans]


@lru_cache(maxsize=2)
def _keeping_stock(problem: Problem) -> list[tuple[Symmetry, KindImages]]:
    """The symmetries that move something and take solutions to solutions."""
    return keeping_stock(problem, symmetries(problem.lattice, problem.cells)[1:])
