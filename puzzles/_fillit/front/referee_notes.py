"""The referee's notes in words, and as the faults that `strict` makes of some."""

from puzzles._fillit.referee.symbols import ALLOWED
from puzzles._fillit.referee.verdicts import (
    CallFinding,
    Checks,
    Finding,
    FindingKind,
    Mark,
    Note,
    NoteKind,
    Unjudged,
    Verdict,
)

STRICT_FAULTS = {
    NoteKind.FORBIDDEN_FUNCTION: FindingKind.FORBIDDEN_FUNCTION,
    NoteKind.NO_USAGE: FindingKind.NO_USAGE,
}

_MOST_NAMES, _LONGEST_NAME = 20, 40
_MADE_OF_PRINTF = {"puts", "putchar", "fwrite", "fputs", "fputc", "putc"}
_REASONS = {
    Unjudged.SCRIPT: "it is a script",
    Unjudged.OTHER_FORMAT: "only programs for Linux and macOS can be read",
    Unjudged.STATIC: "it is linked statically, so it imports nothing",
    Unjudged.RUNTIME_LINKED_IN: (
        "a sanitizer or a coverage tool is linked into it, with calls of its own. Try a plain build"
    ),
    Unjudged.OWN_LIBRARY: "some go through a shared library. Link that in, as a .a file",
    Unjudged.NO_TOOL: "no nm here can read it. That tool comes with the compiler",
}


def in_words(note: Note) -> str:
    match note.kind:
        case NoteKind.FORBIDDEN_FUNCTION:
            words = f"it calls {_names(note)}, and may call only {', '.join(ALLOWED)}"
            if _MADE_OF_PRINTF.intersection(note.details):
                return f"{words}. Compilers turn some printf calls into puts and the like"
            return words
        case NoteKind.DOUBTFUL_FUNCTION:
            return f"it imports {_names(note)}, which a compiler may add. Only the source can tell"
        case NoteKind.FUNCTIONS_NOT_JUDGED:
            return f"its calls were not judged: {_REASONS[Unjudged(note.details[0])]}"
        case NoteKind.NO_USAGE:
            calls = " or with ".join(note.details)
            return f"with {calls} it prints no line such as 'usage: fillit source_file'"
        case NoteKind.ERROR_ON_STDERR:
            return "'error' went to stderr. Testers read stdout, so write it to descriptor 1"
        case NoteKind.LEAKS_NOT_SOUGHT if "address" in note.details:
            return (
                "leaks were not looked for. The sanitizer does that on Linux, outside a debugger, "
                "when the program ends normally"
            )
        case NoteKind.LEAKS_NOT_SOUGHT:
            return (
                "leaks were not looked for. To find them, build on Linux with -g -fsanitize=address"
            )


def strictly(verdict: Verdict) -> Verdict:
    """With the exercise's other rules as faults. What could not be judged stays a note."""
    faults: list[Finding] = [
        CallFinding(STRICT_FAULTS[note.kind], in_words(note), "", "", "", files=0)
        for note in verdict.notes
        if note.kind in STRICT_FAULTS
    ]
    return verdict._replace(
        findings=(*verdict.findings, *faults),
        notes=tuple(note for note in verdict.notes if note.kind not in STRICT_FAULTS),
        checks=Checks(*(Mark.FAIL if mark is Mark.NOTE else mark for mark in verdict.checks)),
    )


def _names(note: Note) -> str:
    names = [name[:_LONGEST_NAME] for name in note.details[:_MOST_NAMES]]
    more = len(note.details) - len(names)
    return ", ".join(names) + (f" and {more} more" if more else "")
