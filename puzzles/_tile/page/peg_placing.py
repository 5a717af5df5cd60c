"""Placing a board's pegs by tapping its cells. The game stays as it is until the last is placed."""

from puzzles._core.cells import Cell
from puzzles._core.text import plural
from puzzles._drawing.model import Square
from puzzles._protocol.position import Gesture, Outcome, Refusal
from puzzles._protocol.view import Button, Notice, Picture, View
from puzzles._tile.drawing.boards import draw
from puzzles._tile.model.cell_labels import labels_of
from puzzles._tile.model.pegs import takes_pegs
from puzzles._tile.model.selections import open_cells
from puzzles._tile.page.saved_tiling import SavedTiling
from puzzles._tile.page.selector import PEGS
from puzzles._tile.page.settings import Passing, with_passing

_HELP = "{0} a cell for each peg, anywhere on the board. A second {1} takes a peg off."


class Pegs:
    def __init__(self, game: SavedTiling) -> None:
        self._game, self._board = game, game.selector.shown
        placed = game.settings.passing.pegs
        self.is_placing = placed is not None and takes_pegs(self._board)
        self._placed = list(placed or ())

    def respond(self, gesture: Gesture) -> Outcome | None:
        """None if the gesture is not about pegs."""
        if gesture.action == "place-pegs" and takes_pegs(self._board):
            return self._with([])
        if not self.is_placing:
            return self._lifted(gesture.cell) if gesture.action == "tap" else None
        if gesture.action == "keep-pegs":
            return Outcome(with_passing(self._game.state, Passing()), effect="look")
        label = labels_of(self._board).get(gesture.cell or ())
        placed = sorted(set(self._placed) ^ {label}) if label else self._placed
        if len(placed) < len(self._board.areas):
            return self._with(placed)
        return self._game.move(Gesture(PEGS, value=" ".join(placed)))

    def require_all_placed(self) -> None:
        """Until then, any verdict would be on the old pegs."""
        if self.is_placing:
            left = len(self._board.areas) - len(self._placed)
            raise Refusal(f"place {plural(left, 'more peg')} first")

    def view(self) -> View | None:
        if not self.is_placing:
            return None
        board, labels = draw(self._board), labels_of(self._board)
        pegs = {cell: Square("solid", at) for cell, at in labels.items() if at in self._placed}
        return View(
            Picture(board._replace(squares={**board.squares, **pegs})),
            _HELP.format("Click", "click"),
            touch_help=_HELP.format("Tap", "tap"),
            score=f"{len(pegs)} of {plural(len(self._board.areas), 'peg')} placed",
            controls=[[Button("Keep the pegs as they were", "keep-pegs")]],
        )

    def _lifted(self, cell: Cell | None) -> Outcome | None:
        """A tap on a peg takes only that one off."""
        if not takes_pegs(self._board):
            return None
        pegs, labels = open_cells(self._board, self._game.leave), labels_of(self._board)
        return self._with(sorted(labels[at] for at in pegs if at != cell)) if cell in pegs else None

    def _with(self, placed: list[str]) -> Outcome:
        state = with_passing(self._game.state, Passing(pegs=tuple(placed)))
        left = plural(len(self._board.areas) - len(placed), "cell")
        return Outcome(state, Notice(f"choose {left} for the pegs"), effect="look")
