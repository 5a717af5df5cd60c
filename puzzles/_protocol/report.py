"""What a verb hands to a front end, and what a front end offers to a command."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from typing import NamedTuple, Protocol

from puzzles._core.control import Control
from puzzles._core.errors import InputError, MissingExtra, SearchStopped, WorkersFailed, WrongType
from puzzles._core.text import Oddity
from puzzles._drawing.model import Drawing


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    WRONG = "wrong"
    INVALID = "invalid"
    TIMEOUT = "timeout"
    OUT_OF_MEMORY = "out_of_memory"
    FAILED = "failed"

    @property
    def exit_code(self) -> int:
        return {"solved": 0, "unsolvable": 1, "wrong": 1, "invalid": 2}.get(self, 3)


class Report(NamedTuple):
    """One result in every form.

    `text` goes to stdout and `note` to stderr. A colour terminal shows `drawings`, if there are
    any, and their `legend` in place of `text`. Where they are not shown, stderr gets their
    `sketch`. `--json` prints `fields`.
    """

    status: Status
    text: str = ""
    note: str = ""
    fields: Mapping[str, object] = {}
    drawings: Sequence[Drawing] = ()
    legend: str = ""
    warnings: Sequence[Oddity] = ()
    sketch: str = ""


class Obstacle(NamedTuple):
    """Why a challenge has no solution. `fields` go into the JSON beside `reason`.

    `sketch` is the drawing as plain text, if the reason cannot be followed without it.
    """

    reason: str
    fields: Mapping[str, object] = {}
    draw: Callable[[], Drawing] | None = None
    sketch: str = ""


def failure_report(error: Exception, file: str | None) -> Report:
    """The report for any exception. `file` is blamed unless the error names another."""
    if isinstance(error, InputError) and not isinstance(error, WrongType):
        status, placed = Status.INVALID, error
    elif isinstance(error, MissingExtra):
        status, placed = Status.INVALID, InputError(str(error))
    else:
        status, cause = _diagnosis(error)
        placed = InputError(f"{cause}; nothing is claimed about the puzzle")
    placed.file = placed.file or file
    details = {name: getattr(placed, name) for name in ("message", "file", "line", "column")}
    if placed.reason:
        details["kind"] = placed.reason.name.lower()
    return Report(status, note=str(placed), fields={"error": details})


def _diagnosis(error: Exception) -> tuple[Status, str]:
    if isinstance(error, WorkersFailed):
        return Status.FAILED, str(error)
    if isinstance(error, SearchStopped):
        return Status.TIMEOUT, str(error)
    if isinstance(error, MemoryError):
        return Status.OUT_OF_MEMORY, str(error) or "out of memory"
    return Status.FAILED, f"internal error ({type(error).__name__}: {error})"


class Console(Protocol):
    """The terminal, as a puzzle's own commands see it."""

    @property
    def colourful(self) -> bool:
        """Whether drawings will be shown."""

    def say(self, text: str) -> None:
        """Prints lines to stdout."""

    def warn(self, text: str) -> None:
        """Prints lines to stderr."""

    def json(self, fields: Mapping[str, object]) -> None: ...

    def record(self, file: str, report: Report, seconds: float) -> None:
        """Prints a file's report as JSON. Bad input and failures are told on stderr too."""

    def show(self, report: Report, control: Control | None = None) -> None:
        """Prints a report. `control` limits the time that its drawings take."""

    def watching(self, label: str, timeout: float | None = None) -> AbstractContextManager[Control]:
        """A control whose work gets a progress bar once it passes a second."""
