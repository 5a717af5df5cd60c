"""A solid as the page shows it: in play, or built again from the bottom up once it is solved."""

from functools import cached_property

from puzzles._protocol.game import Game
from puzzles._protocol.position import Gesture, Outcome
from puzzles._protocol.view import Key, Notice, Picture, Tray, View
from puzzles._tile.drawing.solids.steps import MOST_STEPS, building_order
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.piece_labels import CellsByLabel
from puzzles._tile.model.tiling import Tiling
from puzzles._tile.page.solid_pieces import CHOSEN, HELD, TURN, SolidPieces
from puzzles._tile.page.stock import Stock

BUILT = "built"  # The setting for how many pieces show. The answer has them all.

_STEPS = Key("p", "Step back", "step-back"), Key("n", "Next step", "next-step")
_PUT_BACK = Key("Escape", "Put back", "put-back")
_PLAY_ON = Gesture("play-on")
_HELP = (
    "Pick a piece, then {0} its cells in the layers: dots show the cells that can complete it. "
    "To take a piece off, {0} it. Each layer is seen from above, with its front row last."
)


class Building:
    def __init__(self, game: Game[Challenge, Tiling], pieces: Stock) -> None:
        self._game, self._pieces = game, pieces

    @cached_property
    def step(self) -> int:
        """From 1, or 0 if the solution is not being stepped through."""
        kept = self._game.position.settings.get(BUILT)
        steps = range(1, len(self._order) + 1) if kept else ()
        return next((step for step in steps if str(step) == kept), 0)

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
        return Outcome(self._game.position, Notice("here is a solution", "good"))

    def respond(self, gesture: Gesture) -> Outcome | None:
        """None if the gesture is no step."""
        by = {"step-back": -1, "next-step": 1, _PLAY_ON.action: 1}.get(gesture.action)
        if not by:
            return None
        goes_on = gesture == _PLAY_ON and self.step + 1 < len(self._order)
        return self.go(by)._replace(then=_PLAY_ON if goes_on else None)

    def go(self, by: int) -> Outcome:
        """After the last step comes the first."""
        if not (total := len(self._order)):
            return Outcome(self._game.position, effect="look")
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
            keys=(TURN, *(_STEPS if is_solved else [_PUT_BACK])),
            paints=True,
            stops=solid.stops(),
        )

    def _at(self, step: int) -> Outcome:
        label = self._order[step - 1]
        position = self._game.with_settings(**{BUILT: str(step), HELD: "", CHOSEN: ""})
        text = f"step {step:,} of {len(self._order):,}: piece {label}"
        return Outcome(position, Notice(text, cells=tuple(self._pieces.laid[label])), effect="look")

    @cached_property
    def _order(self) -> list[str]:
        pieces = self._pieces
        labels = {at: label for label, at in pieces.laid.items() if not pieces.is_given(label)}
        return [labels[at] for at in building_order(self._game.challenge.lattice, list(labels))]
