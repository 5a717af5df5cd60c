"""The folding tiles search. A grid is its rows, of capital letters, '.' and '#'."""

from collections.abc import Sequence
from typing import Any

from puzzles._core.control import Control
from puzzles._native.bridge import ffi, lib, run

MAX_COUNT = 2**64 - 1


def final_boxes(
    rows: Sequence[str], fewest: bool, control: Control | None
) -> list[tuple[int, int, int, int]] | None:
    """The left, top, right and bottom of each letter, from A, in a filled grid."""
    boxes = ffi.new("struct fold_box[]", lib.FOLD_MAX_COLOURS)
    if not _search(lib.fold_solve, rows, fewest, boxes, control=control):
        return None
    return [(box.left, box.top, box.right, box.bottom) for box in boxes]


def count_colourings(rows: Sequence[str], limit: int, control: Control | None) -> int:
    """The number of filled grids, or `limit`, from 1 to MAX_COUNT, if that is less."""
    count = ffi.new("uint64_t *")
    _search(lib.fold_count, rows, limit, count, control=control)
    return int(count[0])


def _search(search: Any, rows: Sequence[str], *arguments: object, control: Control | None) -> bool:
    # C stops at the closing NUL of text that is too short, as at any character that is no cell.
    cells = ffi.new("char[]", "".join(rows).encode())
    grid = ffi.new("struct fold_grid *", (len(rows[0]), len(rows), cells))
    return run(search, grid, *arguments, control=control)
