"""How a piece may lie, worked out by turning its picture in the plane.

The searches turn cells by whole-number formulas. A slip in either way shows against the other.
"""

import math
from functools import lru_cache

from puzzles._core.cells import Shape
from puzzles._tile.lattices import Lattice, Moves


@lru_cache(maxsize=4096)
def poses(lattice: Lattice, piece: Shape, moves: Moves) -> tuple[Shape, ...]:
    """The piece's different poses, each normalised, with its own first."""
    pivot = complex(*lattice.pivot)
    face_up = [complex(*lattice.centre(cell)) - pivot for cell in piece]
    faces = [face_up, [-point.conjugate() for point in face_up]] if moves == "flip" else [face_up]
    found = []
    for face in faces:
        for step in range(1 if moves == "slide" else lattice.turns):
            angle = math.tau * step / lattice.turns
            turn = complex(math.cos(angle), math.sin(angle))
            points = [pivot + turn * point for point in face]
            found.append(lattice.normalised([lattice.cell_at((at.real, at.imag)) for at in points]))
    return tuple(dict.fromkeys(found))
