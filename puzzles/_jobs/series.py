"""Many generated challenges from one seed."""

from collections.abc import Iterator
from functools import partial
from random import SystemRandom
from typing import Any

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._jobs.farm import Farm
from puzzles._jobs.ledger import Ledger, digest
from puzzles._protocol.options import MAX_GENERATED
from puzzles._protocol.puzzle import Puzzle

MOST_REPEATS_IN_A_ROW = 200
_MOST_SHARED_ANSWERS_IN_A_ROW = 30
_LARGEST_TASK = 8

Candidate = dict[str, Any]  # As the ledger holds it: number, text, identity and perhaps answer.


class TooFew(InputError):
    """The generator has begun to repeat itself."""


class Answers:
    """Keeps a card from giving away another's answer. Several series may share one.

    Once the answers seem to have run out, they are used again, unless they `must_differ`.
    """

    def __init__(self, must_differ: bool = False) -> None:
        self._must_differ = must_differ
        self._used: set[str] = set()
        self._refused_in_a_row = 0

    def admit(self, answer: str | None) -> bool:
        if answer is None:
            return True
        if self._refused_in_a_row == _MOST_SHARED_ANSWERS_IN_A_ROW:
            if not self._must_differ:
                return True
            self._refused_in_a_row = 0  # The next series may have other answers.
            raise TooFew(f"found only {len(self._used):,} puzzles with different answers")
        if answer in self._used:
            self._refused_in_a_row += 1
            return False
        self._used.add(answer)
        self._refused_in_a_row = 0
        return True


def drawn_seed() -> int:
    """For a user who gave none. It is short enough to type again."""
    return SystemRandom().randrange(10**9)


def series(
    puzzle: Puzzle[Any, Any],
    seed: int,
    count: int,
    jobs: int,
    scheduler: str | None,
    control: Control,
    earlier: dict[int, Candidate] | None = None,
    ledger: Ledger | None = None,
    answers: Answers | None = None,
) -> Iterator[str]:
    """The texts of the first `count` different candidates. Each candidate has a seed of its own and
    they are taken in order, so the workers' timing changes nothing."""
    if not 1 <= count <= MAX_GENERATED:
        raise InputError(f"the count must be 1 to {MAX_GENERATED:,}, not {count:,}")
    if scheduler is not None and jobs != 1:
        raise InputError("a cluster's workers decide how many cores are used: leave out the jobs")
    ready = dict(earlier or {})
    seen: set[str] = set()
    answers = answers or Answers()
    due = repeats = 0
    with Farm(partial(_make, puzzle, seed), jobs, scheduler, control) as farm:
        arriving: Iterator[tuple[list[int], list[Candidate]]] = iter(())
        while len(seen) < count:
            if due in ready:
                candidate, due = ready.pop(due), due + 1
                repeats = repeats + 1 if candidate["identity"] in seen else 0
                if repeats == MOST_REPEATS_IN_A_ROW:
                    raise TooFew(f"found only {len(seen):,} different puzzles of this kind")
                if repeats:
                    continue
                is_admitted = answers.admit(candidate.get("answer"))
                if is_admitted:
                    seen.add(candidate["identity"])
                    control.poll(fraction=len(seen) / count)
                    yield candidate["text"]
            elif finished := next(arriving, None):
                for candidate in finished[1]:
                    if ledger:
                        ledger.add(candidate)
                    ready[candidate["number"]] = candidate
            else:
                numbers = [n for n in range(due, due + count - len(seen)) if n not in ready]
                size = min(_LARGEST_TASK, 1 + len(numbers) // 64)
                arriving = farm.run(
                    [numbers[at : at + size] for at in range(0, len(numbers), size)]
                )


def _make(
    puzzle: Puzzle[Any, Any], seed: int, numbers: list[int], control: Control
) -> list[Candidate]:
    candidates = []
    for number in numbers:
        # Candidate 0 is the library's `generate(seed)`.
        challenge = puzzle.generate(seed + (number << 64), control=control)
        identity = digest(puzzle.identity(challenge))
        candidate = {"number": number, "text": puzzle.format(challenge), "identity": identity}
        if answer := puzzle.answer_identity(challenge, control=control):
            candidate["answer"] = digest(answer)
        candidates.append(candidate)
    return candidates
