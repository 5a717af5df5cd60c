"""The protocol between a puzzle and the front ends.

A challenge (C) is what a file holds. An answer (A) is a solution, whole or begun.
"""

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from importlib import import_module
from typing import (
    TYPE_CHECKING,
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
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Count, Fault, Hint, Level
from puzzles._core.text import Reading
from puzzles._drawing.model import Drawing
from puzzles._protocol.card import Card, one_of
from puzzles._protocol.options import Option
from puzzles._protocol.report import Console, Obstacle, Report

if TYPE_CHECKING:
    from puzzles._protocol.leaflet import Leaflet
    from puzzles._protocol.lesson import Lesson
    from puzzles._protocol.models import Model

C = TypeVar("C")
A = TypeVar("A")
R = TypeVar("R")
P = ParamSpec("P")

FileMaker = Callable[[int, Control], Iterator[tuple[str, str]]]  # From a seed to names and texts.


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
    json: bool = True
    small: bool = False


class Finding(NamedTuple, Generic[A]):
    """What a search for one solution came to. A `remark` on it has `fields` for JSON."""

    solution: A | None
    obstacle: Obstacle | None = None
    remark: str = ""
    fields: Mapping[str, object] = {}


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


class About(NamedTuple):
    """Facts about a puzzle that any front end may need."""

    title: str
    challenge_type: type
    suffixes: tuple[str, ...]  # Of the files that `format` writes.
    descriptions: Mapping[str, str] = {}  # Of built-in challenges, by name.
    answer_key: str = ""  # How to read an `answer_card`.
    card_needs_solution: bool = False  # Then `show` looks for one, briefly.
    has_parts_to_cut: bool = False  # Offers `print --cut-out`.
    has_calendars: bool = False  # Offers `print --dates`.


class Usage(NamedTuple):
    """A puzzle's command line."""

    verbs: tuple[Verb, ...]
    examples: Mapping[str, str]  # The arguments of an example call, by verb.
    options: tuple[Option, ...] = ()
    commands: tuple[Command, ...] = ()
    answers_are_moves: bool = False  # Offers --moves in place of an answer file.
    test_set: FileMaker | None = None  # Offers `generate --test-set`.
    lazy_modules: tuple[str, ...] = ()  # Imported first when a job is being timed.

    def import_lazy_modules(self) -> None:
        for module in ("webencodings", "puzzles._drawing.compose", *self.lazy_modules):
            import_module(module)


def with_options(function: Callable[P, R], *names: str) -> Callable[Concatenate[Any, P], R]:
    """A method that calls `function` with these fields of its puzzle as further keywords."""

    def method(puzzle: Any, /, *arguments: P.args, **keywords: P.kwargs) -> R:
        keywords.update((name, getattr(puzzle, name)) for name in names)
        return function(*arguments, **keywords)

    return method


@dataclass(frozen=True)
class Puzzle(ABC, Generic[C, A]):
    """A subclass is a frozen dataclass with a field for each of its `usage.options`.

    It binds a function with `staticmethod`, or with `with_options` if that takes some of them.
    """

    name: ClassVar[str]
    about: ClassVar[About]
    usage: ClassVar[Usage]

    # Options

    level: Level = Level.INTERMEDIATE

    @classmethod
    def configured(cls, settings: Mapping[str, Any], console: Console) -> Self:
        """The puzzle with those of `settings` that are its options."""
        names = settings.keys() & {field.name for field in fields(cls)}
        return cls(**{name: settings[name] for name in names})

    def job_options(self) -> dict[str, object]:
        """The options that are not at their defaults. They name a ledger, so must never change."""
        given = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in given if value != field.default}

    # Challenges as text

    @abstractmethod
    def parse(self, source: str | bytes, /) -> C: ...

    def read(self, source: str | bytes, /) -> Reading[C]:
        """`parse`, with its warnings."""
        return Reading(self.parse(source))

    def builtin(self, name: str, /) -> C:
        return self.parse(read_builtin(self.name, name))

    @abstractmethod
    def format(self, challenge: C, /) -> str: ...

    def suffix_for(self, text: str, /) -> str:
        """For a file that holds this result of `format`."""
        return self.about.suffixes[0]

    @abstractmethod
    def summary(self, challenge: C, /) -> str:
        """A few words for a list of challenges."""

    # Answers as text

    @abstractmethod
    def parse_answer(self, challenge: C, source: str | bytes, /) -> A: ...

    @abstractmethod
    def format_answer(self, challenge: C, answer: A, /) -> str: ...

    @abstractmethod
    def answer_fields(self, challenge: C, answer: A, /) -> dict[str, object]:
        """The answer for JSON: `solution`, and whatever stands beside it."""

    def solution_fields(self, challenge: C, solution: A, /) -> dict[str, object]:
        """`answer_fields`, with what only a whole solution has."""
        return self.answer_fields(challenge, solution)

    # Solving

    @abstractmethod
    def solve(self, challenge: C, /, *, control: Control) -> A | None: ...

    def settle(self, challenge: C, control: Control, /) -> Finding[A]:
        """A solution, or else the obstacle. A search that finds one on its way can pass it on."""
        solution = self.solve(challenge, control=control)
        if solution is None:
            return Finding(None, self.obstacle(challenge, control))
        return Finding(solution)

    def solutions(self, challenge: C, /, *, control: Control) -> Iterator[A]:
        """Needed only by puzzles that list the verb SOLVE_OR_LIST."""
        raise NotImplementedError

    def count(self, challenge: C, request: Request, /) -> Count:
        """Needed only by puzzles that list the verb COUNT."""
        raise NotImplementedError

    def obstacle(self, challenge: C, control: Control, /) -> Obstacle | None:
        """Why there is no solution. It is asked only once that is known."""
        return None

    # Helping a player

    @abstractmethod
    def check(self, challenge: C, answer: A, /, *, control: Control) -> Fault | None: ...

    @abstractmethod
    def hint(self, challenge: C, so_far: A | None, /, *, control: Control) -> Hint[A]: ...

    @abstractmethod
    def lessons(self) -> "Sequence[Lesson]":
        """The rules with pictures, as this puzzle's options have them."""

    def lessons_for(self, challenges: Sequence[C], /) -> "Sequence[Lesson]":
        """Only those that a player of these challenges needs."""
        return self.lessons()

    # Generating

    def require_level(self) -> None:
        """Refuses options that rule out `self.level`. It is asked only if the user chose that."""
        return

    @abstractmethod
    def generate(self, seed: int, /, *, control: Control) -> C:
        """A new challenge at `self.level`, which depends on the seed and the options alone."""

    @abstractmethod
    def identity(self, challenge: C, /) -> str:
        """A text that two challenges share exactly when they are equal up to symmetry."""

    def answer_identity(self, challenge: C, /, *, control: Control) -> str | None:
        """The same for a generated challenge's solution, if several challenges can share one."""
        return None

    # Drawing

    @abstractmethod
    def draw(self, challenge: C, answer: A | None, /) -> Drawing:
        """The board after the answer, or as far as the answer is legal."""

    def draw_solution(self, challenge: C, solution: A, /) -> tuple[Sequence[Drawing], str]:
        """Its steps, and a remark to print under them."""
        return [self.draw(challenge, solution)], ""

    # Paper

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

    def leaflet(self, challenge: C, dates: str, hints: bool, control: Control, /) -> "Leaflet":
        """An answer, or a hint, for each day of a year, a month or a range."""
        raise InputError(f"{self.name} has no calendars")

    def parts_to_cut(self, challenge: C, /) -> Iterable[Drawing]:
        """Each with a caption that names it in messages."""
        raise NotImplementedError

    def parts_to_print(self, challenge: C, /) -> "Iterable[Model]":
        """For a 3D printer."""
        raise NotImplementedError
