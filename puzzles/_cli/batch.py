"""Runs one verb on one or many files, and shows the reports in the order given."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

from puzzles._core.collection import is_builtin, read_named
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import STDIN, blaming, read_input, refuse_stdin_twice
from puzzles._core.text import Oddity
from puzzles._protocol.output import Output, Result, timed
from puzzles._protocol.puzzle import Puzzle, Request, Verb
from puzzles._protocol.report import Console, Report


class _Job(NamedTuple):
    """Everything about a call but its files."""

    puzzle: Puzzle[Any, Any]
    run: Callable[[Any, Any, Request], Iterator[Report]]
    options: dict[str, Any]  # The Request's fields, but for its control and answer.
    answer: tuple[str, str | None] | None  # A file to read, or a flag and its text.
    stdin: bytes
    timeout: float | None
    timed: bool


def run_verb(
    kind: type[Puzzle[Any, Any]], verb: Verb, arguments: Namespace, console: Console
) -> int:
    given = vars(arguments)
    files, jobs, output = arguments.files, given.get("jobs", 1), Output(arguments, console)
    refuse_stdin_twice([*files, given.get("answer")])
    # A list of all solutions may never end, so it is shown as it comes.
    side_by_side = jobs > 1 and len(files) > 1 and not given.get("all")
    options = {name: given[name] for name in Request._fields if name in given.keys() - {"answer"}}
    job = _Job(
        kind.configured(given, console),
        verb.run,
        options | {"draw": output.draws, "jobs": 1 if side_by_side else jobs},
        _answer(verb, given),
        read_input(STDIN) if STDIN in files else b"",
        arguments.timeout,
        arguments.json,
    )
    outcomes = (
        _in_parallel(job, files, jobs, console) if side_by_side else _in_turn(job, files, console)
    )
    for file, results in zip(files, outcomes, strict=True):
        if len(files) > 1 and not arguments.json:
            console.say(f"==> {file} <==")
        for result in results:
            output.show(file, result, caption=file if len(files) > 1 else "")
    output.save_picture()
    return output.status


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


def _in_turn(job: _Job, files: list[str], console: Console) -> Iterator[Iterable[Result]]:
    for file in files:
        with console.watching(file, job.timeout) as control:
            yield _results(job, file, control)


def _in_parallel(
    job: _Job, files: list[str], jobs: int, console: Console
) -> Iterator[Iterable[Result]]:
    from puzzles._jobs.farm import in_order

    def work(file: str, shared: Control) -> list[Result]:
        return list(_results(job, file, Control(job.timeout, parent=shared)))

    with console.watching(f"{len(files)} files") as control:
        yield from in_order(work, files, jobs, control)


def _results(job: _Job, file: str, control: Control) -> Iterator[Result]:
    if job.timed:  # Imports are no part of the time.
        is_builtin(job.puzzle.name, file)
        job.puzzle.usage.import_lazy_modules()
        if job.options["jobs"] > 1:
            import_module("puzzles._jobs.workers")
    warnings: list[Oddity] = []

    def reports() -> Iterator[Report]:
        reading = job.puzzle.read(job.stdin if file == STDIN else read_named(job.puzzle.name, file))
        warnings.extend(reading.warnings)
        answer = None
        if job.answer:
            origin, text = job.answer
            with blaming(origin):
                source = read_input(origin) if text is None else text
                answer = job.puzzle.parse_answer(reading.challenge, source)
        yield from job.run(job.puzzle, reading.challenge, Request(control, answer, **job.options))

    for report, seconds in timed(reports(), file):
        yield Result(report._replace(warnings=(*warnings, *report.warnings)), seconds)
        warnings.clear()
