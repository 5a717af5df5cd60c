"""Tests a student's fillit against ours, and shrinks each kind of failure to a small file."""

import os
import time
from collections.abc import Iterable
from functools import cached_property
from random import Random

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._fillit.format import parse
from puzzles._fillit.model import SHAPES
from puzzles._fillit.referee import sanitizers
from puzzles._fillit.referee.bad_files import (
    ERROR,
    SMALL_BAD_PIECES,
    large_bad_files,
    small_bad_files,
)
from puzzles._fillit.referee.cases import Case
from puzzles._fillit.referee.contestant import (
    SEES_CRLF,
    Run,
    file_with,
    locate,
    run_on_text,
    run_program,
)
from puzzles._fillit.referee.faults import (
    SHOWN_OUTPUT,
    faults_of,
    has_error_on_stderr,
    has_usage,
    misconduct,
)
from puzzles._fillit.referee.good_files import (
    FILES_PER_QUICK_SIZE,
    MUST_FINISH_PIECES,
    PIECE_BYTES,
    Pieces,
    quick_file,
    quick_sizes,
    random_files,
    text_of,
)
from puzzles._fillit.referee.marks import Check, marks
from puzzles._fillit.referee.saved import SavedFailure
from puzzles._fillit.referee.symbols import function_notes, sanitizers_of
from puzzles._fillit.referee.tally import Tally, is_memory_error, same_fault
from puzzles._fillit.referee.verdicts import (
    CallFinding,
    Finding,
    FindingKind,
    Note,
    NoteKind,
    Outcome,
    Retry,
    Verdict,
)
from puzzles._fillit.solve import solve

USAGE = "usage: fillit source_file\n"
# Time-outs are what make a run long, so only so many are sat through.
PATIENCE = 3
SHRINK_TIMEOUTS = 4
SOURCE_LINES_SECONDS = 10.0  # More than the time-out, for a sanitizer to find them.

_ONE_PIECE = text_of([SHAPES[0]])


