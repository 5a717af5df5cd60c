"""Plans for the sweep: an order of the cells, and a piece to pin against the board's symmetry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzles._core.cells import Cell, Shape
from puzzles._tile.lattices import Lattice, Line, parts
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.symmetry import (
    Symmetry,
    keeps_a_shape,
    keeps_stock,
    kind_images,
    symmetries,
)

_FAR = 1 << 16  # Beyond any coordinate.
LARGEST_PIN = 16  # Comparing the placements of a larger piece costs more than pinning it saves.
_WIDEST_RIVAL = 1.6  # Times the narrowest edge. Wider sweeps merge too few states to be tried.


class Plan(NamedTuple):
    """`symmetries` keep the stock and the `pinned` kind, and all move something."""

    order: Sequence[int]
    pinned: int = -1
    symmetries: Sequence[Symmetry] = ()


def orders(cover: Cover) -> Iterator[Sequence[int]]:
    """Orders of the cells' numbers, line by line, with the likeliest first."""
    return (order for order, _ in orders_with_widths(cover))


def orders_with_widths(cover: Cover) -> Iterator[tuple[Sequence[int], float]]:
    """Each order with the length of its ragged edge, as a multiple of the first one's."""
    lines = _best_lines(cover.lattice, cover.cells).items()
    return ((order_by(cover, line, along), width) for along in (1, -1) for line, width in lines)


def order_by(cover: Cover, line: Line, along: int = 1) -> Sequence[int]:
    return _order(cover.cells, line, along)


def part_by_part(cover: Cover, order: Sequence[int]) -> Sequence[int]:
    """The same order, except that a board in several parts is swept one after the other."""
    part_of = _parts(cover.lattice, cover.cells)
    return sorted(order, key=part_of.__getitem__)


def pins(cover: Cover, areas: Sequence[Shape]) -> list[Plan]:
    """Plans that lack only their order, with the likeliest first. There is at least one.

    A piece that is in every solution once has as many completions at placements that a symmetry
    maps to each other, so one of them can stand for all. The fewer its placements, the sooner it
    is forced. With `areas`, the symmetries must keep each of those, and move every placement.
    """
    singles = [
        index
        for index, kind in enumerate(cover.kinds)
        if kind.least == kind.most == 1 and kind.size <= LARGEST_PIN
    ]
    group = symmetries(cover.lattice, cover.cells) if singles else []
    group = [s for s in group if all(set(map(s.cells.get, area)) == area for area in areas)]
    moving = [(s, kind_images(cover, s)) for s in group if s.motion and keeps_stock(cover, s)]
    plans = []
    for index in singles:
        keeping = [symmetry for symmetry, kinds in moving if kinds[index] == index]
        if keeping and not (areas and any(keeps_a_shape(cover, index, s) for s in keeping)):
            plans.append(Plan((), index, keeping))
    plans.sort(key=lambda plan: (-len(plan.symmetries), len(cover.kinds[plan.pinned].shapes)))
    return plans or [Plan(())]


@lru_cache(maxsize=8)
def _best_lines(lattice: Lattice, cells: tuple[Cell, ...]) -> dict[Line, float]:
    """Short lines keep the ragged edge short. Starting at the narrower end leaves the roomy end for
    last, when few pieces are left to multiply the states."""
    sweeps = []
    for (a, b), border in lattice.lines.items():
        lengths = Counter([a * x + b * y for x, y in cells])
        edge = border * max(lengths.values())
        sweeps += [(edge, lengths[min(lengths)], (a, b)), (edge, lengths[max(lengths)], (-a, -b))]
    sweeps.sort(key=lambda sweep: sweep[:2])
    widths = {line: edge / sweeps[0][0] for edge, _, line in sweeps}
    return {line: width for line, width in widths.items() if width <= _WIDEST_RIVAL}


@lru_cache(maxsize=8)
def _order(cells: tuple[Cell, ...], line: Line, along: int) -> list[int]:
    a, b = line
    c, d = (0, along * a) if not b else (along * b, 0) if not a else (along * a, 0)
    keys = [(a * x + b * y) * _FAR + c * x + d * y for x, y in cells]
    return sorted(range(len(cells)), key=keys.__getitem__)


@lru_cache(maxsize=8)
def _parts(lattice: Lattice, cells: tuple[Cell, ...]) -> list[int]:
    """The part that each cell is in, with the smallest first."""
    groups = sorted(parts(lattice, cells), key=len)
    part_of = {cell: number for number, part in enumerate(groups) for cell in part}
    return list(map(part_of.__getitem__, cells))
