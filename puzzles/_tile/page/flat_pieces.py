"""The pieces of a flat tiling as the player handles them: dragged, turned and flipped."""

from itertools import product

from puzzles._core.cells import Cell, Shape, reading_order, shifted, top_left
from puzzles._drawing.model import THEME, Drawing, Square, is_dark
from puzzles._protocol.position import Gesture, Refusal
from puzzles._protocol.view import Item, Key, Notice, Picture
from puzzles._tile.drawing.boards import draw, draw_piece
from puzzles._tile.drawing.colours import colours_in
from puzzles._tile.model.challenge import Piece, label_of
from puzzles._tile.page.stock import Change, Stock, padlock

_TURNS = Key("e", "Turn left", "turn-back"), Key("r", "Turn right", "turn")
_KEYS = {"flip": (*_TURNS, Key("f", "Flip", "flip")), "turn": _TURNS, "slide": ()}
_TAKE_OFF = Key("h", "Take off", "take")
_NUDGES = sorted(product(range(-2, 3), (-1, 0, 1)), key=lambda by: abs(by[0]) + abs(by[1]))


class Pieces(Stock):
    @property
    def keys(self) -> tuple[Key, ...]:
        return *_KEYS[self._moves], _TAKE_OFF

    def after(self, gesture: Gesture) -> Change | None:
        """None if the gesture is for no piece."""
        label = gesture.item if gesture.item in self.laid else self.spare(gesture.item)
        if not label:
            return None
        self._require_movable(label)
        shape = self._shape(label)
        match gesture.action:
            case "drop" if gesture.cell:
                return self._drop(label, shape, gesture.cell)
            case "drop" | "take":
                return self._take_off(label, shape)._replace(select="")
            case "tap" if self._moves == "slide":
                return Change(self.laid, label)
            case "tap" | "turn" | "turn-back" | "flip":
                return self._turn(label, self._moved(shape, gesture.action))
        raise gesture.unknown()

    def drawing(self) -> Drawing:
        """A given piece has a padlock for its name. Its colour tells an owner which it is."""
        board = draw(self._challenge, self._answer)
        squares, marks = dict(board.squares), list(board.marks)
        for label in filter(self.is_given, self.laid):
            cells = sorted(self.laid[label], key=reading_order)
            squares |= {cell: squares[cell]._replace(label="") for cell in cells}
            fill = squares[cells[0]].fill
            ink = THEME["paper" if is_dark(fill) else "ink"]
            marks += padlock(self._lattice.centre(cells[0]), 1 / self._lattice.facings, ink, fill)
        return board._replace(squares=squares, marks=marks)

    def on_board(self) -> list[Item]:
        colours = colours_in(self._challenge, self._answer)
        return [self._item(label, colours[label]) for label in self.laid]

    def in_tray(self) -> list[Item]:
        return [self._counted(self._item(at, self._colour(at))) for at in self._spares.values()]

    def _pose_name(self, label: str) -> str:
        """A map's pieces have no names of their own, so their poses are kept by their order."""
        index = self._index(label)
        is_of_map = isinstance(self._challenge.pieces[index], Piece)
        return label_of(index) if is_of_map else self.name(label)

    def _shape(self, label: str) -> Shape:
        """The piece as it lies on the board, or in the tray."""
        if label in self.laid:
            return self._lattice.normalised(self.laid[label])
        ways = self._poses(label)
        pose = self._settings.preferences.poses.get(self._pose_name(label))
        return pose if pose in ways else ways[0]

    def _moved(self, shape: Shape, action: str) -> Shape:
        lattice, cells = self._lattice, list(shape)
        if action != "tap" and all(key.action != action for key in self.keys):
            raise Refusal(f"these pieces only {self._moves}")
        if action == "flip":
            return lattice.normalised(lattice.mirrored(cells))
        for _ in range(lattice.turns - 1 if action == "turn-back" else 1):
            cells = lattice.turned(cells)
        return lattice.normalised(cells)

    def _slid(self, shape: Shape, corner: Cell) -> Shape:
        """With its least x and y at the corner; empty if no slide takes it there."""
        dx, dy = (to - at for to, at in zip(corner, top_left(shape), strict=True))
        return shifted(shape, dx, dy) if self._lattice.can_slide(dx, dy) else frozenset()

    def _against_clues(self, label: str, cells: Shape, room: Shape) -> Refusal | None:
        others, own = self._clues_for(label, room)
        if wrong := sorted(cells.intersection(others)):
            return Refusal(f"that ring is for {self.in_words(others[wrong[0]])}", wrong[:1])
        missed = own - cells
        rings = "ring" if len(own) == 1 else "rings"
        return Refusal(f"{self.in_words(label)} must cover its {rings}", own) if missed else None

    def _drop(self, label: str, shape: Shape, corner: Cell) -> Change:
        cells, room = self._slid(shape, corner), self._room_for(label)
        clash = cells - room
        if clash or not cells:
            raise Refusal("the piece does not fit there", clash & self._challenge.board)
        if refusal := self._against_clues(label, cells, room):
            raise refusal
        return Change(self.laid | {label: cells})

    def _take_off(self, label: str, shape: Shape) -> Change:
        laid = self._without(label)
        spare = self._free_label(self._index(label), laid)
        return Change(laid, spare, poses={self._pose_name(label): shape})

    def _turn(self, label: str, shape: Shape) -> Change:
        """A piece on the board stays about where it is, or else goes back to the tray."""
        if label not in self.laid:
            return self._take_off(label, shape)
        (left, top), room = top_left(self.laid[label]), self._room_for(label)
        reach = 1 if self._lattice.can_slide(1, 0) else 2  # One cell, in x.
        for dx, dy in (nudge for nudge in _NUDGES if abs(nudge[0]) <= reach):
            cells = self._slid(shape, (left + dx, top + dy))
            if cells and cells <= room and not self._against_clues(label, cells, room):
                return Change(self.laid | {label: cells}, label)
        notice = Notice(f"{self.in_words(label)} had no room to turn, so it is in the tray")
        return self._take_off(label, shape)._replace(notice=notice)

    def _item(self, label: str, colour: str) -> Item:
        shape, name, is_given = self._shape(label), self.name(label), self.is_given(label)
        piece = draw_piece(self._challenge, shape, "", colour)
        first = min(piece.squares, key=reading_order)  # Voice control matches the text that shows.
        squares = dict.fromkeys(piece.squares, Square(colour, "", name))
        squares[first] = Square(colour, name, name)
        return Item(
            label,
            "given piece" if is_given else f"piece {label if label in self.laid else name}",
            sorted(self.laid.get(label, shape), key=reading_order),
            "fixed" if is_given else "carry",
            Picture(piece._replace(squares=squares)),
            name=name,
        )
