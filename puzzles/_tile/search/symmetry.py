"""Symmetries of a board: to count its solutions sooner, and to merge those that are alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from puzzles._core.cells import FLIPS, TURNS, Cell, Shape, normalised, top_left
from puzzles._core.control import Control
from puzzles._native.tile import Kind, Order
from puzzles._tile.search.cover import Cover, must_use, placements

Symmetry = Mapping[Cell, Cell]
Move = Callable[[int, int], Cell]

LARGEST_PIN = 16  # Listing the placements of a larger piece costs more than pinning it saves.


def symmetries(cells: Shape, moves: Iterable[Move]) -> list[Symmetry]:
    """Those of `moves` that take the cells onto themselves."""
    left, top = top_left(cells)
    found: list[Symmetry] = []
    for move in moves:
        images = {cell: move(*cell) for cell in cells}
        dx, dy = top_left(images.values())
        mapping = {cell: (x - dx + left, y - dy + top) for cell, (x, y) in images.items()}
        if cells.issuperset(mapping.values()):
            found.append(mapping)
    return found


def image(symmetry: Symmetry, cells: Iterable[Cell]) -> Shape:
    return frozenset(symmetry[cell] for cell in cells)


def mirror_of(kind: Kind) -> frozenset[Shape]:
    return frozenset(normalised([(-x, y) for x, y in shape]) for shape in kind.shapes)


def pinned_starts(
    cover: Cover, order: Order, control: Control
) -> list[tuple[int, Shape, int]] | None:
    """Ways to pin one piece, as (kind, cells, weight), whose weighted counts add up to the total.

    A piece that is in every solution exactly once has the same number of completions at placements
    that a symmetry maps to each other, so one of them can stand for all. The piece with the fewest
    placements does best, pinned where the sweep meets it soonest. None if there is no such piece.
    """
    singles = _pinnable(cover)
    if not singles:
        return None
    group = symmetries(cover.cells, TURNS)
    flips = symmetries(cover.cells, FLIPS)
    if flips and all(mirror_of(kind) == set(kind.shapes) for kind in cover.kinds):
        group += flips
    if len(group) == 1:
        return None
    index = min(singles, key=lambda i: len(cover.kinds[i].shapes))
    weights: Counter[Shape] = Counter()
    for cells in placements(cover.cells, cover.kinds[index]):
        control.poll()
        images = (image(symmetry, cells) for symmetry in group)
        weights[min(images, key=lambda at: sorted(order[0] * x + order[1] * y for x, y in at))] += 1
    return [(index, cells, weight) for cells, weight in weights.items()]


def _pinnable(cover: Cover) -> list[int]:
    """The small kinds that every solution has exactly one of."""
    return [
        index
        for index, kind in enumerate(cover.kinds)
        if kind.copies == 1 and len(kind.shapes[0]) <= LARGEST_PIN and must_use(cover, kind)
    ]


def mirror_closed(cover: Cover) -> Cover:
    """With only the pieces whose mirror image is in stock too, as often as both are."""
    copies = {frozenset(kind.shapes): kind.copies for kind in cover.kinds}
    kept = [min(kind.copies, copies.get(mirror_of(kind), 0)) for kind in cover.kinds]
    return Cover(
        cover.cells,
        tuple(Kind(kind.shapes, n) for kind, n in zip(cover.kinds, kept, strict=True) if n),
        tuple(indexes[:n] for indexes, n in zip(cover.indexes, kept, strict=True) if n),
    )


def count_symmetric(cover: Cover, symmetry: Symmetry, control: Control) -> int:
    """The solutions that the symmetry maps to themselves. They are made of whole orbits of
    placements, so they are far fewer than the rest, and Python is quick enough."""
    kind_of = {shape: index for index, kind in enumerate(cover.kinds) for shape in kind.shapes}
    ordered = sorted(cover.cells)
    rank = {cell: index for index, cell in enumerate(ordered)}

    def orbit_of(cells: Shape) -> tuple[int, list[int]] | None:
        """The cells and kinds of a placement and its images, unless they overlap."""
        control.poll()
        orbit = [cells]
        while (turned := image(symmetry, orbit[-1])) != cells:
            orbit.append(turned)
        mask = sum({1 << rank[cell] for piece in orbit for cell in piece})
        apart = mask.bit_count() == len(orbit) * len(cells)
        return (mask, [kind_of[normalised(piece)] for piece in orbit]) if apart else None

    for index in _pinnable(cover):
        orbits = filter(None, map(orbit_of, placements(cover.cells, cover.kinds[index])))
        if not any(kinds.count(index) == 1 for _, kinds in orbits):
            return 0

    # Ways to reach each (free cells, stock), grouped by the first free cell.
    stock = tuple(kind.copies for kind in cover.kinds)
    layers = {1: Counter({((1 << len(rank)) - 1, stock): 1})}
    for first, cell in enumerate(ordered):
        layer = layers.pop(1 << first, Counter())
        laid = (at for kind in cover.kinds if layer for at in placements(cover.cells, kind, [cell]))
        for mask, kinds in filter(None, map(orbit_of, laid)):
            for (free, stock), ways in layer.items():
                control.poll(1)
                left = tuple(n - kinds.count(index) for index, n in enumerate(stock))
                if mask & free == mask and min(left) >= 0:
                    rest = free ^ mask
                    layers.setdefault(rest & -rest, Counter())[rest, left] += ways
    return layers.get(0, Counter()).total()
