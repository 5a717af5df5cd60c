"""The fillit search."""

from collections.abc import Sequence

from puzzles._core.cells import Cell, Shape
from puzzles._core.control import Control
from puzzles._native.bridge import ffi, lib, run


def first_packing(pieces: Sequence[Shape], control: Control | None) -> tuple[int, list[Cell]]:
    """The side of the smallest square, and the top-left corner of each piece's bounding box."""
    boxes = [sum(1 << (4 * y + x) for x, y in piece) for piece in pieces]
    packing = ffi.new("struct packing *")
    run(lib.pack_first, boxes, len(boxes), packing, control=control)
    return packing.side, [(packing.x[i], packing.y[i]) for i in range(len(pieces))]
