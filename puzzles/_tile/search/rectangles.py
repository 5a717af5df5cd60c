"""A rectangular board whose pieces are all rectangles, such as the partridge puzzle."""

from itertools import count
from math import isqrt

from puzzles._core.cells import extent, normalised, shifted, top_left
from puzzles._core.control import Control
from puzzles._native.skyline import MAX_SHAPES, MAX_SIDE, fill_rectangle
from puzzles._tile.lattices import SQUARES
from puzzles._tile.search.cover import Cover, Solution
from puzzles._tile.search.race import Contender

_SHORTEST_TRY = 3000  # Nodes.


def is_all_rectangles(cover: Cover) -> bool:
    """And whether every one must be used, as the search requires."""
    shapes = [shape for kind in cover.kinds for shape in kind.shapes]
    if cover.lattice != SQUARES or len(shapes) > MAX_SHAPES:
        return False
    for cells in (*shapes, normalised(cover.cells)):
        width, height = extent(cells)
        if width * height != len(cells) or max(width, height) > MAX_SIDE:
            return False
    return all(kind.least == kind.most for kind in cover.kinds)


def fill(cover: Cover, control: Control) -> Contender[Solution | bool]:
    """False if there is no solution. One early mistake can hide every solution for long, so most
    tries are short: one in four is twice as long, one in sixteen four times, and so on."""
    ways = [(index, shape) for index, kind in enumerate(cover.kinds) for shape in kind.shapes]
    shapes = [(index, *extent(shape)) for index, shape in ways]
    copies, size = [kind.most for kind in cover.kinds], extent(normalised(cover.cells))
    left, top = top_left(cover.cells)
    for seed in count(1):
        most_nodes, own = _SHORTEST_TRY * isqrt(seed & -seed), Control(parent=control)
        if moves := fill_rectangle(size, copies, shapes, seed, most_nodes, own):
            return [(ways[n][0], shifted(ways[n][1], left + x, top + y)) for n, x, y in moves]
        if own.nodes < most_nodes:
            return False
        yield most_nodes
    return None
