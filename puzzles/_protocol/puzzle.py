"""The protocol between a puzzle and the front ends.

A challenge (C) is what a file holds. An answer (A) is a solution, whole or begun.
"""

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from importlib import import_module
from typing import (
    Any,
    ClassVar,
    Concatenate,
    Generic,
    Literal,
    NamedTuple,
    ParamSpec,
    Self,
    TypeVar,
)

from puzzles._core.collection import read_builtin
from puzzles._core.control import Control
from puzzles._core.outcomes import Count, Fault, Hint, Level
from puzzles._core.text import Reading
from puzzles._drawing.model import Drawing
from puzzles._protocol.card import Card, one_of
from puzzles._protocol.lesson import Lesson
from puzzles._protocol.options import Option
from puzzles._protocol.report import Console, Obstacle, Report

C = TypeVar("C")
A = TypeVar("A")
R = TypeVar("R")
P = ParamSpec("P")


class Request(NamedTuple):
    """What a verb is asked besides the challenge. `draw` says whether drawings are wanted.

    Each later field is filled from the verb's option of that name.
    """

    control: Control
    answer: Any = None
    draw: bool = False
    all: bool = False
    limit: int | None = None
    jobs: int = 1
    scheduler: str | None = None
    out: str | None = None


class Table(NamedTuple):
    """A count for each selection, with a remark on them and their picture."""

    counts: Mapping[tuple[int, ...], int]
    legend: str
    draw: Callable[[], Drawing]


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
    """Work that reads its own arguments and returns an exit status.

    `respell` rewrites arguments that argparse could not read as they are.
    """

    name: str
    help: str
    example: str
    options: tuple[Option, ...]
    run: Callable[[Namespace, Console], int]
    respell: Callable[[list[str]], list[str]] = list


def with_options(function: Callable[P, R], *names: str) -> Callable[Concatenate[Any, P], R]:
    """A method that calls `function` with these fields of its puzzle as further keywords."""

    def method(puzzle: Any, /, *arguments: P.args, **keywords: P.kwargs) -> R:
        keywords.update((name, getattr(puzzle, name)) for name in names)
        return function(*arguments, **keywords)

    return method


