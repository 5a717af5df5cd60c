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
    SANITIZER = "sanitizer"
    FORBIDDEN_FUNCTION = "forbidden_function"  # This and the next are notes, unless `strict`.
    NO_USAGE = "no_usage"


class Finding(NamedTuple):
    """One kind of fault: how many `files` showed it, and the smallest `input` found for it.

    `stderr` is the start of what the program wrote there, or of a sanitizer's report. `sanitizer`
    is then that one's name in `-fsanitize=`.
    """

    kind: FindingKind
    message: str
    input: str
    expected: str
    actual: str
    files: int = 1
    stderr: str = ""
    sanitizer: str | None = None


class CallFinding(Finding):
    """A fault that the program or its arguments show, and no file's text. Its `input` is empty."""

    __slots__ = ()


class NoteKind(StrEnum):
    FORBIDDEN_FUNCTION = "forbidden_function"  # `details` are the functions.
    DOUBTFUL_FUNCTION = "doubtful_function"  # The same, for those that a compiler may have added.
    FUNCTIONS_NOT_JUDGED = "functions_not_judged"  # `details` has the reason.
    NO_USAGE = "no_usage"  # `details` are the calls.
    ERROR_ON_STDERR = "error_on_stderr"
    LEAKS_NOT_SOUGHT = "leaks_not_sought"  # `details` are the sanitizers that it does have.


class Note(NamedTuple):
    """Something to know that is no fault."""

    kind: NoteKind
    details: tuple[str, ...] = ()


class Unjudged(StrEnum):
    """Why a program's imports do not show which functions it calls."""

    SCRIPT = "script"
    OTHER_FORMAT = "other_format"
    STATIC = "static"
    RUNTIME_LINKED_IN = "runtime_linked_in"
    OWN_LIBRARY = "own_library"
    NO_TOOL = "no_tool"


class Mark(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOTE = "note"  # It would fail under `strict`.
    NOT_JUDGED = "not_judged"


class Checks(NamedTuple):
    """A mark for each kind of check. The first three are kinds of input, so a crash on a good file
    fails both `good_files` and `no_crash`."""

    good_files: Mark = Mark.NOT_JUDGED
    bad_files: Mark = Mark.NOT_JUDGED
    arguments: Mark = Mark.NOT_JUDGED
    no_crash: Mark = Mark.NOT_JUDGED
    no_hang: Mark = Mark.NOT_JUDGED
    memory: Mark = Mark.NOT_JUDGED
    functions: Mark = Mark.NOT_JUDGED
    usage: Mark = Mark.NOT_JUDGED


class Verdict(NamedTuple):
    """`reach` is the most pieces up to which every file was answered in time.

    `too_slow_at` is the number of pieces at which the referee stopped waiting, if it did.
    """

    findings: tuple[Finding, ...]
    files: int
    reach: int
    too_slow_at: int | None
    files_at_fault: int = 0
    notes: tuple[Note, ...] = ()
    checks: Checks = Checks()


class Outcome(StrEnum):
    """Of trying a saved failure again."""

    MENDED = "mended"
    STILL_FAILS = "still_fails"
    NEEDS_SANITIZER = "needs_sanitizer"  # It ran well, but this build could not show the fault.
    TOO_SLOW = "too_slow"  # On a file so large that this is no fault.
    NOT_TRIED = "not_tried"


class Retry(NamedTuple):
    path: str
    outcome: Outcome
