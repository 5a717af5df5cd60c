"""The verbs that tilings add to the shared ones, or do in a way of their own."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.text import listed, plural
from puzzles._protocol.card import briefly
from puzzles._protocol.options import PICTURE, SCHEDULER
from puzzles._protocol.puzzle import Request, Verb
from puzzles._protocol.report import Report, Status
from puzzles._protocol.show import SHOW, card_report
from puzzles._protocol.verbs import (
    COUNT,
    SOLVE,
    SOLVE_OR_LIST,
    count_report,
    with_obstacle,
    with_reason,
)
from puzzles._tile.commands.options import LEDGER, TileOptions
from puzzles._tile.formats.files import format, format_picture
from puzzles._tile.model.challenge import Challenge, require_distinct
from puzzles._tile.model.selections import selection_of, selections, spell_selection
from puzzles._tile.verbs.solve import verify

if TYPE_CHECKING:
    from puzzles._tile.verbs.count import Method


def _verify(puzzle: TileOptions, challenge: Challenge, request: Request) -> Iterator[Report]:
    failed = verify(puzzle.played(challenge), control=request.control)
    total = sum(1 for _ in selections(challenge))
    fields = {"selections": total, "unsolvable": failed}
    if not failed:
        verdict = f"all {total:,} selections have a solution" if total > 1 else "it has a solution"
        yield Report(Status.SOLVED, verdict, fields=fields)
        return
    obstacle = puzzle.obstacle(challenge, request.control) if len(failed) == total else None
    if obstacle or not challenge.areas:
        lines = [with_reason("no solution", obstacle)]
    else:
        lines = [f"no solution for {spell_selection(challenge, selection)}" for selection in failed]
        lines.append(f"{len(failed):,} of {plural(total, 'selection')} failed")
    report = Report(Status.UNSOLVABLE, "\n".join(lines), fields=fields)
    yield with_obstacle(report, obstacle, request)


def _solve(puzzle: TileOptions, challenge: Challenge, request: Request) -> Iterator[Report]:
    require_distinct(puzzle.distinct, puzzle.mirrors_differ)
    if puzzle.distinct and not request.all:
        raise InputError("--distinct needs --all")
    if puzzle.solution_seed is not None and (request.all or puzzle.most or puzzle.smallest):
        raise InputError(
            "--seed picks one of the solutions: leave out --all, --most and --smallest"
        )
    if puzzle.most or puzzle.smallest:
        from puzzles._tile.verbs.best import loosened

        best = _best(puzzle, challenge, request)
        if best:
            yield best
            return
        challenge = loosened(challenge)  # The reason must be one that holds with gaps too.
    yield from SOLVE.run(puzzle, challenge, request)


def _best(puzzle: TileOptions, challenge: Challenge, request: Request) -> Report | None:
    from puzzles._tile.commands.best_reports import most_report, smallest_report

    if puzzle.buildable:
        raise InputError("--most and --smallest ask only what fits: leave out --buildable")
    if request.all or request.limit:
        raise InputError("--most and --smallest give one solution: leave out --all and --limit")
    if puzzle.smallest:
        return smallest_report(puzzle.played(challenge), puzzle.smallest, request)
    selection = selection_of(challenge, puzzle.needed_leave(challenge))
    return most_report(puzzle.played(challenge), selection, request)


def _count(puzzle: TileOptions, challenge: Challenge, request: Request) -> Iterator[Report]:
    """A calendar gets a count for each selection, unless one is asked for."""
    from puzzles._tile.verbs.count import equal_pieces

    if challenge.areas and puzzle.leave is None and not request.limit:
        report = _table_report(puzzle, challenge, request)
    else:
        report = _total_report(puzzle, challenge, request)
    groups = equal_pieces(puzzle.played(challenge))
    if groups and report.status is Status.SOLVED:
        notes = [f"{listed(names)} have one shape" for names in groups]
        note = f"{'; '.join(notes)}: swapping such pieces makes no new solution"
        report = report._replace(
            note="\n".join(filter(None, (report.note, note))),
            fields={**report.fields, "equal_pieces": groups},
        )
    yield report


def _total_report(puzzle: TileOptions, challenge: Challenge, request: Request) -> Report:
    from puzzles._tile.commands.explanations import explain_verdict
    from puzzles._tile.verbs.count import count_or_prove

    played, method, control = puzzle.played(challenge), puzzle.method(request), request.control
    count, proof = count_or_prove(played, puzzle.leave, request.limit, method, control)
    if count.solutions:
        report = count_report(count, None, request)
        if count.complete and challenge.lattice.dimensions == 3:
            return report._replace(note=_as_owners_count(played, count.solutions, method))
        return report
    if puzzle.buildable and challenge.lattice.slides:
        obstacle = puzzle.settle(challenge, control).obstacle
        return count_report(count, obstacle, request)
    if challenge.areas and puzzle.leave is None:
        return count_report(count, puzzle.obstacle(challenge, control), request)
    selection = selection_of(challenge, puzzle.leave)
    return count_report(count, explain_verdict(played, selection, proof, control), request)


def _as_owners_count(challenge: Challenge, total: int, method: "Method") -> str:
    """Boxes and books count a solid's turned copies once, so a note gives that figure too."""
    from puzzles._tile.verbs.count import distinct_among

    if method.distinct:
        copies = "turned copies" if method.mirrors_differ else "turned and mirrored copies"
        return f"{copies} count once"
    if method.buildable:
        return ""
    distinct = briefly(lambda brief: distinct_among(challenge, total, brief), Control())
    if distinct in (None, total):
        return ""
    return f"that is {distinct:,} if turned and mirrored copies count once, as with --distinct"


def _table_report(puzzle: TileOptions, challenge: Challenge, request: Request) -> Report:
    from puzzles._tile.drawing.heat_map import draw_counts
    from puzzles._tile.verbs.count import table_of

    counts = table_of(puzzle.played(challenge), puzzle.method(request), request.control)
    total = sum(counts.values())
    hardest = min(counts, key=counts.__getitem__)
    lines, rows = [], []
    for selection, found in counts.items():
        request.control.poll()
        lines.append("\t".join(map(str, (*selection, found))))
        rows.append({"selection": selection, "count": found})
    report = Report(
        Status.SOLVED if total else Status.UNSOLVABLE,
        "\n".join([*lines, f"total\t{total}"]),
        fields={"count": total, "complete": True, "selections": rows},
        drawings=[draw_counts(challenge, counts)] if request.draw else (),
        legend=f"the fewest is {counts[hardest]:,}, for {spell_selection(challenge, hardest)}",
    )
    if not total and (obstacle := puzzle.obstacle(challenge, request.control)):
        report = with_obstacle(report._replace(note=obstacle.reason), obstacle, request)
    return report


def _show(puzzle: TileOptions, challenge: Challenge, request: Request) -> Iterator[Report]:
    try:
        text = format_picture(challenge)
    except InputError:  # Some maps cannot be drawn in text.
        text = format(challenge)
    yield card_report(puzzle, challenge, request, text)


TILE_SOLVE = SOLVE_OR_LIST._replace(run=_solve)
TILE_COUNT = COUNT._replace(run=_count, options=(*COUNT.options, PICTURE, SCHEDULER, LEDGER))
VERIFY = Verb("verify", "list the selections that have no solution", _verify, (PICTURE,))
TILE_SHOW = SHOW._replace(run=_show)
