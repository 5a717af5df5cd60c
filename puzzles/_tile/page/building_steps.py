"""A solid as the page shows it: in play, or built step by step once it is solved."""

from collections.abc import Sequence
from functools import cached_property

from puzzles._protocol.position import Gesture, Outcome
from puzzles._protocol.view import Key, Notice, Picture, Tray, View
from puzzles._tile.drawing.boards import step_pictures
from puzzles._tile.model.construction import (
    after_the_given,
    building_of,
    steps_in_words,
    why_no_steps,
)
from puzzles._tile.model.faults import position_fault
from puzzles._tile.model.piece_labels import CellsByLabel
from puzzles._tile.model.tiling import pieces_of
from puzzles._tile.page.saved_tiling import SavedTiling
from puzzles._tile.page.settings import Passing, with_passing
from puzzles._tile.page.solid_pieces import TIP, TURN, SolidPieces
from puzzles._tile.rules.building import Step
from puzzles._tile.search.building.builder import Building

_BACK, _NEXT = Key("p", "Step back", "step-back"), Key("n", "Next step", "next-step")
_PUT_BACK = Key("Escape", "Put back", "put-back")
_HELP = (
    "Pick a piece to see it large, then {0} its cells in the layers: dots show the cells that can "
    "complete it. To take a piece off, {0} it. Each layer is seen from above, with its "
    "front row last."
)
_STEP_HELP = "Hold the piece as shown, and follow the arrow. Next step shows the next piece."


class BuildingSteps:
    def __init__(self, game: SavedTiling) -> None:
        self._game = game

    @cached_property
    def step(self) -> int:
        """From 1, or 0 if the solution is not being stepped through."""
        step = self._game.settings.passing.building_step
        return step if step > 0 and step <= len(self._steps) else 0

    @property
    def is_partial(self) -> bool:
        return self.step > 0 and self.step < len(self._steps)

    @property
    def shown(self) -> CellsByLabel:
        """The pieces that the steps so far have used."""
        used = {
            index for step in self._steps[: self.step] for index in (*step.pieces, *step.others)
        }
        pieces = pieces_of(self._game.answer)
        return {piece.label: piece.cells for index, piece in enumerate(pieces) if index in used}

    def start(self) -> Outcome:
        if self._steps:
            return self._at(1)._replace(effect="step")
        if trouble := why_no_steps(self._building):
            return Outcome(self._game.state, Notice(f"here is a solution, but {trouble}"))
        return Outcome(self._game.state, Notice("here is a solution", "good"))

    def respond(self, gesture: Gesture) -> Outcome | None:
        """None if the gesture is no step."""
        by = {_BACK.action: -1, _NEXT.action: 1}.get(gesture.action)
        return self.go(by) if by else None

    def go(self, by: int) -> Outcome:
        """After the last step comes the first."""
        total = len(self._steps)
        if not total:
            trouble = why_no_steps(self._building)
            return Outcome(self._game.state, Notice(trouble) if trouble else None, effect="look")
        step = (self.step or total) + by
        return self._at(1 if step > total else max(1, step))

    def view(self, solid: SolidPieces) -> View:
        game, picture = self._game, None
        if self.step:
            pictures = step_pictures(game.challenge, game.answer, self._steps)
            picture = pictures.one(self.step - 1, game.settings.preferences.corner)
        if self.step or game.is_won():
            keys: Sequence[Key] = _BACK, _NEXT, TURN
        else:
            keys = (TURN, TIP, _PUT_BACK) if solid.is_showing_piece else (TURN, _PUT_BACK)
        return View(
            Picture(solid.drawing(picture=picture)),
            _STEP_HELP if self.step else _HELP,
            score=solid.score(),
            items=solid.on_board(),
            trays=[Tray("pieces", "Pieces", solid.in_tray())],
            keys=keys,
            paints=True,
            stops=solid.stops(),
        )

    def _at(self, number: int) -> Outcome:
        game, step = self._game, self._steps[number - 1]
        words = steps_in_words(game.challenge, game.answer, self._steps)[number - 1]
        cells = tuple(cell for index in step.pieces for cell in pieces_of(game.answer)[index].cells)
        notice = Notice(f"step {number:,} of {len(self._steps):,}: {words}", cells=cells)
        state = with_passing(game.state, Passing(building_step=number))
        return Outcome(state, notice, effect="look")

    @cached_property
    def _building(self) -> Building:
        game = self._game
        if position_fault(game.played, game.answer, None, finished=True):
            return Building(True)
        return building_of(game.challenge, game.answer, game.control)

    @cached_property
    def _steps(self) -> Sequence[Step]:
        return after_the_given(self._game.challenge, self._game.answer, self._building.steps)
