"""The exceptions that the library raises on purpose."""

from enum import Enum


class InputError(ValueError):
    """Input that cannot be used. Lines and columns count from 1.

    `reason` is set where a puzzle lists its causes in an enum.
    """

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        *,
        file: str | None = None,
        reason: Enum | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.column = column if column is not None or line is None else 1
        self.file = file
        self.reason = reason

    def __str__(self) -> str:
        known = [str(part) for part in (self.file, self.line, self.column) if part is not None]
        return f"{':'.join(known)}: {self.message}" if known else self.message


class WrongType(InputError, TypeError):
    """A caller's argument is of the wrong type. Code that catches bad input catches this too."""


class SearchStopped(Exception):
    """A search ended early, so nothing is known about the puzzle."""


class TimedOut(SearchStopped):
    """The control's time ran out."""


class Cancelled(SearchStopped):
    """`Control.stop` was called."""


class NodeLimitReached(SearchStopped):
    """The control's `max_nodes` was passed."""


class WorkersFailed(SearchStopped):
    """A thread, a process or a cluster could not start, or was lost."""


class MissingExtra(ImportError):
    """An optional dependency is not installed; the message says how to install it."""


def missing_extra(purpose: str, extra: str) -> MissingExtra:
    return MissingExtra(
        f"{purpose} needs the '{extra}' extra: in a clone of the project, "
        f"run pip install '.[{extra}]'"
    )


def quote(text: str) -> str:
    """A user's text made short and printable for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
