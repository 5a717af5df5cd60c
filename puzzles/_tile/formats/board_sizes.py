"""A board that is given by its size: `10x6`, `5x4x3`, `pyramid 5` or `tetrahedron 4`."""

import re

from puzzles._core.text import Line
from puzzles._tile.lattices import Grid, Lattice
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.boxes import box_cells, pyramid_cells
from puzzles._tile.model.limits import MAX_CELLS

_SIZE = (
    r"(?i)([0-9]{1,9})\s*(?:[x\u00d7*]|by)\s*([0-9]{1,9})(?:\s*(?:[x\u00d7*]|by)\s*([0-9]{1,9}))?"
)
_PYRAMID = r"(?i)(?:square\s+)?pyramid\s*([0-9]{1,9})"
_TETRAHEDRON = r"(?i)(?:tetrahedron|triang(?:le|ular)\s+pyramid)\s*([0-9]{1,9})"


def implied_grid(size: str) -> Grid | None:
    if re.fullmatch(_TETRAHEDRON, size):
        return "triangle-ball"
    if re.fullmatch(_PYRAMID, size):
        return "ball"
    box = re.fullmatch(_SIZE, size)
    return "cube" if box and box[3] else None


def cells_of_size(size: Line, lattice: Lattice) -> list[Cell]:
    implied = implied_grid(size.text)
    if implied and implied != lattice.grid and not lattice.has_balls:
        wanted = "cube" if implied == "cube" else "ball"
        raise size.error(f"this board is a solid, so its grid is {wanted} and not {lattice.grid}")
    pyramid = re.fullmatch(_PYRAMID, size.text) or re.fullmatch(_TETRAHEDRON, size.text)
    if pyramid:
        side = int(pyramid[1])
        require_cells(size, side**3 // 6)  # It has more, and so a vast one is never made.
        cells = pyramid_cells(lattice, side)
        require_cells(size, len(cells), least=1)
        return cells
    box = re.fullmatch(_SIZE, size.text)
    if not box:
        raise size.error(
            "a board is columns by rows, such as 10x6, a solid such as 5x4x3, 'pyramid 5' or "
            "'tetrahedron 4', or a picture on the next lines"
        )
    width, height, depth = map(int, box.groups(default="1"))
    require_cells(size, width * height * depth * lattice.facings, least=1)
    if lattice.dimensions == 3:
        return list(box_cells(lattice, width, height, depth))
    return list(lattice.normalised(lattice.box(width, height)))


def require_cells(line: Line, cells: int, least: int = 0) -> None:
    if not least <= cells <= MAX_CELLS:
        raise line.error(f"a board has 1 to {MAX_CELLS:,} cells")
