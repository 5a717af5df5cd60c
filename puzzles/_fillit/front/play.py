"""fillit on the page: build a list of pieces and see its square, or pack the square yourself."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from puzzles._core.cells import Cell, Shape, extent, reading_order, shifted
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
from puzzles._protocol.game import Game, Gesture, KeptPosition, Outcome, Refusal
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.view import Button, Item, Key, Picture, Survey, Tray, View

_PALETTE = {f"shape {number}": shape for number, shape in enumerate(SHAPES, 1)}
_BUILD_HELP = "Click a shape to add it to the list. Click a piece in the list to remove it."
_PLAY_HELP = "Drag the pieces into the square. They do not turn."
_EMPTY_SIDE = 4


class FillitGame(Game[Challenge, Packing]):
    title = "fillit"
    goal = (
        "Pack the pieces into the smallest square, without turning them. Each piece, from A on, "
        "goes as high and then as far left as still leaves room for the rest."
    )
    opening = "intermediate-01"
    puzzle = Fillit()

    @classmethod
    def start(
        cls, puzzle: Puzzle[Challenge, Packing], name: str, challenge: Challenge
    ) -> KeptPosition:
        return KeptPosition(name, puzzle.format(challenge), settings={"mode": "edit"})

    @cached_property
    def challenge(self) -> Challenge:
        """The list may be empty while it is being built, but a challenge may not."""
        if not self.position.challenge:
            raise Refusal("add a piece first")
        return self.puzzle.parse(self.position.challenge)

    def blank_answer(self) -> Packing:
        return packing_of(self.solution().side, ())

    def shown_answer(self) -> Packing:
        return self.solution() if self.editing else self.answer

    def move(self, gesture: Gesture) -> Outcome:
        return Outcome(self._build(gesture) if self.editing else self._pack(gesture))

    def view(self) -> View:
        if self.editing:
            return self._builder()
        laid = cells_by_letter(self.answer)
        items = [
            Item(letter, f"piece {letter}", laid.get(letter, _cells(shape)), "carry", picture)
            for letter, shape, picture in self._pictured_pieces()
        ]
        return View(
            Picture(self.puzzle.draw(self.challenge, self.answer)),
            _PLAY_HELP,
            score=f"{len(laid)} of {plural(len(items), 'piece')} laid",
            won=self.is_won(),
            items=[item for item in items if item.id in laid],
            trays=[Tray("pieces", "Pieces", [item for item in items if item.id not in laid])],
            keys=[Key("h", "Take off", "take")],
            controls=[self.mode_switch("Build")],
        )

    def survey(self) -> Survey | None:
        if not self.editing or not self._pieces:
            return None
        packing = self.solution()
        square = Picture(self.puzzle.draw(self.challenge, packing))
        return Survey(f"Smallest square: {packing.side} by {packing.side}", "good", square)

    @property
    def _pieces(self) -> dict[str, Shape]:
        pieces = self.challenge.pieces if self.position.challenge else ()
        return dict(zip(LETTERS, pieces, strict=False))

    def _pictured_pieces(self) -> list[tuple[str, Shape, Picture]]:
        return [
            (letter, shape, _picture(shape, piece_colour(index), letter))
            for index, (letter, shape) in enumerate(self._pieces.items())
        ]

    def _builder(self) -> View:
        """The square is left empty here: the survey fills it."""
        listed = [
            Item(letter, f"remove piece {letter}", _cells(shape), "tap", picture)
            for letter, shape, picture in self._pictured_pieces()
        ]
        shapes = [
            Item(id, f"add {id}", _cells(shape), "tap", _picture(shape, "faint"))
            for id, shape in _PALETTE.items()
        ]
        empty = {(x, y): Square("board") for x in range(_EMPTY_SIDE) for y in range(_EMPTY_SIDE)}
        return View(
            Picture(Drawing(_EMPTY_SIDE, _EMPTY_SIDE, empty)),
            _BUILD_HELP,
            score=plural(len(listed), "piece"),
            trays=[Tray("shapes", "The 19 shapes", shapes), Tray("list", "Your list", listed)],
            controls=[[*self.mode_switch("Build"), Button("Clear", "clear", bool(listed))]],
        )

    def _build(self, gesture: Gesture) -> KeptPosition:
        if gesture.action == "clear":
            pieces = []
        elif gesture.item in _PALETTE:
            pieces = [*self._pieces.values(), _PALETTE[gesture.item]]
        elif gesture.item in self._pieces:
            pieces = [shape for letter, shape in self._pieces.items() if letter != gesture.item]
        else:
            return self.position
        if len(pieces) > MAX_PIECES:
            raise Refusal(f"a list has at most {MAX_PIECES} pieces")
        return self.edited(Challenge(pieces)) if pieces else replace(self.position, challenge="")

    def _pack(self, gesture: Gesture) -> KeptPosition:
        letter, side = gesture.item, self.answer.side
        if letter not in self._pieces or gesture.action == "tap":
            return self.position
        laid = cells_by_letter(self.answer)
        laid.pop(letter, None)
        if gesture.action == "drop" and gesture.cell:
            cells = shifted(self._pieces[letter], *gesture.cell)
            square = {(x, y) for x in range(side) for y in range(side)}
            if clash := cells - square.difference(*laid.values()):
                raise Refusal("the piece does not fit there", clash & square)
            laid[letter] = list(cells)
        return self.answered(packing_of(side, laid.items()))


def _cells(shape: Shape) -> Sequence[Cell]:
    return sorted(shape, key=reading_order)


def _picture(shape: Shape, paint: Paint, letter: str = "") -> Picture:
    """Without a letter, the cells are drawn apart, so that they can be counted."""
    squares = dict.fromkeys(_cells(shape), Square(paint, letter, letter or None))
    return Picture(Drawing(*extent(shape), squares))


GAME = FillitGame
