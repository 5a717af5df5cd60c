"""The verbs that tilings have beyond the shared ones, or do in their own way."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from puzzles._core.errors import InputError
from puzzles._core.outcomes import Count
from puzzles._core.text import plural
from puzzles._protocol.options import PICTURE
from puzzles._protocol.puzzle import Request, Verb
from puzzles._protocol.report import Report, Status
from puzzles._protocol.verbs import COUNT, SOLVE, count_report, solution_report
from puzzles._tile.count import count, count_by_selection
from puzzles._tile.draw import draw_counts
from puzzles._tile.model import Challenge, ranges_of, selections, spell_selection
from puzzles._tile.solve import solutions, verify

if TYPE_CHECKING:
    from puzzles._tile.front.puzzle import Tile


def _solve(puzzle: "Tile", challenge: Challenge, request: Request) -> Iterator[Report]:
    if challenge.areas and puzzle.leave is None:
        raise InputError(f"say with --leave which cells stay open: {ranges_of(challenge)}")
    if not puzzle.all:
        yield from SOLVE.run(puzzle, challenge, request)
        return
    found = solutions(challenge, leave=puzzle.leave, flip=puzzle.flip, control=request.control)
    yield solution_report(puzzle, challenge, next(found, None), request.draw)
    for solution in found:
        report = solution_report(puzzle, challenge, solution, request.draw)
        yield report._replace(text="\n" + report.text)


def _count(puzzle: "Tile", challenge: Challenge, request: Request) -> Iterator[Report]:
    control, jobs, flip, distinct = request.control, request.jobs, puzzle.flip, puzzle.distinct
    if not challenge.areas or puzzle.leave is not None or request.limit:
        total = count(
            challenge,
            leave=puzzle.leave,
            flip=flip,
            distinct=distinct,
            limit=request.limit,
            jobs=jobs,
            control=control,
        )
        yield _with_reason(count_report(total), puzzle, challenge)
        return
    table = count_by_selection(challenge, flip=flip, distinct=distinct, jobs=jobs, control=control)
    total = Count(sum(table.values()))
    report = _with_reason(count_report(total), puzzle, challenge)
    rows = [{"selection": selection, "count": found} for selection, found in table.items()]
    hardest = min(table, key=table.__getitem__)
    legend = f"the fewest is {table[hardest]:,}, for {spell_selection(challenge, hardest)}"
    lines = ("\t".join(map(str, (*selection, found))) for selection, found in table.items())
    yield report._replace(
        text="\n".join([*lines, f"total\t{total.solutions}"]),
        fields={**report.fields, "selections": rows},
        drawings=[draw_counts(challenge, table)] if request.draw else (),
        legend=legend,
    )


def _verify(puzzle: "Tile", challenge: Challenge, request: Request) -> Iterator[Report]:
    failed = verify(challenge, flip=puzzle.flip, control=request.control)
    total = sum(1 for _ in selections(challenge))
    fields: dict[str, object] = {"selections": total, "unsolvable": failed}
    if not failed:
        verdict = f"all {total:,} selections have a solution" if total > 1 else "it has a solution"
        yield Report(Status.SOLVED, verdict, fields=fields)
        return
    report = solution_report(puzzle, challenge, None, draw=False)
    if reason := report.fields.get("reason"):
        fields["reason"] = reason
    report = report._replace(fields=fields)
    if reason or not challenge.areas:
        yield report
        return
    lines = [f"no solution for {spell_selection(challenge, selection)}" for selection in failed]
    verdict = f"{len(failed):,} of {plural(total, 'selection')} failed"
    yield report._replace(text="\n".join([*lines, verdict]))


def _with_reason(report: Report, puzzle: "Tile", challenge: Challenge) -> Report:
    reason = puzzle.explain(challenge, None) if report.status is Status.UNSOLVABLE else ""
    return (
        report._replace(note=reason, fields={**report.fields, "reason": reason})
        if reason
        else report
    )


SOLVE_TILING = SOLVE._replace(run=_solve)
COUNT_TILINGS = COUNT._replace(run=_count, options=(*COUNT.options, PICTURE))
VERIFY = Verb("verify", "list the selections that have no solution", _verify)
