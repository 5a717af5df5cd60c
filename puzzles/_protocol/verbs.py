"""The verbs that puzzles share, written once against the protocol."""

from collections.abc import Iterator
from itertools import islice

from puzzles._core.errors import InputError
from puzzles._core.outcomes import Count, Hint, HintKind
from puzzles._protocol.options import PICTURE, Option
from puzzles._protocol.puzzle import A, C, Puzzle, Request, Verb
from puzzles._protocol.reasons import cited, in_lines, nudge_of, reason_fields, why
from puzzles._protocol.report import Obstacle, Report, Status
from puzzles._protocol.values import whole_number

_HINT_STATUS = {HintKind.DEAD_END: Status.UNSOLVABLE, HintKind.ILLEGAL: Status.WRONG}
_AT_THE_LIMIT = "stopped at the limit; there may be more"


def with_reason(verdict: str, obstacle: Obstacle | None) -> str:
    if obstacle is None or obstacle.reason in verdict:
        return verdict
    return f"{verdict}: {obstacle.reason}"


def with_obstacle(report: Report, obstacle: Obstacle | None, request: Request) -> Report:
    """The report with the obstacle's fields, and with its drawing if it has one."""
    if obstacle is None:
        return report
    fields = {**report.fields, "reason": obstacle.reason, **obstacle.fields}
    report = report._replace(fields=fields, sketch=obstacle.sketch)
    if request.draw and obstacle.draw:
        return report._replace(drawings=[obstacle.draw()], legend=report.text.rpartition("\n")[2])
    return report


def _solve(puzzle: Puzzle[C, A], challenge: C, request: Request) -> Iterator[Report]:
    control, limit = request.control, request.limit
    if limit and not request.all:
        raise InputError("--limit needs --all")
    first, obstacle, remark, remarked = puzzle.settle(challenge, control)
    if first is None:
        verdict = with_reason("no solution", obstacle)
        report = Report(Status.UNSOLVABLE, verdict, fields={"solution": None})
        yield with_obstacle(report, obstacle, request)
        return
    found = puzzle.solutions(challenge, control=control) if request.all else iter([first])
    for number, solution in enumerate(islice(found, limit), 1):
        drawings, legend = puzzle.draw_solution(challenge, solution) if request.draw else ((), "")
        gap = "\n" if number > 1 else ""
        text = gap + puzzle.format_answer(challenge, solution)
        fields = puzzle.solution_fields(challenge, solution) if request.json else {}
        if request.all:
            note = _AT_THE_LIMIT if number == limit else ""
            yield Report(Status.SOLVED, text, note, fields, drawings, legend)
        else:
            yield Report(Status.SOLVED, text, remark, {**fields, **remarked}, drawings, legend)


def count_report(count: Count, obstacle: Obstacle | None, request: Request) -> Report:
    report = Report(
        Status.SOLVED if count.solutions else Status.UNSOLVABLE,
        str(count.solutions),
        "" if count.complete else _AT_THE_LIMIT,
        {"count": count.solutions, "complete": count.complete},
    )
    if obstacle is None:
        return report
    return with_obstacle(report._replace(note=obstacle.reason), obstacle, request)


def _count(puzzle: Puzzle[C, A], challenge: C, request: Request) -> Iterator[Report]:
    count = puzzle.count(challenge, request)
    obstacle = None if count.solutions else puzzle.obstacle(challenge, request.control)
    yield count_report(count, obstacle, request)


def _check(puzzle: Puzzle[C, A], challenge: C, request: Request) -> Iterator[Report]:
    fault = puzzle.check(challenge, request.answer, control=request.control)
    verdict = f"wrong: {fault.message}" if fault else "correct"
    report = Report(Status.SOLVED, verdict)
    if fault:
        report = Report(Status.WRONG, verdict, fields={"error": fault._asdict()})
    if request.draw:
        drawing = puzzle.draw(challenge, request.answer)
        drawings = [drawing._replace(faults=fault.cells if fault else ())]
        report = report._replace(drawings=drawings, legend=verdict)
    yield report


def _hint(puzzle: Puzzle[C, A], challenge: C, request: Request) -> Iterator[Report]:
    hint = puzzle.hint(challenge, request.answer, control=request.control)
    if request.small and hint.kind in (HintKind.STEP, HintKind.DEAD_END):
        yield _small_hint(puzzle, challenge, hint, request)
        return
    status = _HINT_STATUS.get(hint.kind, Status.SOLVED)
    details = {"kind": hint.kind, "message": hint.message, "cells": hint.cells}
    position = puzzle.answer_fields(challenge, hint.position)["solution"]
    reason = reason_fields(hint.reason)
    fields: dict[str, object] = {"hint": details | {"position": position, "reason": reason}}
    if hint.kind is HintKind.ILLEGAL:
        fields["error"] = details
    # A dead end after some moves may be the moves' fault, and not the challenge's.
    lost_at_once = hint.kind is HintKind.DEAD_END and not request.answer
    obstacle = puzzle.obstacle(challenge, request.control) if lost_at_once else None
    if status is Status.SOLVED:
        # The position alone goes to stdout, so that it can be the next hint's SO_FAR.
        report = Report(
            status, puzzle.format_answer(challenge, hint.position), in_lines(hint), fields
        )
    else:
        verdict = ("wrong: " if status is Status.WRONG else "dead end: ") + hint.message
        verdict = with_reason(verdict, obstacle)
        if why(hint) not in verdict:
            verdict += f"\n{why(hint)}"
        report = Report(status, verdict, fields=fields, legend=verdict)
    if request.draw:
        drawing = puzzle.draw(challenge, hint.position)._replace(cited=cited(hint))
        if status is Status.SOLVED:
            drawing = drawing._replace(highlight=hint.cells)
        else:
            drawing = drawing._replace(faults=hint.cells)
        report = report._replace(drawings=[drawing])
    yield with_obstacle(report, obstacle, request)


def _small_hint(puzzle: Puzzle[C, A], challenge: C, hint: Hint[A], request: Request) -> Report:
    """No form of it has the step or its reason."""
    nudge, cells = nudge_of(hint)
    details = {"kind": hint.kind, "message": nudge, "cells": cells}
    fields = {"hint": details | {"position": None, "reason": None}}
    text = nudge if hint.kind is HintKind.STEP else f"dead end: {nudge}"
    report = Report(_HINT_STATUS.get(hint.kind, Status.SOLVED), text, fields=fields, legend=text)
    if not request.draw:
        return report
    drawing = puzzle.draw(challenge, request.answer)
    return report._replace(drawings=[drawing._replace(cited=cells)])


_SMALL = Option("--small", action="store_true", help="say only where to look")
LISTING_OPTIONS = (
    Option("--all", action="store_true", help="list every solution"),
    Option("--limit", type=whole_number(1), metavar="N", help="list only N"),
)
_COUNT_LIMIT = Option(
    "--limit", type=whole_number(1), metavar="N", help="stop counting at N solutions"
)

SOLVE = Verb("solve", "find a solution", _solve, (PICTURE,))
SOLVE_OR_LIST = SOLVE._replace(options=(PICTURE, *LISTING_OPTIONS))
COUNT = Verb("count", "count the solutions", _count, (_COUNT_LIMIT,))
CHECK = Verb("check", "name the first fault in an answer", _check, (PICTURE,), "required")
HINT = Verb(
    "hint", "give one next step, or say it is a dead end", _hint, (PICTURE, _SMALL), "optional"
)
