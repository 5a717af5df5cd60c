"""Makes one solution into a random one, by laying patch after patch of it anew."""

from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._tile.lattices.base import Cell
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.plans import rough_plan
from puzzles._tile.search.race import MILLISECOND
from puzzles._tile.search.uniform import CountedSolutions

if TYPE_CHECKING:
    from random import Random

_EFFORT_FOR_PATCH = 2 * MILLISECOND
_PIECES_IN_FIRST_PATCH = 12
_FEWEST_PIECES_IN_PATCH = 4  # Where patches are smaller, the number of them ends the mixing.


def mixed(
    problem: Problem, solution: Solution, passes: int, random: "Random", control: Control
) -> Solution:
    """Lays each cell anew about `passes` times. The pieces that lie wholly in a patch are lifted,
    and any of the ways to fill their room is drawn, so no solution is favoured over another.
    Patches grow for as long as those ways are quick to count."""
    area = len(problem.cells)
    largest = area - area // len(solution) // 2
    size = min(area * 3 // 4, _PIECES_IN_FIRST_PATCH * area // len(solution))
    laid_anew = 0
    for _ in range(passes * (1 + len(solution) // _FEWEST_PIECES_IN_PATCH)):
        control.poll()
        patch = _patch(problem, size, random)
        kept = [(kind, cells) for kind, cells in solution if not cells <= patch]
        room, effort = problem.after(kept), 0
        if room.cells:
            ways = CountedSolutions(room, rough_plan(room), _EFFORT_FOR_PATCH, control)
            if ways.total is None:
                size -= 1 + size // 6
                continue
            solution, effort = kept + ways.draw(random, control), ways.effort
        laid_anew += len(room.cells)
        if laid_anew >= passes * area:
            break
        if effort < _EFFORT_FOR_PATCH // 4:
            size = min(largest, size + 1 + size // 8)
    return solution


def _patch(problem: Problem, size: int, random: "Random") -> set[Cell]:
    """The cells nearest to a random one, or to several if the board is in parts."""
    patch: set[Cell] = set()
    while len(patch) < size:
        queue = [random.choice(problem.cells)]
        for cell in queue:
            if cell in problem.numbers and cell not in patch and len(patch) < size:
                patch.add(cell)
                queue += problem.lattice.neighbours(cell)
    return patch
