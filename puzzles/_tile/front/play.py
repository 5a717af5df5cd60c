"""Calendars and tilings on the page: drag, turn and flip the pieces."""

import dataclasses
from functools import cached_property, lru_cache
from itertools import islice

from msgspec.structs import replace

from puzzles._core.control import Control
from puzzles._core.errors import TimedOut
from puzzles._core.outcomes import Hint, HintKind, Level
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._protocol.game import Game
from puzzles._protocol.position import Gesture, KeptPosition, Outcome, Refusal, refuse
from puzzles._protocol.puzzle import Puzzle, Request
from puzzles._protocol.report import Obstacle
from puzzles._protocol.verbs import with_reason
from puzzles._protocol.view import (
    Button,
    Choice,
    Field,
    Notice,
    Picture,
    Result,
    Survey,
    Switch,
    Tray,
    View,
)
from puzzles._tile.check import position_fault, selection_shown
from puzzles._tile.draw import squares_of
from puzzles._tile.formats.files import parse
from puzzles._tile.front.descriptions import PRODUCTS
from puzzles._tile.front.editor.editor import Editor
from puzzles._tile.front.explanations import plain_obstacle
from puzzles._tile.front.play_generator import generated_like
from puzzles._tile.front.play_pieces import Pieces
from puzzles._tile.front.play_selection import BEGUN, Selector
from puzzles._tile.front.puzzle import Tile
from puzzles._tile.labels import Laid
from puzzles._tile.model import Challenge
from puzzles._tile.selections import Selection, open_cells
from puzzles._tile.solids.perspective import perspective
from puzzles._tile.solve import solutions
from puzzles._tile.tiling import Tiling, in_our_labels, pieces_in, tiling_of, with_placed

COUNTING_SECONDS = 2.0  # After that, a survey asks only whether there is a solution.

_NO_FLIP = "no-flip"
_HELP = "Drag pieces to the board. To turn one, select it and {} it again, or use its buttons."
_SLIDING_HELP = "Drag a piece to the board, or {} it and then its place. These pieces do not turn."
_parsed = lru_cache(maxsize=4)(parse)  # Every position of a game has the same text.


