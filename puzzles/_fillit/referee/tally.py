"""What a program has got wrong so far: each bug once, and the checks that it has failed."""

from collections.abc import Iterable

from puzzles._fillit.referee import sanitizers
from puzzles._fillit.referee.contestant import Run
from puzzles._fillit.referee.faults import was_stopped
from puzzles._fillit.referee.marks import Check
from puzzles._fillit.referee.verdicts import Finding, FindingKind

_Bug = tuple[FindingKind, str | None, str]


class Tally:
    """A `flaw` is what was bad about a finding's input, if anything was."""

    def __init__(self) -> None:
        self.failed: set[Check] = set()
        self.files = 0
        self.files_at_fault = 0
        self._bugs: dict[_Bug, Finding] = {}

    @property
    def findings(self) -> list[Finding]:
        return list(self._bugs.values())

    @property
    def hangs_on_bad_files(self) -> int:
        hangs = self._bugs.get((FindingKind.TIMEOUT, None, "bad"))
        return hangs.files if hangs else 0

    def knows(self, finding: Finding, flaw: str | None) -> bool:
        return _bug(finding, flaw) in self._bugs

    def add(self, finding: Finding, flaw: str | None) -> None:
        """A bug's first finding stays as its example."""
        bug = _bug(finding, flaw)
        known = self._bugs.get(bug)
        self._bugs[bug] = known._replace(files=known.files + 1) if known else finding

    def count_file(self, found: list[Finding]) -> None:
        self.files += 1
        if found:
            self.files_at_fault += 1

    def mark(self, kind_of_input: Check, run: Run, found: list[Finding]) -> None:
        for finding in found:
            if finding.sanitizer:
                self.failed.add(Check.MEMORY)
                if not was_stopped(run, finding.expected):
                    continue
            self.failed.add(kind_of_input)
            if finding.kind in (FindingKind.CRASH, FindingKind.SANITIZER):
                self.failed.add(Check.NO_CRASH)
            if finding.kind is FindingKind.TIMEOUT or run.flooded:
                self.failed.add(Check.NO_HANG)


def _bug(finding: Finding, flaw: str | None) -> _Bug:
    """What tells one bug from another. Each rule has a check of its own, which may be missing or
    may crash. But a misspelt `error` or a leak is one bug, whatever was bad about the input. A
    memory error is known by its place in the program."""
    if is_memory_error(finding):
        return finding.kind, finding.sanitizer, sanitizers.site_of(finding.stderr)
    if finding.kind in (FindingKind.BAD_FILE_ACCEPTED, FindingKind.CRASH):
        return finding.kind, None, flaw or ""
    return finding.kind, finding.sanitizer, "bad" if flaw else ""


def is_memory_error(finding: Finding) -> bool:
    return finding.sanitizer not in (None, sanitizers.LEAK)


def same_fault(finding: Finding, others: Iterable[Finding]) -> Finding | None:
    """The first that is the same bug, if the kind of input is left aside."""
    return next((other for other in others if _bug(other, None) == _bug(finding, None)), None)
