"""What is wrong with one run of a program."""

import re

from puzzles._core.errors import InputError
from puzzles._fillit.format import parse, parse_answer
from puzzles._fillit.referee.bad_files import ERROR
from puzzles._fillit.referee.contestant import Run
from puzzles._fillit.referee.sanitizers import LEAK, SanitizerReport, reports_in
from puzzles._fillit.referee.verdicts import Finding, FindingKind
from puzzles._fillit.rules import legality_fault
from puzzles._fillit.solve import difference

SHOWN_OUTPUT = 2000

_Fault = tuple[FindingKind, str]


def faults_of(run: Run, text: str, expected: str, timeout: float) -> list[Finding]:
    """Those of a run on a file with this text. A leak does not hide a wrong answer."""
    findings = misconduct(run, text, expected, timeout)
    only_reports = all(finding.sanitizer for finding in findings)
    if only_reports and run.output != expected and not was_stopped(run, expected):
        fault = _wrong_refusal(run) if expected == ERROR else _wrong_answer(run, text, expected)
        findings.append(_finding(fault, run, text, expected))
    return findings


def misconduct(run: Run, text: str, expected: str, timeout: float) -> list[Finding]:
    """The faults of a run, whatever it was meant to print."""
    reports = reports_in(run.stderr)
    findings = [
        _finding((FindingKind.SANITIZER, _message(report)), run, text, expected)._replace(
            stderr=report.text[:SHOWN_OUTPUT], sanitizer=report.sanitizer
        )
        for report in reports
    ]
    if not any(report.is_fatal for report in reports) and (fault := _bad_end(run, timeout)):
        findings.append(_finding(fault, run, text, expected))
    return findings


def was_stopped(run: Run, expected: str) -> bool:
    """Whether a sanitizer ended the program, so that its output says nothing more."""
    cut_short = run.output != expected and expected.startswith(run.output)
    return any(
        report.is_fatal or (cut_short and report.sanitizer != LEAK)
        for report in reports_in(run.stderr)
    )


def has_error_on_stderr(run: Run) -> bool:
    """Whether the word went there in place of stdout."""
    return not run.output.strip() and bool(re.search(r"(?im)^\W{0,9}error\b", run.stderr))


def has_usage(run: Run) -> bool:
    """The wording is free, and so is the stream: `usage`, or the program with an argument."""
    reports = reports_in(run.stderr)
    stderr = run.stderr.removesuffix(reports[0].text) if reports else run.stderr
    return bool(re.search(r"(?i)usage|fillit +\S", f"{run.output}\n{stderr}"))


def _finding(fault: _Fault, run: Run, text: str, expected: str) -> Finding:
    actual, stderr = run.output[:SHOWN_OUTPUT], run.stderr[:SHOWN_OUTPUT]
    return Finding(*fault, text, expected, actual, stderr=stderr)


def _message(report: SanitizerReport) -> str:
    if report.sanitizer == LEAK:
        return "it leaked memory"
    if report.sanitizer == "undefined":
        return f"undefined behaviour: {report.cause}"
    return report.cause


def _bad_end(run: Run, timeout: float) -> _Fault | None:
    if run.crash:
        return FindingKind.CRASH, run.crash
    if run.timed_out:
        return FindingKind.TIMEOUT, f"still running after {timeout:g} s"
    if run.flooded:
        return FindingKind.ILLEGAL_OUTPUT, "it printed without end"
    return None


def _wrong_refusal(run: Run) -> _Fault:
    if has_error_on_stderr(run):
        return FindingKind.ILLEGAL_OUTPUT, "it printed 'error' on stderr, and must do so on stdout"
    if not run.output.strip() or "error" in run.output.lower():
        return FindingKind.ILLEGAL_OUTPUT, "it must print exactly 'error' and a newline on stdout"
    return FindingKind.BAD_FILE_ACCEPTED, "it should have printed 'error'"


def _wrong_answer(run: Run, text: str, expected: str) -> _Fault:
    if has_error_on_stderr(run):
        return FindingKind.GOOD_FILE_REFUSED, "it printed 'error', on stderr, for a valid file"
    if run.output.lower().startswith("error"):
        return FindingKind.GOOD_FILE_REFUSED, "it printed 'error' for a valid file"
    if not run.output and run.stderr.endswith(expected):
        return FindingKind.ILLEGAL_OUTPUT, "it printed the grid on stderr, and must do so on stdout"
    challenge = parse(text)
    try:
        packing = parse_answer(challenge, run.output)
    except InputError as error:
        return FindingKind.ILLEGAL_OUTPUT, f"its output is not a grid: {error.message}"
    if illegal := legality_fault(challenge, packing):
        return FindingKind.ILLEGAL_OUTPUT, illegal.message
    if fault := difference(packing, parse_answer(challenge, expected)):
        kind = FindingKind.NOT_FIRST if fault.kind == "not_first" else FindingKind.WRONG_SIZE
        return kind, fault.message
    return FindingKind.ILLEGAL_OUTPUT, "the grid is right, but its case, spaces or newlines are not"
