"""How a game reads its kept position, and makes the next one from it."""

from abc import ABC, abstractmethod
from functools import cached_property
from hashlib import sha256
from typing import ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec.structs import replace

from puzzles._core.control import Control
from puzzles._core.json import decode_json
from puzzles._protocol.position import KeptPosition, Outcome, Refusal
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.view import Notice

C = TypeVar("C")
A = TypeVar("A")

TYPED = "typed"  # The setting that keeps a field's faulty text until it is accepted.
DRAFT = "draft"  # The setting for what an editor holds beyond the challenge.
_BLANK = "blank"  # Set from Clear until the first edit.
_OWN, _NEW_NAME = "my-", "my-puzzle"
_UNEDITED = {part: f"unedited {part}" for part in ("name", "challenge", DRAFT, _BLANK)}


class Keeper(ABC, Generic[C, A]):
    """The part of a game that knows what a position holds, and what outlasts a move or an edit.

    Wherever a method takes settings, an empty one is removed.
    """

    rules: ClassVar[tuple[str, ...]] = ()  # The settings that are switches of the rules.
    puzzle: Puzzle[C, A]

    def __init__(self, position: KeptPosition, control: Control) -> None:
        self.position = position
        self.control = control

    @classmethod
    def start(cls, puzzle: Puzzle[C, A], name: str, challenge: C) -> KeptPosition:
        """The position on opening a challenge."""
        return KeptPosition(name, puzzle.format(challenge))

    @cached_property
    def challenge(self) -> C:
        """In an editor there may be none yet, and then its text is empty."""
        if not self.position.challenge:
            raise Refusal(self.lack())
        return self.parse(self.position.challenge)

    @cached_property
    def answer(self) -> A:
        text = self.position.answer
        return self.puzzle.parse_answer(self.challenge, text) if text else self.blank_answer()

    @property
    def editing(self) -> bool:
        return self.position.settings.get("mode") == "edit"

    @abstractmethod
    def blank_answer(self) -> A:
        """The answer before the first move."""

    def parse(self, text: str) -> C:
        return self.puzzle.parse(text)

    def lack(self) -> str:
        """Why the editor has no challenge yet."""
        return "the challenge is empty"

    def scene(self) -> str:
        """Which of a challenge's games is showing, if it has several, as a calendar has dates."""
        return ""

    def choices(self) -> dict[str, str]:
        """The value of each control that chooses the scene, by its action. Links hold these."""
        return {}

    def at(self, position: KeptPosition) -> Self:
        return type(self)(position, self.control)

    def is_on(self, rule: str) -> bool:
        return self.position.settings.get(rule) == "on"

    def under_these_rules(self, position: KeptPosition) -> KeptPosition:
        switches = {rule: "on" for rule in self.rules if self.is_on(rule)}
        return replace(position, settings=position.settings | switches)

    def with_settings(self, **settings: str) -> KeptPosition:
        merged = self.position.settings | settings
        kept = {name: value for name, value in merged.items() if settings.get(name) != ""}
        return replace(self.position, settings=kept)

    def restarted(self, **settings: str) -> KeptPosition:
        name, challenge = self.position.name, self.position.challenge
        return KeptPosition(name, challenge, settings=self.with_settings(**settings).settings)

    def answered(self, answer: A, **settings: str) -> KeptPosition:
        text = self.puzzle.format_answer(self.challenge, answer)
        return replace(self.restarted(**settings), answer=text, assisted=self._is_assisted)

    def looking(self, **settings: str) -> KeptPosition:
        """In another mode or scene. Moves made here are put aside, and any made there return."""
        here = self.position
        if here.answer or here.tour:
            moves = here.answer, here.tour, here.step, here.assisted
            settings[self._aside] = msgspec.json.encode(moves).decode()
        there = self.at(self.restarted(**settings))
        if there.editing or not (kept := there.position.settings.get(there._aside)):
            return there.position
        answer, tour, step, assisted = decode_json(kept, tuple[str, str, int, bool])
        position = there.with_settings(**{there._aside: ""})
        return replace(position, answer=answer, tour=tour, step=step, assisted=assisted)

    def in_mode(self, mode: str) -> KeptPosition:
        if (mode == "edit") == self.editing:
            return self.position
        if not self.position.challenge:
            raise Refusal(self.lack())
        unedited = dict.fromkeys(_UNEDITED.values(), "")
        return self.looking(mode="" if self.editing else mode, **unedited)

    def edited(self, challenge: C | None, **settings: str) -> Outcome:
        """The user's own challenge, named after the one that it began as."""
        before, text = self.position, self._text_of(challenge)
        if not self.is_edited:
            parts = before.settings | {"name": before.name, "challenge": before.challenge}
            settings |= {kept: parts.get(part, "") for part, kept in _UNEDITED.items()}
        name = _OWN + before.name.removeprefix(_OWN)
        position = replace(self.restarted(**settings, **{_BLANK: ""}), name=name, challenge=text)
        was_played = any(name.startswith(self._asides) for name in before.settings)
        replaced = "Your moves were for the challenge as it was." if was_played else ""
        return Outcome(position, effect="edit", replaced=replaced * (text != before.challenge))

    def cleared(self, challenge: C | None, **settings: str) -> Outcome:
        """A blank challenge, which inherits nothing. It takes the place only of another blank."""
        settings |= {"mode": "edit", _BLANK: "on"}
        position = KeptPosition(_NEW_NAME, self._text_of(challenge), settings=settings)
        is_blank = self.is_on(_BLANK) and TYPED not in self.position.settings
        return Outcome(position, effect="edit" if is_blank else "new")

    @property
    def is_edited(self) -> bool:
        """Whether the challenge has changed since the editor was opened or cleared."""
        return not self.position.settings.keys().isdisjoint(_UNEDITED.values())

    @property
    def _is_assisted(self) -> bool:
        return self.position.assisted or bool(self.position.tour)

    @property
    def _asides(self) -> str:
        """How the settings begin that keep moves on this very challenge."""
        return f"moves {sha256(self.position.challenge.encode()).hexdigest()[:12]}"

    @property
    def _aside(self) -> str:
        return f"{self._asides} {self.scene()}".rstrip()

    def _text_of(self, challenge: C | None) -> str:
        return "" if challenge is None else self.puzzle.format(challenge)

    def _unedit(self) -> Outcome:
        if not self.is_edited:
            return Outcome(self.position, Notice("nothing has been changed yet"))
        first = {part: self.position.settings.get(kept, "") for part, kept in _UNEDITED.items()}
        name, text = first.pop("name"), first.pop("challenge")
        position = self.restarted(**first, **dict.fromkeys((TYPED, *_UNEDITED.values()), ""))
        position = replace(position, name=name, challenge=text)
        return Outcome(position, effect="edit", replaced="Your edits were taken back.")
