"""Solutions with fewer and fewer gaps."""

from collections.abc import Iterator
from math import inf

from puzzles._core.control import Control
from puzzles._tile.rules.obstacles import areas_of
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.planner import find, settle
from puzzles._tile.search.race import Search, Verdict, finish, race, within


def ever_fuller(problem: Problem, control: Control) -> Iterator[Solution]:
    """For a problem whose last kind is its gaps. The last solution has the fewest that can be.

    Three targets race: the fewest gaps not yet ruled out, one step better than the best so far,
    and one between them. A search goes on in the next race if its target is still wanted.
    """
    solution = find(problem, control)
    if solution is None:
        return
    cells = len(problem.cells)
    *pieces, gap = problem.kinds
    areas = areas_of(tuple(pieces), cells)
    possible = [gaps for gaps in range(cells) if areas >> (cells - gaps) & 1]
    running: dict[int, Search[Verdict]] = {}

    def aiming_at(gaps: int) -> Search[tuple[int, Solution | None]]:
        verdict = yield from within(inf, running[gaps])
        return verdict and (gaps, verdict.solution)

    while True:
        if solution is not None:
            yield solution
            best = len([kind for kind, _ in solution if problem.kinds[kind].is_gap])
            possible = [gaps for gaps in possible if gaps < best]
        if not possible:
            return
        running = {
            gaps: running.get(gaps)
            or settle(problem.with_kinds((*pieces, gap._replace(most=gaps))), control, 1 / 6)
            for gaps in (possible[0], possible[len(possible) // 2], possible[-1])
        }
        first = finish(race([(1, aiming_at(gaps)) for gaps in running]), control)
        assert first, "the sweep never withdraws"
        target, solution = first
        if solution is None:
            possible = [gaps for gaps in possible if gaps > target]
