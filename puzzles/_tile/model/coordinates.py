"""Checks the cells that a caller gives."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import chain

from puzzles._core.errors import InputError
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.model.limits import MAX_SIDE


def shape_of(cells: Iterable[Cell], lattice: Lattice) -> Shape:
    """A loose piece may be drawn anywhere, also left of or above the origin. For a solid, one of
    (x, y) cells is one layer."""
    if lattice.dimensions == 3 and isinstance(cells, Collection):
        with suppress(TypeError, ValueError):
            cells = [lattice.typed_at(x, y, 0) for x, y in cells]
    found = _coordinates(cells, lattice)
    return found if _is_in_range(found) else cell_set(lattice.normalised(found), lattice)


def cell_set(cells: Iterable[Cell], lattice: Lattice) -> Shape:
    found = _coordinates(cells, lattice)
    if not _is_in_range(found):
        raise InputError(f"a coordinate is a whole number from 0 to {MAX_SIDE - 1:,}")
    return found


def _is_in_range(cells: Shape) -> bool:
    return all(0 <= value < MAX_SIDE for value in set(chain(*cells)))


def _coordinates(cells: Iterable[Cell], lattice: Lattice) -> Shape:
    try:
        if lattice.dimensions == 2:
            found: Shape = frozenset([(x, y) for x, y in cells])
        else:
            found = frozenset([(x, y, z) for x, y, z in cells])
    except (TypeError, ValueError):
        form = "(x, y)" if lattice.dimensions == 2 else "(x, y, z)"
        raise TypeError(f"wanted a collection of {form} cells, not {cells!r:.40}") from None
    if not all(issubclass(kind, int) for kind in set(map(type, chain(*found)))):
        raise InputError("a coordinate is a whole number")
    return found
