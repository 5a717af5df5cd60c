"""A program's folder of results: failing files with their right outputs, and a report."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple
from zlib import crc32

from puzzles._core.files import create_atomically, holds, write_atomically, writing
from puzzles._fillit.referee.verdicts import CallFinding, Finding

REPORT = "report.txt"

_REPORT_CHECKSUM = ".report-checksum"
_FAILURE_NAME = re.compile(
    r"[a-z_]+(?:-(?P<sanitizer>[a-z]+))?-(?P<checksum>[0-9a-f]{8})(?:-\d+)?\.fillit"
)
_MOST_BYTES = 1 << 20  # Far more than the referee writes to any file.
_LONGEST_FOLDER_NAME = 60


class SavedFailure(NamedTuple):
    """`sanitizer` is the one that reported the fault, if one did."""

    path: str
    text: str
    sanitizer: str | None


def folder_names(programs: Sequence[str]) -> dict[str, str]:
    """For each program a plain name, which no other has even where capitals do not count."""
    names = {
        program: re.sub(r"\W+", "_", program).strip("_")[-_LONGEST_FOLDER_NAME:]
        for program in programs
    }
    uses = Counter(name.casefold() for name in names.values())
    for program, name in names.items():
        if not name or uses[name.casefold()] > 1:
            names[program] = f"{name or 'program'}-{_checksum(os.fsencode(program))}"
    return names


def save_failure(folder: str, finding: Finding) -> str | None:
    """Writes NAME.fillit and NAME.out, and returns the path of the first. The name comes from the
    contents, and a different file of that name is left alone."""
    if isinstance(finding, CallFinding):
        return None
    _make(folder)
    data = finding.input.encode()
    name = "-".join(filter(None, (finding.kind, finding.sanitizer, _checksum(data))))
    for number in count(1):
        stem = os.path.join(folder, name if number == 1 else f"{name}-{number}")
        if _put(f"{stem}.fillit", data) and _put(f"{stem}.out", finding.expected.encode()):
            break
    return f"{stem}.fillit"


def saved_failures(folder: str) -> list[SavedFailure]:
    """The files that `save_failure` wrote, as long as nobody has changed them."""
    names = []
    with suppress(OSError):
        names = sorted(os.listdir(folder))
    failures = []
    for found in filter(None, map(_FAILURE_NAME.fullmatch, names)):
        path = os.path.join(folder, found[0])
        data = _read(path)
        if data is not None and _checksum(data) == found["checksum"]:
            failures.append(SavedFailure(path, data.decode(errors="replace"), found["sanitizer"]))
    return failures


def save_report(folder: str, text: str) -> str:
    """Replaces the last run's report. If somebody has edited that, it gets another name first."""
    _make(folder)
    path, checksum_path = os.path.join(folder, REPORT), os.path.join(folder, _REPORT_CHECKSUM)
    old = _read(path)
    if os.path.lexists(path) and (old is None or not holds(checksum_path, _checksum(old).encode())):
        others = (os.path.join(folder, f"report-edited-{number}.txt") for number in count(1))
        with writing(path):
            os.rename(path, next(other for other in others if not os.path.lexists(other)))
    data = text.encode(errors="backslashreplace")
    write_atomically(path, data)
    write_atomically(checksum_path, _checksum(data).encode())
    return path


def _put(path: str, data: bytes) -> bool:
    return create_atomically(path, data) or holds(path, data)


def _make(folder: str) -> None:
    with writing(folder):
        os.makedirs(folder, exist_ok=True)


def _read(path: str) -> bytes | None:
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return file.read(_MOST_BYTES)
    return None


def _checksum(data: bytes) -> str:
    return f"{crc32(data):08x}"
