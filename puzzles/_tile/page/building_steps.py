"""A solid as the page shows it: in play, or built again from the bottom up once it is solved."""

from functools import cached_property

from puzzles._protocol.position import Gesture, Outcome
from puzzles._protocol.view import Key, Notice, Picture, Tray, View
from puzzles._tile.drawing.solids.steps import MOST_STEPS, building_order
from puzzles._tile.model.piece_labels import CellsByLabel
from puzzles._tile.page.saved_tiling import SavedTiling
from puzzles._tile.page.settings import Passing, with_passing
from puzzles._tile.page.solid_pieces import TURN, SolidPieces

_STEPS = Key("p", "Step back", "step-back"), Key("n", "Next step", "next-step")
_PUT_BACK = Key("Escape", "Put back", "put-back")
_PLAY_ON = Gesture("play-on")
_HELP = (
    "Pick a piece, then {0} its cells in the layers: dots show the cells that can complete it. "
    "To take a piece off, {0} it. Each layer is seen from above, with its front row last."
)


class Building:
    def __init__(self, game: SavedTiling) -> None:
        self._game, self._pieces = game, game.pieces

    @cached_property
    def step(self) -> int:
        """From 1, or 0 if the solution is not being stepped through."""
        step = self._game.settings.passing.building_step
        return step if step > 0 and step <= len(self._order) else 0

    @property
    def is_partial(self) -> bool:
        return self.step > 0 and self.step < len(self._order)

    @property
    def shown(self) -> CellsByLabel:
        later = set(self._order[self.step :])
        return {label: at for label, at in self._pieces.laid.items() if label not in later}

    def start(self) -> Outcome:
        """A solution of very many pieces is shown whole, and can still be stepped through."""
        if 1 < len(self._order) <= MOST_STEPS:
            return self._at(1)._replace(then=_PLAY_ON, effect="step")
        return Outcome(self._game.state, Notice("here is a solution", "good"))

    def respond(self, gesture: Gesture) -> Outcome | None:
        """None if the gesture is no step."""
        by = {"step-back": -1, "next-step": 1, _PLAY_ON.action: 1}.get(gesture.action)
        if not by:
            return None
        goes_on = gesture == _PLAY_ON and self.step + 1 < len(self._order)
        return self.go(by)._replace(then=_PLAY_ON if goes_on else None)

    def go(self, by: int) -> Outcome:
        """After the last step comes the first."""
        total = len(self._order)
        if not total:
            return Outcome(self._game.state, effect="look")
        step = (self.step or total) + by
        return self._at(1 if step > total else max(1, step))

    def view(self, solid: SolidPieces) -> View:
        is_solved = self.step or self._game.is_won()
        return View(
            Picture(solid.drawing()),
            _HELP,
            score=solid.score(),
            items=solid.on_board(),
            trays=[Tray("pieces", "Pieces", solid.in_tray())],
            keys=(TURN, *_STEPS) if is_solved else (TURN, _PUT_BACK),
            paints=True,
            stops=solid.stops(),
        )

    def _at(self, step: int) -> Outcome:
        label = self._order[step - 1]
        state = with_passing(self._game.state, Passing(building_step=step))
        text = f"step {step:,} of {len(self._order):,}: piece {label}"
        return Outcome(state, Notice(text, cells=tuple(self._pieces.laid[label])), effect="look")

    @cached_property
    def _order(self) -> list[str]:
        pieces = self._pieces
        labels = {at: label for label, at in pieces.laid.items() if not pieces.is_given(label)}
        return [labels[at] for at in building_order(self._game.challenge.lattice, list(labels))]
