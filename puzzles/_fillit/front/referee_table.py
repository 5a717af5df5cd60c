"""The referee's verdicts on a class: a table for the terminal, and CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from puzzles._core.text import shown_width
from puzzles._fillit.front.referee_report import one_line
from puzzles._fillit.referee.speed import SIZES, rank
from puzzles._fillit.referee.verdicts import Checks, Mark, Verdict

_MARKS = {Mark.PASS: "pass", Mark.FAIL: "FAIL", Mark.NOTE: "note", Mark.NOT_JUDGED: "-"}
_LEGEND = {Mark.NOTE: "note: a fault with --strict", Mark.NOT_JUDGED: "-: could not be judged"}
# A spreadsheet reads these as text: a path, or a word that is no truth value and starts no date.
_PLAIN_TEXT = re.compile(r"\.{0,2}/|(?!(?:true|false)$|[^\W\d_]+\W*\d[\d\W]*$)[^\W\d_]", re.I)


class Row(NamedTuple):
    """`verdict` is None for a program that could not be judged. `seconds` is its time on the files
    that all are timed on, and `report` the path of its report."""

    program: str
    verdict: Verdict | None = None
    seconds: float = 0
    report: str | None = None


def table(rows: Sequence[Row], timeout: float) -> str:
    header = ["program", *Checks._fields, "reach", "time", "rank"]
    lines = [header, *([one_line(row.program), *_cells(row, rows)] for row in rows)]
    widths = [max(map(shown_width, column)) for column in zip_longest(*lines, fillvalue="")]
    text = []
    for name, *cells in lines:
        padding = " " * (widths[0] - shown_width(name))
        text.append("  ".join([name + padding, *map(str.rjust, cells, widths[1:])]))
    used = {mark for row in rows if row.verdict for mark in row.verdict.checks}
    legend = [words for mark, words in _LEGEND.items() if mark in used]
    legend.append(
        f"time: for the same {len(SIZES)} files; one without a right answer counts {timeout:g} s"
    )
    return "\n".join([*text, "", *legend])


def spreadsheet(rows: Sequence[Row]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel misreads names with accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    header = ["program", "result", *Checks._fields, "reach", "seconds", "rank", "faults", "report"]
    writer.writerow(header)
    for row in rows:
        results: list[object] = [Mark.NOT_JUDGED, *Checks(), "", "", "", ""]
        if verdict := row.verdict:
            result = Mark.FAIL if verdict.findings else Mark.PASS
            faults = " ".join(dict.fromkeys(finding.kind for finding in verdict.findings))
            speed = [verdict.reach, round(row.seconds, 3), _rank(row, rows)]
            results = [result, *verdict.checks, *speed, faults]
        writer.writerow([_as_text(row.program), *results, _as_text(row.report or "")])
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _cells(row: Row, rows: Sequence[Row]) -> list[str]:
    if row.verdict is None:
        return ["not judged"]
    marks = [_MARKS[mark] for mark in row.verdict.checks]
    return [*marks, str(row.verdict.reach), f"{row.seconds:.2f} s", str(_rank(row, rows))]


def _rank(row: Row, rows: Sequence[Row]) -> int:
    return rank(row.seconds, [other.seconds for other in rows if other.verdict])


def _as_text(name: str) -> str:
    """After an apostrophe, a name such as =1+1 or 007 is neither a formula nor a number."""
    name = one_line(name)
    return f"'{name}" if name and not _PLAIN_TEXT.match(name) else name
