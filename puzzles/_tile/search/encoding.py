"""A problem as the C searches take it, and their placements as cells again."""

from collections.abc import Mapping
from functools import lru_cache
from math import prod

from puzzles._native import tile as native
from puzzles._tile.lattices.base import Cell, Lattice, Shape
from puzzles._tile.lattices.shapes import Addresses, Form, form_of, is_connected, single_cells
from puzzles._tile.rules.problem import Kind, KindPlacement, Problem, Solution


class Encoding:
    """If `tallied`, each area's open cell is one more piece. Otherwise a search may start with up
    to `left_open` cells taken that no piece covers."""

    def __init__(self, problem: Problem, left_open: int = 0, tallied: bool = False) -> None:
        lattice, cells = problem.lattice, problem.cells
        self.problem = problem
        self.areas = problem.areas if tallied else ()
        board = problem.opened.union(cells)
        by_cell, self._forms, pieces = _encoded(lattice, board, problem.kinds, len(self.areas))
        rows = list(map(by_cell.__getitem__, cells))
        for index, area in enumerate(self.areas):
            stride = prod(map(len, self.areas[index + 1 :]))
            for place, number in enumerate(map(problem.numbers.__getitem__, area)):
                address, facing, colour, _, _ = rows[number]
                rows[number] = address, facing, colour, index, stride * place
        self.native = native.Problem(rows, pieces, left_open)

    def piece(self, placement: int) -> KindPlacement:
        """An area's open cell has a kind below 0."""
        shape, cell = divmod(placement, len(self.problem.cells))
        kind, form = self._forms[shape]
        cells = self.problem.lattice.slid(form.steps, self.problem.cells[cell])
        return kind - len(self.areas), frozenset(cells)

    def solution(self, run: native.Run) -> Solution:
        return list(map(self.piece, run))


@lru_cache(maxsize=8)
def _encoded(
    lattice: Lattice, board: Shape, kinds: tuple[Kind, ...], areas: int
) -> tuple[Mapping[Cell, tuple[int, ...]], list[tuple[int, Form]], native.Pieces]:
    """All that does not depend on which cells of the board are open."""
    singles = single_cells(lattice)
    kinds = (Kind(singles[0], singles, 1, 1),) * areas + kinds
    forms = [(n, form_of(lattice, way)) for n, k in enumerate(kinds) if k.most for way in k.shapes]
    reach = max((max(form.extent) for _, form in forms), default=1)
    addresses = Addresses(lattice, lattice.extent(board), reach)
    forms = [(kind, form) for kind, form in forms if addresses.holds(form)]
    touching, nearby = [], []
    for cell in sorted(lattice.box(1, 1), key=lattice.facing):
        first = lattice.neighbours(cell)
        second = {far for near in first for far in lattice.neighbours(near)} - {cell, *first}
        touching.append(addresses.offsets([lattice.step(cell, near) for near in first]))
        nearby.append(addresses.offsets([lattice.step(cell, far) for far in sorted(second)]))
    address_of = dict(zip(board, addresses.of(board), strict=True))
    pieces = native.Pieces(
        [
            (k.size, k.least, k.most, is_connected(lattice, k.piece), _clues_to_cover(k))
            for k in kinds
        ],
        [(kind, form.facing, addresses.offsets(form.steps)) for kind, form in forms],
        touching,
        nearby,
        {address_of[cell]: index for index, kind in enumerate(kinds) for cell in kind.clues},
        addresses=addresses.count,
        areas=areas,
    )
    rows = {
        at: (address, lattice.facing(at), lattice.colour(at), -1, 0)
        for at, address in address_of.items()
    }
    return rows, forms, pieces


def _clues_to_cover(kind: Kind) -> int:
    """How many every placement must cover. Several copies may share them out."""
    return len(kind.clues) if kind.most == 1 else 0
