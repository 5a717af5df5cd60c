"""Standard output and error. Plain text costs no import; rich is loaded only for a terminal."""

import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from threading import RLock
from typing import TYPE_CHECKING, TextIO

from puzzles._cli.pace import Pace
from puzzles._core.control import Control
from puzzles._core.text import printable
from puzzles._protocol.report import Report, Status

if TYPE_CHECKING:
    from puzzles._cli.rich import ProgressBar

QUIET_SECONDS = 1.0
FIRST_LINE_SECONDS, LINE_SECONDS = 10.0, 60.0  # Of progress, where there can be no bar.


class Terminal:
    """The Console of the command line."""

    def __init__(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        self.colourful = _takes_colour(sys.stdout)
        self._bar: ProgressBar | None = None
        self._lock = RLock()  # Searches report progress from their own threads.

    def say(self, text: str) -> None:
        self._print(text, sys.stdout)

    def warn(self, text: str) -> None:
        with suppress(OSError):  # There is nowhere left to say so, and the status still matters.
            self._print(text, sys.stderr)

    def json(self, fields: Mapping[str, object]) -> None:
        import json

        self.say(json.dumps(fields))

    def record(self, file: str, report: Report, seconds: float) -> None:
        self.json({"file": file, "status": report.status, "seconds": seconds, **report.fields})
        if report.status in (Status.INVALID, Status.FAILED):
            self.warn(report.note)

    def show(self, report: Report, control: Control | None = None) -> None:
        text, sketch = report.text, report.sketch
        if self.colourful and report.drawings:
            from puzzles._cli.rich import print_drawings

            with self._lock:
                self._hide_bar()
                print_drawings(report.drawings, control or Control())
            text, sketch = report.legend, ""
        if text:
            self.say(text)
        for remark in filter(None, (report.note, sketch)):
            self.warn(remark)

    @contextmanager
    def watching(self, label: str, timeout: float | None = None) -> Iterator[Control]:
        def update(control: Control) -> None:
            if control.elapsed > QUIET_SECONDS:
                from puzzles._cli.rich import ProgressBar

                with self._lock:
                    self._bar = self._bar or ProgressBar(printable(label))
                    self._bar.update(control)

        pace, line_due, done = Pace(), FIRST_LINE_SECONDS, None

        def log(control: Control) -> None:
            nonlocal line_due, done
            if control.fraction == done and control.elapsed < line_due:  # Generators poll often.
                return
            done = control.fraction
            with self._lock:
                if (left := pace.time_left(control)) and control.elapsed >= line_due:
                    line_due = control.elapsed + LINE_SECONDS
                    self.warn(f"{label}: {control.fraction:.0%} done, {left}")

        try:
            yield Control(timeout, on_progress=update if _takes_colour(sys.stderr) else log)
        finally:
            self._hide_bar()

    def _print(self, text: str, stream: TextIO | None) -> None:
        with self._lock:
            self._hide_bar()
            if stream:
                stream.write(printable(text.removesuffix("\n")) + "\n")
                stream.flush()

    def _hide_bar(self) -> None:
        with self._lock:
            if self._bar:
                self._bar.close()
                self._bar = None


def _takes_colour(stream: TextIO | None) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return stream is not None and stream.isatty()
