"""Plans for the sweep: an order of the cells, and a piece to pin against the board's symmetry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzles._tile.lattices import Line, parts
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.symmetry import Symmetry, keeps_stock, kind_images, symmetries

LARGEST_PIN = 16  # Comparing the placements of a larger piece costs more than pinning it saves.
_WIDEST_RIVAL = 1.6  # Times the narrowest edge. Wider sweeps merge too few states to be tried.


class Plan(NamedTuple):
    """`symmetries` keep the stock and the `pinned` kind, and all move something."""

    order: Sequence[int]
    pinned: int = -1
    symmetries: Sequence[Symmetry] = ()


def orders(cover: Cover) -> Iterator[list[int]]:
    """Orders of the cells' numbers, line by line, with the likeliest first.

    Short lines keep the ragged edge short. Starting at the narrower end leaves the roomy end for
    last, when few pieces are left to multiply the states.
    """
    sweeps = []
    for (a, b), border in cover.lattice.lines.items():
        lengths = Counter(a * x + b * y for x, y in cover.cells)
        edge = border * max(lengths.values())
        sweeps += [(edge, lengths[min(lengths)], (a, b)), (edge, lengths[max(lengths)], (-a, -b))]
    sweeps.sort(key=lambda sweep: sweep[:2])
    near_best = [line for edge, _, line in sweeps if edge <= _WIDEST_RIVAL * sweeps[0][0]]
    for along in (1, -1):
        yield from (order_by(cover, line, along) for line in near_best)


def order_by(cover: Cover, line: Line, along: int = 1) -> list[int]:
    """A board in several parts is swept one part after the other."""
    a, b = line
    c, d = (0, along * a) if not b else (along * b, 0) if not a else (along * a, 0)
    cells = sorted(cover.cells, key=lambda at: (a * at[0] + b * at[1], c * at[0] + d * at[1]))
    rank = {cell: place for place, cell in enumerate(cells)}
    groups = sorted(parts(cover.lattice, cells), key=len)
    return [cover.numbers[cell] for part in groups for cell in sorted(part, key=rank.__getitem__)]


def pins(cover: Cover) -> list[Plan]:
    """Plans that lack only their order, with the likeliest first. There is at least one.

    A piece that is in every solution once has as many completions at placements that a symmetry
    maps to each other, so one of them can stand for all. The fewer its placements, the sooner it
    is forced.
    """
    singles = [
        index
        for index, kind in enumerate(cover.kinds)
        if kind.least == kind.most == 1 and kind.size <= LARGEST_PIN
    ]
    group = symmetries(cover.lattice, cover.cells) if singles else []
    moving = [(s, kind_images(cover, s)) for s in group if s.motion and keeps_stock(cover, s)]
    plans = []
    for index in singles:
        if keeping := [symmetry for symmetry, kinds in moving if kinds[index] == index]:
            plans.append(Plan((), index, keeping))
    plans.sort(key=lambda plan: (-len(plan.symmetries), len(cover.kinds[plan.pinned].shapes)))
    return plans or [Plan(())]
