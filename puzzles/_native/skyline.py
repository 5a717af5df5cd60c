"""The search for a rectangle filled with smaller ones."""

from collections.abc import Sequence

from puzzles._core.control import Control
from puzzles._native.bridge import ffi, lib, run

MAX_SIDE: int = lib.SKYLINE_MAX_SIDE
MAX_SHAPES: int = lib.SKYLINE_MAX_SHAPES

Triple = tuple[int, int, int]


def fill_rectangle(
    size: tuple[int, int],
    copies: Sequence[int],
    shapes: Sequence[Triple],
    seed: int,
    most_nodes: int,
    control: Control,
) -> list[Triple] | None:
    """A shape is (kind, width, height), and a move (shape, x, y)."""
    arrays = ffi.new("int[]", copies), ffi.new("struct skyline_shape[]", shapes)
    problem = ffi.new("struct skyline_problem *", (*size, len(copies), len(shapes), *arrays))
    moves = ffi.new("struct skyline_move[]", sum(copies))
    if not run(lib.skyline_fill, problem, seed, most_nodes, moves, control=control):
        return None
    return [(move.shape, move.x, move.y) for move in moves]
