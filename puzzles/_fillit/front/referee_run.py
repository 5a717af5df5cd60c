"""What `puzzles fillit referee` does, for one program or for a class."""

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import write_atomically
from puzzles._core.text import plural, printable
from puzzles._fillit.front.referee_notes import strictly
from puzzles._fillit.front.referee_report import one_line, retries_text, verdict_text
from puzzles._fillit.front.referee_table import Row, spreadsheet, table
from puzzles._fillit.referee.match import Match
from puzzles._fillit.referee.saved import (
    REPORT,
    folder_names,
    save_failure,
    save_report,
    saved_failures,
)
from puzzles._fillit.referee.speed import time_taken
from puzzles._fillit.referee.verdicts import Retry, Verdict
from puzzles._jobs.farm import in_order
from puzzles._protocol.report import Console, Report, Status, failure_report


class _Judgement(NamedTuple):
    """`paths` say where each finding's file was saved, if it has one."""

    retries: list[Retry]
    verdict: Verdict
    paths: list[str | None]


class _Member(NamedTuple):
    """One of a class. `elapsed` is how long it took to judge."""

    row: Row
    report: Report
    elapsed: float


def judge_one(arguments: Namespace, console: Console) -> int:
    def tell(retries: list[Retry]) -> None:
        if retries and not arguments.json:
            console.say(retries_text(retries))

    (program,) = arguments.programs
    with console.watching(one_line(program)) as control:
        judgement = _judge(program, arguments.out, arguments, control, tell)
        seconds = _time(program, arguments, control) if arguments.csv else None
        elapsed = control.elapsed
    report = _report(judgement, seconds)
    if arguments.json:
        console.record(program, report, elapsed)
    else:
        console.say(verdict_text(judgement.verdict, judgement.paths, arguments.timeout))
    if seconds is not None:
        write_atomically(arguments.csv, spreadsheet([Row(program, judgement.verdict, seconds)]))
    return report.status.exit_code


def judge_class(arguments: Namespace, console: Console) -> int:
    programs = arguments.programs
    judge = partial(_judge_member, arguments, folder_names(programs))
    rows, exit_code = [], 0
    with console.watching(plural(len(programs), "program")) as control:
        for row, report, elapsed in in_order(judge, programs, arguments.jobs, control):
            rows.append(row)
            exit_code = max(exit_code, report.status.exit_code)
            if arguments.json:
                console.record(row.program, report, elapsed)
            if report.note and (row.verdict or not arguments.json):  # Else `record` has told it.
                console.warn(one_line(report.note))
    if not arguments.json:
        console.say(table(rows, arguments.timeout))
        if any(row.report for row in rows):
            where = os.path.join(arguments.out, "PROGRAM", REPORT)
            console.warn(f"each program's report is {where}, beside its failing files")
    if arguments.csv:
        write_atomically(arguments.csv, spreadsheet(rows))
    return exit_code


def _judge_member(
    arguments: Namespace, folders: dict[str, str], program: str, tasks: Control
) -> _Member:
    """Whatever goes wrong with one program, the others are still judged."""
    control = Control(parent=tasks)
    folder = os.path.join(arguments.out, folders[program])
    try:
        judgement = _judge(program, folder, arguments, control, lambda retries: None)
        row = Row(program, judgement.verdict, _time(program, arguments, control))
        report = _report(judgement, row.seconds)
        text = retries_text(judgement.retries)
        text += verdict_text(judgement.verdict, judgement.paths, arguments.timeout)
    except Exception as error:
        row, report = Row(program), failure_report(error, program)
        text = f"not judged: {one_line(report.note)}\n"
    tasks.poll()  # A run that was cut short leaves the last report as it is.
    try:
        row = row._replace(report=save_report(folder, printable(f"{one_line(program)}\n\n{text}")))
    except InputError as error:
        report = report._replace(note=report.note or f"warning: {error}")
    report = report._replace(fields={**report.fields, "report": row.report})
    return _Member(row, report, control.elapsed)


def _judge(
    program: str,
    folder: str,
    arguments: Namespace,
    control: Control,
    tell: Callable[[list[Retry]], None],
) -> _Judgement:
    match = Match(program, arguments.max_pieces, arguments.timeout, control)
    retries = match.retry(saved_failures(folder))
    tell(retries)
    verdict = match.judge(arguments.seed or 0)
    if arguments.strict:
        verdict = strictly(verdict)
    return _Judgement(retries, verdict, [save_failure(folder, each) for each in verdict.findings])


def _time(program: str, arguments: Namespace, control: Control) -> float:
    seed = arguments.seed or 0
    return time_taken(program, seed, arguments.max_pieces, arguments.timeout, control)


def _report(judgement: _Judgement, seconds: float | None) -> Report:
    verdict = judgement.verdict
    saved = zip(verdict.findings, judgement.paths, strict=True)
    fields = verdict._asdict() | {
        "findings": [finding._asdict() | {"saved": path} for finding, path in saved],
        "notes": [note._asdict() for note in verdict.notes],
        "checks": verdict.checks._asdict(),
        "retried": [retry._asdict() for retry in judgement.retries],
    }
    if seconds is not None:
        fields["speed_seconds"] = seconds
    return Report(Status.WRONG if verdict.findings else Status.SOLVED, fields=fields)
