"""What the puzzles' verbs return."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from puzzles._core.cells import Cell
from puzzles._core.errors import InputError, quote

A = TypeVar("A")


class Fault(NamedTuple):
    """The first thing wrong with an answer.

    `kind` is a short name for programs, `cells` are the (x, y) at fault, and `move` counts from 1
    where the answer is a list of moves.
    """

    kind: str
    message: str
    cells: tuple[Cell, ...] = ()
    move: int | None = None


class Count(NamedTuple):
    """A number of solutions. `complete` is false where a limit stopped the count."""

    solutions: int
    complete: bool = True

    def __bool__(self) -> bool:
        return self.solutions > 0


class HintKind(StrEnum):
    STEP = "step"
    FINISHED = "finished"
    DEAD_END = "dead_end"
    ILLEGAL = "illegal"


@dataclass(frozen=True)
class Hint(Generic[A]):
    """Advice on a position.

    After a step, `position` is the answer so far with that step taken, ready for the next hint.
    Otherwise it is the position as given. `cells` are the step's cells, or those at fault.
    """

    kind: HintKind
    message: str
    position: A
    cells: tuple[Cell, ...] = ()


class Level(StrEnum):
    """How hard a generated puzzle is. Each puzzle documents its measure."""

    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    ADVANCED = "advanced"
    EXPERT = "expert"

    @classmethod
    def _missing_(cls, value: object) -> "Level":
        for level in cls:
            if level == str(value).lower():
                return level
        raise InputError(f"unknown level {quote(str(value))}: choose from {', '.join(cls)}")


def require_limit(limit: int | None) -> None:
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise InputError(f"the limit must be a whole number of at least 1, not {limit!r}")


def require_sound(fault: Fault | None) -> None:
    """Stands between a solver and the user: `fault` is the rules' verdict on its solution."""
    if fault:
        raise RuntimeError(f"bug: the solver's answer breaks the rules: {fault.message}")
