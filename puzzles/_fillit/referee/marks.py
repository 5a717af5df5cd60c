"""From what a program failed, and from its notes, to a mark for each kind of check."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from puzzles._fillit.referee.verdicts import Checks, Mark, Note, NoteKind


class Check(StrEnum):
    """The fields of `Checks` that a run can fail."""

    GOOD_FILES = "good_files"
    BAD_FILES = "bad_files"
    ARGUMENTS = "arguments"
    NO_CRASH = "no_crash"
    NO_HANG = "no_hang"
    MEMORY = "memory"


def marks(failed: Collection[Check], notes: Iterable[Note]) -> Checks:
    noted = {note.kind for note in notes}
    result = dict.fromkeys(Checks._fields, Mark.PASS)
    if NoteKind.LEAKS_NOT_SOUGHT in noted:
        result["memory"] = Mark.NOT_JUDGED
    if NoteKind.FUNCTIONS_NOT_JUDGED in noted:
        result["functions"] = Mark.NOT_JUDGED
    if NoteKind.FORBIDDEN_FUNCTION in noted:
        result["functions"] = Mark.NOTE
    if NoteKind.NO_USAGE in noted:
        result["usage"] = Mark.NOTE
    for check in failed:
        result[check] = Mark.FAIL
    return Checks(**result)
