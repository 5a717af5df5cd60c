"""Lays a piece at every place on a board at once.

A set of cells is one integer with a bit for each. Weights are written in binary, and a plane is the
set of cells that have a 1 in one binary digit. Adding planes, shifted by a shape's cells, then adds
up the weights under the shape for all its places together.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from puzzles._tile.lattices.base import Cell, Shape, reading_order
from puzzles._tile.lattices.shapes import Addresses, form_of
from puzzles._tile.rules.poses import poses
from puzzles._tile.rules.problem import Kind, Problem


class Bitboard:
    """For a problem with cells. `weights` are in their order."""

    def __init__(self, problem: Problem, weights: Sequence[int] = ()) -> None:
        self._problem = problem
        lattice, cells = problem.lattice, problem.cells
        extent = lattice.extent(cells)
        self._addresses = Addresses(lattice, extent, max(extent))
        places = self._addresses.of(cells)
        self._ends = min(places), max(places)
        self._board = self._set_of(places)
        self._by_facing = [self._board]
        if lattice.facings > 1:
            turned = self._set_of(compress(places, map(lattice.facing, cells)))
            self._by_facing = [self._board - turned, turned]
        self._clues = {}
        if problem.clues:
            pairs = zip(cells, places, strict=True)
            self._clues = {at: 1 << place for at, place in pairs if at in problem.clues}
        different = set(weights)
        self._lightest = lightest = min(different, default=0)
        self._planes = [
            self._set_of(compress(places, [n - lightest >> digit & 1 for n in weights]))
            for digit in range((max(different, default=0) - lightest).bit_length())
        ]

    def _set_of(self, addresses: Iterable[int]) -> int:
        """Adding up the bits would take time that grows with the square of the board."""
        lowest, highest = self._ends
        digits, one = bytearray(b"0" * (highest - lowest + 1)), ord("1")
        for address in addresses:
            digits[highest - address] = one
        return int(digits, 2) << lowest

    def poses_of(self, kind: Kind) -> tuple[Shape, ...]:
        moves = "turn" if kind.is_gap else self._problem.moves
        return poses(self._problem.lattice, kind.piece, moves)

    def places(self, kind: Kind, pose: Shape, off_board: Iterable[Cell] = ()) -> int:
        """Where its first cell can be, if the cells `off_board`, which lie within it, are so."""
        lattice = self._problem.lattice
        form = form_of(lattice, pose)
        if not self._addresses.holds(form):
            return 0
        places = self._by_facing[form.facing]
        offsets = self._addresses.offsets(form.steps)
        allowed = self._board - sum(bit for at, bit in self._clues.items() if at not in kind.clues)
        for offset in offsets:
            places &= allowed >> offset
        if kind.most == 1:  # The only copy must cover all its clues.
            for cell in kind.clues:
                places &= sum(self._clues.get(cell, 0) >> offset for offset in offsets)
        if not places:
            return 0
        for cell in off_board:
            step = lattice.step(min(pose, key=reading_order), cell)
            places &= ~(self._board >> self._addresses.offsets([step])[0])
        return places

    def sums(self, kind: Kind) -> frozenset[int]:
        """What a piece of the kind can weigh, wherever it fits."""
        found: set[int] = set()
        for pose in self.poses_of(kind):
            if places := self.places(kind, pose):
                offsets = self._addresses.offsets(form_of(self._problem.lattice, pose).steps)
                least = self._lightest * len(offsets)
                found.update(least + value for value in _values(places, self._added(offsets)))
        return frozenset(found)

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
        if not plane:
            continue
        halves: list[tuple[int, int]] = []
        for value, these in groups:
            halves += (value, these & ~plane), (value | 1 << digit, these & plane)
        groups = [(value, these) for value, these in halves if these]
    return (value for value, _ in groups)
