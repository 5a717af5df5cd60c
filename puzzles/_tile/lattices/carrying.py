"""A piece that was drawn on one lattice, as the same piece on another."""

from collections.abc import Collection

from puzzles._tile.lattices.base import Cell, Lattice, Shape
from puzzles._tile.lattices.flat import Hexagons, Squares
from puzzles._tile.lattices.solid import AnyBalls, Balls, BallsOnTriangles, Cubes


def carried_over(cells: Collection[Cell], source: Lattice, target: Lattice) -> Shape | None:
    """None if no such piece can be made of the target's cells. It never becomes its mirror image.

    Squares are one layer of cubes or of balls, and hexagons one layer of balls on triangles.
    """
    if source == target:
        return frozenset(cells)
    if source.grid == target.grid and source.dimensions == 2:
        return target.normalised(target.slid(cells, (1, 0)))  # Only their parity differs.
    if isinstance(source, Squares):
        return _from_squares(cells, target)
    if isinstance(source, Hexagons) and isinstance(target, AnyBalls):
        balls = target if isinstance(target, BallsOnTriangles) else BallsOnTriangles()
        left, top = min(cells)
        layer = [balls.in_layer(x - left, y - top, 0) for x, y in cells]
        return carried_over(balls.normalised(layer), balls, target)
    if isinstance(source, AnyBalls) and isinstance(target, AnyBalls):
        return target.normalised(target.from_cubic(source.to_cubic(cells)))
    return _laid_flat(cells, source, target)


def _from_squares(cells: Collection[Cell], target: Lattice) -> Shape | None:
    if isinstance(target, Cubes | Balls):
        return frozenset(target.typed_at(x, y) for x, y in cells)
    if isinstance(target, BallsOnTriangles):
        return carried_over([Balls().typed_at(x, y) for x, y in cells], Balls(), target)
    return None


def _laid_flat(cells: Collection[Cell], source: Lattice, target: Lattice) -> Shape | None:
    """A solid piece on a flat lattice, if it can be turned to lie in one layer of that kind."""
    if isinstance(source, AnyBalls) and isinstance(target, Hexagons):
        balls = BallsOnTriangles()
        layer = _in_one_layer(balls.from_cubic(source.to_cubic(cells)), balls)
        if layer is None:
            return None
        return target.normalised([(2 * x + y + target.parity, y) for x, y in layer])
    if isinstance(source, AnyBalls):
        layer = _in_one_layer(Balls().from_cubic(source.to_cubic(cells)), Balls())
    elif isinstance(source, Cubes):
        layer = _in_one_layer(cells, source)
    else:
        return None
    return None if layer is None else carried_over(layer, Squares(), target)


def _in_one_layer(cells: Collection[Cell], lattice: Lattice) -> list[Cell] | None:
    """The columns and rows of the first turn of the piece that has just one layer."""
    for way in lattice.turnings(cells):
        places = [lattice.place(cell) for cell in lattice.normalised(way)]
        if not any(layer for _, _, layer in places):
            return [(column, row) for column, row, _ in places]
    return None


def lying_flat(cells: Shape, lattice: Lattice) -> tuple[Shape, Lattice]:
    """A flat piece of balls that lies in no layer of its lattice, on the one where it does."""
    if not isinstance(lattice, AnyBalls) or _in_one_layer(cells, lattice):
        return cells, lattice
    other = BallsOnTriangles() if isinstance(lattice, Balls) else Balls()
    carried = other.normalised(other.from_cubic(lattice.to_cubic(cells)))
    return (carried, other) if _in_one_layer(carried, other) else (cells, lattice)
