"""A problem as the C searches take it, and their placements as cells again."""

from collections.abc import Mapping
from functools import lru_cache
from math import prod

from puzzles._native import tile as native
from puzzles._tile.lattices.base import Cell, Lattice, Shape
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
    shapes = [(n, way) for n, kind in enumerate(kinds) if kind.most for way in kind.shapes]
    # The shapes all lie at the origin, so the box round them all is as large as the largest.
    used = singles[0].union(*[way for _, way in shapes])
    reach = lattice.extent(used)
    addresses = Addresses(lattice, lattice.extent(board), max(reach))
    if not addresses.has_room_for(reach):
        shapes = [(n, way) for n, way in shapes if addresses.holds(form_of(lattice, way))]
    place_of = dict(zip(used, addresses.offsets(used), strict=True))
    touching, nearby = _surroundings(lattice)
    address_of = dict(zip(board, addresses.of(board), strict=True))
    pieces = native.Pieces(
        [
            (k.size, k.least, k.most, is_connected(lattice, k.piece), _clues_to_cover(k))
            for k in kinds
        ],
        [(n, _facing(lattice, way), _offsets(way, place_of)) for n, way in shapes],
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


def _offsets(shape: Shape, place_of: dict[Cell, int]) -> list[int]:
    """Those of the steps of its `Form`, since addresses rise in reading order."""
    places = sorted(map(place_of.__getitem__, shape))
    first = places[0]
    return [place - first for place in places]


def _facing(lattice: Lattice, shape: Shape) -> int:
    return form_of(lattice, shape).facing if lattice.facings > 1 else 0


def _clues_to_cover(kind: Kind) -> int:
    """How many every placement must cover. Several copies may share them out."""
    return len(kind.clues) if kind.most == 1 else 0
