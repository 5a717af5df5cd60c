"""What the puzzles' verbs return."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from math import inf
from numbers import Real
from typing import Any, Generic, NamedTuple, TypeVar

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
    """A number of solutions. `complete` is false where a limit stopped the count.

    A complete count compares, hashes and calculates as its number. An incomplete one stands for
    that number or more, and raises InputError where the result would depend on which.
    """

    solutions: int
    complete: bool = True

    def __bool__(self) -> bool:
        return self.solutions > 0

    def __index__(self) -> int:
        if not self.complete:
            raise InputError(
                f"the count stopped at its limit, so it is {self.solutions:,} or more: "
                "use .solutions for the number found, or count with a higher limit"
            )
        return self.solutions

    def __hash__(self) -> int:
        return hash(self.solutions if self.complete else tuple(self))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Real):
            return self >= other and self <= other
        return tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return self._compare(operator.lt, other)

    def __le__(self, other: Any) -> bool:
        return self._compare(operator.le, other)

    def __gt__(self, other: Any) -> bool:
        return self._compare(operator.gt, other)

    def __ge__(self, other: Any) -> bool:
        return self._compare(operator.ge, other)

    def _compare(self, holds: Callable[[Any, Any], bool], other: Any) -> bool:
        if isinstance(other, tuple):
            return holds(tuple(self), tuple(other))
        holds_however_many = holds(inf, other)
        if holds(self.solutions, other) == holds_however_many:
            return holds_however_many
        return holds(int(self), other)

    def __add__(self, other: Any) -> Any:
        return int(self) + other

    def __radd__(self, other: Any) -> Any:
        return other + int(self)

    def __sub__(self, other: Any) -> Any:
        return int(self) - other

    def __rsub__(self, other: Any) -> Any:
        return other - int(self)

    def __mul__(self, other: Any) -> Any:
        return int(self) * other

    def __rmul__(self, other: Any) -> Any:
        return other * int(self)

    def __truediv__(self, other: Any) -> Any:
        return int(self) / other

    def __rtruediv__(self, other: Any) -> Any:
        return other / int(self)

    def __floordiv__(self, other: Any) -> Any:
        return int(self) // other

    def __rfloordiv__(self, other: Any) -> Any:
        return other // int(self)

    def __mod__(self, other: Any) -> Any:
        return int(self) % other

    def __rmod__(self, other: Any) -> Any:
        return other % int(self)

    def __format__(self, spec: str) -> str:
        """With a format such as `,` it is its number, and with none it is as `str` gives it."""
        return format(int(self), spec) if spec else str(self)


class HintKind(StrEnum):
    STEP = "step"
    FINISHED = "finished"
    DEAD_END = "dead_end"
    ILLEGAL = "illegal"


@dataclass(frozen=True)
class Reason:
    """Why a step is forced, or why a position is lost.

    `kind` is a short name for programs, and `message` says it in one sentence. `nudge` is the
    small hint, which says only where to look: at `cells`. `facts` has what the kind claims.
    """

    kind: str
    message: str
    nudge: str
    cells: tuple[Cell, ...] = ()
    facts: Mapping[str, object] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Hint(Generic[A]):
    """Advice on a position.

    After a step, `position` is the answer so far with that step taken, ready for the next hint.
    Otherwise it is the position as given. `cells` are the step's cells, or those at fault.
    `reason` is None where no short one is known.
    """

    kind: HintKind
    message: str
    position: A
    cells: tuple[Cell, ...] = ()
    reason: Reason | None = None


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
