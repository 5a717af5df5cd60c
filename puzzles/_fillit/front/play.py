"""fillit on the page: build a list of pieces and see its square, or pack the square yourself."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property

from puzzles._core.cells import Cell, Shape, extent, reading_order, shifted
from puzzles._core.outcomes import Hint, HintKind
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing, Paint, Square, piece_colour
from puzzles._fillit.front.puzzle import Fillit
from puzzles._fillit.model import (
    LETTERS,
    MAX_PIECES,
    SHAPES,
    Challenge,
    Packing,
    cells_by_letter,
    packing_of,
)
from puzzles._fillit.rules import legality_fault
from puzzles._fillit.solve import difference
from puzzles._protocol.game import Game
from puzzles._protocol.position import Gesture, Outcome, Refusal, refuse
from puzzles._protocol.state import State
from puzzles._protocol.view import Button, Item, Key, Notice, Picture, Survey, Tray, View

_PALETTE = {f"shape {number}": shape for number, shape in enumerate(SHAPES, 1)}
_BUILD_HELP = "{} a shape to add it to the list, or a piece in the list to remove it."
_PLAY_HELP = "Drag a piece into the square, or {} it and then its place. Pieces do not turn."
_EMPTY_SIDE = 4


class FillitGame(Game[Challenge, Packing, None, None]):
    title = "fillit"
    goal = (
        "Pack the pieces into the smallest square, without turning them. Each piece, from A on, "
        "goes as high and then as far left as still leaves room for the rest."
    )
    opening = "intermediate-01"
    edit_label = "Build"
    puzzle = Fillit()

    def lack(self) -> str:
        return "add a piece first"

    def blank_answer(self) -> Packing:
        return packing_of(self._first.side, ())

    def has_moves(self, answer: Packing) -> bool:
        return bool(cells_by_letter(answer))

    def is_kept_in(self, answer: Packing) -> bool:
        return cells_by_letter(self.answer).items() <= cells_by_letter(answer).items()

    def shown_answer(self) -> Packing:
        return self._first if self.editing else self.answer

    def resumed(self, answer: Packing) -> State[None, None]:
        refuse(legality_fault(self.challenge, answer, whole=False))
        if answer.side != self._first.side:
            refuse(difference(answer, self._first))
        return self.answered(answer)

    def move(self, gesture: Gesture) -> Outcome:
        letter, side = gesture.item, self.answer.side
        if letter not in self._pieces or gesture.action == "tap":
            return self.without_item(gesture, "piece")
        laid = cells_by_letter(self.answer)
        laid.pop(letter, None)
        if gesture.action == "drop" and gesture.cell:
            cells = shifted(self._pieces[letter], *gesture.cell)
            square = {(x, y) for x in range(side) for y in range(side)}
            if clash := cells - square.difference(*laid.values()):
                raise Refusal("the piece does not fit there", clash & square)
            laid[letter] = list(cells)
        packing = packing_of(side, laid.items())
        notice = self._near_miss(packing) if len(laid) == len(self._pieces) else None
        return Outcome(self.answered(packing), notice)

    def edit(self, gesture: Gesture) -> Outcome:
        if gesture.action == "clear":
            return self.cleared(None)
        if gesture.item in _PALETTE:
            pieces = [*self._pieces.values(), _PALETTE[gesture.item]]
        elif gesture.item in self._pieces:
            pieces = [shape for letter, shape in self._pieces.items() if letter != gesture.item]
        else:
            return Outcome(self.state)
        if len(pieces) > MAX_PIECES:
            raise Refusal(f"a list has at most {MAX_PIECES} pieces")
        outcome = self.edited(Challenge(pieces) if pieces else None)
        if gesture.item in self._pieces:
            return outcome._replace(replaced=f"Piece {gesture.item} was removed.")
        return outcome

    def advice(self) -> Hint[Packing]:
        if wrong := self._misplaced(self.answer):
            verb = "piece {} is" if len(wrong) == 1 else "pieces {} are"
            message = verb.format(", ".join(wrong)) + " out of place for the first packing"
            cells = tuple(cell for cells in wrong.values() for cell in cells)
            laid = cells_by_letter(self.answer).items()
            right = packing_of(self.answer.side, [each for each in laid if each[0] not in wrong])
            return Hint(HintKind.DEAD_END, message, right, cells)
        step = self.puzzle.hint(self.challenge, self.answer, control=self.control)
        x, y = step.cells[0]
        return dataclasses.replace(step, message=f"laid piece {step.position.rows[y][x]}")

    def on_track(self) -> Notice:
        left = len(self._pieces) - len(cells_by_letter(self.answer))
        return Notice(f"{plural(left, 'piece')} still to lay")

    def play_view(self) -> View:
        laid = cells_by_letter(self.answer)
        items = [
            Item(
                letter,
                f"piece {letter}",
                laid.get(letter, _cells(shape)),
                "carry",
                picture,
                name=letter,
            )
            for letter, shape, picture in self._pictured_pieces()
        ]
        return View(
            Picture(self.puzzle.draw(self.challenge, self.answer)),
            _PLAY_HELP.format("click"),
            touch_help=_PLAY_HELP.format("tap"),
            score=f"{len(laid)} of {plural(len(items), 'piece')} laid",
            items=[item for item in items if item.id in laid],
            trays=[Tray("pieces", "Pieces", [item for item in items if item.id not in laid])],
            keys=[Key("h", "Take off", "take")],
            controls=[self.own_puzzle_buttons()],
        )

    def editor_view(self) -> View:
        """The square is left empty here: the survey fills it."""
        listed = [
            Item(letter, f"remove piece {letter}", _cells(shape), "tap", picture, name=letter)
            for letter, shape, picture in self._pictured_pieces()
        ]
        shapes = [
            Item(id, f"add {id}", _cells(shape), "tap", _picture(shape, "faint"))
            for id, shape in _PALETTE.items()
        ]
        empty = {(x, y): Square("board") for x in range(_EMPTY_SIDE) for y in range(_EMPTY_SIDE)}
        return View(
            Picture(Drawing(_EMPTY_SIDE, _EMPTY_SIDE, empty)),
            _BUILD_HELP.format("Click"),
            touch_help=_BUILD_HELP.format("Tap"),
            score=plural(len(listed), "piece"),
            trays=[Tray("shapes", "The 19 shapes", shapes), Tray("list", "Your list", listed)],
            controls=[[Button("Clear", "clear", bool(listed))]],
        )

    def survey(self) -> Survey | None:
        """The packing of a challenge that the player has not changed would be a spoiler."""
        if not self.editing or not self._pieces:
            return None
        side, shown = self._first.side, self._first if self.is_edited else self.blank_answer()
        square = Picture(self.puzzle.draw(self.challenge, shown))
        return Survey(f"Smallest square: {side} by {side}", "good", square)

    @cached_property
    def _first(self) -> Packing:
        return self.solution()

    def _misplaced(self, packing: Packing) -> dict[str, list[Cell]]:
        due, laid = cells_by_letter(self._first), sorted(cells_by_letter(packing).items())
        return {letter: cells for letter, cells in laid if cells != due[letter]}

    def _near_miss(self, full: Packing) -> Notice | None:
        for letter, cells in self._misplaced(full).items():
            cause = f"piece {letter} can go higher, or as high and further left"
            return Notice(f"they all fit, but this is not the first packing: {cause}", "bad", cells)
        return None

    @property
    def _pieces(self) -> dict[str, Shape]:
        pieces = self.challenge.pieces if self.state.challenge else ()
        return dict(zip(LETTERS, pieces, strict=False))

    def _pictured_pieces(self) -> list[tuple[str, Shape, Picture]]:
        return [
            (letter, shape, _picture(shape, piece_colour(index), letter))
            for index, (letter, shape) in enumerate(self._pieces.items())
        ]


def _cells(shape: Shape) -> Sequence[Cell]:
    return sorted(shape, key=reading_order)


def _picture(shape: Shape, paint: Paint, letter: str = "") -> Picture:
    """Without a letter, the cells are drawn apart, so that they can be counted."""
    squares = dict.fromkeys(_cells(shape), Square(paint, letter, letter or None))
    return Picture(Drawing(*extent(shape), squares))


GAME = FillitGame
