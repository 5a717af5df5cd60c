"""Checks the many solutions of one puzzle, without going over each piece again every time."""

from collections.abc import Sequence

from puzzles._core.cells import Cell, Shape
from puzzles._core.outcomes import Fault
from puzzles._tile.model import Challenge, placed_cells, stock_of
from puzzles._tile.rules.answers import number_fault, shape_problem

_FIELD = 13  # Bits for the copies of one piece.


class Inspector:
    """A placement is judged once, and gets a stamp: a number with a bit for each of its cells, and
    above those a 1 in a field that counts its piece. The sum of a solution's stamps says the rest.
    """

    def __init__(self, challenge: Challenge, opened: Shape, flip: bool) -> None:
        self._challenge, self._flip = challenge, flip
        to_cover = challenge.board.difference(opened, *placed_cells(challenge))
        self._bits: dict[Cell, int] = {cell: 1 << place for place, cell in enumerate(to_cover)}
        self._cell_bits = len(to_cover) + _FIELD  # With room for the carries of an overlap.
        self._covered_by_stock: dict[int, int] = {}

    def stamp(self, index: int, cells: Shape) -> int | Fault:
        """For a copy of the piece with this index, on these cells."""
        piece = stock_of(self._challenge)[index]
        if not self._bits.keys() >= cells:
            return Fault("off_board", f"piece {piece.name} is not on free cells", tuple(cells))
        if problem := shape_problem(self._challenge, piece, cells, self._flip):
            return Fault("shape", f"piece {piece.name} {problem}", tuple(cells))
        return sum(map(self._bits.__getitem__, cells), 1 << self._field(index))

    def fault(self, stamps: Sequence[int]) -> Fault | None:
        total = sum(stamps)
        stock = total >> self._cell_bits
        if stock not in self._covered_by_stock:
            covered = 0
            for index, piece in enumerate(stock_of(self._challenge)):
                used = total >> self._field(index) & (1 << _FIELD) - 1
                if fault := number_fault(piece, used + len(piece.placed)):
                    return fault
                covered += used * len(piece.cells)
            if covered < len(self._bits) and not self._challenge.gaps:
                return Fault("uncovered", "a cell is not covered")
            self._covered_by_stock[stock] = covered
        # Two pieces on one cell make a carry, which loses a bit.
        if total.bit_count() - stock.bit_count() != self._covered_by_stock[stock]:
            return Fault("shape", "two pieces lie on one cell")
        return None

    def _field(self, index: int) -> int:
        return self._cell_bits + _FIELD * index
