"""The protocol between a puzzle and the page.

The page keeps a position and sends it with each gesture. A game is made for that one request: it
answers with the next position, and says how a position looks.
"""

import dataclasses
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from puzzles._core.errors import InputError
from puzzles._core.outcomes import Hint, HintKind, Level, Reason
from puzzles._drawing.export import to_svg
from puzzles._drawing.model import Drawing
from puzzles._protocol.position import Gesture, Outcome, Refusal
from puzzles._protocol.puzzle import Request
from puzzles._protocol.reasons import cited, in_sentences, with_full_stop
from puzzles._protocol.report import Obstacle
from puzzles._protocol.saved_game import A, C, SavedGame
from puzzles._protocol.state import D, Mode, S, State
from puzzles._protocol.verbs import with_reason
from puzzles._protocol.view import Button, File, Next, Notice, Result, Survey, View

_BACK_ON_TRACK = Button("Back on track", "back-on-track")


class Game(SavedGame[C, A, S, D]):
    """A puzzle at one position. A subclass supplies the moves, the editor and their views.

    Whatever it says is for a player: it names what the board shows, and never a file's signs.
    """

    title: ClassVar[str]
    goal: ClassVar[str]
    opening: ClassVar[str] = ""  # The built-in challenge to start on, if not the first.
    products: ClassVar[Mapping[str, str]] = {}  # Built-in boards that people own, with titles.
    edit_label: ClassVar[str] = "Edit"
    card_help: ClassVar[str] = ""  # What to do after "Enter a card".

    @abstractmethod
    def move(self, gesture: Gesture) -> Outcome:
        """A gesture in play that not all games share. Raises Refusal for an illegal one."""

    @abstractmethod
    def edit(self, gesture: Gesture) -> Outcome:
        """The same in the editor."""

    @abstractmethod
    def play_view(self) -> View: ...

    @abstractmethod
    def editor_view(self) -> View: ...

    @abstractmethod
    def advice(self) -> Hint[A]:
        """For a position that is not won: a step, told as done, or a dead end and its cause.

        The position of a dead end is the nearest that is on track, or else the player's own.
        """

    @abstractmethod
    def on_track(self) -> Notice:
        """What is left to do in a position that a solution goes on from."""

    @abstractmethod
    def resumed(self, answer: A) -> State[S, D]:
        """The position that shows a saved answer. Raises Refusal if no play could reach it."""

    def result(self) -> Result:
        """Of a position that is won."""
        return Result(0, "Solved")

    @classmethod
    def titles(cls) -> Mapping[str, str]:
        """What the page calls built-in challenges, where that is not their names."""
        return cls.products

    def next(self) -> Next:
        return Next()

    def has_cards(self) -> bool:
        """Whether the toy comes with cards, which its owner may want to copy."""
        return False

    def blank_card(self) -> State[S, D]:
        """Ready for a card to be copied: in a cleared editor, or else in the mode "card"."""
        editor = self.at(self.in_mode("edit"))
        return dataclasses.replace(editor.edit(Gesture("clear")).state, name="my-card")

    def as_card(self) -> C:
        """The challenge in which the moves so far are given. The mode "card" needs it."""
        raise NotImplementedError

    def held(self) -> str:
        """The id of an item that the position itself has selected."""
        return ""

    def survey(self) -> Survey | None:
        """News of the position that takes a search, and so arrives after the view."""
        return self.uniqueness() if self.editing else None

    def generated(self, level: Level, seed: int) -> State[S, D]:
        """The position on opening a new challenge, of the same kind as this one."""
        puzzle = dataclasses.replace(self.puzzle, level=level)
        challenge = puzzle.generate(seed, control=self.control)
        return self.under_these_rules(self.start(puzzle, f"{level}-seed-{seed}", challenge))

    def view(self) -> View:
        if self.editing:
            return replace(self.editor_view(), editing=True, next=self.next())
        if not self.is_in_play:
            return replace(self.play_view(), editing=True, next=self.next())
        won = self.is_won()
        result = self.result() if won and not self.is_assisted else None
        return replace(self.play_view(), won=won, result=result, next=self.next())

    def in_mode(self, mode: Mode) -> State[S, D]:
        if self.state.mode != "card":
            return super().in_mode(mode)
        card = self.text_of(self.puzzle, self.as_card())
        game = self.at(self.restarted())
        return game.looking(dataclasses.replace(game.state, mode=mode, challenge=card))

    def verify(self) -> None:
        """Raises InputError or Refusal if the position cannot be read. It never searches."""
        if self.state.moves.answer:
            self.parse_answer(self.state.moves.answer)
        elif self.state.challenge or not self.editing:
            self.parse(self.state.challenge)
        if self.editing:
            self.editor_view()

    def respond(self, gesture: Gesture) -> Outcome:
        try:
            match gesture.action:
                case "look":
                    return Outcome(self.state, effect="look")
                case "arrive":
                    return self.arrive()
                case "reset":
                    return self.unedited() if self.editing else self.reset()
                case "mode":
                    mode: Mode = "edit" if gesture.value == "edit" else "play"
                    return Outcome(self.in_mode(mode), effect="look")
                case "enter-card" if self.has_cards():
                    blank = self.under_these_rules(self.blank_card())
                    return Outcome(blank, Notice(self.card_help), effect="new")
                case _BACK_ON_TRACK.action:
                    return self._in_play().back_on_track()
                case "hint":
                    return self._in_play().hint()
                case "check":
                    return Outcome(self.state, self.check())
                case "solve":
                    game = self._in_play()
                    return _helped(game._in_place_of_moves(game.solve()))
                case "answer":
                    game = self._in_play()
                    return _helped(game.replacing(game.open_answer(gesture.value)))
                case action if action in self.rules:
                    return self.switch_rule(action, gesture.value == "on")
            return self.edit(gesture) if self.editing else self.move(gesture)
        except Refusal as refusal:
            still_held = "" if gesture.action == "tap" else gesture.item
            return Outcome(self.state, refusal.notice, select=still_held, effect="refusal")

    def arrive(self) -> Outcome:
        """The player is back for another visit."""
        return Outcome(self.state, effect="look")

    def reset(self) -> Outcome:
        replaced = "Your moves were taken off." if self.is_begun() else ""
        return Outcome(self.restarted().with_typed(""), replaced=replaced)

    def replacing(self, outcome: Outcome) -> Outcome:
        """An outcome whose answer may not go on from the player's."""
        if self.is_begun() and not self.is_kept_in(self.at(outcome.state).answer):
            return outcome._replace(replaced="Your moves were replaced.")
        return outcome

    def is_kept_in(self, answer: A) -> bool:
        """Whether the moves so far are part of that answer."""
        return self.moves_in(self.answer).items() <= self.moves_in(answer).items()

    def is_dead_end(self) -> bool:
        return not self.is_won() and self.advice().kind is not HintKind.STEP

    def is_begun(self) -> bool:
        return bool(self.state.moves.answer) and self.has_moves(self.answer)

    def has_moves(self, answer: A) -> bool:
        return answer != self.blank_answer()

    def hint(self) -> Outcome:
        """First only where to look, if the step has a reason, and then the step."""
        if self.is_won():
            return Outcome(self.state, self.check())
        advice = self.advice()
        if advice.kind is HintKind.STEP and advice.reason and not self.state.moves.nudged:
            return self.nudge(advice.reason, advice)
        return self.after_advice(advice)

    def nudge(self, reason: Reason, step: Hint[A]) -> Outcome:
        text = f"{with_full_stop(reason.nudge)} Press Hint again for the move"
        notice = Notice(text, cited=reason.cells)
        return Outcome(self.state.nudged(), notice, effect="look")

    def after_advice(self, advice: Hint[A]) -> Outcome:
        if advice.kind is not HintKind.STEP:
            return Outcome(self.state, self._dead_end(advice))
        notice = Notice(in_sentences(advice), cells=advice.cells, cited=cited(advice))
        return _helped(Outcome(self.answered(advice.position), notice))

    def back_on_track(self) -> Outcome:
        """Takes back as little as leaves a position that can be finished."""
        advice = None if self.is_won() else self.advice()
        if advice is None or advice.kind is HintKind.STEP:
            return Outcome(self.state, self.check())
        if advice.position == self.answer:
            raise Refusal(advice.message)
        notice = Notice("back on track: it can be finished from here", "good")
        return _helped(Outcome(self.answered(advice.position), notice))

    def check(self) -> Notice:
        """In an editor it judges the challenge, and in play the moves so far."""
        if not self.is_in_play:
            survey = self.survey()
            return Notice(survey.text, survey.tone) if survey else Notice(self.lack(), "bad")
        if self.is_won():
            return Notice("the answer is right", "good")
        advice = self.advice()
        if advice.kind is not HintKind.STEP:
            return self._dead_end(advice)
        left = self.on_track()
        return Notice(f"on track: {left.text}", "good", left.cells)

    def solve(self) -> Outcome:
        return Outcome(self.answered(self.solution()), Notice("here is a solution", "good"))

    def solution(self) -> A:
        solution = self.puzzle.solve(self.challenge, control=self.control)
        if solution is None:
            raise Refusal(with_reason("there is no solution", self.obstacle()))
        return solution

    def open_answer(self, text: str) -> Outcome:
        challenge = self.challenge
        try:
            state = self.resumed(self.puzzle.parse_answer(challenge, text))
        except (InputError, Refusal) as error:
            line = error.line if isinstance(error, InputError) else None
            cause = f"line {line}: {error.args[0]}" if line else error.args[0]
            raise Refusal(f"that is no answer to this challenge: {cause}") from None
        if not self.at(state).is_begun():
            raise Refusal("that answer has no moves in it")
        return Outcome(state, Notice("here is the saved answer"))

    def switch_rule(self, rule: str, is_on: bool) -> Outcome:
        return Outcome(self.state.with_rule(rule, is_on))

    def obstacle(self) -> Obstacle | None:
        return self.puzzle.obstacle(self.challenge, self.control)

    def hopeless(self) -> Hint[A]:
        """The advice on a challenge that is known to have no solution."""
        message = with_reason("this challenge has no solution", self.obstacle())
        return Hint(HintKind.DEAD_END, message, self.answer)

    def uniqueness(self) -> Survey:
        """The verdict on a challenge in an editor."""
        found = self.puzzle.count(self.challenge, Request(self.control, limit=2)).solutions
        if not found:
            return Survey(with_reason("No solution", self.obstacle()), "bad")
        return Survey("One solution", "good") if found == 1 else Survey("Several solutions")

    def without_item(self, gesture: Gesture, noun: str) -> Outcome:
        """A click on nothing does nothing, but a key that finds nothing deserves a word."""
        advice = None if gesture.action == "tap" else Notice(f"choose a {noun} first")
        return Outcome(self.state, advice)

    def is_won(self) -> bool:
        return self.is_in_play and not self.puzzle.check(
            self.challenge, self.answer, control=self.control
        )

    def files(self) -> list[File]:
        if not self.state.challenge:
            return []
        name, puzzle, challenge = self.state.name, self.puzzle, self.challenge
        answer = self.shown_answer()
        text = puzzle.format(challenge)
        files = [File("Challenge", name + puzzle.suffix_for(text), text)]
        if answer is not None:
            text = puzzle.format_answer(challenge, answer)
            files.append(File("Answer", f"{name}-answer.txt", text))
        return [*files, File("Picture (SVG)", f"{name}.svg", to_svg(self.drawing()))]

    def drawing(self) -> Drawing:
        return self.puzzle.draw(self.challenge, self.shown_answer())

    def portrait(self) -> Drawing:
        """The picture by which its owner knows one of the `products`."""
        return self.puzzle.draw(self.challenge, None if self.choices() else self.solution())

    def shown_answer(self) -> A | None:
        """The answer that goes into saved files."""
        return None if self.editing else self.answer

    def own_puzzle_buttons(self) -> list[Button]:
        """For the first row of controls in play. The page's own Done leads back."""
        edit = Button(self.edit_label, "mode", value="edit")
        return [Button("Enter a card", "enter-card"), edit] if self.has_cards() else [edit]

    def _in_play(self) -> Self:
        return self.at(self.in_mode("play"))

    def _in_place_of_moves(self, solved: Outcome) -> Outcome:
        outcome = self.replacing(solved)
        if outcome.replaced and self.is_dead_end():
            return outcome._replace(
                replaced="Your moves were a dead end, so this solution ignores them."
            )
        return outcome

    def _dead_end(self, advice: Hint[A]) -> Notice:
        remedy = None if advice.position == self.answer else _BACK_ON_TRACK
        return Notice(
            f"dead end: {in_sentences(advice)}", "bad", advice.cells, remedy, cited(advice)
        )


AnyGame = Game[Any, Any, Any, Any]


def _helped(outcome: Outcome) -> Outcome:
    return outcome._replace(state=outcome.state.helped())
