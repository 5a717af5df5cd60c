"""What a verb hands to a front end, and what a front end offers to a command."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from typing import NamedTuple, Protocol

from puzzles._core.control import Control
from puzzles._core.errors import InputError, SearchStopped
from puzzles._drawing.model import Drawing


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    WRONG = "wrong"
    INVALID = "invalid"
    TIMEOUT = "timeout"
    OUT_OF_MEMORY = "out_of_memory"

    @property
    def exit_code(self) -> int:
        return {"solved": 0, "unsolvable": 1, "wrong": 1, "invalid": 2}.get(self, 3)


class Report(NamedTuple):
    """One result in every form.

    `text` goes to stdout and `note` to stderr. A colour terminal shows `drawings`, if there are
    any, and their `legend` in place of `text`. `--json` prints `fields`.
    """

    status: Status
    text: str = ""
    note: str = ""
    fields: Mapping[str, object] = {}
    drawings: Sequence[Drawing] = ()
    legend: str = ""


FAILURES = (InputError, SearchStopped, MemoryError)


def failure_report(error: InputError | SearchStopped | MemoryError, file: str | None) -> Report:
    """The report for one of FAILURES. `file` is blamed unless the error names another."""
    if isinstance(error, InputError):
        status, placed = Status.INVALID, error
    else:
        status = Status.TIMEOUT if isinstance(error, SearchStopped) else Status.OUT_OF_MEMORY
        placed = InputError(f"{str(error) or 'out of memory'}; nothing is claimed about the puzzle")
    placed.file = placed.file or file
    details = {name: getattr(placed, name) for name in ("message", "file", "line", "column")}
    if placed.reason:
        details["kind"] = placed.reason.name.lower()
    return Report(status, note=str(placed), fields={"error": details})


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
        """Prints a file's report as JSON. Bad input is told on stderr too."""

    def show(self, report: Report) -> None: ...

    def watching(self, label: str, timeout: float | None = None) -> AbstractContextManager[Control]:
        """A control whose work gets a progress bar once it passes a second."""
