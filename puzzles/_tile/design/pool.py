"""Pools of pieces, and the sets of a given area that can be drawn from one."""

from collections import Counter
from collections.abc import Collection, Iterable

from puzzles._core.cells import Cell, Shape, neighbours, orientations
from puzzles._core.errors import InputError

MAX_POLYOMINO = 8


def polyominoes(size: int) -> list[Shape]:
    """Every connected piece of `size` cells; a piece and its mirror image are one."""
    if not 1 <= size <= MAX_POLYOMINO:
        raise InputError(f"a size is from 1 to {MAX_POLYOMINO}, not {size}")
    found = {frozenset({(0, 0)})}
    for _ in range(size - 1):
        found = {
            standard_form(piece | {near}, flip=True)
            for piece in found
            for cell in piece
            for near in neighbours(cell)
            if near not in piece
        }
    return sorted(found, key=sorted)


def standard_form(cells: Collection[Cell], flip: bool) -> Shape:
    """The same for equal pieces, however each is drawn."""
    return min(orientations(cells, flip=flip), key=sorted)


class Sets:
    """The different sets of pieces whose cells add up to `area`, numbered from 0.

    A set is worked out from its number, so a worker needs only a range of numbers.
    """

    def __init__(self, pool: Iterable[Collection[Cell]], area: int, flip: bool) -> None:
        copies = Counter(standard_form(piece, flip) for piece in pool)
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
