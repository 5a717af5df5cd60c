"""A kept position as a game works with it. `codec.py` reads and writes the stored form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

S = TypeVar("S")  # The settings that only this game has.
D = TypeVar("D")  # What its editor holds beyond the challenge.

Mode = Literal["play", "edit", "card"]
"""A "card" is copied with the moves of play, which are then made its givens."""
Place = tuple[Any, ...]  # A cell of two coordinates or three.


@dataclass(frozen=True)
class Moves:
    """What the player has done in one game. The texts are those of the puzzle's answer files.

    `tour` is an answer that is being stepped through, and `step` the place in it. Moves are
    `assisted` once a hint, a solution or an opened answer has had a part in them. An answer that
    is a grid has no order, so `order` has a cell of each move, from the first to the last.
    `nudged` says that the small hint has been given since the last move.
    """

    answer: str = ""
    tour: str = ""
    step: int = 0
    assisted: bool = False
    order: tuple[Place, ...] = ()
    nudged: bool = False


class SceneKey(NamedTuple):
    """What moves that are put aside belong to: a `digest_of` a challenge, and one of its scenes."""

    challenge: str
    scene: str


@dataclass(frozen=True)
class Unedited(Generic[D]):
    """What Reset returns to in an editor."""

    name: str
    challenge: str
    content: D | None
    is_blank: bool


@dataclass(frozen=True)
class Draft(Generic[D]):
    """Work that is no part of the challenge yet."""

    content: D | None = None
    typed: str = ""  # A field's faulty text, until it is accepted.
    is_blank: bool = False  # From Clear until the first edit.
    unedited: Unedited[D] | None = None  # From the first edit until the editor is left.


@dataclass(frozen=True)
class State(Generic[S, D]):
    """`challenge` is the text of the puzzle's file, and is empty while an editor has none yet.
    `rules` are the switches of the rules that are on."""

    name: str
    challenge: str
    settings: S
    moves: Moves = Moves()
    mode: Mode = "play"
    rules: frozenset[str] = frozenset()
    draft: Draft[D] = field(default_factory=Draft)
    put_aside: Mapping[SceneKey, Moves] = field(default_factory=dict)

    def with_settings(self, settings: S) -> Self:
        return replace(self, settings=settings)

    def with_rule(self, rule: str, is_on: bool) -> Self:
        return replace(self, rules=self.rules | {rule} if is_on else self.rules - {rule})

    def with_typed(self, text: str) -> Self:
        return replace(self, draft=replace(self.draft, typed=text))

    def touring(self, tour: str, step: int) -> Self:
        return replace(self, moves=replace(self.moves, tour=tour, step=step, assisted=True))

    def nudged(self) -> Self:
        return replace(self, moves=replace(self.moves, nudged=True, assisted=True))

    def helped(self) -> Self:
        """A win from here is not the player's own."""
        return replace(self, moves=replace(self.moves, assisted=True))


def digest_of(challenge: str) -> str:
    return sha256(challenge.encode()).hexdigest()[:12]
