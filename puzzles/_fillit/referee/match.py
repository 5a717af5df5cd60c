"""Tests a student's fillit against ours, and shrinks each kind of failure to a small file."""

import os
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator
from random import Random

from puzzles._core.cells import Shape, extent, normalised, shifted
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._fillit.format import BOX, format_box, parse, parse_answer
from puzzles._fillit.model import SHAPES
from puzzles._fillit.referee.bad_files import SPOILERS
from puzzles._fillit.referee.contestant import Run, run_program
from puzzles._fillit.referee.verdicts import Finding, FindingKind, Verdict
from puzzles._fillit.rules import legality_fault
from puzzles._fillit.solve import difference, solve

ERROR = "error\n"
MUST_FINISH_PIECES = 7
FILES_PER_SMALL_SIZE, FILES_PER_LARGE_SIZE = 12, 4
# Time-outs are what make a run long, so only so many are sat through.
PATIENCE = 3
SHRINK_TIMEOUTS = 4

Pieces = list[Shape]  # Each where it lies in its box.


def judge_program(
    program: str, seed: int, max_pieces: int, timeout: float, control: Control
) -> Verdict:
    path = program if os.path.exists(program) else shutil.which(program) or program
    with tempfile.TemporaryDirectory(prefix="fillit-referee-") as folder:
        match = _Match(os.path.abspath(path), os.path.join(folder, "pieces"), timeout, control)
        random = Random(seed)
        match.play_bad_files(random, max_pieces)
        reach, too_slow_at = match.play_good_files(random, max_pieces)
    found = sorted(match.findings.values(), key=lambda found: list(FindingKind).index(found.kind))
    return Verdict(tuple(found), match.files, reach, too_slow_at)


class _Match:
    def __init__(self, program: str, scratch: str, timeout: float, control: Control) -> None:
        self.program = program
        self.scratch = scratch
        self.timeout = timeout
        self.control = control
        # By kind, and by whether the file was bad: those are seldom the same bug.
        self.findings: dict[tuple[FindingKind, bool], Finding] = {}
        self.files = 0

    def play_bad_files(self, random: Random, max_pieces: int) -> None:
        for count in sorted({1, min(3, max_pieces)}):
            for spoiler in SPOILERS:
                hangs = self.findings.get((FindingKind.TIMEOUT, True))
                if hangs and hangs.files >= PATIENCE:
                    return
                pieces = _scattered(random, random.choices(SHAPES, k=count))
                self._record(self._try(pieces, spoiler), pieces, spoiler)

    def play_good_files(self, random: Random, max_pieces: int) -> tuple[int, int | None]:
        """Goes up in size. Returns the reach, and the size at which it gave up, if it did."""
        reach, timeouts = max_pieces, 0
        for count in range(1, max_pieces + 1):
            self.control.poll(fraction=(count - 1) / max_pieces)
            for pieces in _good_files(random, count):
                finding = self._try(pieces, None)
                slow = finding is not None and finding.kind is FindingKind.TIMEOUT
                self._record(None if slow and count > MUST_FINISH_PIECES else finding, pieces, None)
                if slow:
                    reach, timeouts = min(reach, count - 1), timeouts + 1
                    if timeouts == PATIENCE:
                        return reach, count
        return reach, None

    def _record(self, finding: Finding | None, pieces: Pieces, spoiler: str | None) -> None:
        self.files += 1
        if finding is None:
            return
        key = finding.kind, spoiler is not None
        known = self.findings.get(key)
        if known:
            self.findings[key] = known._replace(files=known.files + 1)
        else:
            self.findings[key] = self._shrunk(finding, pieces, spoiler)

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
        text = "\n".join(map(format_box, pieces))
        if spoiler:
            text = SPOILERS[spoiler](text)
        with open(self.scratch, "wb") as file:
            file.write(text.encode())
        run = run_program(self.program, self.scratch, self.timeout, self.control)
        expected = ERROR if spoiler else f"{solve(parse(text), control=self.control)}\n"
        actual = run.output.decode(errors="replace")
        fault = _misconduct(run, self.timeout)
        if fault is None and actual != expected:
            fault = _wrong_refusal(actual) if spoiler else _wrong_answer(text, expected, actual)
        if fault is None:
            return None
        context = f" (a bad file: {spoiler.replace('_', ' ')})" if spoiler else ""
        return Finding(fault[0], fault[1] + context, text, expected, actual[:2000])


def _misconduct(run: Run, timeout: float) -> tuple[FindingKind, str] | None:
    if run.signal:
        return FindingKind.CRASH, f"killed by signal {run.signal}: {signal.strsignal(run.signal)}"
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


def _good_files(random: Random, count: int) -> Iterator[Pieces]:
    if count == 1:
        yield from ([shape] for shape in SHAPES)
        yield from (_scattered(random, [shape]) for shape in SHAPES)
        return
    small = count <= MUST_FINISH_PIECES
    for index in range(FILES_PER_SMALL_SIZE if small else FILES_PER_LARGE_SIZE):
        # Repeated shapes catch faulty shortcuts for equal pieces. They are kept to the sizes
        # where even a plain backtracker is quick on them.
        shapes = random.sample(SHAPES, 2) if count <= 5 and index % 3 == 2 else SHAPES
        yield _scattered(random, random.choices(shapes, k=count))


def _scattered(random: Random, shapes: Pieces) -> Pieces:
    """Each shape anywhere in its box."""
    return [
        shifted(shape, *(random.randint(0, BOX - length) for length in extent(shape)))
        for shape in shapes
    ]


def _simplifications(pieces: Pieces) -> Iterator[Pieces]:
    """The file with one piece dropped, or with one pushed to the corner of its box."""
    if len(pieces) > 1:
        yield from (pieces[:index] + pieces[index + 1 :] for index in range(len(pieces)))
    for index, piece in enumerate(pieces):
        if piece not in SHAPES:
            yield [*pieces[:index], normalised(piece), *pieces[index + 1 :]]
