"""The pieces of a solid as the player handles them: pick one, then tap its cells in the layers."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from puzzles._core.text import plural
from puzzles._drawing.model import THEME, Disc, Drawing, Mark, Square, Stroke, Text
from puzzles._protocol.position import Gesture, Refusal
from puzzles._protocol.view import Item, Key, Notice, Picture, Stop
from puzzles._tile.drawing.boards import clue_rings, squares_of
from puzzles._tile.drawing.solids.loose import in_the_hand, loose_piece
from puzzles._tile.drawing.solids.perspective import CORNERS, UNBUILT, perspective
from puzzles._tile.drawing.solids.sheet import Sheet, sheet_for
from puzzles._tile.lattices.base import Cell, Shape, reading_order
from puzzles._tile.model.piece_labels import in_words
from puzzles._tile.page.settings import Passing, TileState, with_preferences
from puzzles._tile.page.stock import Change, Stock, padlock

TURN = Key("r", "Turn picture", "turn")
TIP = Key("t", "Tip piece over", "tip")

_MOST_DOTTED = 216  # With more free cells, their dots would hide what is built.


class SolidPieces(Stock):
    @cached_property
    def sheet(self) -> Sheet:
        return sheet_for(self._lattice, self._challenge.board)

    @cached_property
    def held(self) -> str:
        return self.spare(self._settings.passing.held)

    @property
    def is_showing_piece(self) -> bool:
        """Until a cell is chosen for the piece in hand, the picture shows that alone."""
        return bool(self.held) and not self._chosen

    def after(self, gesture: Gesture) -> Change | None:
        """None if the gesture is for no piece."""
        if gesture.action == "put-back":
            return Change(self.laid, passing=self.holding(""))
        if gesture.action == TIP.action:
            passing = self._settings.passing
            return Change(self.laid, passing=dataclasses.replace(passing, tips=passing.tips + 1))
        if gesture.action not in ("tap", "stroke"):
            raise gesture.unknown()
        if not gesture.touched:
            return self._pick(self.spare(gesture.item))
        cells = self.sheet.cells_at(gesture.touched)
        owners = [label for label, own in self.laid.items() if own.issuperset(cells)]
        if cells and owners:
            notice = Notice(f"took off {self.in_words(owners[0])}")
            hand = self.holding(self.held, self._chosen)
            return Change(self._without(owners[0]), passing=hand, notice=notice)
        cells = [cell for cell in cells if cell in self._room]
        if not cells:
            return None
        if not self.held:
            raise Refusal("pick a piece first, and then its cells")
        return self._choose(cells)

    def holding(self, label: str, cells: Iterable[Cell] = ()) -> Passing:
        passing = self._settings.passing
        return dataclasses.replace(passing, held=label, chosen=frozenset(cells), tips=0)

    def drawing(
        self, over: Mapping[Cell, Square] | None = None, picture: Drawing | None = None
    ) -> Drawing:
        """Dots show where the piece in hand can go on. `over` takes the place of the layers, and
        `picture` that of the view beside them."""
        squares, sheet = squares_of(self._challenge, self._answer), self.sheet
        colour = self._colour(self.held) if self.held else ""
        if self.held:
            squares |= dict.fromkeys(self._chosen, Square(colour, self.held, self.held))
        picture = picture or self._picture(squares)
        board, marks = sheet.drawing(over or squares, picture), list[Mark]()
        for place in sheet.placed(cell for cell in self._open if not squares[cell].label):
            centre = sheet.grid.centre(place)
            marks += Disc(centre, 0.2, "accent"), Disc(centre, 0.14, colour)
        for cell in (at for label in self.laid if self.is_given(label) for at in self.laid[label]):
            x, y = sheet.grid.centre(sheet.places[cell])
            marks += padlock((x + 0.32, y - 0.3), 0.5, THEME["ink"], squares[cell].fill)
        for corners in map(board.geometry.corners, sheet.placed(self._chosen)):
            marks.append(Stroke((*corners, corners[0]), "accent", 0.08))
        marks += clue_rings(self._challenge, board)
        return board._replace(marks=[*board.marks, *marks])

    def _picture(self, squares: Mapping[Cell, Square]) -> Drawing:
        if self.is_showing_piece:
            look = Square(self._colour(self.held), "", self.held)
            cells = self._piece(self.held).shape
            tips, corner = self._settings.passing.tips, self._settings.preferences.corner
            return in_the_hand(self._lattice, cells, look, self._moves != "slide", tips, corner)
        built = {cell: square for cell, square in squares.items() if square.group}
        dots = dict.fromkeys(self._room, "faint") if len(self._room) <= _MOST_DOTTED else {}
        if self._chosen:
            dots |= dict.fromkeys(self._open, "accent")
        return perspective(
            self._lattice,
            built or dict.fromkeys(squares, UNBUILT),
            self._settings.preferences.corner,
            self._challenge.board,
            dots,
            names_side=True,
        )

    def on_board(self) -> list[Item]:
        return [
            Item(label, f"given piece {label}", self.sheet.placed(cells), "fixed")
            if self.is_given(label)
            else Item(label, f"piece {label}", self.sheet.placed(cells), "tap")
            for label, cells in self.laid.items()
        ]

    def in_tray(self) -> list[Item]:
        def item(label: str) -> Item:
            name, look = self.name(label), Square(self._colour(label), "", label)
            piece = loose_piece(
                self._lattice, self._piece(label).cells, look, self._moves != "slide"
            )
            return self._counted(Item(label, f"piece {name}", [], "pick", under_name(piece, name)))

        return list(map(item, self._spares.values()))

    def stops(self) -> list[Stop]:
        notes = {cell: f", clue {name}" for cell, name in self._challenge.clues}
        notes |= {cell: f"{notes.get(cell, '')}, possible" for cell in self._open}
        notes |= dict.fromkeys(self._chosen, ", chosen")
        return [
            Stop(place, self._lattice.describe(cell) + notes.get(cell, ""))
            for cell, place in self.sheet.places.items()
        ]

    def _pick(self, label: str) -> Change | None:
        """A second tap puts the piece back."""
        if not label:
            return None
        if label == self.held:
            return Change(self.laid, passing=self.holding(""))
        which, size = self.in_words(label), len(self._piece(label).cells)
        notice = Notice(f"choose the {plural(size, 'cell')} of {which}")
        if not any(any(self._ways(label, frozenset([cell]))) for cell in self._room):
            notice = Notice(f"{which} fits nowhere now", "bad")
        return Change(self.laid, passing=self.holding(label), notice=notice)

    def _choose(self, cells: list[Cell]) -> Change:
        """Cells that are all chosen already are let go."""
        label, before = self.held, self._chosen
        which = self.in_words(label)
        chosen = before.difference(cells) if before.issuperset(cells) else before.union(cells)
        if chosen and not any(self._ways(label, chosen)):
            these = "that cell" if len(cells) == 1 else "those cells"
            too = " too" if before else ""
            raise Refusal(f"{which} cannot cover {these}{too}", cells)
        left = len(self._piece(label).cells) - len(chosen)
        if not left:
            notice = Notice(f"laid {in_words(self._piece(label), label)}")
            return Change(self.laid | {label: chosen}, notice=notice)
        notice = Notice(f"{which}: {plural(left, 'cell')} to go")
        return Change(self.laid, passing=self.holding(label, chosen), notice=notice)

    def _ways(self, label: str, through: Shape) -> Iterator[Shape]:
        """Where a piece from the tray can lie with these cells among its own."""
        lattice, anchor = self._lattice, min(through)
        barred, owed = self._clues_for(label, self._room)
        needed, room = through | owed, self._room.difference(barred) if barred else self._room
        if not needed <= room:
            return
        for pose in self._poses(label):
            for cell in pose:
                way = lattice.slid(pose, lattice.step(cell, anchor))
                if room.issuperset(way) and needed.issubset(way):
                    yield frozenset(way)

    @cached_property
    def _room(self) -> Shape:
        return self._room_for("")

    @cached_property
    def _chosen(self) -> Shape:
        return self._room & self._settings.passing.chosen if self.held else frozenset()

    @cached_property
    def _open(self) -> list[Cell]:
        """The cells that can start the piece in hand, or complete it."""
        found = set[Cell]()
        if self._chosen:
            found.update(*self._ways(self.held, self._chosen))
        elif self.held:
            for cell in (cell for cell in self._room if cell not in found):
                found.update(next(self._ways(self.held, frozenset([cell])), ()))
        return sorted(found - self._chosen, key=reading_order)


def under_name(piece: Drawing, name: str) -> Picture:
    """In a tray, a name on the piece itself would be too small to read."""
    left, top, width, height = frame = piece.frame
    text = Text((left + width / 2, top - 0.4), name, "ink", min(1, 6 / (len(name) or 1)))
    taller = frame._replace(top=top - 0.9, height=height + 0.9)
    return Picture(piece._replace(marks=[*piece.marks, text], shown=taller) if name else piece)


def turned_by(gesture: Gesture, sheet: Sheet, state: TileState) -> TileState | None:
    """Seen from the next corner, if the gesture turns the picture. A tap on the picture does."""
    is_tap = gesture.action == "tap" and gesture.cell and sheet.is_on_picture(gesture.cell)
    if not is_tap and gesture.action != TURN.action:
        return None
    preferences = state.settings.preferences
    corner = (preferences.corner + 1) % CORNERS
    return with_preferences(state, dataclasses.replace(preferences, corner=corner))
