"""How large a puzzle may be."""

from puzzles._core.errors import InputError

MAX_SIDE = 1024
MAX_GRID = 65_536
MAX_CELLS = 4096
MAX_PIECES = 1024  # Copies of one piece count once here and in the next.
MAX_PIECE_CELLS = 16_384  # In all the pieces together.
MAX_COPIES = MAX_CELLS
MAX_AREAS = 32


def require_size(width: int, height: int, depth: int = 1) -> None:
    sides = width, height, depth
    if not all(isinstance(side, int) for side in sides):
        raise TypeError("a width and a height are whole numbers")
    if not (min(sides) >= 1 and max(sides) <= MAX_SIDE and width * height * depth <= MAX_GRID):
        size = f"{width:,} by {height:,}"
        if depth != 1:
            size += f" by {depth:,}"
        raise InputError(
            f"a map has sides of 1 to {MAX_SIDE:,} and at most {MAX_GRID:,} cells, not {size}"
        )