@dataclass(frozen=True)
class Puzzle(ABC, Generic[C, A]):
    """A subclass is a frozen dataclass with a field for each of its `options`.

    It binds a function with `staticmethod`, or with `with_options` if that takes some of them.
    """

    name: ClassVar[str]
    title: ClassVar[str]  # Of a book.
    challenge_type: ClassVar[type]
    suffix: ClassVar[str]  # Of the files that `format` writes.
    other_suffixes: ClassVar[tuple[str, ...]] = ()  # Where `suffix_for` has a choice.
    descriptions: ClassVar[Mapping[str, str]] = {}  # Of built-in challenges, by name.
    verbs: ClassVar[tuple[Verb, ...]]
    examples: ClassVar[Mapping[str, str]]  # The arguments of an example call, by verb.
    options: ClassVar[tuple[Option, ...]] = ()
    commands: ClassVar[tuple[Command, ...]] = ()
    answers_are_moves: ClassVar[bool] = False  # Offers --moves in place of an answer file.
    answer_key: ClassVar[str] = ""  # How to read an `answer_card`.
    card_needs_solution: ClassVar[bool] = False  # Then `show` looks for one, briefly.
    lazy_modules: ClassVar[tuple[str, ...]] = ()  # Imported first when a job is being timed.
    holds_the_gil: ClassVar[bool] = False  # Then files run side by side in processes, not threads.

    level: Level = Level.INTERMEDIATE

    @classmethod
    def configured(cls, settings: Mapping[str, Any], console: Console) -> Self:
        """The puzzle with those of `settings` that are its options."""
        names = settings.keys() & {field.name for field in fields(cls)}
        return cls(**{name: settings[name] for name in names})

    @classmethod
    def binds(cls, method: str) -> bool:
        return getattr(cls, method) is not getattr(Puzzle, method)

    @classmethod
    def import_lazy_modules(cls) -> None:
        for module in cls.lazy_modules:
            import_module(module)

    def job_options(self) -> dict[str, object]:
        """The options that are not at their defaults. They name a ledger, so must never change."""
        given = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in given if value != field.default}

    @abstractmethod
    def parse(self, source: str | bytes, /) -> C: ...

    def read(self, source: str | bytes, /) -> Reading[C]:
        """`parse`, with its warnings."""
        return Reading(self.parse(source))

    def builtin(self, name: str) -> C:
        return self.parse(read_builtin(self.name, name))

    @abstractmethod
    def format(self, challenge: C, /) -> str: ...

    def suffix_for(self, text: str, /) -> str:
        """For a file that holds this result of `format`."""
        return self.suffix

    @abstractmethod
    def parse_answer(self, challenge: C, source: str | bytes, /) -> A: ...

    @abstractmethod
    def format_answer(self, challenge: C, answer: A, /) -> str: ...

    @abstractmethod
    def answer_fields(self, challenge: C, answer: A, /) -> dict[str, object]:
        """The answer for JSON: `solution`, and whatever stands beside it."""

    @abstractmethod
    def solve(self, challenge: C, /, *, control: Control) -> A | None: ...

    def solutions(self, challenge: C, /, *, control: Control) -> Iterator[A]:
        """A puzzle that binds this gets `solve --all`."""
        raise NotImplementedError

    def obstacle(self, challenge: C, control: Control, /) -> Obstacle | None:
        """Why there is no solution. It is asked only once that is known."""
        return None

    def count(self, challenge: C, request: Request, /) -> Count:
        """Needed only by puzzles that list the verb COUNT."""
        raise NotImplementedError

    def count_table(self, challenge: C, request: Request, /) -> Table | None:
        """What COUNT shows in place of one number, where the request calls for it."""
        return None

    @abstractmethod
    def check(self, challenge: C, answer: A, /, *, control: Control) -> Fault | None: ...

    @abstractmethod
    def hint(self, challenge: C, so_far: A | None, /, *, control: Control) -> Hint[A]: ...

    @abstractmethod
    def generate(self, seed: int, /, *, control: Control) -> C:
        """A new challenge at `self.level`, which depends on the seed and the options alone."""

    def test_set(self, seed: int, /, *, control: Control) -> Iterator[tuple[str, str]]:
        """Files for testing other solvers, as names and texts. Gives `generate --test-set`."""
        raise NotImplementedError

    @abstractmethod
    def identity(self, challenge: C, /) -> str:
        """A text that two challenges share exactly when they are equal up to symmetry."""

    @abstractmethod
    def draw(self, challenge: C, answer: A | None, /) -> Drawing:
        """The board after the answer, or as far as the answer is legal."""

    def draw_steps(self, challenge: C, solution: A, /) -> Sequence[Drawing]:
        return [self.draw(challenge, solution)]

    def legend(self, challenge: C, solution: A, /) -> str:
        """A remark to print under a solution's drawings."""
        return ""

    @abstractmethod
    def card(self, challenge: C, solution: A | None, control: Control, /) -> Card:
        """All that a player needs. Without a solution, it leaves out what only that can tell."""

    @abstractmethod
    def answer_card(self, challenge: C, solution: A, /) -> Card:
        """The solution in one picture."""

    def any_solution(self, challenge: C, control: Control, /) -> A | None:
        """`solve`, even where the card leaves the player a choice, such as the date."""
        return self.solve(challenge, control=control)

    def rivals(self, challenge: C, solution: A, control: Control, /) -> str:
        """A sentence on whether there are other solutions."""
        return one_of(self.count(challenge, Request(control, limit=2)).solutions)

    def sketch(self, challenge: C, /) -> str:
        """The challenge as the text that is easiest to read."""
        return self.format(challenge)

    def parts_to_cut(self, challenge: C, /) -> Iterable[Drawing]:
        """Each with a caption that names it in messages. Gives `print --cut-out`."""
        raise NotImplementedError

    @abstractmethod
    def lessons(self) -> Sequence[Lesson]:
        """The rules with pictures, as this puzzle's options have them."""

    @abstractmethod
    def summary(self, challenge: C, /) -> str:
        """A few words for a list of challenges."""
