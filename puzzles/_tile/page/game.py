"""Calendars and tilings on the page: the game, whether its board is flat or solid."""

import dataclasses
from collections.abc import Sequence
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
from puzzles._protocol.view import Button, Notice, Picture, Result, Row, Survey, Switch, Tray, View
from puzzles._tile.commands.descriptions import PRODUCTS
from puzzles._tile.commands.explanations import plain_obstacle
from puzzles._tile.commands.puzzle import Tile
from puzzles._tile.drawing.boards import squares_of
from puzzles._tile.drawing.solids.perspective import perspective
from puzzles._tile.formats.files import parse
from puzzles._tile.lattices.base import Shape
from puzzles._tile.model.calendar.dates import is_calendar
from puzzles._tile.model.challenge import Challenge, as_played
from puzzles._tile.model.faults import position_fault, selection_shown
from puzzles._tile.model.piece_labels import CellsByLabel, Labels, LaidPiece
from puzzles._tile.model.selections import Selection, open_cells
from puzzles._tile.model.tiling import Tiling, in_our_labels, pieces_of, tiling_of, with_placed
from puzzles._tile.page.building_steps import BUILT, Building
from puzzles._tile.page.editor.editor import Editor
from puzzles._tile.page.flat_pieces import Pieces
from puzzles._tile.page.new_cards import generated_like
from puzzles._tile.page.peg_placing import PLACING, Pegs
from puzzles._tile.page.selector import BEGUN, Selector
from puzzles._tile.page.small_hints import HINTED, smaller_hint
from puzzles._tile.page.solid_pieces import CHOSEN, HELD, SolidPieces, turned_by
from puzzles._tile.verbs.solve import solutions

COUNTING_SECONDS = 2.0  # After that, a survey asks only whether there is a solution.

_NO_FLIP, _CLUES = "no-flip", "with-clues"
_UNFINISHED = dict.fromkeys((HELD, CHOSEN, BUILT, PLACING), "")  # Settings that any move ends.
_HELP = "Drag pieces to the board. To turn one, select it and {0} it again, or use its buttons."
_SLIDING_HELP = "Drag a piece to the board, or {0} it and then its place. These pieces do not turn."
_CLUE_HELP = "A ring names the piece that covers its cell."
_FACE_UP = (
    "it now matters which face is up. If a piece of yours is the mirror image of ours, "
    "mirror it under Edit, Pieces"
)
_parsed = lru_cache(maxsize=4)(parse)  # Every position of a game has the same text.


