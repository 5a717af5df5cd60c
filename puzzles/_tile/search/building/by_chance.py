"""A solid's solution that is chosen by chance, and can be built."""

from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._tile.lattices.base import Cell
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.building.builder import Builder, Needs
from puzzles._tile.search.building.easiest import easiest, lowered_solution
from puzzles._tile.search.sampling import Care, counted, random_solution

if TYPE_CHECKING:
    from random import Random

_COUNTED_DRAWS, _MIXED_DRAWS, _DRAWS_FOR_CARD = 200, 3, 30


def random_buildable(
    problem: Problem, care: Care, random: "Random", control: Control
) -> tuple[Solution | None, bool]:
    """A solution, and whether all are locked. It draws again after a locked one, and in the end
    searches for one that can be built."""
    solutions = counted(problem, care, control)
    draws = min(_COUNTED_DRAWS, 20 * (solutions.total or 1)) if solutions else _MIXED_DRAWS
    for _ in range(draws):
        found = random_solution(problem, care, random, control)
        if found is None or _needs(problem, found, control) < Needs.UNSETTLED:
            return found, False
    assert found is not None
    best = easiest(problem, _random_lowered(problem, random, control) or found, control)
    return best.solution, best.all_locked


def solution_for_card(
    problem: Problem, care: Care, prefers_lowered: bool, random: "Random", control: Control
) -> Solution | None:
    """With `prefers_lowered`, one whose pieces go straight down, if that is soon drawn or found."""
    if problem.lattice.dimensions == 2 or not prefers_lowered:
        return random_solution(problem, care, random, control)
    solutions = counted(problem, care, control)
    if solutions and solutions.total:
        for _ in range(min(_DRAWS_FOR_CARD, solutions.total)):
            found = solutions.draw(random, control)
            if _needs(problem, found, control) is Needs.LOWERING:
                return found
    lowered = _random_lowered(problem, random, control)
    return lowered or random_solution(problem, care, random, control)


def _needs(problem: Problem, solution: Solution, control: Control) -> Needs:
    board = frozenset[Cell](problem.cells).union(*problem.given)
    pieces = [cells for kind, cells in solution if not problem.kinds[kind].is_gap]
    builder = Builder(problem.lattice, board, control)
    needs, _ = builder.difficulty([*problem.given, *pieces], range(len(problem.given)))
    return needs


def _random_lowered(problem: Problem, random: "Random", control: Control) -> Solution | None:
    if not problem.cells or not can_add_up(problem):
        return None
    return lowered_solution(problem, control, random.getrandbits(32))
