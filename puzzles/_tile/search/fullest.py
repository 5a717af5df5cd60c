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
    cells, (*pieces, gap) = len(problem.cells), problem.kinds
    areas, solution = areas_of(tuple(pieces), cells), find(problem, control)
    hopes = [gaps for gaps in range(cells) if solution is not None and areas >> cells - gaps & 1]
    running: dict[int, Search[Verdict]] = {}

    def aiming_at(gaps: int) -> Search[tuple[int, Solution | None]]:
        verdict = yield from within(inf, running[gaps])
        return verdict and (gaps, verdict.solution)

    while True:
        if solution is not None:
            yield solution
            best = sum(kind == len(pieces) for kind, _ in solution)
            hopes = [gaps for gaps in hopes if gaps < best]
        if not hopes:
            return
        running = {
            gaps: running.get(gaps)
            or settle(problem.with_kinds((*pieces, gap._replace(most=gaps))), control, 1 / 6)
            for gaps in (hopes[0], hopes[len(hopes) // 2], hopes[-1])
        }
        first = finish(race([(1, aiming_at(gaps)) for gaps in running]), control)
        assert first, "the sweep never withdraws"
        if (solution := first[1]) is None:
            hopes = [gaps for gaps in hopes if gaps > first[0]]
