"""The referee's verdicts as text: in full for one program, or as a table for several."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from puzzles._core.text import plural, printable
from puzzles._fillit.referee.verdicts import Finding, FindingKind, Verdict

_SHOWN_ROWS, _SHOWN_COLUMNS = 24, 32


class Row(NamedTuple):
    """`verdict` is None for a program that could not be judged."""

    program: str
    verdict: Verdict | None
    seconds: float


def table(rows: Sequence[Row]) -> str:
    header = ["program", *FindingKind, "reach", "time"]
    lines = [header, *([printable(row.program), *_figures(row)] for row in rows)]
    widths = [max(map(len, column)) for column in zip_longest(*lines, fillvalue="")]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
        for name, *figures in lines
    )


def _figures(row: Row) -> list[str]:
    if row.verdict is None:
        return ["not judged"]
    findings = row.verdict.findings
    faults = (sum(found.files for found in findings if found.kind is kind) for kind in FindingKind)
    return [*map(str, faults), str(row.verdict.reach), f"{row.seconds:.1f} s"]


def describe(finding: Finding, path: str | None, in_full: bool) -> str:
    """`path` is where its file was saved, if it has one."""
    columns = [_column("file", finding.input)] if path else []
    columns += [_column("expected", finding.expected), _column("yours", finding.actual)]
    widths = [max(map(len, column)) + 4 for column in columns]
    rows = (
        "  " + "".join(map(str.ljust, row, widths)).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    )
    title = f"{finding.kind.replace('_', ' ')}, on {plural(finding.files, 'file')}"
    saved = [f"  saved as {path}"] if path else []
    return "\n".join([f"{title}: {finding.message}", *saved, *(rows if in_full else ())])


def _column(title: str, text: str) -> list[str]:
    lines = [ascii(line)[1:-1][:_SHOWN_COLUMNS] for line in text.removesuffix("\n").split("\n")]
    if len(lines) > _SHOWN_ROWS:
        lines[_SHOWN_ROWS:] = ["(more)"]
    elif not text.endswith("\n"):
        lines[-1] += " (no newline)" if text else "(nothing on stdout)"
    elif not lines[-1]:
        lines[-1] = "(empty line)"
    return [title, *lines]


def summary(verdict: Verdict, timeout: float) -> str:
    faults = sum(finding.files for finding in verdict.findings)
    lines = [
        f"{plural(verdict.files, 'file')} tried, {faults or 'none'} at fault",
        f"reach: every file of up to {plural(verdict.reach, 'piece')} ended within {timeout:g} s",
    ]
    if verdict.too_slow_at:
        lines.append(f"stopped at {plural(verdict.too_slow_at, 'piece')}, after repeated time-outs")
    return "\n".join(lines)
