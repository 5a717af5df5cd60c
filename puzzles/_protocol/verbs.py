"""The verbs that puzzles share, written once against the protocol."""

from collections.abc import Iterator

from puzzles._core.outcomes import Count, HintKind
from puzzles._protocol.options import PICTURE, Option, whole_number
from puzzles._protocol.puzzle import A, C, Puzzle, Request, Verb
from puzzles._protocol.report import Report, Status

LIMIT = Option("--limit", type=whole_number(1), metavar="N", help="stop counting at N solutions")

_HINT_STATUS = {HintKind.DEAD_END: Status.UNSOLVABLE, HintKind.ILLEGAL: Status.WRONG}


def solution_report(puzzle: Puzzle[C, A], challenge: C, solution: A | None, draw: bool) -> Report:
    if solution is None:
        remark = puzzle.explain(challenge, None)
        fields = {"solution": None} | ({"reason": remark} if remark else {})
        return Report(Status.UNSOLVABLE, "no solution" + (remark and f": {remark}"), fields=fields)
    return Report(
        Status.SOLVED,
        puzzle.format_answer(challenge, solution),
        fields=puzzle.answer_fields(challenge, solution),
        drawings=puzzle.draw_steps(challenge, solution) if draw else (),
        legend=puzzle.explain(challenge, solution) if draw else "",
    )


def count_report(count: Count) -> Report:
    return Report(
        Status.SOLVED if count.solutions else Status.UNSOLVABLE,
        str(count.solutions),
        "" if count.complete else "stopped at the limit; there may be more",
        {"count": count.solutions, "complete": count.complete},
    )


def _solve(puzzle: Puzzle[C, A], challenge: C, request: Request) -> Iterator[Report]:
    yield solution_report(puzzle, challenge, puzzle.solve(challenge, request.control), request.draw)


def _count(puzzle: Puzzle[C, A], challenge: C, request: Request) -> Iterator[Report]:
    yield count_report(puzzle.count(challenge, request.limit, request.control))


def _check(puzzle: Puzzle[C, A], challenge: C, request: Request) -> Iterator[Report]:
    fault = puzzle.check(challenge, request.answer, request.control)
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
    hint = puzzle.hint(challenge, request.answer, request.control)
    status = _HINT_STATUS.get(hint.kind, Status.SOLVED)
    details = {"kind": hint.kind, "message": hint.message, "cells": hint.cells}
    position = puzzle.answer_fields(challenge, hint.position)["solution"]
    fields: dict[str, object] = {"hint": details | {"position": position}}
    if hint.kind is HintKind.ILLEGAL:
        fields["error"] = details
    if status is Status.SOLVED:
        # The position alone goes to stdout, so that it can be the next hint's SO_FAR.
        report = Report(
            status, puzzle.format_answer(challenge, hint.position), hint.message, fields
        )
    else:
        verdict = ("wrong: " if status is Status.WRONG else "dead end: ") + hint.message
        report = Report(status, verdict, fields=fields, legend=verdict)
    if request.draw:
        drawing = puzzle.draw(challenge, hint.position)
        if status is Status.SOLVED:
            drawing = drawing._replace(highlight=hint.cells)
        else:
            drawing = drawing._replace(faults=hint.cells)
        report = report._replace(drawings=[drawing])
    yield report


SOLVE = Verb("solve", "find a solution", _solve, (PICTURE,))
COUNT = Verb("count", "count the solutions", _count, (LIMIT,))
CHECK = Verb("check", "name the first fault in an answer", _check, (PICTURE,), "required")
HINT = Verb("hint", "give one next step, or say it is a dead end", _hint, (PICTURE,), "optional")
