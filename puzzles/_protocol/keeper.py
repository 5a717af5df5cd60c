"""How a game reads its kept position, and makes the next one from it."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from msgspec.structs import replace

from puzzles._core.control import Control
from puzzles._protocol.position import KeptPosition, Outcome, Refusal
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.view import Notice

C = TypeVar("C")
A = TypeVar("A")

TYPED = "typed"  # The setting that keeps a field's faulty text to be mended, until the next move.
_OWN = "my-"
_FIRST_NAME, _FIRST_TEXT = "unedited name", "unedited challenge"


class Keeper(ABC, Generic[C, A]):
    """The part of a game that knows what a position holds, and what outlasts a move or an edit."""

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

    def is_on(self, rule: str) -> bool:
        return self.position.settings.get(rule) == "on"

    def under_these_rules(self, position: KeptPosition) -> KeptPosition:
        switches = {rule: "on" for rule in self.rules if self.is_on(rule)}
        return replace(position, settings=position.settings | switches)

    def with_settings(self, **settings: str) -> KeptPosition:
        return replace(self.position, settings=self.position.settings | settings)

    def restarted(self, **settings: str) -> KeptPosition:
        name, challenge = self.position.name, self.position.challenge
        return KeptPosition(name, challenge, settings=self._settings_but(TYPED) | settings)

    def answered(self, answer: A, **settings: str) -> KeptPosition:
        text = self.puzzle.format_answer(self.challenge, answer)
        return replace(self.restarted(**settings), answer=text, assisted=self._is_assisted)

    def edited(self, challenge: C | None, **settings: str) -> KeptPosition:
        """The user's own challenge, named after the one that it began as."""
        name, before = self.position.name, self.position.challenge
        text = "" if challenge is None else self.puzzle.format(challenge)
        if not self.is_edited:
            settings |= {_FIRST_NAME: name, _FIRST_TEXT: before}
        return replace(
            self.restarted(**settings), name=_OWN + name.removeprefix(_OWN), challenge=text
        )

    @property
    def is_edited(self) -> bool:
        """Whether the challenge has changed since the editor was opened."""
        return _FIRST_TEXT in self.position.settings

    def in_mode(self, mode: str) -> KeptPosition:
        if (mode == "edit") == self.editing:
            return self.position
        if not self.position.challenge:
            raise Refusal(self.lack())
        settings = self._settings_but(TYPED, _FIRST_NAME, _FIRST_TEXT) | {"mode": mode}
        return replace(self.restarted(), settings=settings)

    @property
    def _is_assisted(self) -> bool:
        return self.position.assisted or bool(self.position.tour)

    def _settings_but(self, *names: str) -> dict[str, str]:
        return {name: value for name, value in self.position.settings.items() if name not in names}

    def _unedit(self) -> Outcome:
        if not self.is_edited:
            return Outcome(self.position, Notice("nothing has been changed yet"))
        name, text = (self.position.settings.get(key, "") for key in (_FIRST_NAME, _FIRST_TEXT))
        first = self.under_these_rules(KeptPosition(name, text, settings={"mode": "edit"}))
        return Outcome(first, Notice("the challenge is back as it was before you edited it"))
