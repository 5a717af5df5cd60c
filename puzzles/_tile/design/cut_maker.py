"""One task of a design by cutting: it makes a cut or takes one, and improves it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError, NodeLimitReached
from puzzles._tile.design.cutter import Cut, Cutter
from puzzles._tile.design.interlock import Interlock, interlock
from puzzles._tile.design.pool import standard_form
from puzzles._tile.design.specification import Specification
from puzzles._tile.lattices.base import Shape
from puzzles._tile.model.challenge import Challenge, problem_of
from puzzles._tile.rules.problem import Copies
from puzzles._tile.verbs.count import count

MOST_COUNTED = 100  # Solutions of one cut.

_NODES_TO_COUNT = 2_000_000
_LARGEST_COUNTED = 150  # Cells. A count takes seconds on more, so only --unique asks for one.
_FRESH_TRIES = 40
_RAGGED_TRIES = 10  # Then pieces are grown compact, as large ragged ones are nearly always locked.
# How many changes a task tries. Those of cubes are judged without counting, which is far quicker.
_CHANGES_OF_CUBES, _CHANGES_OF_OTHERS = 500, 30
_MORE_FOR_THE_BEST = 3
_LAST_TO_COUNT = 4  # Of the cuts that a task on cubes passed through.


class Rated(NamedTuple):
    """`solutions` are distinct ones, and None if there are too many or they take too long to
    count. Only cubes have an `interlock`."""

    cut: Cut
    solutions: int | None
    interlock: Interlock | None

    @property
    def weakness(self) -> tuple[int, ...]:
        """A sort key."""
        solutions = self.solutions or MOST_COUNTED
        return (*self.interlock.looseness, solutions) if self.interlock else (solutions,)


class Task(NamedTuple):
    number: int
    start: Cut | None


class CutMaker:
    """A task's result depends only on the task and the seed."""

    def __init__(self, spec: Specification, pieces: int, sizes: Sequence[int], seed: int) -> None:
        if spec.board.areas:
            raise InputError(
                "one cut cannot serve every date or selection: use --sizes or --pool, "
                "without --pieces"
            )
        problem = problem_of(spec.played)
        self.spec, self.seed = spec, seed
        self.cutter = Cutter(problem.lattice, problem.cells, pieces, sizes)
        self._given = problem.given

    def __call__(self, task: Task, control: Control) -> Rated | None:
        random = Random(f"{self.seed} {task.number}")
        effort = _MORE_FOR_THE_BEST if task.start else 1
        for tries in range(_FRESH_TRIES):
            control.poll()
            cut = task.start or self.cutter.at_random(random, is_compact=tries >= _RAGGED_TRIES)
            if cut and not self.spec.board.lattice.slides:
                return self._with_fewer_solutions(cut, effort, random, control)
            if cut and (held := self._interlock(cut, control)):
                return self._held_more_firmly(cut, held, effort, random, control)
        return None

    def rated(self, cut: Cut, control: Control) -> Rated | None:
        """None if it is not what was asked for."""
        held = None
        if self.spec.board.lattice.slides:
            held = self._interlock(cut, control)
            if held is None:
                return None
        solutions = self._solutions(cut, 2 if self.spec.unique else MOST_COUNTED, control)
        return None if self.spec.unique and solutions != 1 else Rated(cut, solutions, held)

    def forms(self, cut: Cut) -> list[Shape]:
        """The pieces, turned so that they do not give the solution away."""
        lattice, moves = self.spec.board.lattice, self.spec.played.moves
        forms = (standard_form(lattice, piece, moves) for piece in self.cutter.shapes(cut))
        return sorted(forms, key=lambda form: (-len(form), sorted(form)))

    def puzzle(self, cut: Cut) -> Challenge:
        played = self.spec.played
        pieces = (Copies(form, copies, copies) for form, copies in Counter(self.forms(cut)).items())
        return replace(self.spec.board, pieces=(*played.pieces, *pieces), moves=played.moves)

    def _held_more_firmly(
        self, cut: Cut, held: Interlock, effort: int, random: Random, control: Control
    ) -> Rated | None:
        """Changes that make no difference are kept too, as they lead to others that do."""
        trail = {held.looseness: cut}  # The latest cut of each looseness, from the loosest.
        for _ in range(effort * _CHANGES_OF_CUBES):
            control.poll()
            changed = self.cutter.changed(cut, random)
            if changed and (new := self._interlock(changed, control, held)):
                cut, held = changed, new
                trail[held.looseness] = cut
        firmest = islice(reversed(trail.values()), _LAST_TO_COUNT)
        return next(filter(None, (self.rated(each, control) for each in firmest)), None)

    def _with_fewer_solutions(
        self, cut: Cut, effort: int, random: Random, control: Control
    ) -> Rated | None:
        fewest = self._solutions(cut, MOST_COUNTED, control)
        for _ in range(effort * _CHANGES_OF_OTHERS):
            if fewest == 1 or (fewest is None and not self.spec.unique):
                break
            if changed := self.cutter.changed(cut, random):
                too_many = min(MOST_COUNTED, fewest + 1) if fewest else MOST_COUNTED
                found = self._solutions(changed, too_many, control)
                if found or fewest is None:
                    cut, fewest = changed, found
        return None if self.spec.unique and fewest != 1 else Rated(cut, fewest, None)

    def _interlock(
        self, cut: Cut, control: Control, rival: Interlock | None = None
    ) -> Interlock | None:
        return interlock([*self._given, *self.cutter.shapes(cut)], control, rival)

    def _solutions(self, cut: Cut, limit: int, control: Control) -> int | None:
        """None unless they are soon found to be fewer than `limit`."""
        if len(self.cutter.cells) > _LARGEST_COUNTED and not self.spec.unique:
            return None
        brief = Control(max_nodes=_NODES_TO_COUNT, parent=control)
        differ = self.spec.mirrors_differ
        try:
            found = count(
                self.puzzle(cut), distinct=True, mirrors_differ=differ, limit=limit, control=brief
            )
        except NodeLimitReached:
            control.poll()  # The limit may be the whole job's.
            return None
        return found.solutions if found.complete else None
