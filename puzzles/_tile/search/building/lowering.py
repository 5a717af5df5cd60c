"""Orders in which pieces are lowered straight down, as into a box."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from puzzles._core.memo import memoised
from puzzles._tile.lattices.base import Cell, Lattice, Shape
from puzzles._tile.rules.building import shut_in_by, under


class Lowering:
    """For the pieces of one board. A set of its cells is an integer with a bit for each."""

    def __init__(self, lattice: Lattice, board: Iterable[Cell]) -> None:
        self._lattice = lattice
        self._bits = {cell: 1 << number for number, cell in enumerate(board)}
        self._floor = min((z for _, _, z in self._bits), default=0)
        self._mask = memoised(self._mask_of)
        self._shut_in = memoised(partial(shut_in_by, lattice))
        self._beneath = memoised(self._beneath_of)
        self._rests_on = memoised(self._rests_on_of)

    def can_lower(self, pieces: Sequence[Shape], laid: Collection[Shape] = ()) -> bool:
        """Whether they go in one by one, after those `laid`. It is quick, and finds no order."""
        missing = sum(map(self._mask, pieces))
        if any(self._beneath(piece) & missing for piece in laid):
            return False
        waiting = list(pieces)
        while waiting:
            later = [piece for piece in waiting if self._beneath(piece) & missing]
            if len(later) == len(waiting):
                return False
            waiting, missing = later, sum(map(self._mask, later))
        return True

    def lowest(self, pieces: Collection[Shape]) -> list[Shape]:
        """Those that need none of the others under them."""
        missing = sum(map(self._mask, pieces))
        return [piece for piece in pieces if not self._beneath(piece) & missing]

    def hanging(self, pieces: Sequence[Shape], laid: Collection[Shape] = ()) -> int:
        """How many of the pieces have neither the table nor another piece under them."""
        filled = sum(map(self._mask, [*pieces, *laid]))
        return len([piece for piece in pieces if not self._is_carried(piece, filled)])

    def covers(self, upper: Shape, lower: Shape) -> bool:
        """Whether `lower` cannot be lowered once `upper` is there."""
        return bool(self._beneath(upper) & self._mask(lower))

    def groups(self, pieces: Sequence[Shape]) -> list[tuple[int, ...]]:
        """The pieces' indexes from the bottom up. Those that each lie over the other are a group.
        Low pieces come first, and then those at the back, so that few steps are hidden."""
        owners = {cell: index for index, piece in enumerate(pieces) for cell in piece}
        below = [
            {owners[cell] for cell in self._shut_in(piece) if cell in owners} for piece in pieces
        ]
        waiting = sorted(range(len(pieces)), key=lambda index: _rank(pieces[index]))
        done: set[int] = set()
        found: list[tuple[int, ...]] = []
        while waiting:
            group = next(({index} for index in waiting if below[index] <= done), None)
            if group is None:
                group = min((_with_all_below(index, below, done) for index in waiting), key=len)
            found.append(tuple(sorted(group)))
            done |= group
            waiting = [index for index in waiting if index not in group]
        return found

    def _is_carried(self, piece: Shape, filled: int) -> bool:
        return bool(self._rests_on(piece) & filled) or any(z == self._floor for _, _, z in piece)

    def _mask_of(self, cells: Iterable[Cell]) -> int:
        return sum([self._bits.get(cell, 0) for cell in cells])

    def _rests_on_of(self, piece: Shape) -> int:
        return self._mask_of(under(self._lattice, piece))

    def _beneath_of(self, piece: Shape) -> int:
        return self._mask_of(self._shut_in(piece))


def _rank(piece: Shape) -> tuple[int, float, list[Cell]]:
    nearness = sum(x + 2 * y + z for x, y, z in piece) / len(piece)
    return min(z for _, _, z in piece), nearness, sorted(piece)


def _with_all_below(index: int, below: Sequence[set[int]], done: set[int]) -> set[int]:
    found, frontier = {index}, [index]
    while frontier:
        further = below[frontier.pop()] - done - found
        found |= further
        frontier += further
    return found
