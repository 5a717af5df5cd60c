"""The search for a rectangle filled with smaller ones."""

from collections.abc import Sequence

from puzzles._core.control import Control
from puzzles._native.bridge import ffi, lib, run

MAX_SIDE: int = lib.SKYLINE_MAX_SIDE
MAX_SHAPES: int = lib.SKYLINE_MAX_SHAPES


def fill_rectangle(
    size: Sequence[int],
    copies: Sequence[int],
    shapes: Sequence[tuple[int, ...]],
    seed: int,
    most_nodes: int,
    control: Control,
) -> list[tuple[int, int]] | None:
    """A shape is (kind, width, height), and a move its shape and its first cell's number."""
    arrays = ffi.new("int[]", copies), ffi.new("struct skyline_shape[]", shapes)
    problem = ffi.new("struct skyline_problem *", (*size, len(copies), len(shapes), *arrays))
    moves = ffi.new("struct skyline_move[]", sum(copies))
    if not run(lib.skyline_fill, problem, seed, most_nodes, moves, control=control):
        return None
    return [(move.shape, move.y * size[0] + move.x) for move in moves]
