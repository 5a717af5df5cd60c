"""Runs one verb on one or many files, and shows the reports in the order given."""

import time
from argparse import Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import STDIN, blaming, read_input
from puzzles._drawing.export import picture_format, save_or_warn
from puzzles._drawing.model import Drawing
from puzzles._protocol.puzzle import Puzzle, Request, Verb
from puzzles._protocol.report import FAILURES, Console, Report, failure_report

MAX_PICTURE_BOARDS = 400


class _Job(NamedTuple):
    """Everything about a call but its files; it can be sent to another process."""

    puzzle: Puzzle[Any, Any]
    verb: Verb
    answer: tuple[str, str | None] | None  # A file to read, or a flag and its text.
    stdin: bytes
    timeout: float | None
    limit: int | None
    jobs: int
    draw: bool
    timed: bool


class _Result(NamedTuple):
    report: Report
    seconds: float
    warnings: Iterable[str]


def run_verb(
    kind: type[Puzzle[Any, Any]], verb: Verb, arguments: Namespace, console: Console
) -> int:
    given = vars(arguments)
    files, picture, jobs = arguments.files, given.get("picture"), given.get("jobs", 1)
    if picture is not None:
        picture_format(picture)
    if [*files, given.get("answer")].count(STDIN) > 1:
        raise InputError("standard input can be read only once: give - for one file at most")
    puzzle = kind.configured(given)
    side_by_side = jobs > 1 and len(files) > 1 and puzzle.workers != "none"
    job = _Job(
        puzzle,
        verb,
        _answer(verb, given),
        read_input(STDIN) if STDIN in files else b"",
        arguments.timeout,
        given.get("limit"),
        1 if side_by_side else jobs,
        picture is not None or (console.colourful and not arguments.json),
        arguments.json,
    )
    outcomes = (
        _in_parallel(job, files, jobs, console) if side_by_side else _in_turn(job, files, console)
    )

    status = 0
    drawings: list[Drawing] = []
    for file, results in zip(files, outcomes, strict=True):
        if len(files) > 1 and not arguments.json:
            console.say(f"==> {file} <==")
        for result in results:
            _show(file, result, arguments.json, console)
            status = max(status, result.report.status.exit_code)
            if picture and len(drawings) < MAX_PICTURE_BOARDS:
                drawings += _captioned(result.report.drawings, file if len(files) > 1 else "")
    if picture:
        save_or_warn(picture, drawings, console.warn)
    return status


def _answer(verb: Verb, given: dict[str, Any]) -> tuple[str, str | None] | None:
    path, moves = given.get("answer"), given.get("moves")
    if path is not None and moves is not None:
        raise InputError("give the answer as a file or with --moves, not both")
    if moves is not None:
        return "--moves", moves
    if path is not None:
        return path, None
    if verb.answer == "required":
        raise InputError("give the answer as a file, as -, or with --moves")
    return None


def _in_turn(job: _Job, files: list[str], console: Console) -> Iterator[Iterable[_Result]]:
    for file in files:
        with console.watching(file, job.timeout) as control:
            yield _results(job, file, control)


def _in_parallel(
    job: _Job, files: list[str], jobs: int, console: Console
) -> Iterator[Iterable[_Result]]:
    from puzzles._jobs.workers import as_finished, in_order, process_pool, thread_pool

    shared = Control() if job.puzzle.workers == "threads" else None
    pool = thread_pool(jobs, shared) if shared else process_pool(min(jobs, len(files)))
    with console.watching(f"{len(files)} files") as control, pool as executor:
        work = partial(_all_results, job, shared)
        finished = as_finished(executor, work, enumerate(files), 4 * jobs, control)
        for done, results in enumerate(in_order((task[0], found) for task, found in finished), 1):
            control.poll(fraction=done / len(files))
            yield results


def _all_results(job: _Job, shared: Control | None, task: tuple[int, str]) -> list[_Result]:
    return list(_results(job, task[1], Control(job.timeout, parent=shared)))


def _results(job: _Job, file: str, control: Control) -> Iterator[_Result]:
    for module in job.puzzle.lazy_modules if job.timed else ():
        import_module(module)
    started = time.perf_counter()
    warnings: Iterable[str] = ()
    try:
        challenge = job.puzzle.parse(job.stdin) if file == STDIN else job.puzzle.load(file)
        warnings = job.puzzle.warnings(challenge)
        answer = None
        if job.answer:
            origin, text = job.answer
            with blaming(origin):
                source = read_input(origin) if text is None else text
                answer = job.puzzle.parse_answer(challenge, source)
        request = Request(control, answer, job.limit, job.jobs, job.draw)
        for report in job.verb.run(job.puzzle, challenge, request):
            yield _Result(report, time.perf_counter() - started, warnings)
            warnings = ()
    except FAILURES as error:
        yield _Result(failure_report(error, file), time.perf_counter() - started, warnings)


def _show(file: str, result: _Result, as_json: bool, console: Console) -> None:
    for warning in result.warnings:
        console.warn(f"{file}:{warning}")
    if as_json:
        console.record(file, result.report, result.seconds)
    else:
        console.show(result.report)


def _captioned(drawings: Iterable[Drawing], file: str) -> list[Drawing]:
    return [
        drawing._replace(caption=": ".join(filter(None, (file, drawing.caption))))
        for drawing in drawings
    ]
