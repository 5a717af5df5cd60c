"""How a piece may lie, worked out by turning its cells' middles in space.

The searches turn cells by whole-number formulas. A slip in either way shows against the other.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from puzzles._tile.lattices.base import Cell, Lattice, Moves, Shape
from puzzles._tile.lattices.shapes import is_connected

Vector = tuple[float, float, float]
Bend = tuple[Vector, Vector]  # Two ways from one cell.

_NEAR = 1e-6


@lru_cache(maxsize=4096)
def poses(lattice: Lattice, piece: Shape, moves: Moves) -> tuple[Shape, ...]:
    """The piece's different poses, each normalised, with its own first."""
    if moves == "slide":
        return (lattice.normalised(piece),)
    faces = [piece]
    if moves == "flip":
        spots = map(lattice.spot, piece)
        faces.append(frozenset(lattice.cell_at(-at.conjugate(), up) for at, up in spots))
    turned = _turned_in_space if lattice.can_tip else _turned_flat
    ways = (way for face in faces for way in turned(lattice, face))
    return tuple(dict.fromkeys([lattice.normalised(piece), *map(lattice.normalised, ways)]))


def _turned_flat(lattice: Lattice, piece: Shape) -> Iterator[list[Cell]]:
    spots = list(map(lattice.spot, piece))
    for step in range(lattice.turns):
        angle = math.tau * step / lattice.turns
        turn = complex(math.cos(angle), math.sin(angle))
        yield [lattice.cell_at(turn * at, up) for at, up in spots]


def _turned_in_space(lattice: Lattice, piece: Shape) -> Iterator[list[Cell]]:
    """Two of the piece's joints go along any two ways from a cell that have the same angle. That
    settles the rest, which must then land on cells."""
    joints = _joints(lattice, piece) if is_connected(lattice, piece) else ()
    bend = _squarest_bend(lattice, joints)
    if abs(_dot(*bend)) < _NEAR:
        # A square corner keeps the lattice in place, so whole steps along its axes make the rest.
        places = list(map(lattice.place, piece))
        for (xa, ya, za), (xb, yb, zb), (xc, yc, zc) in _turned_steps(lattice, bend):
            yield [
                (a * xa + b * xb + c * xc, a * ya + b * yb + c * yc, a * za + b * zb + c * zc)
                for a, b, c in places
            ]
        return
    first = min(piece)
    for spots in _turned_spots(lattice, bend, [lattice.step(first, cell) for cell in piece]):
        cells = [lattice.cell_at(complex(x, y), z) for x, y, z in spots]
        if all(
            lattice.has(cell) and math.dist(_vector(lattice, cell), spot) < _NEAR
            for cell, spot in zip(cells, spots, strict=True)
        ):
            yield cells


@lru_cache(maxsize=256)
def _squarest_bend(lattice: Lattice, joints: tuple[Vector, ...]) -> Bend:
    """Of a straight piece, any will do."""
    bends = [pair for pair in combinations(joints, 2) if abs(_dot(*pair)) < 1 - _NEAR]
    return min(bends or combinations(_around(lattice), 2), key=lambda pair: abs(_dot(*pair)))


@lru_cache(maxsize=256)
def _turned_steps(lattice: Lattice, bend: Bend) -> list[list[Cell]]:
    """Where each turn takes the steps to the next column, the next row and the next layer."""
    steps = [lattice.typed_at(1, 0, 0), lattice.typed_at(0, 1, 0), lattice.typed_at(0, 0, 1)]
    return [
        [lattice.cell_at(complex(x, y), z) for x, y, z in spots]
        for spots in _turned_spots(lattice, bend, steps)
    ]


def _turned_spots(lattice: Lattice, bend: Bend, cells: list[Cell]) -> Iterator[list[Vector]]:
    """The cells' middles after each turn that takes the bend to one of the same angle."""
    along = [[_dot(_vector(lattice, cell), axis) for axis in _axes(*bend)] for cell in cells]
    for pair in product(_around(lattice), repeat=2):
        if abs(_dot(*pair) - _dot(*bend)) < _NEAR:
            (xa, ya, za), (xb, yb, zb), (xc, yc, zc) = _axes(*pair)
            yield [
                (a * xa + b * xb + c * xc, a * ya + b * yb + c * yc, a * za + b * zb + c * zc)
                for a, b, c in along
            ]


@lru_cache
def _around(lattice: Lattice) -> list[Vector]:
    """The ways from a cell to those that touch it."""
    return [_vector(lattice, cell) for cell in lattice.neighbours((0, 0, 0))]


def _joints(lattice: Lattice, piece: Shape) -> tuple[Vector, ...]:
    """The ways from a cell of the piece to one of its cells that touch it."""
    steps = {
        lattice.step(cell, near)
        for cell in piece
        for near in piece.intersection(lattice.neighbours(cell))
    }
    return tuple(sorted(_vector(lattice, step) for step in steps))


def _vector(lattice: Lattice, cell: Cell) -> Vector:
    across, height = lattice.spot(cell)
    return across.real, across.imag, height


def _dot(one: Vector, other: Vector) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]


@lru_cache(maxsize=256)
def _axes(first: Vector, second: Vector) -> tuple[Vector, Vector, Vector]:
    """Square to each other, and of length 1 as these two are. The second leans towards `second`."""
    cosine = _dot(first, second)
    u, v, w = (
        (b - cosine * a) / math.sqrt(1 - cosine**2) for a, b in zip(first, second, strict=True)
    )
    x, y, z = first
    return first, (u, v, w), (y * w - z * v, z * u - x * w, x * v - y * u)
