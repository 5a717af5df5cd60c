"""The pieces of a tiling as the player handles them, on the board and in the tray."""

from collections import Counter
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from puzzles._core.cells import Cell, Shape, reading_order, shifted, top_left
from puzzles._core.text import plural
from puzzles._drawing.model import Disc, Drawing, Mark, Point, Polygon, Square
from puzzles._protocol.position import Gesture, Refusal
from puzzles._protocol.view import Item, Key, Notice, Picture
from puzzles._tile.colours import colour_of_copy, colours_in
from puzzles._tile.draw import draw, draw_piece
from puzzles._tile.labels import Labels, Laid
from puzzles._tile.model import Challenge, moves_of, stock_of
from puzzles._tile.problem import Supply
from puzzles._tile.rules.poses import poses
from puzzles._tile.tiling import OPEN, Tiling, cells_by_label, pieces_in

_TURNS = Key("e", "Turn left", "turn-back"), Key("r", "Turn right", "turn")
_KEYS = {"flip": (*_TURNS, Key("f", "Flip", "flip")), "turn": _TURNS, "slide": ()}
_TAKE_OFF = Key("h", "Take off", "take")
_NUDGES = sorted(product(range(-2, 3), (-1, 0, 1)), key=lambda by: abs(by[0]) + abs(by[1]))
_GIVEN = "faint"


class Change(NamedTuple):
    """The pieces on the board after a gesture. `poses` are settings, for a piece in the tray."""

    laid: Laid
    select: str
    poses: Mapping[str, str] = {}
    notice: Notice | None = None


