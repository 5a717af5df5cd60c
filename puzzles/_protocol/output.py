"""The steps that commands share: read a challenge, run a verb, show its reports, save a picture."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from puzzles._core.collection import read_named
from puzzles._core.control import Control
from puzzles._core.errors import SearchStopped
from puzzles._core.files import blaming
from puzzles._core.text import Oddity, Reading
from puzzles._drawing.export import picture_format, picture_notes, write_picture
from puzzles._drawing.model import Drawing
from puzzles._protocol.report import Console, Report, Status, failure_report

C = TypeVar("C")

MAX_PICTURE_BOARDS = 400


class Result(NamedTuple):
    report: Report
    seconds: float = 0.0


def load(read: Callable[[bytes], Reading[C]], name: str, file: str, console: Console) -> Reading[C]:
    """Reads a path, `-`, or a built-in challenge of the puzzle `name`, and prints the warnings."""
    with blaming(file):
        reading = read(read_named(name, file))
    _print_warnings(file, reading.warnings, console)
    return reading


def timed(reports: Iterable[Report], file: str | None) -> Iterator[Result]:
    """Each report with the time since the start. Any exception becomes the last report."""
    started = time.perf_counter()
    try:
        for report in reports:
            yield Result(report, time.perf_counter() - started)
    except Exception as error:
        yield Result(failure_report(error, file), time.perf_counter() - started)


class Output:
    """Shows results as --json, --picture and --timeout ask, and keeps the worst exit status."""

    def __init__(self, arguments: Namespace, console: Console) -> None:
        self._console = console
        self._json: bool = arguments.json
        self._timeout: float | None = arguments.timeout
        self._picture: str | None = getattr(arguments, "picture", None)
        if self._picture is not None:
            picture_format(self._picture)
        self._boards: list[Drawing] = []
        self._dropped = 0
        self.draws = self._picture is not None or (console.colourful and not self._json)
        self.status = 0

    def show(self, file: str, result: Result, caption: str = "") -> None:
        """`caption` goes before that of each drawing in the picture."""
        report, console = result.report, self._console
        _print_warnings(file, report.warnings, console)
        self.status = max(self.status, report.status.exit_code)
        if self._json:
            console.record(file, report, result.seconds)
        else:
            try:
                console.show(report, Control(self._timeout))
            except SearchStopped as error:
                console.show(report._replace(drawings=()))
                self._give_up(f"{file}: not drawn: {error}")
        for drawing in report.drawings if self._picture else ():
            if len(self._boards) == MAX_PICTURE_BOARDS:
                self._dropped += 1
            else:
                title = ": ".join(filter(None, (caption, drawing.caption)))
                self._boards.append(drawing._replace(caption=title))

    def save_picture(self, more: Iterable[Drawing] = ()) -> None:
        """Writes the drawings shown so far and `more`, if --picture was given."""
        path, boards, dropped = self._picture, [*self._boards, *more], self._dropped
        if path is None:
            return
        if not boards:
            self._console.warn(f"{path}: not written, as there is nothing to draw")
            return
        try:
            write_picture(path, boards, Control(self._timeout))
        except SearchStopped as error:
            self._give_up(f"{path}: not written: {error}")
            return
        notes = picture_notes(boards)
        if dropped:
            notes.append(f"it has only the first {len(boards)} of {len(boards) + dropped:,} boards")
        _print_warnings(path, map(Oddity, notes), self._console)

    def _give_up(self, message: str) -> None:
        self._console.warn(message)
        self.status = Status.TIMEOUT.exit_code


def _print_warnings(file: str, warnings: Iterable[Oddity], console: Console) -> None:
    for oddity in warnings:
        console.warn(oddity.warning(file))
