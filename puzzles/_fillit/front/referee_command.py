"""The referee's two doors: the function, and `puzzles fillit referee`."""

import os
import re
from argparse import Namespace
from collections import Counter
from functools import partial
from itertools import count

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import create_atomically, holds, writing
from puzzles._core.text import plural
from puzzles._fillit.front.referee_report import Row, describe, summary, table
from puzzles._fillit.model import MAX_PIECES
from puzzles._fillit.referee.verdicts import CallFinding, Finding, Verdict
from puzzles._protocol.options import JOBS, JSON, SEED, Option
from puzzles._protocol.puzzle import Command
from puzzles._protocol.report import Console, Report, Status, failure_report
from puzzles._protocol.values import seconds, whole_number

DEFAULT_TIMEOUT = 1.0
_SHOWN_IN_FULL = 3  # Of each kind. The others are named and saved.


def referee(
    program: str | os.PathLike[str],
    *,
    seed: int = 0,
    max_pieces: int = MAX_PIECES,
    timeout: float = DEFAULT_TIMEOUT,
    control: Control | None = None,
) -> Verdict:
    """Runs `program FILE` on bad files, then on ever larger good ones, `timeout` seconds each."""
    from puzzles._fillit.referee.match import judge_program  # Solving starts sooner without it.

    if not 1 <= max_pieces <= MAX_PIECES:
        raise InputError(f"max_pieces must be 1 to {MAX_PIECES}, not {max_pieces}")
    if not timeout > 0:
        raise InputError(f"the timeout must be above 0, not {timeout}")
    return judge_program(os.fspath(program), seed, max_pieces, timeout, control or Control())


def _run(arguments: Namespace, console: Console) -> int:
    return (_judge_one if len(arguments.programs) == 1 else _judge_class)(arguments, console)


def _judge_one(arguments: Namespace, console: Console) -> int:
    (program,) = arguments.programs
    with console.watching(program) as control:
        verdict = _verdict(program, arguments, control)
        elapsed = control.elapsed
    paths = [_save(arguments.out, finding) for finding in verdict.findings]
    report = _report(verdict, paths)
    if arguments.json:
        console.record(program, report, elapsed)
    else:
        shown: Counter[str] = Counter()
        for finding, path in zip(verdict.findings, paths, strict=True):
            shown[finding.kind] += 1
            console.say(describe(finding, path, shown[finding.kind] <= _SHOWN_IN_FULL) + "\n\n")
        console.say(summary(verdict, arguments.timeout))
    return report.status.exit_code


def _judge_class(arguments: Namespace, console: Console) -> int:
    from puzzles._jobs.farm import in_order

    programs, judge = arguments.programs, partial(_judge_member, arguments)
    rows, statuses = [], set()
    with console.watching(plural(len(programs), "program")) as control:
        for row, report in in_order(judge, programs, arguments.jobs, control):
            rows.append(row)
            statuses.add(report.status)
            if arguments.json:
                console.record(row.program, report, row.seconds)
            elif report.note:
                console.warn(report.note)
    if not arguments.json:
        console.say(table(rows))
        if Status.WRONG in statuses:
            console.warn(f"files that show the faults are in {arguments.out}, a folder a program")
    return max(status.exit_code for status in statuses)


def _judge_member(arguments: Namespace, program: str, tasks: Control) -> tuple[Row, Report]:
    """Whatever goes wrong with one program, the others are still judged."""
    control = Control(parent=tasks)
    folder = os.path.join(arguments.out, re.sub(r"\W+", "_", program).strip("_")[-60:])
    verdict = None
    try:
        verdict = _verdict(program, arguments, control)
        report = _report(verdict, [_save(folder, finding) for finding in verdict.findings])
    except Exception as error:
        report = failure_report(error, program)
    return Row(program, verdict, control.elapsed), report


def _verdict(program: str, arguments: Namespace, control: Control) -> Verdict:
    return referee(
        program,
        seed=arguments.seed or 0,
        max_pieces=arguments.max_pieces,
        timeout=arguments.timeout,
        control=control,
    )


def _report(verdict: Verdict, paths: list[str | None]) -> Report:
    saved = zip(verdict.findings, paths, strict=True)
    findings = [finding._asdict() | {"saved": path} for finding, path in saved]
    status = Status.WRONG if findings else Status.SOLVED
    return Report(status, fields=verdict._asdict() | {"findings": findings})


def _save(folder: str, finding: Finding) -> str | None:
    """Names the file after its contents, and leaves alone a different file of that name."""
    from zlib import crc32

    if isinstance(finding, CallFinding):
        return None
    with writing(folder):
        os.makedirs(folder, exist_ok=True)
    data = finding.input.encode()
    stem = os.path.join(folder, f"{finding.kind}-{crc32(data):08x}")
    paths = (f"{stem}{f'-{number}' if number > 1 else ''}.fillit" for number in count(1))
    return next(path for path in paths if create_atomically(path, data) or holds(path, data))


REFEREE = Command(
    "referee",
    "test your own fillit program against this one",
    "./my_fillit --max-pieces 10",
    (
        Option(
            "programs",
            nargs="+",
            metavar="PROGRAM",
            help="the program to test; several give a table, with a row for each. It runs with an "
            "empty environment in a scratch folder, but that is no sandbox: it can read and change "
            "your files. For code that you do not trust, run the referee in a container: docker "
            'run --rm --network none -v "$PWD:/class:ro" -w /class IMAGE puzzles fillit referee '
            "./fillit --out /tmp/failures, where IMAGE has this project installed",
        ),
        SEED,
        Option(
            "--max-pieces",
            type=whole_number(1, MAX_PIECES),
            default=MAX_PIECES,
            metavar="N",
            help=f"the largest good file to try (default {MAX_PIECES})",
        ),
        Option(
            "--timeout",
            type=seconds,
            default=DEFAULT_TIMEOUT,
            metavar="S",
            help=f"the time allowed for each file (default {DEFAULT_TIMEOUT:g})",
        ),
        Option(
            "--out",
            default="fillit-failures",
            metavar="DIR",
            help="where failing files are saved (default fillit-failures)",
        ),
        JOBS,
        JSON,
    ),
    _run,
)
