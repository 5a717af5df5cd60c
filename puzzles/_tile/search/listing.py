"""Every solution of a problem, found as it is asked for."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.memo import memoised
from puzzles._native.tile import Run
from puzzles._tile.lattices.shapes import Symmetry
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import KindPlacement, Problem, Solution
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.planner import settle
from puzzles._tile.search.race import Search, after, finish, race
from puzzles._tile.search.symmetry import kind_images
from puzzles._tile.search.trials import to_the_end

_LARGEST_BATCH = 128


_View = Callable[[int], KindPlacement]
"""From a placement's number to its kind and cells, as they are or under a symmetry."""


class Family(NamedTuple):
    """A solution that the search met, and its images that the search passed over."""

    first: Solution
    run: Sequence[int] = ()
    views: Sequence[_View] = ()

    @property
    def size(self) -> int:
        return 1 + len(self.views)

    def solutions(self) -> Iterator[Solution]:
        yield self.first
        for view in self.views:
            yield list(map(view, self.run))


def every_solution(problem: Problem, control: Control) -> Iterator[Solution]:
    for family in families(problem, control):
        yield from family.solutions()


def families(problem: Problem, control: Control) -> Iterator[Family]:
    if not can_add_up(problem):
        return
    if not problem.cells:
        yield Family([])
        return
    with Sweep(Assignment(Encoding(problem.narrowed()), control)) as sweep:
        first = to_the_end(sweep, sweep.listing())
        runs = finish(race([(1, first), (0.5, after(0, _none(problem, control)))]), control)
        images, tables = _Images(sweep), sweep.tables
        while runs:
            yield from map(images.family_of, runs)
            # A batch ends early rather than keep the solutions in it waiting.
            last, wanted = runs[-1], min(_LARGEST_BATCH, 2 * len(runs))
            runs = tables.runs(control, 10 * sweep.turn, last, wanted)
            if runs is None:
                runs = tables.runs(control, after=last)


def first_solutions(problem: Problem, wanted: int, effort: int, control: Control) -> list[Solution]:
    """Of a problem that has cells. It gives fewer if this effort runs out."""
    encoding = Encoding(problem.narrowed())
    with Sweep(Assignment(encoding, control, memory=0.04), starts_rough=True) as sweep:
        runs = sweep.tables.runs(control, effort, wanted=wanted) or []
    return list(map(encoding.solution, runs))


def _none(problem: Problem, control: Control) -> Search[list[Run]]:
    """No runs, if the other engines show that there is no solution."""
    verdict = yield from settle(problem, control, memory=0.1)
    return [] if verdict and verdict.solution is None else None


class _Images:
    """The sweep has the pinned piece at one placement of each class. Symmetries give the rest."""

    def __init__(self, sweep: Sweep) -> None:
        self._encoding, self._plan = sweep.encoding, sweep.plan
        self._known: dict[KindPlacement, KindPlacement] = {}
        self._plain: _View = memoised(lambda number: self._shared(self._encoding.piece(number)))
        self._moved = {each.motion: self._view_under(each) for each in self._plan.symmetries}
        self._other_views = memoised(self._other_views_of)

    def family_of(self, run: Run) -> Family:
        views = next(filter(None, map(self._other_views, run)), [])
        return Family(list(map(self._plain, run)), run, views)

    def _other_views_of(self, number: int) -> list[_View]:
        return [self._moved[each.motion] for each in self._plan.stands_for(*self._plain(number))]

    def _view_under(self, symmetry: Symmetry) -> _View:
        kinds = kind_images(self._encoding.problem, symmetry)

        def view(number: int) -> KindPlacement:
            kind, cells = self._plain(number)
            image = kinds[kind]
            assert image is not None, "a plan's symmetries keep the stock"
            return self._shared((image, symmetry.image(cells)))

        return memoised(view)

    def _shared(self, placement: KindPlacement) -> KindPlacement:
        """Equal placements are one object, which makes them quick to look up later."""
        return self._known.setdefault(placement, placement)