class TileGame(Game[Challenge, Tiling]):
    title = "Calendars & tilings"
    goal = "Fill the board or the solid with the pieces, so that only the marked cells show."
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
        return self._selector.choices()

    def held(self) -> str:
        if self.editing:
            return self._editor.held()
        return self._solid.held if self._is_solid else ""

    def restarted(self, **settings: str) -> KeptPosition:
        return super().restarted(**_UNFINISHED | settings)

    def respond(self, gesture: Gesture) -> Outcome:
        """Undo asks for a look, and should not bring back a piece that was half laid."""
        if gesture.action == "look":
            return Outcome(self.with_settings(**{HELD: "", CHOSEN: ""}), effect="look")
        outcome = super().respond(gesture)
        game, notice = self.at(outcome.position), outcome.notice
        if notice and notice.cells and not game.editing and game._is_solid:
            places = game._solid.sheet.placed(notice.cells)
            return outcome._replace(notice=replace(notice, cells=places))
        return outcome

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
        return outcome._replace(
            position=self.at(outcome.position).looking(**{BEGUN: "", HINTED: ""})
        )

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
        refuse(position_fault(self._played, answer, game._leave))
        return game.answered(game._tiling_of(pieces_of(in_our_labels(self.challenge, answer))))

    def generated(self, level: Level, seed: int) -> KeptPosition:
        clues = self._wants_clues
        name, made = generated_like(self._selector, level, seed, self._flip, clues, self.control)
        return self.under_these_rules(self.start(self.puzzle, name, made))

    def switch_rule(self, rule: str, value: str) -> Outcome:
        """Pieces that lie flipped go back to the tray when flipping is forbidden."""
        game = self.at(self.with_settings(**{rule: value}))
        notice = None if game._flip else Notice(_FACE_UP)
        if not self.position.answer:
            return Outcome(game.position, notice)
        laid = {label: at for label, at in self._pieces.laid.items() if game._pieces.may_lie(label)}
        off = len(self._pieces.laid) - len(laid)
        replaced = f"{plural(off, 'flipped piece')} went back to the tray." if off else ""
        return Outcome(game.answered(self._tiling(laid)), notice, replaced=replaced)

    def move(self, gesture: Gesture) -> Outcome:
        if (settings := self._selector.changed_by(gesture)) is not None:
            return Outcome(self.looking(**settings))
        if gesture.action == _CLUES:
            return Outcome(self.with_settings(**{_CLUES: gesture.value}), effect="look")
        if gesture.action in ("previous-solution", "next-solution"):
            return self._step(1 if gesture.action == "next-solution" else -1)
        if self._is_solid:
            return self._move_in_solid(gesture)
        if outcome := self._pegs.respond(gesture):
            return outcome
        if not (change := self._pieces.after(gesture)):
            return self.without_item(gesture, "piece")
        if change.laid == self._pieces.laid and not change.settings:
            return Outcome(self.position, select=change.select)
        position = self.answered(self._tiling(change.laid), **change.settings)
        return Outcome(position, change.notice, select=change.select)

    def edit(self, gesture: Gesture) -> Outcome:
        return self._editor.respond(gesture)

    def hint(self) -> Outcome:
        """First which piece, then one of its cells, and only then the move."""
        if self._is_solid and self._building.is_partial:
            return self._building.go(1)
        if self.is_won():
            return super().hint()
        advice = self.advice()
        if advice.kind is not HintKind.STEP:
            return self.after_advice(advice)
        label = self._pieces.spare(self._label_laid(advice))
        name = self._pieces.name(label)
        if not (small := smaller_hint(self, self._selector.shown, name, advice.cells)):
            return self.at(self.with_settings(**{HINTED: ""})).after_advice(advice)
        notice, settings = small
        if self._is_solid:
            settings |= self._solid.holding(label, notice.cells)
        position = replace(self.answered(self.answer, **settings), assisted=True)
        return Outcome(position, notice, select=label, effect="look")

    def advice(self) -> Hint[Tiling]:
        step = self.puzzle.hint(self.challenge, self.answer, control=self.control)
        if step.kind is HintKind.STEP:
            return dataclasses.replace(step, message=f"laid piece {self._label_laid(step)}")
        return step if self.has_moves(self.answer) else self.hopeless()

    def solve(self) -> Outcome:
        outcome = super().solve()
        return self.at(outcome.position)._building.start() if self._is_solid else outcome

    def on_track(self) -> Notice:
        return Notice("the board can be finished from here")

    def obstacle(self) -> Obstacle | None:
        return plain_obstacle(self._played, self._leave, self.control)

    def result(self) -> Result:
        day = f" for {caption}" if (caption := self._selector.caption()) else ""
        return Result(0, f"Solved{day}" + ("" if self._flip else ", without flipping"))

    def solution(self) -> Tiling:
        """One that keeps the player's pieces where they are, if there is one."""
        kept = self.puzzle.solve(self._fixing(self.answer), control=self.control)
        return kept or super().solution()

    def portrait(self) -> Drawing:
        if not self._is_solid:
            return super().portrait()
        squares = squares_of(self.challenge, self.solution())
        plain = {cell: square._replace(label="") for cell, square in squares.items()}
        return perspective(self.challenge.lattice, plain)

    def view(self) -> View:
        view = super().view()
        is_unbuilt = view.won and self._is_solid and self._building.is_partial
        return replace(view, won=False, result=None) if is_unbuilt else view

    def play_view(self) -> View:
        if placing := self._pegs.view():
            return placing
        view = self._building.view(self._solid) if self._is_solid else self._flat_view()
        steps = [
            Button("Previous solution", "previous-solution", self.position.step > 1),
            Button("Next solution", "next-solution"),
        ]
        switches = [Switch("Generate with clues", _CLUES, self._wants_clues)]
        if self.challenge.moves == "flip":
            label = "No mirror images" if self._is_solid else "No flipping"
            switches.insert(0, Switch(label, _NO_FLIP, not self._flip))
        rows: list[Row] = [self.mode_switch(), *self._selector.controls(), steps]
        remarks = self._selector.remark(), _CLUE_HELP * bool(self.challenge.clues), view.help
        help = " ".join(filter(None, remarks))
        return replace(
            view,
            help=help.format("click"),
            touch_help=help.format("tap"),
            controls=[*view.controls, *rows, *([switch] for switch in switches)],
            is_calendar=is_calendar(self.challenge),
        )

    def editor_view(self) -> View:
        return self._editor.view()

    def survey(self) -> Survey | None:
        if self.editing:
            return self._editor.survey()
        if self._pegs.is_placing or (self.is_won() and not self.position.tour):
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
        proof = obstacle.draw() if obstacle and obstacle.draw else None
        if proof and self._is_solid:
            proof = self._solid.drawing(proof.squares)
        return Survey(with_reason("No solution", obstacle), "bad", proof and Picture(proof))

    @property
    def _flip(self) -> bool:
        return not self.is_on(_NO_FLIP)

    @property
    def _played(self) -> Challenge:
        return as_played(self.challenge, self._flip)

    @property
    def _is_solid(self) -> bool:
        return self.challenge.lattice.dimensions == 3

    @property
    def _wants_clues(self) -> bool:
        """After a card with clues, the next has them too."""
        usual = "on" if self.challenge.clues else "off"
        return self.position.settings.get(_CLUES, usual) == "on"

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
        return Pieces(
            as_played(self._selector.shown, self._flip), self.answer, self.position.settings
        )

    @cached_property
    def _pegs(self) -> Pegs:
        return Pegs(self, self._selector)

    @cached_property
    def _building(self) -> Building:
        return Building(self, self._pieces)

    @cached_property
    def _solid(self) -> SolidPieces:
        """The pieces that show: part of the way through building a solution, not all of them."""
        shown = self._tiling(self._building.shown) if self._building.step else self.answer
        return SolidPieces(self._played, shown, self.position.settings)

    @property
    def _begun(self) -> Tiling:
        """What the player laid before stepping through its solutions."""
        tour = self.position.tour
        return self.puzzle.parse_answer(self.challenge, tour) if tour else self.answer

    def _tiling(self, laid: CellsByLabel) -> Tiling:
        labels = Labels(self.challenge)
        return self._tiling_of(
            [LaidPiece(at, cells, labels.index_of(at)) for at, cells in laid.items()]
        )

    def _tiling_of(self, pieces: Sequence[LaidPiece]) -> Tiling:
        return tiling_of(self.challenge, open_cells(self.challenge, self._leave), pieces)

    def _label_laid(self, step: Hint[Tiling]) -> str:
        return pieces_of(step.position)[-1].label

    def _flat_view(self) -> View:
        return View(
            Picture(self._pieces.drawing()),
            _SLIDING_HELP if self.challenge.moves == "slide" else _HELP,
            score=self._selector.caption() or self._pieces.score(),
            items=self._pieces.on_board(),
            trays=[Tray("pieces", "Pieces", self._pieces.in_tray())],
            keys=self._pieces.keys,
        )

    def _move_in_solid(self, gesture: Gesture) -> Outcome:
        """Only laying a piece and taking one off are steps to undo."""
        if outcome := self._building.respond(gesture):
            return outcome
        if settings := turned_by(gesture, self._solid.sheet, self.position.settings):
            return Outcome(self.with_settings(**settings), effect="look")
        if not (change := self._solid.after(gesture)):
            return Outcome(self.position, effect="look")
        if change.laid == self._solid.laid:
            return Outcome(self.with_settings(**change.settings), change.notice, effect="look")
        position = self.answered(self._tiling(change.laid), **change.settings)
        return Outcome(position, None if self.at(position).is_won() else change.notice)

    def _fixing(self, tiling: Tiling) -> Challenge:
        """The challenge whose solutions are those that complete the tiling."""
        pieces = pieces_of(in_our_labels(self.challenge, tiling))
        return with_placed(self.challenge, [piece for piece in pieces if piece.piece is not None])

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


def _outlines(tiling: Tiling) -> set[Shape]:
    """Equal pieces may swap their labels without making another solution."""
    return {piece.cells for piece in pieces_of(tiling)}


GAME = TileGame
