"""Tests a student's fillit against ours, and shrinks each kind of failure to a small file."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from random import Random

from puzzles._core.cells import normalised
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._fillit.format import parse, parse_answer
from puzzles._fillit.model import SHAPES
from puzzles._fillit.referee.bad_files import ERROR, SPOILERS, large_bad_files
from puzzles._fillit.referee.contestant import SEES_CRLF, Run, run_program
from puzzles._fillit.referee.good_files import (
    FILES_PER_QUICK_SIZE,
    MUST_FINISH_PIECES,
    Pieces,
    quick_file,
    quick_sizes,
    random_files,
    scattered,
    text_of,
)
from puzzles._fillit.referee.verdicts import CallFinding, Finding, FindingKind, Verdict
from puzzles._fillit.rules import legality_fault
from puzzles._fillit.solve import difference, solve

USAGE = "usage: fillit source_file\n"
# Time-outs are what make a run long, so only so many are sat through.
PATIENCE = 3
SHRINK_TIMEOUTS = 4
SMALL_BAD_PIECES = 3
SHOWN_OUTPUT = 2000

_Bug = tuple[FindingKind, str]


def judge_program(
    program: str, seed: int, max_pieces: int, timeout: float, control: Control
) -> Verdict:
    path = program if os.path.exists(program) else shutil.which(program) or program
    with tempfile.TemporaryDirectory(
        prefix="fillit-referee-", ignore_cleanup_errors=True
    ) as folder:
        match = _Match(os.path.abspath(path), os.path.join(folder, "pieces"), timeout, control)
        random, for_large_files = Random(seed), Random(f"large {seed}")
        match.play_bad_files(_small_bad_files(random, max_pieces))
        match.play_odd_calls()
        if max_pieces > SMALL_BAD_PIECES:
            match.play_bad_files(large_bad_files(for_large_files, max_pieces))
        too_slow_at = match.play_random_files(random, max_pieces)
        match.play_quick_files(for_large_files, max_pieces)
    reach = min(match.too_slow_sizes, default=max_pieces + 1) - 1
    found = sorted(match.findings.values(), key=lambda found: list(FindingKind).index(found.kind))
    return Verdict(tuple(found), match.files, reach, too_slow_at)


class _Match:
    def __init__(self, program: str, scratch: str, timeout: float, control: Control) -> None:
        self.program = program
        self.scratch = scratch
        self.timeout = timeout
        self.control = control
        self.findings: dict[_Bug, Finding] = {}
        self.files = 0
        self.too_slow_sizes: list[int] = []

    def play_bad_files(self, files: Iterable[tuple[str, Pieces]]) -> None:
        for spoiler, pieces in files:
            if self._hangs_on_bad_input():
                return
            if SEES_CRLF or spoiler != "crlf":
                self._record(self._try(pieces, spoiler), pieces, spoiler)

    def play_odd_calls(self) -> None:
        """Accepted programs differ in what they print here, and where, and some ignore a second
        argument. But none crashes, hangs or prints without end."""
        with open(self.scratch, "wb") as file:
            file.write(text_of([SHAPES[0]]).encode())
        for name, arguments, usual in (
            ("no argument", [], USAGE),
            ("two arguments", [self.scratch, self.scratch], USAGE),
            ("a missing file", [f"{self.scratch}-missing"], ERROR),
            ("a directory", [os.path.dirname(self.scratch)], ERROR),
        ):
            if self._hangs_on_bad_input():
                return
            run = run_program([self.program, *arguments], self.timeout, self.control)
            self.files += 1
            if fault := _misconduct(run, self.timeout):
                kind, message = fault[0], f"{fault[1]} (called with {name})"
                found = CallFinding(kind, message, "", usual, run.output[:SHOWN_OUTPUT])
                self._count(_bug(kind, name), found)

    def play_random_files(self, random: Random, max_pieces: int) -> int | None:
        """Goes up in size. Returns the size at which it gave up, if it did."""
        for count in range(1, max_pieces + 1):
            self.control.poll(fraction=(count - 1) / max_pieces)
            for pieces in random_files(random, count):
                self._play_good_file(pieces)
                if len(self.too_slow_sizes) == PATIENCE:
                    return count
        return None

    def play_quick_files(self, random: Random, max_pieces: int) -> None:
        """Every size is tried, however slow the program was on the others."""
        for count in quick_sizes(max_pieces):
            for _ in range(FILES_PER_QUICK_SIZE):
                if not self._play_good_file(quick_file(random, count)):
                    break

    def _play_good_file(self, pieces: Pieces) -> bool:
        """Whether the program ended in time."""
        finding = self._try(pieces, None)
        slow = finding is not None and finding.kind is FindingKind.TIMEOUT
        self._record(None if slow and len(pieces) > MUST_FINISH_PIECES else finding, pieces, None)
        if slow:
            self.too_slow_sizes.append(len(pieces))
        return not slow

    def _hangs_on_bad_input(self) -> bool:
        hangs = self.findings.get(_bug(FindingKind.TIMEOUT, "any"))
        return hangs is not None and hangs.files >= PATIENCE

    def _record(self, finding: Finding | None, pieces: Pieces, spoiler: str | None) -> None:
        self.files += 1
        if finding:
            bug = _bug(finding.kind, spoiler)
            self._count(
                bug, finding if bug in self.findings else self._shrunk(finding, pieces, spoiler)
            )

    def _count(self, bug: _Bug, example: Finding) -> None:
        known = self.findings.get(bug)
        self.findings[bug] = known._replace(files=known.files + 1) if known else example

    def _shrunk(self, finding: Finding, pieces: Pieces, spoiler: str | None) -> Finding:
        """Simplifies the file for as long as it shows the same kind of fault."""
        deadline = time.monotonic() + max(SHRINK_TIMEOUTS * self.timeout, 2)
        simpler = _simplifications(pieces)
        while time.monotonic() < deadline and (candidate := next(simpler, None)):
            again = self._try(candidate, spoiler)
            if again and again.kind is finding.kind:
                finding, simpler = again, _simplifications(candidate)
        return finding

    def _try(self, pieces: Pieces, spoiler: str | None) -> Finding | None:
        text = text_of(pieces)
        if spoiler:
            text = SPOILERS[spoiler](text)
        with open(self.scratch, "wb") as file:
            file.write(text.encode())
        run = run_program([self.program, self.scratch], self.timeout, self.control)
        expected = ERROR if spoiler else f"{solve(parse(text), control=self.control)}\n"
        actual = run.output
        fault = _misconduct(run, self.timeout)
        if fault is None and actual != expected:
            fault = _wrong_refusal(actual) if spoiler else _wrong_answer(text, expected, actual)
        if fault is None:
            return None
        context = f" (a bad file: {spoiler.replace('_', ' ')})" if spoiler else ""
        return Finding(fault[0], fault[1] + context, text, expected, actual[:SHOWN_OUTPUT])


def _bug(kind: FindingKind, bad_input: str | None) -> _Bug:
    """What tells one bug from another. Each rule has a check of its own, which may be missing or
    may crash. But a misspelt `error` is one bug, whatever was bad about the input."""
    if kind in (FindingKind.BAD_FILE_ACCEPTED, FindingKind.CRASH):
        return kind, bad_input or ""
    return kind, "bad" if bad_input else ""


def _small_bad_files(random: Random, max_pieces: int) -> Iterator[tuple[str, Pieces]]:
    for count in sorted({1, min(SMALL_BAD_PIECES, max_pieces)}):
        for spoiler in SPOILERS:
            yield spoiler, scattered(random, random.choices(SHAPES, k=count))


def _misconduct(run: Run, timeout: float) -> tuple[FindingKind, str] | None:
    if run.crash:
        return FindingKind.CRASH, run.crash
    if run.timed_out:
        return FindingKind.TIMEOUT, f"still running after {timeout:g} s"
    if run.flooded:
        return FindingKind.ILLEGAL_OUTPUT, "it printed without end"
    return None


def _wrong_refusal(actual: str) -> tuple[FindingKind, str]:
    if not actual.strip() or "error" in actual.lower():
        return FindingKind.ILLEGAL_OUTPUT, "it must print exactly 'error' and a newline on stdout"
    return FindingKind.BAD_FILE_ACCEPTED, "it should have printed 'error'"


def _wrong_answer(text: str, expected: str, actual: str) -> tuple[FindingKind, str]:
    if actual.lower().startswith("error"):
        return FindingKind.GOOD_FILE_REFUSED, "it printed 'error' for a valid file"
    challenge = parse(text)
    try:
        packing = parse_answer(challenge, actual)
    except InputError as error:
        return FindingKind.ILLEGAL_OUTPUT, f"its output is not a grid: {error.message}"
    if illegal := legality_fault(challenge, packing):
        return FindingKind.ILLEGAL_OUTPUT, illegal.message
    if fault := difference(packing, parse_answer(challenge, expected)):
        kind = FindingKind.NOT_FIRST if fault.kind == "not_first" else FindingKind.WRONG_SIZE
        return kind, fault.message
    return FindingKind.ILLEGAL_OUTPUT, "the grid is right, but its case, spaces or newlines are not"


def _simplifications(pieces: Pieces) -> Iterator[Pieces]:
    """The file with one piece dropped, or with one pushed to the corner of its box."""
    if len(pieces) > MUST_FINISH_PIECES:
        yield pieces[:-1]  # Likeliest to keep a quick file quick.
    if len(pieces) > 1:
        yield from (pieces[:index] + pieces[index + 1 :] for index in range(len(pieces)))
    for index, piece in enumerate(pieces):
        if piece not in SHAPES:
            yield [*pieces[:index], normalised(piece), *pieces[index + 1 :]]
