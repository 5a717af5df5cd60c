"""The protocol between a puzzle and the front ends.

A challenge (C) is what a file holds. An answer (A) is a solution, whole or begun.
"""

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from puzzles._core.collection import is_builtin, read_builtin
from puzzles._core.control import Control
from puzzles._core.files import blaming, read_input
from puzzles._core.outcomes import Count, Fault, Hint, Level
from puzzles._drawing.model import Drawing
from puzzles._protocol.options import Option
from puzzles._protocol.report import Console, Report

C = TypeVar("C")
A = TypeVar("A")


class Request(NamedTuple):
    """What a verb is asked besides the challenge. `draw` says whether drawings are wanted."""

    control: Control
    answer: Any = None
    limit: int | None = None
    jobs: int = 1
    draw: bool = False


class Verb(NamedTuple):
    """Work on one challenge. The front end reads the files, keeps time and shows the reports.

    `answer` says whether an answer follows a single FILE; without one, the verb takes many files.
    """

    name: str
    help: str
    run: Callable[[Any, Any, Request], Iterator[Report]]
    options: tuple[Option, ...] = ()
    answer: Literal["required", "optional"] | None = None


class Command(NamedTuple):
    """Work that reads its own arguments and returns an exit status."""

    name: str
    help: str
    example: str
    options: tuple[Option, ...]
    run: Callable[[Namespace, Console], int]


@dataclass(frozen=True)
class Puzzle(ABC, Generic[C, A]):
    """A subclass is a frozen dataclass with a field for each of its `options`."""

    name: ClassVar[str]
    suffix: ClassVar[str]  # Of the files that `format` writes.
    verbs: ClassVar[tuple[Verb, ...]]
    examples: ClassVar[Mapping[str, str]]  # The arguments of an example call, by verb.
    options: ClassVar[tuple[Option, ...]] = ()
    commands: ClassVar[tuple[Command, ...]] = ()
    answers_are_moves: ClassVar[bool] = False  # Offers --moves in place of an answer file.
    lazy_modules: ClassVar[tuple[str, ...]] = ()  # Imported first when a job is being timed.

    level: Level = Level.INTERMEDIATE

    @classmethod
    def configured(cls, settings: Mapping[str, Any]) -> Self:
        """The puzzle with those of `settings` that are its options."""
        names = settings.keys() & {field.name for field in fields(cls)}
        return cls(**{name: settings[name] for name in names})

    @property
    def workers(self) -> Literal["threads", "processes", "none"]:
        """How several files run at once. Threads suit C searches, which release the GIL."""
        return "threads"

    @abstractmethod
    def parse(self, source: str | bytes) -> C: ...

    @abstractmethod
    def format(self, challenge: C) -> str: ...

    @abstractmethod
    def parse_answer(self, challenge: C, source: str | bytes) -> A: ...

    @abstractmethod
    def format_answer(self, challenge: C, answer: A) -> str: ...

    @abstractmethod
    def answer_fields(self, challenge: C, answer: A) -> dict[str, object]:
        """The answer for JSON: `solution`, and whatever stands beside it."""

    @abstractmethod
    def solve(self, challenge: C, control: Control) -> A | None: ...

    def count(self, challenge: C, limit: int | None, control: Control) -> Count:
        """Needed only by puzzles that list the verb COUNT."""
        raise NotImplementedError

    @abstractmethod
    def check(self, challenge: C, answer: A, control: Control) -> Fault | None: ...

    @abstractmethod
    def hint(self, challenge: C, so_far: A | None, control: Control) -> Hint[A]: ...

    @abstractmethod
    def generate(self, seed: int, control: Control) -> C:
        """A new challenge at `self.level`, which depends on the seed and the options alone."""

    @abstractmethod
    def identity(self, challenge: C) -> str:
        """A text that two challenges share exactly when they are equal up to symmetry."""

    @abstractmethod
    def draw(self, challenge: C, answer: A | None) -> Drawing:
        """The board after the answer, or as far as the answer is legal."""

    def draw_steps(self, challenge: C, solution: A) -> Sequence[Drawing]:
        return [self.draw(challenge, solution)]

    def explain(self, challenge: C, solution: A | None) -> str:
        """A remark to print beside a solution, or a simple reason why there is none."""
        return ""

    def warnings(self, challenge: C) -> Sequence[str]:
        """Oddities that the file was read in spite of, each as `LINE:COLUMN: warning: text`."""
        return ()

    @abstractmethod
    def summary(self, challenge: C) -> str:
        """A few words for a list of challenges."""

    def load(self, file: str) -> C:
        """Reads a path, `-`, or the name of a built-in challenge."""
        with blaming(file):
            if is_builtin(self.name, file):
                return self.builtin(file)
            return self.parse(read_input(file))

    def builtin(self, name: str) -> C:
        return self.parse(read_builtin(self.name, name))
