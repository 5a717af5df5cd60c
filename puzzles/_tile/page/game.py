"""Calendars and tilings on the page: the game, whether its board is flat or solid."""

import dataclasses
import datetime
from functools import cached_property

from msgspec.structs import replace

from puzzles._core.outcomes import Hint, HintKind, Level, Reason
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._protocol.position import Gesture, Outcome, refuse
from puzzles._protocol.report import Obstacle
from puzzles._protocol.verbs import with_reason
from puzzles._protocol.view import (
    Button,
    Next,
    Notice,
    Picture,
    Result,
    Row,
    Survey,
    Switch,
    Tray,
    View,
)
from puzzles._tile.commands.descriptions import PRODUCTS
from puzzles._tile.commands.explanations import plain_obstacle
from puzzles._tile.drawing.boards import squares_of
from puzzles._tile.drawing.solids.perspective import perspective
from puzzles._tile.formats.files import builtin_names
from puzzles._tile.model.calendar.dates import is_calendar
from puzzles._tile.model.challenge import Challenge, placed_cells
from puzzles._tile.model.faults import named, position_fault, selection_shown
from puzzles._tile.model.tiling import Tiling, in_our_labels, pieces_of
from puzzles._tile.page import copied_cards, piece_moves, solution_list
from puzzles._tile.page.building_steps import BuildingSteps
from puzzles._tile.page.editor.editor import Editor
from puzzles._tile.page.new_cards import generated_like
from puzzles._tile.page.onward import next_after
from puzzles._tile.page.peg_placing import Pegs
from puzzles._tile.page.saved_tiling import NO_FLIP, SavedTiling
from puzzles._tile.page.settings import Passing, TileState, with_passing, with_preferences
from puzzles._tile.page.solid_pieces import SolidPieces

_CLUES = "with-clues"
_RARE_DAY = datetime.date(2032, 2, 29)  # Its solution spoils next to nothing.
_HELP = "Drag pieces to the board. To turn one, select it and {0} it again, or use its buttons."
_SLIDING_HELP = "Drag a piece to the board, or {0} it and then its place. These pieces do not turn."
_CLUE_HELP = "A ring names the piece that covers its cell."
_FACE_UP = (
    "it now matters which face is up. If a piece of yours is the mirror image of ours, "
    "mirror it under Edit, Pieces"
)