class Pieces:
    def __init__(
        self, challenge: Challenge, answer: Tiling, settings: Mapping[str, str], flip: bool
    ) -> None:
        self._challenge, self._answer, self._settings = challenge, answer, settings
        self._lattice, self._moves = challenge.lattice, moves_of(challenge, flip)
        self._labels = labels = Labels(challenge)
        found = pieces_in(answer).items()
        self.laid: Laid = {
            label: frozenset(cells) for label, cells in found if labels.index_of(label) is not None
        }
        self.keys = (*_KEYS[self._moves], _TAKE_OFF)
        self._used = Counter(map(labels.index_of, self.laid))

    def is_given(self, label: str) -> bool:
        return self.laid.get(label) in self._piece(label).placed

    def may_lie(self, label: str) -> bool:
        """Whether the moves can bring a piece to the way that it lies."""
        return self.is_given(label) or self._shape(label) in self._poses(label)

    def after(self, gesture: Gesture) -> Change | None:
        """None if the gesture is for no piece."""
        label = gesture.item
        if label not in self.laid:
            label = self._spares().get(self._labels.index_of(label), "")
        if not label:
            return None
        if self.is_given(label):
            raise Refusal("that piece is given, and cannot move", self.laid[label])
        shape = self._shape(label)
        match gesture.action:
            case "drop" if gesture.cell:
                return self._drop(label, shape, gesture.cell)
            case "drop" | "take":
                return self._take_off(label, shape)
            case "tap" if self._moves == "slide":
                return Change(self.laid, label)
            case "tap" | "turn" | "turn-back" | "flip":
                return self._turn(label, self._moved(shape, gesture.action))
        raise gesture.unknown()

    def score(self) -> str:
        limits = [piece.most or 0 for piece in stock_of(self._challenge)]
        laid = f"{len(self.laid):,} of {plural(sum(limits), 'piece')}"
        gaps = "; cells may stay empty" if self._challenge.gaps else ""
        return f"{laid if all(limits) else plural(len(self.laid), 'piece')} laid{gaps}"

    def drawing(self) -> Drawing:
        """Given pieces are grey and have a padlock, so that nobody tries to move them."""
        board = draw(self._challenge, self._answer)
        given = {label: cells for label, cells in self.laid.items() if self.is_given(label)}
        grey = {cell: Square(_GIVEN, "", label) for label, at in given.items() for cell in at}
        places = (self._lattice.centre(min(cells, key=reading_order)) for cells in given.values())
        locks = [mark for at in places for mark in _padlock(at, 1 / self._lattice.facings)]
        return board._replace(squares={**board.squares, **grey}, marks=[*board.marks, *locks])

    def on_board(self) -> list[Item]:
        colours = colours_in(self._challenge, self._answer)
        return [self._item(label, colours[label]) for label in self.laid]

    def in_tray(self) -> list[Item]:
        return [self._spare_item(index, label) for index, label in self._spares().items()]

    def _spares(self) -> dict[int | None, str]:
        """For each piece that has a copy in the tray, the label that the copy will get."""
        return {
            index: self._free_label(index, self.laid)
            for index, piece in enumerate(stock_of(self._challenge))
            if piece.most is None or self._used[index] < piece.most
        }

    def _free_label(self, index: int, laid: Laid) -> str:
        return next(label for label in self._labels.of(index) if label not in laid)

    def _piece(self, label: str) -> Supply:
        return stock_of(self._challenge)[self._labels.index_of(label) or 0]

    def _poses(self, label: str) -> tuple[Shape, ...]:
        return tuple(poses(self._lattice, self._piece(label).cells, self._moves))

    def _shape(self, label: str) -> Shape:
        """The piece as it lies on the board, or in the tray."""
        if label in self.laid:
            return self._lattice.normalised(self.laid[label])
        ways, pose = self._poses(label), self._settings.get(f"piece {self._piece(label).name}")
        return next((way for way in ways if _spelled(way) == pose), ways[0])

    def _moved(self, shape: Shape, action: str) -> Shape:
        lattice, cells = self._lattice, list(shape)
        if action != "tap" and all(key.action != action for key in self.keys):
            raise Refusal(f"these pieces only {self._moves}")
        for _ in range({"flip": 0, "turn-back": lattice.turns - 1}.get(action, 1)):
            cells = lattice.turned(cells)
        return lattice.normalised(lattice.mirrored(cells) if action == "flip" else cells)

    def _slid(self, shape: Shape, corner: Cell) -> Shape:
        """With its least x and y at the corner; empty if no slide takes it there."""
        dx, dy = (to - at for to, at in zip(corner, top_left(shape), strict=True))
        return shifted(shape if self._lattice.can_slide(dx, dy) else (), dx, dy)

    def _room_for(self, label: str) -> Shape:
        others = (cells for other, cells in self.laid.items() if other != label)
        opened = cells_by_label(self._answer).get(OPEN, ())
        return self._challenge.board.difference(opened, *others)

    def _drop(self, label: str, shape: Shape, corner: Cell) -> Change:
        cells = self._slid(shape, corner)
        if (clash := cells - self._room_for(label)) or not cells:
            raise Refusal("the piece does not fit there", clash & self._challenge.board)
        return Change(self.laid | {label: cells}, label)

    def _take_off(self, label: str, shape: Shape) -> Change:
        laid = {other: cells for other, cells in self.laid.items() if other != label}
        spare = self._free_label(self._labels.index_of(label) or 0, laid)
        return Change(laid, spare, {f"piece {self._piece(label).name}": _spelled(shape)})

    def _turn(self, label: str, shape: Shape) -> Change:
        """A piece on the board stays about where it is, or else goes back to the tray."""
        if label not in self.laid:
            return self._take_off(label, shape)
        (left, top), room = top_left(self.laid[label]), self._room_for(label)
        reach = 1 if self._lattice.can_slide(1, 0) else 2  # One cell, in x.
        for dx, dy in (nudge for nudge in _NUDGES if abs(nudge[0]) <= reach):
            if (cells := self._slid(shape, (left + dx, top + dy))) and cells <= room:
                return Change(self.laid | {label: cells}, label)
        notice = Notice(f"piece {label} had no room to turn, so it is in the tray")
        return self._take_off(label, shape)._replace(notice=notice)

    def _item(self, label: str, colour: str) -> Item:
        shape, name, is_given = self._shape(label), self._piece(label).name, self.is_given(label)
        return Item(
            label,
            "given piece" if is_given else f"piece {label if label in self.laid else name}",
            sorted(self.laid.get(label, shape), key=reading_order),
            "fixed" if is_given else "carry",
            Picture(draw_piece(self._challenge, shape, name, colour)),
        )

    def _spare_item(self, index: int | None, label: str) -> Item:
        _, _, most, name, _ = self._piece(label)
        left = "any" if most is None else f"\u00d7{most - self._used[index]:,}"
        item = self._item(label, colour_of_copy(index or 0, label, name))
        return item if most == 1 else replace(item, badge=left)


def _spelled(shape: Shape) -> str:
    return " ".join(f"{x},{y}" for x, y in sorted(shape))


def _padlock(centre: Point, size: float) -> list[Mark]:
    x, y = centre
    body = tuple(
        (x + size * dx, y + size * dy)
        for dx, dy in ((-0.17, -0.04), (0.17, -0.04), (0.17, 0.21), (-0.17, 0.21))
    )
    shackle = x, y - 0.08 * size
    return [
        Disc(shackle, 0.13 * size, "paper"),
        Disc(shackle, 0.075 * size, _GIVEN),
        Polygon(body, "paper"),
    ]
