"""Where a book gets its challenges, and how it keeps from taking one twice."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import TimedOut
from puzzles._core.text import plural
from puzzles._print.entries import Subject

# After so many repeats in a row, or so long, a random source is taken to have nothing new.
_MOST_TRIES = 100
_MOST_SECONDS = 10


class Source(NamedTuple):
    """`name` is for messages. One that `is_random` may `make` another challenge each time."""

    name: str
    make: Callable[[Control], Subject]
    is_random: bool = False


class Chooser:
    """Challenges are one card if they are equal up to symmetry, and have the same rules and date.

    `repeats` has a warning for each listed challenge that was left out. `has_run_out` says that
    the random sources, which are all of one kind, gave too few.
    """

    def __init__(self, control: Control) -> None:
        self._control = control
        self._taken: dict[str, list[tuple[str, Subject]]] = defaultdict(list)
        self.repeats: list[str] = []
        self.has_run_out = False

    def new_subject(self, source: Source, share: Control) -> Subject | None:
        """None if the source has only what the book holds already."""
        if source.is_random and self.has_run_out:
            return None
        subject = source.make(share)
        twin = self._take(source.name, subject)
        if twin is None:
            return subject
        if not source.is_random:
            self.repeats.append(f"{source.name} is left out: it is the same puzzle as {twin}")
            return None
        another = self._try_again(source, Control(_MOST_SECONDS, parent=share))
        self.has_run_out = another is None
        return another

    def _try_again(self, source: Source, patience: Control) -> Subject | None:
        try:
            for _ in range(_MOST_TRIES):
                patience.poll()
                subject = source.make(patience)
                if self._take(source.name, subject) is None:
                    return subject
        except TimedOut:
            self._control.poll()  # The whole book's time may be up too.
        return None

    def _take(self, name: str, subject: Subject) -> str | None:
        """Notes a new card. For one that is not new, it gives the name of the first."""
        alike = self._taken[subject.puzzle.identity(subject.challenge)]
        for earlier_name, earlier in alike:
            if earlier.puzzle == subject.puzzle:
                return earlier_name
        alike.append((name, subject))
        return None


def too_few(found: int, wanted: int) -> str:
    return f"found only {plural(found, 'different puzzle')} of this kind, and not {wanted:,}"