class TileGame(SavedTiling):
    title = "Calendars & tilings"
    goal = "Fill the board or the solid with the pieces. A date or a peg stays uncovered."
    opening = "datepuzzle"
    products = PRODUCTS
    card_help = "lay the pieces that your card shows, and then choose Done"

    @classmethod
    def titles(cls) -> dict[str, str]:
        return {name: name.replace("-", " ").capitalize() for name in builtin_names()} | PRODUCTS

    def next(self) -> Next:
        return next_after(self) if self.is_in_play else super().next()

    def has_cards(self) -> bool:
        return copied_cards.has_cards(self.challenge)

    def blank_card(self) -> TileState:
        return copied_cards.blank(self)

    def as_card(self) -> Challenge:
        return copied_cards.finished(self)

    def lack(self) -> str:
        return str(self._editor.lack())

    def held(self) -> str:
        if self.editing:
            return self._editor.held()
        return self._solid.held if self.is_solid else ""

    def respond(self, gesture: Gesture) -> Outcome:
        """Undo asks for a look, and should not bring back a piece that was half laid."""
        if gesture.action == "look":
            passing = dataclasses.replace(self.settings.passing, held="", chosen=frozenset())
            return Outcome(with_passing(self.state, passing), effect="look")
        outcome = super().respond(gesture)
        game, notice = self.at(outcome.state), outcome.notice
        if notice and (notice.cells or notice.cited) and not game.editing and game.is_solid:
            placed = game._solid.sheet.placed
            notice = replace(notice, cells=placed(notice.cells), cited=placed(notice.cited))
            return outcome._replace(notice=notice)
        return outcome

    def arrive(self) -> Outcome:
        if self.editing or not self.selector.day:
            return super().arrive()
        today = self.move(Gesture("today"))
        if not self.is_begun() or self.at(today.state).scene() == self.scene():
            return today._replace(effect="look")
        return today._replace(replaced=f"Your pieces for {self.selector.caption()} are kept.")

    def reset(self) -> Outcome:
        """A game that was begun before midnight no longer holds the calendar back."""
        outcome = super().reset()
        scene = dataclasses.replace(self.settings.scene, begun_on=None)
        return outcome._replace(state=self.at(outcome.state).in_scene(scene))

    def resumed(self, answer: Tiling) -> TileState:
        """The answer brings its own date."""
        shown = selection_shown(self.challenge, answer)
        scene = self.settings.scene if shown is None else self.selector.scene_for(shown)
        game = self.at(self.in_scene(scene))
        refuse(position_fault(self.played, answer, game.leave))
        return game.answered(game.tiling_of(pieces_of(in_our_labels(self.challenge, answer))))

    def generated(self, level: Level, seed: int) -> TileState:
        clues = self._wants_clues
        name, made = generated_like(self.selector, level, seed, self.flip, clues, self.control)
        return self.under_these_rules(self.start(self.puzzle, name, made))

    def switch_rule(self, rule: str, is_on: bool) -> Outcome:
        """Pieces that lie flipped go back to the tray when flipping is forbidden."""
        game = self.at(self.state.with_rule(rule, is_on))
        notice = None if game.flip else Notice(_FACE_UP)
        if not self.state.moves.answer:
            return Outcome(game.state, notice)
        laid = {label: at for label, at in self.pieces.laid.items() if game.pieces.may_lie(label)}
        off = len(self.pieces.laid) - len(laid)
        replaced = f"{plural(off, 'flipped piece')} went back to the tray." if off else ""
        return Outcome(game.answered(self.tiling(laid)), notice, replaced=replaced)

    def move(self, gesture: Gesture) -> Outcome:
        if scene := self.selector.changed_by(gesture):
            return Outcome(self.in_scene(scene))
        if gesture.action == _CLUES:
            with_clues = gesture.value == "on"
            preferences = dataclasses.replace(self.settings.preferences, with_clues=with_clues)
            return Outcome(with_preferences(self.state, preferences), effect="look")
        if gesture.action == "next-solution":
            return solution_list.another(self)
        if gesture.action == "change-card" and self.has_cards():
            return copied_cards.reopened(self)
        if self.is_solid:
            return piece_moves.in_solid(self, self._building, self._solid, gesture)
        return self._pegs.respond(gesture) or piece_moves.on_flat_board(self, gesture)

    def edit(self, gesture: Gesture) -> Outcome:
        return self._editor.respond(gesture)

    def hint(self) -> Outcome:
        self._pegs.require_all_placed()
        if self.is_solid and self._building.is_partial:
            return self._building.go(1)
        return super().hint()

    def nudge(self, reason: Reason, step: Hint[Tiling]) -> Outcome:
        """A reason that is about a piece, and no cell, puts that piece in the player's hand."""
        outcome = super().nudge(reason, step)
        if reason.cells:
            return outcome
        label = self.pieces.spare(self._label_laid(step))
        passing = Passing(held=label) if self.is_solid else Passing()
        return outcome._replace(state=with_passing(outcome.state, passing), select=label)

    def advice(self) -> Hint[Tiling]:
        step = self.puzzle.hint(self.challenge, self.answer, control=self.control)
        if step.kind is HintKind.STEP and self.is_solid:  # Its words say how the piece gets there.
            return step
        if step.kind is HintKind.STEP:
            laid = named(self.challenge, pieces_of(step.position)[-1])
            return dataclasses.replace(step, message=f"laid {laid}")
        if not self.has_moves(self.answer):
            return self.hopeless()
        kept = {label: at for label, at in self.pieces.laid.items() if at.isdisjoint(step.cells)}
        return dataclasses.replace(step, position=self.tiling(kept))

    def is_dead_end(self) -> bool:
        return self.puzzle.solve(self.with_given(self.answer), control=self.control) is None

    def check(self) -> Notice:
        if self.is_in_play:
            self._pegs.require_all_placed()
        return super().check()

    def solve(self) -> Outcome:
        self._pegs.require_all_placed()
        outcome = super().solve()
        return self.at(outcome.state)._building.start() if self.is_solid else outcome

    def on_track(self) -> Notice:
        return Notice("the board can be finished from here")

    def obstacle(self) -> Obstacle | None:
        return plain_obstacle(self.played, self.leave, self.control)

    def result(self) -> Result:
        day = f" for {self.selector.caption()}" if self.selector.day else ""
        return Result(0, f"Solved{day}" + ("" if self.flip else ", without flipping"))

    def solution(self) -> Tiling:
        """One that keeps the player's pieces where they are, if there is one."""
        kept = self.puzzle.solve(self.with_given(self.answer), control=self.control)
        return kept or super().solution()

    def portrait(self) -> Drawing:
        if self.selector.day:  # Its pieces tell a calendar from others.
            game = self.at(self.in_scene(dataclasses.replace(self.settings.scene, date=_RARE_DAY)))
            return self.puzzle.draw(self.challenge, game.solution())
        if not self.is_solid:
            return super().portrait()
        squares = squares_of(self.challenge, self.solution())
        plain = {cell: square._replace(label="") for cell, square in squares.items()}
        return perspective(self.challenge.lattice, plain)

    def view(self) -> View:
        view = super().view()
        is_unbuilt = view.won and self.is_solid and self._building.is_partial
        return replace(view, won=False, result=None) if is_unbuilt else view

    def play_view(self) -> View:
        if placing := self._pegs.view():
            return placing
        view = self._building.view(self._solid) if self.is_solid else self._flat_view()
        if not self.is_in_play:
            help = f"{copied_cards.HELP} {view.help}"
            return replace(view, help=help.format("click"), touch_help=help.format("tap"))
        remarks = self.selector.remark(), _CLUE_HELP if self.challenge.clues else "", view.help
        help = " ".join(filter(None, remarks))
        return replace(
            view,
            help=help.format("click"),
            touch_help=help.format("tap"),
            controls=self._controls(),
            is_calendar=is_calendar(self.challenge),
        )

    def editor_view(self) -> View:
        return self._editor.view()

    def survey(self) -> Survey | None:
        if self.editing:
            return self._editor.survey()
        if not self.is_in_play:
            return copied_cards.verdict(self)
        if self._pegs.is_placing or (self.is_won() and not self.state.moves.tour):
            return None
        if survey := solution_list.counted(self):
            return survey
        if self.is_begun():
            return Survey("No solution from here", "bad")
        obstacle = self.obstacle()
        proof = obstacle.draw() if obstacle and obstacle.draw else None
        if proof and self.is_solid:
            proof = self._solid.drawing(proof.squares)
        return Survey(with_reason("No solution", obstacle), "bad", proof and Picture(proof))

    @property
    def _wants_clues(self) -> bool:
        """After a card with clues, the next has them too."""
        chosen = self.settings.preferences.with_clues
        return bool(self.challenge.clues) if chosen is None else chosen

    @cached_property
    def _editor(self) -> Editor:
        return Editor(self)

    @cached_property
    def _pegs(self) -> Pegs:
        return Pegs(self)

    @cached_property
    def _building(self) -> BuildingSteps:
        return BuildingSteps(self)

    @cached_property
    def _solid(self) -> SolidPieces:
        """The pieces that show: part of the way through building a solution, not all of them."""
        shown = self.tiling(self._building.shown) if self._building.step else self.answer
        return SolidPieces(self.played, shown, self.settings)

    def _controls(self) -> list[Row]:
        first = [*self.selector.main_controls(), *self.own_puzzle_buttons()]
        if self.has_cards() and placed_cells(self.challenge):
            first.insert(1, Button("Change the card", "change-card"))
        rows: list[Row] = [first, *self.selector.controls()]
        if self.challenge.moves == "flip":
            label = "No mirror images" if self.is_solid else "No flipping"
            rows.append([Switch(label, NO_FLIP, not self.flip)])
        rows.append([Switch("Generate with clues", _CLUES, self._wants_clues)])
        return [*rows, [Button("Another solution", "next-solution")]]

    def _label_laid(self, step: Hint[Tiling]) -> str:
        return pieces_of(step.position)[-1].label

    def _flat_view(self) -> View:
        return View(
            Picture(self.pieces.drawing()),
            _SLIDING_HELP if self.challenge.moves == "slide" else _HELP,
            score=self.selector.caption() or self.pieces.score(),
            items=self.pieces.on_board(),
            trays=[Tray("pieces", "Pieces", self.pieces.in_tray())],
            keys=self.pieces.keys,
        )


GAME = TileGame
