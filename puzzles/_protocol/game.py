"""The protocol between a puzzle and the page.

The page keeps a position and sends it with each gesture. A game is made for that one request: it
answers with the next position, and says how a position looks.
"""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from puzzles._core.cells import Cell
from puzzles._core.control import Control
from puzzles._core.errors import InputError, quote
from puzzles._core.outcomes import HintKind, Level
from puzzles._drawing.export import to_svg
from puzzles._protocol.puzzle import Puzzle, Request
from puzzles._protocol.verbs import with_reason
from puzzles._protocol.view import Button, Choice, File, Notice, Row, Survey, View

C = TypeVar("C")
A = TypeVar("A")


class KeptPosition(Struct, frozen=True):
    """All that the page remembers. Browsers keep these, so every release must read version 1.

    `challenge` and `answer` are the texts of the puzzle's own files. `tour` is the text of an
    answer that is being stepped through, and `step` the place in it. A position is `assisted` once
    a hint, a solution or an opened answer has had a part in it: then a win is not the player's.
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

    def number(self, least: int, most: int) -> int:
        if self.value not in map(str, range(least, most + 1)):
            raise Refusal(f"{quote(self.value)} is not a whole number from {least} to {most}")
        return int(self.value)

    def unknown(self) -> InputError:
        return InputError(f"{quote(self.action)} cannot be done here")


class Outcome(NamedTuple):
    """The page sends `then` after a moment, unless the player does something first.

    `select` is the id of the item that is selected afterwards, or "" for none.
    """

    position: KeptPosition
    notice: Notice | None = None
    then: Gesture | None = None
    select: str = ""


class Refusal(Exception):
    """A gesture that the rules forbid. The position stays as it was."""

    def __init__(self, message: str, cells: Iterable[Cell] = ()) -> None:
        super().__init__(message)
        self.notice = Notice(message, "bad", tuple(cells))


class Game(ABC, Generic[C, A]):
    """A puzzle at one position. A subclass supplies the moves and the view."""

    title: ClassVar[str]
    goal: ClassVar[str]
    opening: ClassVar[str] = ""  # The built-in challenge to start on, if not the first.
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
        return self.puzzle.parse(self.position.challenge)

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

    @abstractmethod
    def move(self, gesture: Gesture) -> Outcome:
        """Any gesture but those that all games share. Raises Refusal for an illegal one."""

    @abstractmethod
    def view(self) -> View: ...

    def survey(self) -> Survey | None:
        """News of the position that takes a search, and so arrives after the view."""
        return None

    def generated(self, level: Level, seed: int) -> KeptPosition:
        """The position on opening a new challenge, of the same kind as this one."""
        puzzle = dataclasses.replace(self.puzzle, level=level)
        challenge = puzzle.generate(seed, control=self.control)
        return self.start(puzzle, f"{level}-seed-{seed}", challenge)

    def respond(self, gesture: Gesture) -> Outcome:
        try:
            match gesture.action:
                case "look":
                    return Outcome(self.position)
                case "reset":
                    return Outcome(self.restarted())
                case "mode":
                    return Outcome(self.restarted(mode=gesture.value))
                case "hint":
                    return self._in_play().hint()
                case "check":
                    return self._in_play().check()
                case "solve":
                    return self._in_play().solve()
            return self.move(gesture)
        except Refusal as refusal:
            return Outcome(self.position, refusal.notice)

    def hint(self) -> Outcome:
        hint = self.puzzle.hint(self.challenge, self.answer, control=self.control)
        if hint.kind is HintKind.STEP:
            return Outcome(self.answered(hint.position), Notice(hint.message, "plain", hint.cells))
        finished = hint.kind is HintKind.FINISHED
        lost_at_once = hint.kind is HintKind.DEAD_END and not self.position.answer
        message = self.with_obstacle(hint.message) if lost_at_once else hint.message
        return Outcome(self.position, Notice(message, "good" if finished else "bad", hint.cells))

    def check(self) -> Outcome:
        if fault := self.puzzle.check(self.challenge, self.answer, control=self.control):
            return Outcome(self.position, Notice(fault.message, "bad", fault.cells))
        return Outcome(self.position, Notice("the answer is right", "good"))

    def solve(self) -> Outcome:
        return Outcome(self.answered(self.solution()), Notice("here is a solution", "good"))

    def solution(self) -> A:
        solution = self.puzzle.solve(self.challenge, control=self.control)
        if solution is None:
            raise Refusal(self.with_obstacle("there is no solution"))
        return solution

    def uniqueness(self) -> Survey:
        """The verdict on a challenge in an editor."""
        found = self.puzzle.count(self.challenge, Request(self.control, limit=2)).solutions
        if not found:
            return Survey(self.with_obstacle("No solution"), "bad")
        return Survey("One solution", "good") if found == 1 else Survey("Several solutions")

    def without_item(self, gesture: Gesture, noun: str) -> Outcome:
        """A click on nothing does nothing, but a key that finds nothing deserves a word."""
        advice = None if gesture.action == "tap" else Notice(f"point at a {noun} or click it first")
        return Outcome(self.position, advice)

    def is_won(self) -> bool:
        return not self.editing and not self.puzzle.check(
            self.challenge, self.answer, control=self.control
        )

    def files(self) -> list[File]:
        name, puzzle, challenge = self.position.name, self.puzzle, self.challenge
        answer = self.shown_answer()
        text = puzzle.format(challenge)
        files = [File("Challenge", name + puzzle.suffix_for(text), text)]
        if answer is not None:
            text = puzzle.format_answer(challenge, answer)
            files.append(File("Answer", f"{name}-answer.txt", text))
        picture = to_svg(puzzle.draw(challenge, answer))
        return [*files, File("Picture (SVG)", f"{name}.svg", picture)]

    def shown_answer(self) -> A | None:
        """The answer that goes into saved files."""
        return None if self.editing else self.answer

    def with_settings(self, **settings: str) -> KeptPosition:
        return replace(self.position, settings=self.position.settings | settings)

    def restarted(self, **settings: str) -> KeptPosition:
        return replace(self.with_settings(**settings), answer="", tour="", step=0)

    def answered(self, answer: A, **settings: str) -> KeptPosition:
        text = self.puzzle.format_answer(self.challenge, answer)
        return replace(self.restarted(**settings), answer=text)

    def edited(self, challenge: C) -> KeptPosition:
        text = self.puzzle.format(challenge)
        return replace(self.restarted(), name="my-challenge", challenge=text)

    def mode_switch(self, edit_label: str = "Edit") -> Row:
        mode = "edit" if self.editing else "play"
        return [Choice("Mode", "mode", mode, {"play": "Play", "edit": edit_label})]

    def with_obstacle(self, verdict: str) -> str:
        return with_reason(verdict, self.puzzle.obstacle(self.challenge, self.control))

    def _in_play(self) -> Self:
        return type(self)(self.restarted(mode="play"), self.control) if self.editing else self


class GameOfMoves(Game[C, A]):
    """A game whose answer is a list of moves, which can be replayed one at a time."""

    @abstractmethod
    def length(self, answer: A) -> int:
        """The number of moves."""

    @abstractmethod
    def beginning(self, answer: A, moves: int) -> A:
        """The answer as far as this many moves."""

    @cached_property
    def tour(self) -> A:
        return self.puzzle.parse_answer(self.challenge, self.position.tour)

    def respond(self, gesture: Gesture) -> Outcome:
        step = self.position.step
        match gesture.action:
            case "back":
                return Outcome(self.touring(self.tour, step - 1))
            case "forward":
                return Outcome(self.touring(self.tour, step + 1))
            case "replay":
                return self.replaying(self.tour, step + 1 if step < self.length(self.tour) else 0)
        return super().respond(gesture)

    def solve(self) -> Outcome:
        solution = self.solution()
        notice = Notice("here is a solution: replay it to see how it goes", "good")
        return Outcome(self.touring(solution, self.length(solution)), notice)

    def touring(self, tour: A, step: int) -> KeptPosition:
        step = max(0, min(step, self.length(tour)))
        text = self.puzzle.format_answer(self.challenge, tour)
        return replace(self.answered(self.beginning(tour, step)), tour=text, step=step)

    def replaying(self, tour: A, step: int) -> Outcome:
        then = Gesture("replay") if step < self.length(tour) else None
        return Outcome(self.touring(tour, step), then=then)

    def replay_controls(self) -> list[Row]:
        if not self.position.tour:
            return []
        step = self.position.step
        back = Button("Back", "back", step > 0)
        forward = Button("Forward", "forward", step < self.length(self.tour))
        return [[back, Button("Replay", "replay"), forward]]
