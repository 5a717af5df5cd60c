"""Where a book gets its challenges, and how it keeps from taking one twice."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError, TimedOut
from puzzles._core.outcomes import Level
from puzzles._core.text import plural
from puzzles._print.entries import Subject

# After so many repeats in a row, or so long, a random source is taken to have nothing new.
_MOST_TRIES = 100
_MOST_SECONDS = 10


class Source(NamedTuple):
    """`name` is for messages. One that has a `level` may `make` another challenge each time."""

    name: str
    make: Callable[[Control], Subject]
    level: Level | None = None


class Chooser:
    """Challenges are one card if they are equal up to symmetry, and have the same rules and date.
    With `answers_differ`, so are new ones that have the same answer.

    `repeats` has a warning for each listed challenge that was left out. `run_out` has the levels
    that gave too few new ones.
    """

    def __init__(self, control: Control, answers_differ: bool = False) -> None:
        self._control, self._answers_differ = control, answers_differ
        self._taken: dict[str, list[tuple[str, Subject]]] = defaultdict(list)
        self.repeats: list[str] = []
        self.run_out: set[Level] = set()

    def new_subject(self, source: Source, share: Control) -> Subject | None:
        """None if the source has only what the book holds already."""
        if source.level in self.run_out:
            return None
        subject = source.make(share)
        twin = self._take(source, subject, share)
        if twin is None:
            return subject
        if source.level is None:
            self.repeats.append(f"{source.name} is left out: it is the same puzzle as {twin}")
            return None
        another = self._try_again(source, Control(_MOST_SECONDS, parent=share))
        if another is None:
            self.run_out.add(source.level)
        return another

    def _try_again(self, source: Source, patience: Control) -> Subject | None:
        try:
            for _ in range(_MOST_TRIES):
                patience.poll()
                subject = source.make(patience)
                if self._take(source, subject, patience) is None:
                    return subject
        except TimedOut:
            self._control.poll()  # The whole book's time may be up too.
        return None

    def _take(self, source: Source, subject: Subject, control: Control) -> str | None:
        """Notes a new card. For one that is not new, it gives the name of the first."""
        puzzle, challenge = subject.puzzle, subject.challenge
        answer = None
        if self._answers_differ and source.level:
            answer = puzzle.answer_identity(challenge, control=control)
        alike = self._taken[answer or puzzle.identity(challenge)]
        for earlier_name, earlier in alike:
            if earlier.puzzle == puzzle:
                return earlier_name
        alike.append((source.name, subject))
        return None


def rising_shares(first: Level, last: Level, count: int) -> dict[Level, int]:
    """Equal shares of a book that rises. The easier levels get what is left over."""
    levels = list(Level)
    rising = levels[levels.index(first) : levels.index(last) + 1]
    if not rising:
        raise InputError(f"a book cannot rise from {first} to {last}: swap them")
    if count < len(rising):
        raise InputError(f"a book from {first} to {last} needs at least {len(rising)} puzzles")
    return {level: len(range(index, count, len(rising))) for index, level in enumerate(rising)}


def too_few(found: int, wanted: int) -> str:
    return f"found only {plural(found, 'different puzzle')} of this kind, and not {wanted:,}"
