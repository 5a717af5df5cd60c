"""The referee's verdict on one program, as text."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from puzzles._core.text import plural, printable
from puzzles._fillit.front.referee_notes import STRICT_FAULTS, in_words
from puzzles._fillit.referee.verdicts import Finding, Note, Outcome, Retry, Verdict

_SHOWN_IN_FULL = 3  # Of each kind. The others are named and saved.
_SHOWN_ROWS, _SHOWN_COLUMNS = 24, 32
_STDERR_LINES, _STDERR_COLUMNS = 8, 200
_OUTCOMES = {
    Outcome.MENDED: "mended",
    Outcome.STILL_FAILS: "still fails",
    Outcome.NEEDS_SANITIZER: "cannot tell without the sanitizer",
    Outcome.TOO_SLOW: "too slow to tell",
    Outcome.NOT_TRIED: "not tried",
}


def one_line(text: str) -> str:
    """Somebody else's text, which can then neither drive a terminal nor pass for a line of ours."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def retries_text(retries: Sequence[Retry]) -> str:
    """It ends in an empty line, if there is anything to say."""
    if not retries:
        return ""
    mended = [retry for retry in retries if retry.outcome is Outcome.MENDED]
    lines = [f"{plural(len(retries), 'saved file')} from earlier runs, {len(mended)} mended"]
    for outcome, words in _OUTCOMES.items():
        paths = (one_line(retry.path) for retry in retries if retry.outcome is outcome)
        lines += [f"  {words}: {path}" for path in paths]
    return "\n".join(lines) + "\n\n"


def verdict_text(verdict: Verdict, paths: Sequence[str | None], timeout: float) -> str:
    """`paths` say where each finding's file was saved, if it has one."""
    paragraphs = []
    shown: Counter[str] = Counter()
    for finding, path in zip(verdict.findings, paths, strict=True):
        shown[finding.kind] += 1
        paragraphs.append(_finding_lines(finding, path, shown[finding.kind] <= _SHOWN_IN_FULL))
    if verdict.notes:
        paragraphs.append([_note_line(note) for note in verdict.notes])
    paragraphs.append(_summary(verdict, timeout))
    return "\n\n".join(map("\n".join, paragraphs)) + "\n"


def _finding_lines(finding: Finding, path: str | None, in_full: bool) -> list[str]:
    title, message = finding.kind.replace("_", " "), one_line(finding.message)
    if not finding.files:
        return [f"{title}: {message}"]
    lines = [f"{title}, on {plural(finding.files, 'file')}: {message}"]
    if path:
        lines.append(f"  saved as {one_line(path)}")
    if in_full:
        lines += _side_by_side(finding, with_file=path is not None)
    return lines + _stderr_lines(finding.stderr, _STDERR_LINES if in_full else 1)


def _side_by_side(finding: Finding, with_file: bool) -> list[str]:
    columns = [_column("file", finding.input, "(empty file)")] if with_file else []
    columns.append(_column("expected", finding.expected, ""))
    columns.append(_column("yours", finding.actual, "(nothing on stdout)"))
    widths = [max(map(len, column)) + 4 for column in columns]
    return [
        "  " + "".join(map(str.ljust, row, widths)).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]


def _column(title: str, text: str, if_empty: str) -> list[str]:
    lines = [ascii(line)[1:-1][:_SHOWN_COLUMNS] for line in text.removesuffix("\n").split("\n")]
    if len(lines) > _SHOWN_ROWS:
        lines[_SHOWN_ROWS:] = ["(more)"]
    elif not text.endswith("\n"):
        lines[-1] += " (no newline)" if text else if_empty
    elif not lines[-1]:
        lines[-1] = "(empty line)"
    return [title, *lines]


def _stderr_lines(stderr: str, most: int) -> list[str]:
    lines = [line for line in stderr.split("\n") if line.strip()]
    if not lines:
        return []
    shown = [f"  | {one_line(line.expandtabs())[:_STDERR_COLUMNS]}" for line in lines[:most]]
    return ["  stderr begins:" if len(lines) > most else "  stderr:", *shown]


def _note_line(note: Note) -> str:
    title = "note (a fault with --strict)" if note.kind in STRICT_FAULTS else "note"
    return f"{title}: {one_line(in_words(note))}"


def _summary(verdict: Verdict, timeout: float) -> list[str]:
    tried = f"{plural(verdict.files, 'file')} tried, {verdict.files_at_fault or 'none'} at fault"
    if broken := [finding for finding in verdict.findings if not finding.files]:
        tried += f"; {plural(len(broken), 'other rule')} broken"
    lines = [
        tried,
        f"reach: every file of up to {plural(verdict.reach, 'piece')} ended within {timeout:g} s",
    ]
    if verdict.too_slow_at:
        lines.append(f"stopped at {plural(verdict.too_slow_at, 'piece')}, after repeated time-outs")
    return lines
