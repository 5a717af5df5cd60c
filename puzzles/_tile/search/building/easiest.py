"""Looks among a solid's solutions for one that is easy to build."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import NodeLimitReached, TimedOut
from puzzles._tile.lattices.shapes import Symmetry
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.building.builder import Builder, Needs
from puzzles._tile.search.classes import board_symmetries
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.lowered import lowered
from puzzles._tile.search.engines.sweep import setting_up
from puzzles._tile.search.listing import families
from puzzles._tile.search.planner import find
from puzzles._tile.search.race import MILLISECOND, finish, within

FOR_LOWERED = 100 * MILLISECOND
# How long to go on, in nodes and in solutions: for an easier one, and for any that is buildable.
FOR_EASIER = 100_000, 60
FOR_BUILDABLE = 20_000_000, 20_000
_LONGEST_SETTING_UP = 100 * MILLISECOND


class Easiest(NamedTuple):
    """`has_seen_all` says whether no solution was left untried."""

    solution: Solution
    needs: Needs
    has_seen_all: bool = False

    @property
    def all_locked(self) -> bool:
        return self.needs is Needs.LOCKED and self.has_seen_all


def easiest(problem: Problem, first: Solution, control: Control) -> Easiest:
    """`first`, or an easier solution if one is soon found. The given pieces are there already.

    When the control's time or nodes run out, it gives the best so far.
    """
    chooser = _Chooser(problem, first, control)
    try:
        if chooser.is_content_with([first]):
            return chooser.best
        uprights = _other_ways_up(problem)
        if chooser.is_content_with(_turned(turn, first) for turn in uprights):
            return chooser.best
        if (found := lowered_solution(problem, control)) and chooser.is_content_with([found]):
            return chooser.best
        if setting_up(problem) <= _LONGEST_SETTING_UP:
            return _among_the_rest(problem, chooser, uprights, control)
    except (TimedOut, NodeLimitReached):
        pass
    return chooser.best


def lowered_solution(problem: Problem, control: Control, seed: int = 0) -> Solution | None:
    """One whose pieces go straight down, one by one, if that is soon found."""
    assignment = Assignment(Encoding(problem.narrowed()), control, seed=seed)
    verdict = finish(within(FOR_LOWERED, lowered(assignment)), control)
    return verdict.solution if verdict else None


def can_build(problem: Problem, control: Control) -> bool | None:
    """Whether it has a solution that can be built. None if the search for one stopped."""
    first = find(problem, control)
    if first is None:
        return False
    best = easiest(problem, first, control)
    if best.needs < Needs.UNSETTLED:
        return True
    return False if best.all_locked else None


def _among_the_rest(
    problem: Problem, chooser: "_Chooser", uprights: list[Symmetry], control: Control
) -> Easiest:
    def stop_if_too_long(own: Control) -> None:
        most_nodes, most_solutions = FOR_EASIER if chooser.has_buildable else FOR_BUILDABLE
        if own.nodes > most_nodes or chooser.tried > most_solutions:
            raise NodeLimitReached("an easier solution is not worth more search")

    own = Control(parent=control, on_progress=stop_if_too_long)
    if chooser.is_content_with(_each_way_up(problem, uprights, own)):
        return chooser.best
    return chooser.best._replace(has_seen_all=True)


def _each_way_up(
    problem: Problem, uprights: list[Symmetry], control: Control
) -> Iterator[Solution]:
    """Every solution, but for those that differ only by a turn on the table."""
    for family in families(problem, control):
        control.poll()
        yield family.first
        for symmetry in uprights:
            yield _turned(symmetry, family.first)


def _other_ways_up(problem: Problem) -> list[Symmetry]:
    """A turn for each other side that a solution can stand on, with the given pieces in place."""
    if problem.clues or problem.moves == "slide":  # Then a turn may make a piece another kind.
        return []
    by_heights: dict[tuple[int, ...], Symmetry] = {}
    for turn in board_symmetries(problem, mirrors=False):
        by_heights.setdefault(tuple(turn.cells[cell][2] for cell in problem.cells), turn)
    by_heights.pop(tuple(cell[2] for cell in problem.cells), None)
    return list(by_heights.values())


def _turned(turn: Symmetry, solution: Solution) -> Solution:
    return [(kind, turn.image(cells)) for kind, cells in solution]


class _Chooser:
    """Keeps the easiest of the solutions that it is shown."""

    def __init__(self, problem: Problem, first: Solution, control: Control) -> None:
        self._problem = problem
        self._builder = Builder(problem.lattice, problem.cells_and_given, control)
        self._difficulty: tuple[Needs, int] | None = None
        self.best, self.tried = Easiest(first, Needs.UNSETTLED), 0

    @property
    def has_buildable(self) -> bool:
        return self.best.needs < Needs.UNSETTLED

    def is_content_with(self, solutions: Iterable[Solution]) -> bool:
        """Tries them until one is as easy as can be."""
        for solution in solutions:
            self._try(solution)
            if self.best.needs is Needs.LOWERING:
                return True
        return False

    def _try(self, solution: Solution) -> None:
        given, pieces = self._problem.given, self._problem.pieces_in(solution)
        self.tried += 1
        difficulty = self._builder.difficulty([*given, *pieces], range(len(given)))
        if self._difficulty is None or difficulty < self._difficulty:
            self._difficulty, self.best = difficulty, Easiest(solution, difficulty[0])
