"""Tokens, positions and challenges."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum
from itertools import islice

from puzzles._core.cells import Cell, describe
from puzzles._core.errors import InputError
from puzzles._core.notebook import svg_by
from puzzles._core.text import Line, plural

SIDE = 5
CELLS: tuple[Cell, ...] = tuple((x, y) for y in range(SIDE) for x in range(SIDE))
MAX_TARGETS = 3


class Invalid(Enum):
    """Why a challenge or a position is refused: the `reason` of its InputError."""

    MALFORMED = "this is not a Laser Maze file"
    UNKNOWN_NAME = "unknown name"
    BAD_GRID_SIZE = "the grid must be 5 by 5"
    BAD_TARGET_COUNT = "the number of targets must be 1 to 3"
    NO_LASER = "there is no laser, on the grid or in hand"
    TWO_LASERS = "there is more than one laser"
    TOO_MANY_TOKENS = "there are more tokens than the box holds"
    BLOCKER_IN_HAND = "the cell blocker is never in hand"
    MUST_LIGHT_NOT_TARGET = "only a target mirror can be must-light"

    def error(self, detail: str = "", at: Line | None = None) -> InputError:
        place = at[:2] if at else (None, None)
        return InputError(self.value + (detail and f": {detail}"), *place, reason=self)


class Kind(StrEnum):
    LASER = "laser"
    TARGET_MIRROR = "target mirror"
    BEAM_SPLITTER = "beam splitter"
    DOUBLE_MIRROR = "double mirror"
    CHECKPOINT = "checkpoint"
    CELL_BLOCKER = "cell blocker"


class Facing(IntEnum):
    """The way that a token faces or a beam goes. North is up."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    def turned(self, quarters: int) -> "Facing":
        """After this many quarter turns clockwise."""
        return FACINGS[(self + quarters) % 4]

    def __str__(self) -> str:
        return self.name.lower()


FACINGS = tuple(Facing)
BOX: Mapping[Kind, int] = dict(zip(Kind, (1, 5, 2, 1, 1, 1), strict=True))
LETTERS: Mapping[Kind, str] = dict(zip(Kind, "LTSMCX", strict=True))
# How each kind is written when it faces north, east, south and west. Facings that look and act
# alike share a sign.
SIGNS: Mapping[Kind, str] = {
    Kind.LASER: "^>v<",
    Kind.TARGET_MIRROR: "^>v<",
    Kind.BEAM_SPLITTER: "\\/\\/",
    Kind.DOUBLE_MIRROR: "\\/\\/",
    Kind.CHECKPOINT: "|-|-",
}


@dataclass(frozen=True)
class Token:
    """A facing of None is "?". Tokens that look and act alike are equal."""

    kind: Kind
    facing: Facing | None = field(default=None, compare=False)
    must_light: bool = False
    _sign: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.kind, Kind) or not isinstance(self.facing, Facing | None):
            raise Invalid.UNKNOWN_NAME.error("a token takes a Kind, and a Facing or None")
        if self.must_light and self.kind is not Kind.TARGET_MIRROR:
            raise Invalid.MUST_LIGHT_NOT_TARGET.error(f"this is a {self.kind}")
        sign = ""
        if self.kind in SIGNS:
            sign = "?" if self.facing is None else SIGNS[self.kind][self.facing]
        object.__setattr__(self, "_sign", sign)
        object.__setattr__(self, "must_light", bool(self.must_light))

    @property
    def is_unturned(self) -> bool:
        """Whether it still needs a facing. A blocker never does."""
        return self._sign == "?"

    @property
    def name(self) -> str:
        return f"starred {self.kind}" if self.must_light else str(self.kind)

    def turned_to(self, facing: Facing | None) -> "Token":
        return Token(self.kind, facing, self.must_light)

    def __str__(self) -> str:
        return LETTERS[self.kind] + self._sign + "*" * self.must_light


@dataclass(frozen=True, init=False)
class Position:
    """Any 25 cells, row by row from the top left, legal or not. `position[x, y]` is one of them."""

    cells: tuple[Token | None, ...]

    _repr_svg_ = svg_by("puzzles._laser.draw:draw_position")

    def __init__(self, cells: Iterable[Token | None] = (None,) * len(CELLS)) -> None:
        entries = tuple(islice(cells, len(CELLS) + 1))
        if len(entries) != len(CELLS):
            found = "more than 25" if len(entries) > len(CELLS) else len(entries)
            raise Invalid.BAD_GRID_SIZE.error(f"it has {found} cells")
        if not all(entry is None or isinstance(entry, Token) for entry in entries):
            raise Invalid.UNKNOWN_NAME.error("a cell holds a Token or None")
        object.__setattr__(self, "cells", entries)

    def __iter__(self) -> Iterator[Token | None]:
        return iter(self.cells)

    def __getitem__(self, cell: Cell) -> Token | None:
        return self.cells[_index(cell)]

    def tokens(self) -> dict[Cell, Token]:
        """The cells that are not empty, in reading order."""
        return {cell: token for cell, token in zip(CELLS, self.cells, strict=True) if token}

    def with_token(self, cell: Cell, token: Token | None) -> "Position":
        """A copy in which `cell` holds `token`, or nothing."""
        index = _index(cell)
        return Position((*self.cells[:index], token, *self.cells[index + 1 :]))

    def __str__(self) -> str:
        words = [f"{token or '.'!s:<4}" for token in self.cells]
        return "\n".join("".join(words[SIDE * y : SIDE * (y + 1)]).rstrip() for y in range(SIDE))


