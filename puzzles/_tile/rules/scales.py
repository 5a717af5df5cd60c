"""Weighs a shape at every place on a board at once.

A set of cells is one integer with a bit for each. Weights are written in binary, and a plane is the
set of cells that have a 1 in one binary digit. Adding planes, shifted by a shape's cells, then adds
up the weights under the shape for all its places together.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

from puzzles._core.cells import Cell, Shape
from puzzles._tile.lattices import Lattice


class Scales:
    """Shapes must be normalised. `load` gives the weights, in the order of `cells`."""

    def __init__(self, lattice: Lattice, cells: Collection[Cell]) -> None:
        self._width = max((x for x, _ in cells), default=0) + 1
        self._stride = 2 * self._width + 3  # Odd, so that every other bit is a slide away.
        self._bits = [1 << y * self._stride + x + 2 for x, y in cells]
        self._board = sum(self._bits)
        every_other = int("01" * self._board.bit_length() or "0", 2)
        self._slides = -1 if lattice.can_slide(1, 0) else every_other
        self._fits: dict[Shape, tuple[int, list[int]]] = {}
        self._lightest, self._planes = 0, list[int]()

    def load(self, weights: Sequence[int]) -> None:
        self._lightest = lightest = min(weights, default=0)
        pairs = list(zip(self._bits, weights, strict=True))
        self._planes = [
            sum([bit for bit, weight in pairs if weight - lightest >> digit & 1])
            for digit in range((max(weights, default=0) - lightest).bit_length())
        ]

    def sums(self, shapes: Iterable[Shape]) -> frozenset[int]:
        """What the shapes can weigh, wherever they fit."""
        found: set[int] = set()
        for shape in shapes:
            places, offsets = self._fits.get(shape) or self._fit(shape)
            if places:
                least = self._lightest * len(offsets)
                found.update(least + value for value in _values(places, self._added(offsets)))
        return frozenset(found)

    def _fit(self, shape: Shape) -> tuple[int, list[int]]:
        offsets = [y * self._stride + x for x, y in shape]
        places = self._slides if max(shape)[0] <= self._width else 0
        for offset in offsets:
            places &= self._board >> offset
        self._fits[shape] = places, offsets
        return places, offsets

    def _added(self, offsets: list[int]) -> list[int]:
        total = [0] * (len(self._planes) + len(offsets).bit_length())
        for first, plane in enumerate(self._planes):
            for offset in offsets:
                digit, carry = first, plane >> offset
                while carry:
                    total[digit], carry = total[digit] ^ carry, total[digit] & carry
                    digit += 1
        return total


def _values(places: int, planes: list[int]) -> Iterator[int]:
    """The numbers that the planes spell at these places."""
    groups = [(0, places)]
    for digit, plane in enumerate(planes):
        halves: list[tuple[int, int]] = []
        for value, these in groups if plane else ():
            halves += (value, these & ~plane), (value | 1 << digit, these & plane)
        groups = [half for half in halves if half[1]] or groups
    return (value for value, _ in groups)
