"""What a referee's run finds."""

from enum import StrEnum
from typing import NamedTuple


class FindingKind(StrEnum):
    WRONG_SIZE = "wrong_size"
    NOT_FIRST = "not_first"
    ILLEGAL_OUTPUT = "illegal_output"
    BAD_FILE_ACCEPTED = "bad_file_accepted"
    GOOD_FILE_REFUSED = "good_file_refused"
    CRASH = "crash"
    TIMEOUT = "timeout"


class Finding(NamedTuple):
    """One kind of fault: how many `files` showed it, and the smallest `input` found for it."""

    kind: FindingKind
    message: str
    input: str
    expected: str
    actual: str
    files: int = 1


class CallFinding(Finding):
    """A fault that the program's arguments show, and not a file's text. Its `input` is empty."""

    __slots__ = ()


class Verdict(NamedTuple):
    """`reach` is the most pieces up to which every file was answered in time.

    `too_slow_at` is the number of pieces at which the referee stopped waiting, if it did.
    """

    findings: tuple[Finding, ...]
    files: int
    reach: int
    too_slow_at: int | None