@dataclass(frozen=True, init=False)
class Challenge:
    """The given tokens, those to add, and how many targets to light.

    The hand is kept in the box's order and without facings, as the player chooses those.
    """

    grid: Position
    hand: tuple[Token, ...]
    targets: int

    _repr_svg_ = svg_by("puzzles._laser.draw:draw")

    def __init__(
        self, grid: Iterable[Token | None], hand: Iterable[Token] = (), targets: int = 1
    ) -> None:
        grid = grid if isinstance(grid, Position) else Position(grid)
        held = list(islice(hand, sum(BOX.values()) + 1))  # Enough to overfill the box.
        if type(targets) is not int or not 1 <= targets <= MAX_TARGETS:
            raise Invalid.BAD_TARGET_COUNT.error()
        if not all(isinstance(token, Token) for token in held):
            raise Invalid.UNKNOWN_NAME.error("the hand holds only Tokens")
        supply = Supply()
        for cell, token in grid.tokens().items():
            supply.take(token, cell)
        for token in held:
            supply.take(token)
        if supply.left[Kind.LASER]:
            raise Invalid.NO_LASER.error()
        held.sort(key=lambda token: (list(Kind).index(token.kind), not token.must_light))
        object.__setattr__(self, "grid", grid)
        object.__setattr__(self, "hand", tuple(map(lifted, held)))
        object.__setattr__(self, "targets", targets)


class Supply:
    """The box, as tokens are taken from it."""

    def __init__(self) -> None:
        self.left = dict(BOX)

    def take(self, token: Token, cell: Cell | None = None) -> None:
        """Takes a token for `cell`, or else for the hand."""
        if token.kind is Kind.CELL_BLOCKER and not cell:
            raise Invalid.BLOCKER_IN_HAND.error()
        if not self.left[token.kind]:
            where = f"at {describe(cell)}" if cell else "in hand"
            if token.kind is Kind.LASER:
                raise Invalid.TWO_LASERS.error(f"the second is {where}")
            stock = plural(BOX[token.kind], token.kind)
            raise Invalid.TOO_MANY_TOKENS.error(f"it has {stock}, and another is {where}")
        self.left[token.kind] -= 1


def lifted(token: Token) -> Token:
    """The token as it is in hand."""
    return token if token.facing is None else token.turned_to(None)


def all_tokens(challenge: Challenge) -> list[Token]:
    return [*challenge.grid.tokens().values(), *challenge.hand]


def bank(challenge: Challenge) -> list[Token]:
    """The tokens that stay in the box."""
    left = Counter(BOX) - Counter(token.kind for token in all_tokens(challenge))
    return [Token(kind) for kind in left.elements()]


def remainder(challenge: Challenge, position: Position) -> Challenge:
    """What is left to do, as a challenge in which the moves so far are given."""
    return Challenge(position, still_in_hand(challenge, position), challenge.targets)


def still_in_hand(challenge: Challenge, position: Position) -> list[Token]:
    """The tokens of the hand that the position lacks."""
    added = [token for cell, token in position.tokens().items() if not challenge.grid[cell]]
    return list((Counter(challenge.hand) - Counter(map(lifted, added))).elements())


def quarter_turned(challenge: Challenge) -> Challenge:
    """The same challenge after a quarter turn clockwise."""
    tokens = (challenge.grid[y, SIDE - 1 - x] for x, y in CELLS)
    grid = (
        token.turned_to(token.facing.turned(1)) if token and token.facing is not None else token
        for token in tokens
    )
    return Challenge(grid, challenge.hand, challenge.targets)


def is_on_grid(cell: Cell) -> bool:
    return 0 <= cell[0] < SIDE and 0 <= cell[1] < SIDE


def _index(cell: Cell) -> int:
    if not is_on_grid(cell):
        raise IndexError(f"{cell} is not on the grid")
    return SIDE * cell[1] + cell[0]
