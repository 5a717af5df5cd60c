"""What passes between the page and a game: a position, a gesture, and what comes of the two."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from puzzles._core.cells import Cell
from puzzles._core.errors import InputError, quote
from puzzles._core.outcomes import Fault
from puzzles._protocol.state import State
from puzzles._protocol.view import Notice

Effect = Literal["step", "look", "refusal", "edit", "new"]
"""A "look" shows the same work in another way, so it is no step to undo. A "refusal" did not accept
what was sent. An "edit" changed the challenge, and "new" starts another beside it."""


class KeptPosition(Struct, frozen=True):
    """All that the page remembers. Browsers keep these, so every release must read version 1.

    A game reads it as a `State`, which says what the fields mean. All else is in `settings`.
    """

    name: str
    challenge: str
    answer: str = ""
    settings: dict[str, str] = {}
    tour: str = ""
    step: int = 0
    assisted: bool = False
    version: Literal[1] = 1


class Gesture(Struct, frozen=True):
    """What the player did, to which item and where.

    In a "drop", `cell` is where the item's least x and y land, or else `value` is a tray.
    A "stroke" is a whole drag over a board that paints, and `cells` are all that it crossed, in
    order. In "answer", `value` is the text of a saved answer.
    """

    action: str
    item: str = ""
    cell: Cell | None = None
    value: str = ""
    cells: tuple[Cell, ...] = ()

    @property
    def touched(self) -> tuple[Cell, ...]:
        """The cells of a stroke, or the one of a tap."""
        if self.cells or not self.cell:
            return self.cells
        return (self.cell,)

    def number(self, least: int, most: int) -> int:
        if self.value not in map(str, range(least, most + 1)):
            raise Refusal(f"{quote(self.value)} is not a whole number from {least} to {most}")
        return int(self.value)

    def unknown(self) -> InputError:
        return InputError(f"{quote(self.action)} cannot be done here")


class Outcome(NamedTuple):
    """The page sends `then` after a moment, unless the player does something first.

    `select` is the id of the item that is selected afterwards, or "" for none. `replaced` tells
    the player of work that is no longer on the board, and the page offers Undo beside it.
    """

    state: State[Any, Any]
    notice: Notice | None = None
    then: Gesture | None = None
    select: str = ""
    effect: Effect = "step"
    replaced: str = ""


class Refusal(Exception):
    """A gesture that the rules forbid. The position stays as it was."""

    def __init__(self, message: str, cells: Iterable[Cell] = ()) -> None:
        super().__init__(message)
        self.notice = Notice(message, "bad", tuple(cells))


def refuse(fault: Fault | None) -> None:
    if fault:
        raise Refusal(fault.message, fault.cells)
