"""How a piece may lie, worked out by turning its cells' middles in space.

The searches turn cells by whole-number formulas. A slip in either way shows against the other.
"""

import math
from functools import lru_cache

from puzzles._tile.lattices.base import Lattice, Moves, Shape


@lru_cache(maxsize=4096)
def poses(lattice: Lattice, piece: Shape, moves: Moves) -> tuple[Shape, ...]:
    """The piece's different poses, each normalised, with its own first."""
    faces = [list(map(lattice.spot, piece))]
    if moves == "flip":
        faces += [[(-across.conjugate(), height) for across, height in face] for face in faces]
    found = []
    for face in faces:
        for step in range(1 if moves == "slide" else lattice.turns):
            angle = math.tau * step / lattice.turns
            turn = complex(math.cos(angle), math.sin(angle))
            found.append(lattice.normalised([lattice.cell_at(turn * at, up) for at, up in face]))
    return tuple(dict.fromkeys(found))
