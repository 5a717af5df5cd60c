"""Which pieces of a tiling are on the board and which in the tray, flat or solid."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from puzzles._core.text import plural
from puzzles._drawing.model import Disc, Mark, Paint, Point, Polygon
from puzzles._protocol.position import Refusal
from puzzles._protocol.view import Item, Notice
from puzzles._tile.drawing.colours import colour_of_copy
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.piece_labels import CellsByLabel, Labels, in_words
from puzzles._tile.model.tiling import Tiling, opened_in, pieces_of
from puzzles._tile.page.settings import Passing, Settings
from puzzles._tile.rules.poses import poses
from puzzles._tile.rules.problem import Copies


class Change(NamedTuple):
    """The pieces on the board after a gesture, what is under way, and new poses in the tray."""

    laid: CellsByLabel
    select: str = ""
    passing: Passing = Passing()
    poses: Mapping[str, Shape] = {}
    notice: Notice | None = None


class Stock:
    def __init__(self, challenge: Challenge, answer: Tiling, settings: Settings) -> None:
        self._challenge, self._answer, self._settings = challenge, answer, settings
        self._lattice, self._moves = challenge.lattice, challenge.moves
        self._labels = labels = Labels(challenge)
        self.laid: CellsByLabel = {
            label: cells
            for label, cells, _ in pieces_of(answer)
            if labels.index_of(label) is not None
        }
        self._used = Counter(map(labels.index_of, self.laid))

    def is_given(self, label: str) -> bool:
        return self.laid.get(label) in self._piece(label).placed

    def may_lie(self, label: str) -> bool:
        """Whether the moves can bring a piece on the board to the way that it lies."""
        shape = self._lattice.normalised(self.laid[label])
        return self.is_given(label) or shape in self._poses(label)

    def spare(self, label: str) -> str:
        """The label of this piece's copy in the tray, if there is one."""
        return self._spares.get(self._labels.index_of(label), "")

    def name(self, label: str) -> str:
        return self._piece(label).name

    def in_words(self, label: str) -> str:
        """A copy on the board goes by its label, and one in the tray by its piece's name."""
        return in_words(self._piece(label), label if label in self.laid else "")

    def score(self) -> str:
        limits = [piece.most or 0 for piece in stock_of(self._challenge)]
        laid = f"{len(self.laid):,} of {plural(sum(limits), 'piece')}"
        gaps = "; cells may stay empty" if self._challenge.gaps else ""
        return f"{laid if all(limits) else plural(len(self.laid), 'piece')} laid{gaps}"

    @cached_property
    def _spares(self) -> dict[int | None, str]:
        """For each piece that has a copy in the tray, the label that the copy will get."""
        return {
            index: self._free_label(index, self.laid)
            for index, piece in enumerate(stock_of(self._challenge))
            if piece.most is None or self._used[index] < piece.most
        }

    def _free_label(self, index: int, laid: CellsByLabel) -> str:
        return next(label for label in self._labels.of(index) if label not in laid)

    def _index(self, label: str) -> int:
        return self._labels.index_of(label) or 0

    def _piece(self, label: str) -> Copies:
        return stock_of(self._challenge)[self._index(label)]

    def _poses(self, label: str) -> tuple[Shape, ...]:
        return poses(self._lattice, self._piece(label).cells, self._moves)

    def _colour(self, label: str) -> Paint:
        return colour_of_copy(self._index(label), self._piece(label), label)

    def _require_movable(self, label: str) -> None:
        if self.is_given(label):
            raise Refusal("that piece is given, and cannot move", self.laid[label])

    def _without(self, label: str) -> CellsByLabel:
        self._require_movable(label)
        return {other: cells for other, cells in self.laid.items() if other != label}

    def _room_for(self, label: str) -> Shape:
        others = (cells for other, cells in self.laid.items() if other != label)
        opened = opened_in(self._answer)
        return self._challenge.board.difference(opened, *others)

    def _clues_for(self, label: str, room: Shape) -> tuple[dict[Cell, str], Shape]:
        """The clues of other pieces, and those that this one is the last copy left to cover."""
        index, clues = self._index(label), self._challenge.clues
        others = {cell: name for cell, name in clues if self._index(name) != index}
        used = self._used[index] if label in self.laid else self._used[index] + 1
        if used != self._piece(label).most:
            return others, frozenset()
        return others, room.intersection(dict(clues)).difference(others)

    def _counted(self, item: Item) -> Item:
        """For the tray, with the number of copies left."""
        most = self._piece(item.id).most
        left = "any" if most is None else f"\u00d7{most - self._used[self._index(item.id)]:,}"
        return item if most == 1 else replace(item, badge=left)


def padlock(centre: Point, size: float, paint: Paint, ground: Paint) -> list[Mark]:
    x, y = centre
    body = tuple(
        (x + size * dx, y + size * dy)
        for dx, dy in ((-0.17, -0.04), (0.17, -0.04), (0.17, 0.21), (-0.17, 0.21))
    )
    shackle = x, y - 0.08 * size
    return [
        Disc(shackle, 0.13 * size, paint),
        Disc(shackle, 0.075 * size, ground),
        Polygon(body, paint),
    ]
