"""The sets of a given area that can be drawn from a pool of pieces."""

from collections import Counter
from collections.abc import Collection, Iterable

from puzzles._core.cells import Cell, Shape, shifted
from puzzles._tile.lattices import Lattice, Moves, orientations, parts


def standard_form(lattice: Lattice, cells: Collection[Cell], moves: Moves) -> Shape:
    """The same for equal pieces, however each is drawn."""
    return orientations(lattice, frozenset(cells), moves)[0]


def onto(lattice: Lattice, pool: list[Shape]) -> list[Shape]:
    """A pool that was made for a lattice of the other parity is moved by half a cell. Triangles
    show that only by falling apart."""
    moved = [shifted(cells, 1, 0) for cells in pool]
    if lattice.grid == "triangle":
        return min(pool, moved, key=lambda way: sum(len(parts(lattice, cells)) for cells in way))
    pairs = zip(pool, moved, strict=True)
    return [cells if any(map(lattice.has, cells)) else other for cells, other in pairs]


class Sets:
    """The different sets of pieces whose cells add up to `area`, numbered from 0.

    A set is worked out from its number, so a worker needs only a range of numbers. The pool is
    in standard form.
    """

    def __init__(self, pool: Iterable[Shape], area: int) -> None:
        copies = Counter(pool)
        self.stock = sorted(copies.items(), key=lambda entry: (len(entry[0]), sorted(entry[0])))
        self._area = area
        # _ways[i][a] is the number of sets of area a from stock[i:].
        self._ways = [[1] + [0] * area]
        for piece, most in reversed(self.stock):
            rest, size = self._ways[0], len(piece)
            takes = [range(min(most, total // size) + 1) for total in range(area + 1)]
            row = [sum(rest[total - n * size] for n in takes[total]) for total in range(area + 1)]
            self._ways.insert(0, row)
        self.total = self._ways[0][area]

    def __getitem__(self, number: int) -> tuple[Shape, ...]:
        pieces: list[Shape] = []
        area = self._area
        for (piece, _), rest in zip(self.stock, self._ways[1:], strict=True):
            while number >= rest[area]:
                number -= rest[area]
                area -= len(piece)
                pieces.append(piece)
        return tuple(pieces)