class TileGame(Game[Challenge, Tiling]):
    title = "Calendars & tilings"
    goal = "Cover the board with the pieces, so that only the marked cells show."
    opening = "datepuzzle"
    products = PRODUCTS
    rules = (_NO_FLIP,)

    @cached_property
    def puzzle(self) -> Tile:  # type: ignore[override]
        """An editor shows neither the date nor "No flipping", so neither counts there."""
        return Tile() if self.editing else Tile(leave=self._leave, flip=self._flip)

    @classmethod
    def start(
        cls, puzzle: Puzzle[Challenge, Tiling], name: str, challenge: Challenge
    ) -> KeptPosition:
        week = "sunday" if challenge.sunday_first else "monday"
        return KeptPosition(name, puzzle.format(challenge), settings={"week": week})

    def parse(self, text: str) -> Challenge:
        """The player's choice of the week's first day wins over a map's, but not over labels."""
        challenge, week = _parsed(text), self.position.settings.get("week")
        if challenge.placed_labels:  # The page calls every piece by its own name.
            challenge = dataclasses.replace(challenge, placed_labels=())
        if not week or challenge.labels:
            return challenge
        return dataclasses.replace(challenge, sunday_first=week == "sunday")

    @cached_property
    def answer(self) -> Tiling:
        return in_our_labels(self.challenge, super().answer)

    def lack(self) -> str:
        return str(self._editor.lack())

    def scene(self) -> str:
        return self._selector.scene()

    def choices(self) -> dict[str, str]:
        widgets = (widget for row in self._selector.controls() for widget in row)
        return {each.action: each.value for each in widgets if isinstance(each, Choice | Field)}

    def looking(self, **settings: str) -> KeptPosition:
        """Pieces that were laid flipped come back with the right to flip them."""
        game = self.at(super().looking(**settings))
        if not game.position.answer:
            return game.position
        flipped = {} if all(map(game._pieces.may_lie, game._pieces.laid)) else {_NO_FLIP: ""}
        return game.with_settings(**game._selector.pinned(), **flipped)

    def arrive(self) -> Outcome:
        if self.editing or not self._selector.day:
            return super().arrive()
        today = self.move(Gesture("today"))
        if not self.is_begun() or self.at(today.position).scene() == self.scene():
            return today._replace(effect="look")
        return today._replace(replaced=f"Your pieces for {self._selector.caption()} are kept.")

    def reset(self) -> Outcome:
        """A game that was begun before midnight no longer holds the calendar back."""
        outcome = super().reset()
        return outcome._replace(position=self.at(outcome.position).looking(**{BEGUN: ""}))

    def blank_answer(self) -> Tiling:
        return self._tiling({})

    def has_moves(self, answer: Tiling) -> bool:
        return not _outlines(answer) <= _outlines(self.blank_answer())

    def answered(self, answer: Tiling, **settings: str) -> KeptPosition:
        # An untouched board follows today's date. One that is begun keeps the day it was begun on.
        return super().answered(answer, **self._selector.pinned(), **settings)

    def resumed(self, answer: Tiling) -> KeptPosition:
        """The answer brings its own date."""
        shown = selection_shown(self.challenge, answer)
        settings = {} if shown is None else self._selector.settings_for(shown)
        game = self.at(self.looking(**settings))
        refuse(position_fault(self.challenge, answer, game._leave, self._flip))
        return game.answered(game._tiling(game._pieces_in(answer)))

    def generated(self, level: Level, seed: int) -> KeptPosition:
        name, challenge = generated_like(self._selector, level, seed, self._flip, self.control)
        return self.under_these_rules(self.start(self.puzzle, name, challenge))

    def switch_rule(self, rule: str, value: str) -> Outcome:
        """Pieces that lie flipped go back to the tray when flipping is forbidden."""
        game = self.at(self.with_settings(**{rule: value}))
        if not self.position.answer:
            return Outcome(game.position)
        laid = {label: at for label, at in self._pieces.laid.items() if game._pieces.may_lie(label)}
        off = len(self._pieces.laid) - len(laid)
        replaced = f"{plural(off, 'flipped piece')} went back to the tray." if off else ""
        return Outcome(game.answered(self._tiling(laid)), replaced=replaced)

    def move(self, gesture: Gesture) -> Outcome:
        if (settings := self._selector.changed_by(gesture)) is not None:
            return Outcome(self.looking(**settings))
        if gesture.action in ("previous-solution", "next-solution"):
            return self._step(1 if gesture.action == "next-solution" else -1)
        if not (change := self._pieces.after(gesture)):
            return self.without_item(gesture, "piece")
        if change.laid == self._pieces.laid and not change.poses:
            return Outcome(self.position, select=change.select)
        position = self.answered(self._tiling(change.laid), **change.poses)
        return Outcome(position, change.notice, select=change.select)

    def edit(self, gesture: Gesture) -> Outcome:
        return self._editor.respond(gesture)

    def advice(self) -> Hint[Tiling]:
        step = self.puzzle.hint(self.challenge, self.answer, control=self.control)
        if step.kind is HintKind.STEP:
            x, y = step.cells[0]
            return dataclasses.replace(step, message=f"laid piece {step.position.rows[y][x]}")
        return step if self.has_moves(self.answer) else self.hopeless()

    def portrait(self) -> Drawing:
        if (lattice := self.challenge.lattice).dimensions == 2:
            return super().portrait()
        return perspective(lattice, squares_of(self.challenge, self.solution()))

    def on_track(self) -> Notice:
        return Notice("the board can be finished from here")

    def obstacle(self) -> Obstacle | None:
        return plain_obstacle(self.challenge, self._leave, self._flip, self.control)

    def result(self) -> Result:
        day = f" for {caption}" if (caption := self._selector.caption()) else ""
        return Result(0, f"Solved{day}" + ("" if self._flip else ", without flipping"))

    def solution(self) -> Tiling:
        """One that keeps the player's pieces where they are, if there is one."""
        kept = self.puzzle.solve(self._fixing(self.answer), control=self.control)
        return kept or super().solution()

    def play_view(self) -> View:
        steps = [
            Button("Previous solution", "previous-solution", self.position.step > 1),
            Button("Next solution", "next-solution"),
        ]
        no_flip = [[Switch("No flipping", _NO_FLIP, not self._flip)]]
        help = _SLIDING_HELP if self.challenge.moves == "slide" else _HELP
        help = f"{self._selector.remark()} {help}".lstrip()
        return View(
            Picture(self._pieces.drawing()),
            help.format("click"),
            touch_help=help.format("tap"),
            score=self._selector.caption() or self._pieces.score(),
            items=self._pieces.on_board(),
            trays=[Tray("pieces", "Pieces", self._pieces.in_tray())],
            keys=self._pieces.keys,
            controls=[
                self.mode_switch(),
                *self._selector.controls(),
                steps,
                *(no_flip if self.challenge.moves == "flip" else []),
            ],
        )

    def editor_view(self) -> View:
        return self._editor.view()

    def survey(self) -> Survey | None:
        if self.editing:
            return self._editor.survey()
        if self.is_won() and not self.position.tour:
            return None
        begun = self._fixing(self._begun)
        try:
            brief = Request(Control(COUNTING_SECONDS, parent=self.control))
            total: int | None = self.puzzle.count(begun, brief).solutions
        except TimedOut:
            total = None
        if self.position.tour:
            return Survey(f"Solution {self.position.step:,}" + (f" of {total:,}" if total else ""))
        if total:
            return Survey(f"{plural(total, 'solution')} from here")
        if total is None and self.puzzle.solve(begun, control=self.control):
            return Survey("Solvable from here")
        if self.answer != self.blank_answer():
            return Survey("No solution from here", "bad")
        obstacle = self.obstacle()
        proof = Picture(obstacle.draw()) if obstacle and obstacle.draw else None
        return Survey(with_reason("No solution", obstacle), "bad", proof)

    @property
    def _flip(self) -> bool:
        return not self.is_on(_NO_FLIP)

    @cached_property
    def _leave(self) -> Selection:
        return self._selector.selection

    @cached_property
    def _selector(self) -> Selector:
        return Selector(self.challenge, self.position.settings)

    @cached_property
    def _editor(self) -> Editor:
        return Editor(self)

    @cached_property
    def _pieces(self) -> Pieces:
        return Pieces(self._selector.shown, self.answer, self.position.settings, self._flip)

    @property
    def _begun(self) -> Tiling:
        """What the player laid before stepping through its solutions."""
        tour = self.position.tour
        return self.puzzle.parse_answer(self.challenge, tour) if tour else self.answer

    def _tiling(self, laid: Laid) -> Tiling:
        return tiling_of(self.challenge, open_cells(self.challenge, self._leave), laid)

    def _pieces_in(self, tiling: Tiling) -> Laid:
        return Pieces(self.challenge, in_our_labels(self.challenge, tiling), {}, self._flip).laid

    def _fixing(self, tiling: Tiling) -> Challenge:
        """The challenge whose solutions are those that complete the tiling."""
        return with_placed(self.challenge, self._pieces_in(tiling))

    def _step(self, by: int) -> Outcome:
        """From a full board, the steps go through every solution, starting with another one."""
        fresh = not self.position.tour and self.is_won()
        begun = self.blank_answer() if fresh else self._begun
        first = max(1, self.position.step + by)
        found = solutions(
            self._fixing(begun), leave=self._leave, flip=self._flip, control=self.control
        )
        for step, solution in enumerate(islice(found, first - 1, None), first):
            if not fresh or _outlines(solution) != _outlines(self.answer):
                tour = self.puzzle.format_answer(self.challenge, begun)
                position = replace(self.answered(solution), tour=tour, step=step, assisted=True)
                outcome = Outcome(position, Notice(f"solution {step:,}", "good"))
                return self.replacing(outcome) if fresh else outcome
        if fresh or first > 1:
            return Outcome(
                self.position, Notice(f"that is the {'only' if fresh else 'last'} solution")
            )
        raise Refusal("no solution from here")


def _outlines(tiling: Tiling) -> set[tuple[object, ...]]:
    """Equal pieces may swap their labels without making another solution."""
    return set(map(tuple, pieces_in(tiling).values()))


GAME = TileGame
