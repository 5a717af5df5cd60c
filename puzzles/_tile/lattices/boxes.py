"""The box of columns, rows and layers in which cells are drawn."""

from collections.abc import Collection, Iterable
from itertools import product, starmap

from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell


def box_cells(lattice: Lattice, width: int, height: int, depth: int = 1) -> Iterable[Cell]:
    if lattice.dimensions == 2:
        return product(range(width), range(height))
    return starmap(lattice.typed_at, product(range(width), range(height), range(depth)))


def box_around(lattice: Lattice, cells: Collection[Cell]) -> tuple[int, int, int]:
    """The columns, rows and layers of a picture that has these cells: at least one of each."""
    width, height, depth = map(max, zip((0, 0, 0), *map(lattice.place, cells), strict=True))
    return width + 1, height + 1, depth + 1


def pyramid_cells(lattice: Lattice, side: int) -> list[Cell]:
    """Of balls: on a square or, if they lie in triangles, a tetrahedron."""
    cells = []
    for layer in range(side):
        rows = side - layer
        for row in range(rows):
            length = rows
            if lattice.has_staggered_layers:
                length = rows - lattice.indents(rows)[row]
            cells += [lattice.typed_at(column, row, layer) for column in range(length)]
    return cells