class Match:
    """`retry`, if there are saved failures, and then `judge`."""

    def __init__(self, program: str, max_pieces: int, timeout: float, control: Control) -> None:
        self.program = locate(program)
        self.max_pieces = max_pieces
        self.timeout = timeout
        self.control = control
        self.tally = Tally()
        self.still_failing: list[Finding] = []
        self.too_slow_sizes: list[int] = []
        self.calls_without_usage: list[str] = []
        self.error_on_stderr = False

    def retry(self, failures: Iterable[SavedFailure]) -> list[Retry]:
        retries, timeouts = [], 0
        for failure in failures:
            expected, context = self._right_output(failure.text)
            pieces = 0 if expected == ERROR else (len(failure.text) + 1) // PIECE_BYTES
            if timeouts == PATIENCE or pieces > self.max_pieces:
                retries.append(Retry(failure.path, Outcome.NOT_TRIED))
                continue
            run = self._run(failure.text)
            if run.timed_out:
                timeouts += 1
            found = _in_context(faults_of(run, failure.text, expected, self.timeout), context)
            found = _excusing_slowness(found, pieces)
            self.tally.mark(Check.BAD_FILES if expected == ERROR else Check.GOOD_FILES, run, found)
            self.still_failing += found
            retries.append(Retry(failure.path, self._outcome(failure, run, found)))
        return retries

    def judge(self, seed: int) -> Verdict:
        random, for_large_files = Random(seed), Random(f"large {seed}")
        self._play_bad_files(list(small_bad_files(random, self.max_pieces)))
        self._play_odd_calls()
        if self.max_pieces > SMALL_BAD_PIECES:
            self._play_bad_files(list(large_bad_files(for_large_files, self.max_pieces)))
        too_slow_at = self._play_random_files(random)
        self._play_quick_files(for_large_files)
        self._add_saved_faults_not_met_again()

        findings = [self._with_source_lines(finding) for finding in self.tally.findings]
        findings.sort(key=lambda finding: list(FindingKind).index(finding.kind))
        reach = min(self.too_slow_sizes, default=self.max_pieces + 1) - 1
        tally, notes = self.tally, self._notes()
        checks = marks(tally.failed, notes)
        return Verdict(
            tuple(findings), tally.files, reach, too_slow_at, tally.files_at_fault, notes, checks
        )

    def _play_bad_files(self, files: Iterable[tuple[str, Pieces]]) -> None:
        for spoiler, pieces in files:
            if self.tally.hangs_on_bad_files >= PATIENCE:
                return
            if SEES_CRLF or spoiler != "crlf":
                self._play(Case(pieces, spoiler))

    def _play_odd_calls(self) -> None:
        """Accepted programs differ in what they print here, and where, and some ignore a second
        argument. But none crashes, hangs or prints without end."""
        with file_with(_ONE_PIECE) as path:
            self._play_odd_call("no argument", [], USAGE)
            self._play_odd_call("two arguments", [path, path], USAGE)
            self._play_odd_call("a missing file", [f"{path}-missing"], ERROR)
            self._play_odd_call("a directory", [os.path.dirname(path)], ERROR)

    def _play_odd_call(self, name: str, arguments: list[str], usual: str) -> None:
        call = [self.program, *arguments]
        run = run_program(call, self.timeout, self.control)
        if usual == USAGE and not has_usage(run):
            self.calls_without_usage.append(name)
        if usual == ERROR and has_error_on_stderr(run):
            self.error_on_stderr = True
        found = _in_context(misconduct(run, "", usual, self.timeout), f" (called with {name})")
        self.tally.count_file(found)
        self.tally.mark(Check.ARGUMENTS, run, found)
        for finding in found:
            if finding.sanitizer and not self.tally.knows(finding, name):
                settings = sanitizers.settings(source_lines=True)
                again = run_program(call, self._time_for_source_lines, self.control, settings)
                finding = _with_report_of(again, finding)
            self.tally.add(CallFinding(*finding), name)

    def _play_random_files(self, random: Random) -> int | None:
        """Goes up in size. Returns the size at which it gave up, if it did."""
        for count in range(1, self.max_pieces + 1):
            self.control.poll(fraction=(count - 1) / self.max_pieces)
            for pieces in random_files(random, count):
                self._play_good_file(pieces)
                if len(self.too_slow_sizes) == PATIENCE:
                    return count
        return None

    def _play_quick_files(self, random: Random) -> None:
        """Every size is tried, however slow the program was on the others."""
        for count in quick_sizes(self.max_pieces):
            for _ in range(FILES_PER_QUICK_SIZE):
                if not self._play_good_file(quick_file(random, count)):
                    break

    def _play_good_file(self, pieces: Pieces) -> bool:
        """Whether the program ended in time."""
        run = self._play(Case(pieces))
        if run.timed_out:
            self.too_slow_sizes.append(len(pieces))
        return not run.timed_out

    def _play(self, case: Case) -> Run:
        run, found = self._try(case)
        self.tally.count_file(found)
        self.tally.mark(Check.BAD_FILES if case.flaw else Check.GOOD_FILES, run, found)
        for finding in found:
            self._record(case, finding)
        return run

    def _record(self, case: Case, finding: Finding) -> None:
        if not self.tally.knows(finding, case.flaw):
            case, finding = self._true_cause(case, finding)
        if not self.tally.knows(finding, case.flaw):
            finding = self._shrunk(case, finding)
        self.tally.add(finding, case.flaw)

    def _true_cause(self, case: Case, finding: Finding) -> tuple[Case, Finding]:
        """A file with CRLF may overflow a buffer just by its length. So a spoiler is blamed for a
        crash or a memory error only if the files without it show none."""
        if finding.kind is FindingKind.CRASH or is_memory_error(finding):
            for plainer in case.unspoiled():
                run, found = self._try(plainer)
                if same := same_fault(finding, found):
                    self.tally.mark(
                        Check.BAD_FILES if plainer.flaw else Check.GOOD_FILES, run, [same]
                    )
                    return plainer, same
                if run.timed_out:
                    break
        return case, finding

    def _shrunk(self, case: Case, finding: Finding) -> Finding:
        """Simplifies the file for as long as it shows the same kind of fault."""
        deadline = time.monotonic() + max(SHRINK_TIMEOUTS * self.timeout, 2)
        simpler = case.simplifications()
        while time.monotonic() < deadline and (candidate := next(simpler, None)):
            _, found = self._try(candidate)
            if same := same_fault(finding, found):
                finding, simpler = same, candidate.simplifications()
        return finding

    def _try(self, case: Case) -> tuple[Run, list[Finding]]:
        text = case.text
        expected, _ = self._right_output(text)
        run = self._run(text)
        found = _in_context(faults_of(run, text, expected, self.timeout), case.context)
        return run, found if case.flaw else _excusing_slowness(found, len(case.pieces))

    def _run(self, text: str) -> Run:
        run = run_on_text(self.program, text, self.timeout, self.control)
        if has_error_on_stderr(run):
            self.error_on_stderr = True
        return run

    def _right_output(self, text: str) -> tuple[str, str]:
        """And for a bad file the reason, as the end of a finding's message."""
        try:
            challenge = parse(text, strict=True)
        except InputError as error:
            return ERROR, f" (a bad file: {error.message})"
        return f"{solve(challenge, control=self.control)}\n", ""

    def _outcome(self, failure: SavedFailure, run: Run, found: list[Finding]) -> Outcome:
        if found:
            return Outcome.STILL_FAILS
        if run.timed_out:
            return Outcome.TOO_SLOW
        if failure.sanitizer and failure.sanitizer not in self._sanitizers:
            return Outcome.NEEDS_SANITIZER
        return Outcome.MENDED

    def _add_saved_faults_not_met_again(self) -> None:
        """Another seed or a smaller size may have found them."""
        for finding in self.still_failing:
            if not same_fault(finding, self.tally.findings):
                self.tally.count_file([finding])
                self.tally.add(finding, "saved")

    def _notes(self) -> tuple[Note, ...]:
        notes = function_notes(self.program)
        if self.calls_without_usage:
            notes.append(Note(NoteKind.NO_USAGE, tuple(self.calls_without_usage)))
        if self.error_on_stderr:
            notes.append(Note(NoteKind.ERROR_ON_STDERR))
        has_leaked = any(found.sanitizer == sanitizers.LEAK for found in self.tally.findings)
        if not has_leaked and sanitizers.LEAK not in self._sanitizers:
            notes.append(Note(NoteKind.LEAKS_NOT_SOUGHT, tuple(sorted(self._sanitizers))))
        return tuple(notes)

    @cached_property
    def _sanitizers(self) -> set[str]:
        """Those that are at work in the program."""
        settings = sanitizers.settings(log_leak_check=True)
        runs = (
            run_on_text(self.program, text, self.timeout, self.control, settings)
            for text in (_ONE_PIECE, "")
        )
        working = sanitizers_of(self.program)
        if any(sanitizers.shows_leak_check(run.stderr) for run in runs):
            working.add(sanitizers.LEAK)
        return working

    @property
    def _time_for_source_lines(self) -> float:
        return self.timeout + SOURCE_LINES_SECONDS

    def _with_source_lines(self, finding: Finding) -> Finding:
        if not finding.sanitizer or isinstance(finding, CallFinding):
            return finding
        settings, seconds = sanitizers.settings(source_lines=True), self._time_for_source_lines
        run = run_on_text(self.program, finding.input, seconds, self.control, settings)
        return _with_report_of(run, finding)


def _in_context(found: list[Finding], context: str) -> list[Finding]:
    return [finding._replace(message=finding.message + context) for finding in found]


def _excusing_slowness(found: list[Finding], pieces: int) -> list[Finding]:
    if pieces <= MUST_FINISH_PIECES:
        return found
    return [finding for finding in found if finding.kind is not FindingKind.TIMEOUT]


def _with_report_of(run: Run, finding: Finding) -> Finding:
    for report in sanitizers.reports_in(run.stderr):
        if report.sanitizer == finding.sanitizer:
            return finding._replace(stderr=report.text[:SHOWN_OUTPUT])
    return finding
