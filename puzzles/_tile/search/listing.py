"""Every solution of a problem, found as it is asked for."""

from collections.abc import Callable, Iterator
from functools import partial

from puzzles._core.control import Control
from puzzles._core.memo import memoised
from puzzles._native.tile import Run
from puzzles._tile.lattices.shapes import Symmetry
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Lying, Problem, Solution
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.sweeper import Sweeper
from puzzles._tile.search.planner import settle
from puzzles._tile.search.race import Search, after, finish, race
from puzzles._tile.search.symmetry import kind_images

_LARGEST_BATCH = 128


def every_solution(problem: Problem, control: Control) -> Iterator[Solution]:
    if not problem.cells or not can_add_up(problem):
        yield from [[]] * can_add_up(problem)
        return
    encoding = Encoding(problem.narrowed())
    with Sweeper(encoding, control, memory=0.5) as sweeper:
        first = sweeper.until_done(lambda tables, effort: tables.runs(control, effort))
        runs = finish(race([(1, first), (0.5, after(0, _none(problem, control)))]), control)
        views_for, tables = _views(sweeper), sweeper.tables
        while runs:
            for run in runs:
                for view in next(filter(None, map(views_for, run)), None) or views_for(-1):
                    yield list(map(view, run))
            # A batch ends early rather than keep the solutions in it waiting.
            last, wanted = runs[-1], min(_LARGEST_BATCH, 2 * len(runs))
            if (runs := tables.runs(control, 10 * sweeper.slice, last, wanted)) is None:
                runs = tables.runs(control, after=last)


def _none(problem: Problem, control: Control) -> Search[list[Run]]:
    """No runs, if the other engines show that there is no solution."""
    verdict = yield from settle(problem, control, memory=0.1)
    return [] if verdict and verdict.solution is None else None


def _views(sweeper: Sweeper) -> Callable[[int], list[Callable[[int], Lying]]]:
    """The sweep has the pinned piece at one placement of each class, and symmetries give the rest.
    For such a placement, this gives a view for each of its images; for -1, the plain view."""
    encoding, plan = sweeper.encoding, sweeper.plan

    known: Callable[[Lying], Lying] = memoised(
        lambda piece: piece
    )  # Equal ones are then one object.

    def moved(symmetry: Symmetry, kinds: list[int | None], placement: int) -> Lying:
        kind, cells = views[0](placement)
        return known((kinds[kind] or 0, symmetry.image(cells)))

    views: list[Callable[[int], Lying]] = [memoised(lambda at: known(encoding.piece(at)))]
    views += (
        memoised(partial(moved, s, kind_images(encoding.problem, s))) for s in plan.symmetries
    )

    @memoised
    def views_for(placement: int) -> list[Callable[[int], Lying]]:
        if placement < 0 or not plan.pins(*views[0](placement)):
            return views[: placement < 0]
        return list({view(placement): view for view in reversed(views)}.values())[::-1]

    return views_for
