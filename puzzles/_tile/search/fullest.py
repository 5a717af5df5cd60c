"""Solutions with fewer and fewer gaps."""

from collections.abc import Iterator

from puzzles._core.control import Control
from puzzles._tile.search.areas import areas_of
from puzzles._tile.search.cover import Cover, Solution
from puzzles._tile.search.finding import Verdict, find, settle
from puzzles._tile.search.race import Contender
from puzzles._tile.search.sweeper import BESIDE_THE_BEAM

_TARGETS = 3


def ever_fuller(cover: Cover, control: Control) -> Iterator[Solution]:
    """For a cover whose last kind is its gaps. The last solution has the fewest that can be.

    Three targets take turns: the fewest gaps not yet ruled out, one step better than the best so
    far, and one between them.
    """
    best = find(cover, control)
    if best is None:
        return
    yield best
    cells = len(cover.cells)
    areas = areas_of(cover.kinds[:-1], cells)
    hopes = [gaps for gaps in range(_gaps_in(best, cover)) if areas >> cells - gaps & 1]
    running: dict[int, tuple[int, Contender[Verdict]]] = {}  # By gaps: effort spent, and a search.
    try:
        while hopes:
            targets = {hopes[0], hopes[len(hopes) // 2], hopes[-1]}
            for gaps in running.keys() - targets:
                running.pop(gaps)[1].close()
            level = min((spent for spent, _ in running.values()), default=0)
            for gaps in sorted(targets - running.keys()):
                search = settle(_with_gaps(cover, gaps), control, BESIDE_THE_BEAM / _TARGETS)
                running[gaps] = level, search
            gaps, solution = _first_verdict(running, control)
            if solution is None:
                hopes = [hope for hope in hopes if hope > gaps]
            else:
                hopes = [hope for hope in hopes if hope < _gaps_in(solution, cover)]
                yield solution
    finally:
        for _, search in running.values():
            search.close()


def _first_verdict(
    running: dict[int, tuple[int, Contender[Verdict]]], control: Control
) -> tuple[int, Solution | None]:
    while True:
        gaps = min(running, key=lambda gaps: running[gaps][0])
        spent, search = running[gaps]
        try:
            running[gaps] = spent + next(search), search
        except StopIteration as end:
            return gaps, end.value.solution
        control.poll()


def _with_gaps(cover: Cover, most: int) -> Cover:
    return cover.with_copies([*((kind.least, kind.most) for kind in cover.kinds[:-1]), (0, most)])


def _gaps_in(solution: Solution, cover: Cover) -> int:
    return sum(cover.kinds[kind].is_gap for kind, _ in solution)
