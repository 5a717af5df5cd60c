"""The referee's two doors: the function, and `puzzles fillit referee`."""

import os
from argparse import Namespace
from itertools import zip_longest

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import write_atomically, writing
from puzzles._core.text import plural
from puzzles._fillit.model import MAX_PIECES
from puzzles._fillit.referee.verdicts import Finding, Verdict
from puzzles._protocol.options import JSON, SEED, Option
from puzzles._protocol.puzzle import Command
from puzzles._protocol.report import Console, Report, Status
from puzzles._protocol.values import seconds, whole_number

DEFAULT_TIMEOUT = 1.0
_SHOWN_ROWS, _SHOWN_COLUMNS = 24, 32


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
    with console.watching(arguments.program) as control:
        verdict = referee(
            arguments.program,
            seed=arguments.seed or 0,
            max_pieces=arguments.max_pieces,
            timeout=arguments.timeout,
            control=control,
        )
        elapsed = control.elapsed
    status = Status.WRONG if verdict.findings else Status.SOLVED
    paths = [_path_for(arguments.out, finding) for finding in verdict.findings]
    saved = list(zip(verdict.findings, paths, strict=True))
    for finding, path in saved:
        with writing(arguments.out):
            os.makedirs(arguments.out, exist_ok=True)
        write_atomically(path, finding.input.encode())
    if arguments.json:
        findings = [finding._asdict() | {"saved": path} for finding, path in saved]
        report = Report(status, fields=verdict._asdict() | {"findings": findings})
        console.record(arguments.program, report, elapsed)
    else:
        for finding, path in saved:
            console.say(_describe(finding, path) + "\n\n")
        console.say(_summary(verdict, arguments.timeout))
    return status.exit_code


def _path_for(folder: str, finding: Finding) -> str:
    """Named after the contents too, so that no run replaces the file of another."""
    from zlib import crc32

    return os.path.join(folder, f"{finding.kind}-{crc32(finding.input.encode()):08x}.fillit")


def _describe(finding: Finding, path: str) -> str:
    columns = [
        _column("file", finding.input),
        _column("expected", finding.expected),
        _column("yours", finding.actual),
    ]
    widths = [max(map(len, column)) + 4 for column in columns]
    rows = (
        "  " + "".join(map(str.ljust, row, widths)).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    )
    title = f"{finding.kind.replace('_', ' ')}, on {plural(finding.files, 'file')}"
    return "\n".join([f"{title}: {finding.message}", f"  saved as {path}", *rows])


def _column(title: str, text: str) -> list[str]:
    lines = [ascii(line)[1:-1][:_SHOWN_COLUMNS] for line in text.removesuffix("\n").split("\n")]
    if len(lines) > _SHOWN_ROWS:
        lines[_SHOWN_ROWS:] = ["(more)"]
    elif not text.endswith("\n"):
        lines[-1] += " (no newline)" if text else "(nothing on stdout)"
    elif not lines[-1]:
        lines[-1] = "(empty line)"
    return [title, *lines]


def _summary(verdict: Verdict, timeout: float) -> str:
    faults = sum(finding.files for finding in verdict.findings)
    lines = [
        f"{plural(verdict.files, 'file')} tried, {faults or 'none'} at fault",
        f"reach: every file of up to {plural(verdict.reach, 'piece')} ended within {timeout:g} s",
    ]
    if verdict.too_slow_at:
        lines.append(f"stopped at {plural(verdict.too_slow_at, 'piece')}, after repeated time-outs")
    return "\n".join(lines)


REFEREE = Command(
    "referee",
    "test your own fillit program against this one",
    "./my_fillit --max-pieces 10",
    (
        Option("program", metavar="PROGRAM", help="the program to test; it is given one file"),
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
        JSON,
    ),
    _run,
)
