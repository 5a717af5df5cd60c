"""A problem as the C searches take it, and their placements as cells again."""

from collections.abc import Mapping
from functools import lru_cache
from math import prod

from puzzles._native import tile as native
from puzzles._tile.lattices.base import Cell, Lattice, Line, Shape
from puzzles._tile.lattices.shapes import Addresses, form_of, is_connected, single_cells
from puzzles._tile.rules.problem import Kind, KindPlacement, Problem, Solution


class Encoding:
    """If `tallied`, each area's open cell is one more piece. Otherwise a search may start with up
    to `left_open` cells taken that no piece covers."""

    def __init__(self, problem: Problem, left_open: int = 0, tallied: bool = False) -> None:
        lattice, cells = problem.lattice, problem.cells
        self.problem = problem
        self.areas = problem.areas if tallied else ()
        board = problem.opened.union(cells)
        by_cell, self._shapes, pieces = _encoded(lattice, board, problem.kinds, len(self.areas))
        rows = list(map(by_cell.__getitem__, cells))
        for index, area in enumerate(self.areas):
            stride = prod(map(len, self.areas[index + 1 :]))
            for place, number in enumerate(map(problem.numbers.__getitem__, area)):
                address, facing, colour, _, _ = rows[number]
                rows[number] = address, facing, colour, index, stride * place
        self.native = native.Problem(rows, pieces, left_open)

    def piece(self, placement: int) -> KindPlacement:
        """An area's open cell has a kind below 0."""
        lattice, board = self.problem.lattice, self.problem.cells
        index, cell = divmod(placement, len(board))
        kind, shape = self._shapes[index]
        cells = lattice.slid(form_of(lattice, shape).steps, board[cell])
        return kind - len(self.areas), frozenset(cells)

    def solution(self, run: native.Run) -> Solution:
        return list(map(self.piece, run))


@lru_cache(maxsize=8)
def _encoded(
    lattice: Lattice, board: Shape, kinds: tuple[Kind, ...], areas: int
) -> tuple[Mapping[Cell, tuple[int, ...]], list[tuple[int, Shape]], native.Pieces]:
    """All that does not depend on which cells of the board are open."""
    singles = single_cells(lattice)
    kinds = (Kind(singles[0], singles, 1, 1),) * areas + kinds
    in_use = [(index, kind.shapes) for index, kind in enumerate(kinds) if kind.most]
    reach = max((max(_span(lattice, ways)) for _, ways in in_use), default=1)
    addresses = Addresses(lattice, lattice.extent(board), reach)
    shapes, layouts = [], []
    for index, ways in in_use:
        all_fit = addresses.has_room_for(_span(lattice, ways))
        for way, facing, offsets in _laid_out(lattice, ways, addresses.strides):
            if all_fit or addresses.holds(form_of(lattice, way)):
                shapes.append((index, way))
                layouts.append((index, facing, offsets))
    touching, nearby = _surroundings(lattice)
    address_of = dict(zip(board, addresses.of(board), strict=True))
    pieces = native.Pieces(
        [
            (k.size, k.least, k.most, is_connected(lattice, k.piece), _clues_to_cover(k))
            for k in kinds
        ],
        layouts,
        list(map(addresses.offsets, touching)),
        list(map(addresses.offsets, nearby)),
        {address_of[cell]: index for index, kind in enumerate(kinds) for cell in kind.clues},
        addresses=addresses.count,
        areas=areas,
    )
    rows = {
        at: (address, lattice.facing(at), lattice.colour(at), -1, 0)
        for at, address in address_of.items()
    }
    return rows, shapes, pieces


@lru_cache
def _surroundings(lattice: Lattice) -> tuple[list[list[Cell]], list[list[Cell]]]:
    """For each facing, the steps to the cells that touch a cell, and to those that touch these."""
    touching, nearby = [], []
    for cell in sorted(lattice.box(1, 1), key=lattice.facing):
        first = lattice.neighbours(cell)
        second = {far for near in first for far in lattice.neighbours(near)} - {cell, *first}
        touching.append([lattice.step(cell, near) for near in first])
        nearby.append([lattice.step(cell, far) for far in sorted(second)])
    return touching, nearby


@lru_cache(maxsize=4096)
def _span(lattice: Lattice, shapes: tuple[Shape, ...]) -> tuple[int, ...]:
    """An extent that holds any of them. They all lie at the origin, so it is hardly too large."""
    return lattice.extent(frozenset().union(*shapes))


@lru_cache(maxsize=1024)
def _laid_out(
    lattice: Lattice, shapes: tuple[Shape, ...], strides: Line
) -> list[tuple[Shape, int, list[int]]]:
    """Each shape with the facing of its `Form` and the offsets of its steps, without making that.
    Addresses rise in reading order, as the steps do."""
    found = []
    for shape in shapes:
        places = sorted(lattice.measure(shape, strides))
        first = places[0]
        facing = form_of(lattice, shape).facing if lattice.facings > 1 else 0
        found.append((shape, facing, [place - first for place in places]))
    return found


def _clues_to_cover(kind: Kind) -> int:
    """How many every placement must cover. Several copies may share them out."""
    return len(kind.clues) if kind.most == 1 else 0
