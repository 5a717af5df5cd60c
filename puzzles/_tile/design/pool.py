"""The sets of a given area that can be drawn from a pool of pieces."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from itertools import repeat
from operator import add

from puzzles._core.cells import Cell, Shape, shifted
from puzzles._core.errors import InputError
from puzzles._tile.lattices import Lattice, Moves
from puzzles._tile.lattices.shapes import orientations, parts
from puzzles._tile.model.limits import MAX_PIECES
from puzzles._tile.rules.problem import Kind, Problem

MAX_SETS = 10**9


def require_pool_size(pieces: int) -> None:
    if pieces > MAX_PIECES:
        raise InputError(f"the pool has more than {MAX_PIECES:,} pieces, copies included")


def standard_form(lattice: Lattice, cells: Collection[Cell], moves: Moves) -> Shape:
    """The same for equal pieces, however each is drawn."""
    return orientations(lattice, frozenset(cells), moves)[0]


def fitting(problem: Problem, pool: Iterable[Shape]) -> list[Shape]:
    """The pieces that can lie somewhere on the board."""

    @cache
    def fits(piece: Shape) -> bool:
        kind = Kind(piece, orientations(problem.lattice, piece, problem.moves), 1, 1)
        return any(problem.placements(kind))

    return list(filter(fits, pool))


def onto(lattice: Lattice, pool: list[Shape]) -> list[Shape]:
    """A pool that was made for a lattice of the other parity is moved by half a cell. Triangles
    show that only by falling apart."""
    if lattice.dimensions > 2:
        return pool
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
        self.area = area
        # _ways[i][a] is the number of sets of area a from stock[i:]. No set's number reaches
        # MAX_SETS, so a larger one need not be exact.
        self._ways = [[1] + [0] * area]
        for piece, most in reversed(self.stock):
            rest = self._ways[0]
            row = rest.copy()
            for taken in range(len(piece), min(most * len(piece), area) + 1, len(piece)):
                row[taken:] = map(add, row[taken:], rest)
            if row[area] > MAX_SETS:  # More pieces can only make more sets.
                raise InputError(
                    f"the pool makes too many sets: the limit is {MAX_SETS:,}. Offer fewer pieces"
                )
            self._ways.insert(0, list(map(min, row, repeat(MAX_SETS))))
        self.total = self._ways[0][area]

    def __getitem__(self, number: int) -> tuple[Shape, ...]:
        return tuple(self.stock[kind][0] for kind in self.kinds(number))

    def kinds(self, number: int) -> list[int]:
        """The place in the stock of each piece of a set."""
        kinds, area = [], self.area
        for kind, ((piece, _), rest) in enumerate(zip(self.stock, self._ways[1:], strict=True)):
            while number >= rest[area]:
                number -= rest[area]
                area -= len(piece)
                kinds.append(kind)
        return kinds
