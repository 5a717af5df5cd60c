"""A rectangular board whose pieces are all rectangles, such as the partridge puzzle."""

from itertools import count
from math import isqrt, prod

from puzzles._core.control import Control
from puzzles._native.skyline import MAX_SHAPES, MAX_SIDE, fill_rectangle
from puzzles._tile.lattices import SQUARES
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.race import NO_SOLUTION, Search, Verdict

_SHORTEST_TRY = 3000  # Nodes.


def is_all_rectangles(problem: Problem) -> bool:
    """And whether every one must be used, as the search requires."""
    shapes = [shape for kind in problem.kinds for shape in kind.shapes]
    if problem.lattice != SQUARES or len(shapes) > MAX_SHAPES:
        return False
    sides = ((len(cells), SQUARES.extent(cells)) for cells in (*shapes, problem.cells))
    is_fixed = all(kind.least == kind.most for kind in problem.kinds)
    return is_fixed and all(prod(each) == area and max(each) <= MAX_SIDE for area, each in sides)


def skyline(assignment: Assignment) -> Search[Verdict]:
    """One early mistake can hide every solution for long, so most tries are short: one in four is
    twice as long, one in sixteen four times, and so on."""
    problem = assignment.problem
    ways = [(index, shape) for index, kind in enumerate(problem.kinds) for shape in kind.shapes]
    shapes = [(index, *SQUARES.extent(shape)) for index, shape in ways]
    copies = [kind.most for kind in problem.kinds]
    size = SQUARES.extent(problem.cells)
    for seed in count(1):
        most_nodes = _SHORTEST_TRY * isqrt(seed & -seed)
        own = Control(parent=assignment.control)
        if moves := fill_rectangle(size, copies, shapes, seed, most_nodes, own):
            laid = ((*ways[shape], problem.cells[number]) for shape, number in moves)
            return Verdict([(kind, frozenset(SQUARES.slid(way, at))) for kind, way, at in laid])
        if own.nodes < most_nodes:
            return NO_SOLUTION
        yield most_nodes
    return None
