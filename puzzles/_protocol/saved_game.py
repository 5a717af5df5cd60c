"""How a game reads its state, and makes the next one from it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from puzzles._core.control import Control
from puzzles._protocol.codec import Codec, PlainCodec
from puzzles._protocol.position import KeptPosition, Outcome, Refusal
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.state import (
    D,
    Draft,
    Mode,
    Moves,
    Place,
    S,
    SceneKey,
    State,
    Unedited,
    digest_of,
)
from puzzles._protocol.view import Notice

C = TypeVar("C")
A = TypeVar("A")

_OWN, _NEW_NAME = "my-", "my-puzzle"


class SavedGame(ABC, Generic[C, A, S, D]):
    """The part of a game that knows what is saved, and what outlasts a move or an edit."""

    rules: ClassVar[tuple[str, ...]] = ()  # The switches of the rules.
    codec: ClassVar[Codec[Any, Any]] = PlainCodec()
    puzzle: Puzzle[C, A]

    def __init__(self, state: State[S, D], control: Control) -> None:
        self.state = state
        self.control = control

    @classmethod
    def restored(cls, position: KeptPosition, control: Control) -> Self:
        """Whatever a browser, a backup or a link has kept comes in here."""
        return cls(cls.upgraded(cls.codec.decode(position, cls.rules)), control)

    @classmethod
    def upgraded(cls, state: State[S, D]) -> State[S, D]:
        """What an earlier release stored, as this one would have."""
        return state

    @classmethod
    def start(cls, puzzle: Puzzle[C, A], name: str, challenge: C) -> State[S, D]:
        """The state on opening a challenge."""
        return State(name, cls.text_of(puzzle, challenge), cls.codec.read_settings({}))

    @classmethod
    def text_of(cls, puzzle: Puzzle[C, A], challenge: C) -> str:
        return puzzle.format(challenge)

    @cached_property
    def position(self) -> KeptPosition:
        """For the page to keep."""
        return self.codec.encode(self.state)

    @cached_property
    def challenge(self) -> C:
        """In an editor there may be none yet, and then its text is empty."""
        if not self.state.challenge:
            raise Refusal(self.lack())
        return self.parse(self.state.challenge)

    @cached_property
    def answer(self) -> A:
        text = self.state.moves.answer
        return self.parse_answer(text) if text else self.blank_answer()

    @property
    def settings(self) -> S:
        return self.state.settings

    @property
    def editing(self) -> bool:
        return self.state.mode == "edit"

    @property
    def is_in_play(self) -> bool:
        return self.state.mode == "play"

    @property
    def is_edited(self) -> bool:
        """Whether the challenge has changed since the editor was opened or cleared."""
        return self.state.draft.unedited is not None

    @property
    def is_assisted(self) -> bool:
        return self.state.moves.assisted or bool(self.state.moves.tour)

    @abstractmethod
    def blank_answer(self) -> A:
        """The answer before the first move."""

    def parse(self, text: str) -> C:
        return self.puzzle.parse(text)

    def parse_answer(self, text: str) -> A:
        return self.puzzle.parse_answer(self.challenge, text)

    def lack(self) -> str:
        """Why the editor has no challenge yet."""
        return "the challenge is empty"

    def scene(self) -> str:
        """Which of a challenge's games is showing, if it has several, as a calendar has dates."""
        return ""

    def choices(self) -> dict[str, str]:
        """The value of each control that chooses the scene, by its action. Links hold these."""
        return {}

    def lasting(self, settings: S) -> S:
        """Without those that any move ends."""
        return settings

    def moves_in(self, answer: A) -> Mapping[Place, object]:
        """Where an answer is a grid: what the player has put down, each by one of its cells."""
        return {}

    def order_of(self, answer: A) -> tuple[Place, ...]:
        """The cells of `moves_in` an answer that follows this one. What has changed comes last."""
        moves = self.moves_in(answer)
        before = self.moves_in(self.answer) if moves else {}
        turns = {cell: turn for turn, cell in enumerate(self.state.moves.order)}
        unchanged = [cell for cell, move in moves.items() if before.get(cell) == move]
        changed = [cell for cell, move in moves.items() if before.get(cell) != move]
        return *sorted(unchanged, key=lambda cell: turns.get(cell, -1)), *changed

    def at(self, state: State[S, D]) -> Self:
        return self if state is self.state else type(self)(state, self.control)

    def is_of(self, challenge: str) -> bool:
        """Texts are not compared, as another release may have written the challenge otherwise."""
        return bool(self.state.challenge) and self.challenge == self.parse(challenge)

    def is_on(self, rule: str) -> bool:
        return rule in self.state.rules

    def under_these_rules(self, state: State[S, D]) -> State[S, D]:
        return replace(state, rules=self.state.rules)

    def restarted(self) -> State[S, D]:
        return replace(self.state, moves=Moves(), settings=self.lasting(self.settings))

    def answered(self, answer: A) -> State[S, D]:
        text = self.puzzle.format_answer(self.challenge, answer)
        moves = Moves(text, assisted=self.is_assisted, order=self.order_of(answer))
        return replace(self.restarted(), moves=moves)

    def looking(self, elsewhere: State[S, D]) -> State[S, D]:
        """In another mode or scene. Moves made here are put aside, and any made there return."""
        moves, put_aside = self.state.moves, dict(self.state.put_aside)
        if moves.answer or moves.tour:
            put_aside[self._scene_key] = moves
        there = self.at(self.at(elsewhere).restarted())
        moves = Moves()
        if there.is_in_play:
            moves = put_aside.pop(there._scene_key, moves)
        return replace(there.state, moves=moves, put_aside=put_aside)

    def in_mode(self, mode: Mode) -> State[S, D]:
        if mode == self.state.mode:
            return self.state
        if not self.state.challenge:
            raise Refusal(self.lack())
        draft = replace(self.state.draft, unedited=None)
        return self.looking(replace(self.state, mode=mode, draft=draft))

    def edited(self, challenge: C | None, content: D | None = None) -> Outcome:
        """The user's own challenge, named after the one that it began as."""
        before, text = self.state, self._text_or_none(challenge)
        draft = before.draft
        unedited = draft.unedited or Unedited(
            before.name, before.challenge, draft.content, draft.is_blank
        )
        state = replace(
            self.restarted(),
            name=_OWN + before.name.removeprefix(_OWN),
            challenge=text,
            draft=Draft(content, draft.typed, unedited=unedited),
        )
        digest = digest_of(before.challenge)
        if text != before.challenge and any(key.challenge == digest for key in before.put_aside):
            replaced = "Your moves were for the challenge as it was."
            return Outcome(state, effect="edit", replaced=replaced)
        return Outcome(state, effect="edit")

    def cleared(
        self, challenge: C | None, content: D | None = None, settings: S | None = None
    ) -> Outcome:
        """A blank challenge, which inherits nothing. It takes the place only of another blank."""
        state = State(
            _NEW_NAME,
            self._text_or_none(challenge),
            settings or self.codec.read_settings({}),
            mode="edit",
            draft=Draft(content, is_blank=True),
        )
        was_blank = self.state.draft.is_blank and not self.state.draft.typed
        return Outcome(state, effect="edit" if was_blank else "new")

    def unedited(self) -> Outcome:
        first = self.state.draft.unedited
        if first is None:
            return Outcome(self.state, Notice("nothing has been changed yet"))
        draft = Draft(first.content, is_blank=first.is_blank)
        state = replace(self.restarted(), name=first.name, challenge=first.challenge, draft=draft)
        return Outcome(state, effect="edit", replaced="Your edits were taken back.")

    @property
    def _scene_key(self) -> SceneKey:
        return SceneKey(digest_of(self.state.challenge), self.scene())

    def _text_or_none(self, challenge: C | None) -> str:
        return "" if challenge is None else self.text_of(self.puzzle, challenge)
