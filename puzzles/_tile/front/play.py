"""Calendars and tilings on the page: drag, turn and flip the pieces."""

import dataclasses
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from puzzles._core.cells import (
    FLIPS,
    TURNS,
    Shape,
    extent,
    normalised,
    reading_order,
    shifted,
    top_left,
)
from puzzles._core.control import Control
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing, Square, piece_colour
from puzzles._protocol.game import Game, Gesture, KeptPosition, Outcome, Refusal
from puzzles._protocol.puzzle import Puzzle, Request
from puzzles._protocol.view import Button, Item, Key, Notice, Picture, Survey, Tray, View
from puzzles._tile.formats.map_reader import parse
from puzzles._tile.front.play_selection import Selector
from puzzles._tile.front.puzzle import Tile
from puzzles._tile.model import Challenge, Piece, label_of
from puzzles._tile.rules.poses import poses
from puzzles._tile.selections import open_cells
from puzzles._tile.solve import solutions
from puzzles._tile.tiling import Tiling, cells_by_label, tiling_of

_MOVES = {"tap": TURNS[1], "turn": TURNS[1], "turn-back": TURNS[3], "flip": FLIPS[0]}
_KEYS = (
    Key("e", "Turn left", "turn-back"),
    Key("r", "Turn right", "turn"),
    Key("f", "Flip", "flip"),
    Key("h", "Take off", "take"),
)
_HELP = "Drag pieces to the board. To turn one, click it twice, or point at it and press:"
_NUDGES = sorted(
    ((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)), key=lambda by: abs(by[0]) + abs(by[1])
)


class TileGame(Game[Challenge, Tiling]):
    title = "Calendar"
    goal = (
        "Cover the board with the pieces, so that only the marked cells show. Pieces turn and flip."
    )
    opening = "datepuzzle"

    def __init__(self, position: KeptPosition, control: Control) -> None:
        super().__init__(position, control)
        self._selector = Selector(self.challenge, position.settings)
        self._leave = self._selector.selection
        self._opened = open_cells(self.challenge, self._leave)
        self.puzzle = Tile(leave=self._leave)

    @classmethod
    def start(
        cls, puzzle: Puzzle[Challenge, Tiling], name: str, challenge: Challenge
    ) -> KeptPosition:
        week = "sunday" if challenge.sunday_first else "monday"
        return KeptPosition(name, puzzle.format(challenge), settings={"week": week})

    @cached_property
    def challenge(self) -> Challenge:
        """The player's choice of the week's first day wins over the file's."""
        challenge, week = parse(self.position.challenge), self.position.settings.get("week")
        return dataclasses.replace(challenge, sunday_first=week == "sunday") if week else challenge

    def blank_answer(self) -> Tiling:
        return tiling_of(self.challenge, self._opened, {})

    def answered(self, answer: Tiling, **settings: str) -> KeptPosition:
        # An untouched board follows today's date. One that is begun keeps the day it was begun on.
        return super().answered(answer, **self._selector.pinned(), **settings)

    def move(self, gesture: Gesture) -> Outcome:
        if (settings := self._selector.changed_by(gesture)) is not None:
            return Outcome(self.restarted(**settings))
        if gesture.action in ("previous-solution", "next-solution"):
            return self._step(1 if gesture.action == "next-solution" else -1)
        index = self._indexes.get(gesture.item)
        if index is None:
            return self.without_item(gesture, "piece")
        if self.challenge.pieces[index].placed:
            raise Refusal(f"piece {gesture.item} is given, and cannot move", self._laid[index])
        shape = self._shape(index)
        match gesture.action:
            case "drop" if gesture.cell:
                cells = shifted(shape, *gesture.cell)
                if clash := cells - self._room_for(index):
                    raise Refusal("the piece does not fit there", clash & self.challenge.board)
                return self._lay(index, cells)
            case "drop" | "take":
                return self._take_off(index, shape)
            case action if action in _MOVES:
                return self._turn(index, normalised([_MOVES[action](*cell) for cell in shape]))
        raise gesture.unknown()

    def solution(self) -> Tiling:
        """One that keeps the player's pieces where they are, if there is one."""
        kept = self.puzzle.solve(self._fixing(self.answer), control=self.control)
        return kept or super().solution()

    def view(self) -> View:
        laid, every = self._laid, range(len(self.challenge.pieces))
        steps = [
            Button("Previous solution", "previous-solution", self.position.step > 1),
            Button("Next solution", "next-solution"),
        ]
        return View(
            Picture(self.puzzle.draw(self.challenge, self.answer)),
            _HELP,
            score=self._selector.caption() or f"{len(laid)} of {plural(len(every), 'piece')} laid",
            won=self.is_won(),
            items=[self._item(index) for index in laid],
            trays=[Tray("pieces", "Pieces", [self._item(n) for n in every if n not in laid])],
            keys=_KEYS,
            controls=[*self._selector.controls(), steps],
        )

    def survey(self) -> Survey | None:
        if self.is_won() and not self.position.tour:
            return None
        total = self.puzzle.count(self._fixing(self._begun), Request(self.control)).solutions
        if self.position.tour:
            return Survey(f"Solution {self.position.step:,} of {total:,}")
        if not total:
            verdict = "No solution from here"
            return Survey(verdict if self.position.answer else self.with_obstacle(verdict), "bad")
        return Survey(f"{plural(total, 'solution')} from here")

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {label_of(index): index for index in range(len(self.challenge.pieces))}

    @cached_property
    def _laid(self) -> dict[int, Shape]:
        return self._pieces_in(self.answer)

    @property
    def _begun(self) -> Tiling:
        """What the player laid before stepping through its solutions."""
        tour = self.position.tour
        return self.puzzle.parse_answer(self.challenge, tour) if tour else self.answer

    def _pieces_in(self, tiling: Tiling) -> dict[int, Shape]:
        found = cells_by_label(tiling)
        return {n: frozenset(found[label]) for label, n in self._indexes.items() if label in found}

    def _fixing(self, tiling: Tiling) -> Challenge:
        """The challenge whose solutions are those that complete the tiling."""
        laid = self._pieces_in(tiling)
        pieces = (
            Piece(laid[index], placed=True) if index in laid else piece
            for index, piece in enumerate(self.challenge.pieces)
        )
        return dataclasses.replace(self.challenge, pieces=tuple(pieces))

    def _step(self, by: int) -> Outcome:
        """From a full board, the steps go through every solution."""
        fresh = not self.position.tour and self.is_won()
        begun = self.blank_answer() if fresh else self._begun
        step = max(1, self.position.step + by)
        found = solutions(self._fixing(begun), leave=self._leave, control=self.control)
        solution = next(islice(found, step - 1, None), None)
        if solution is None:
            raise Refusal("that is the last solution" if step > 1 else "no solution from here")
        tour = self.puzzle.format_answer(self.challenge, begun)
        position = replace(self.answered(solution), tour=tour, step=step)
        return Outcome(position, Notice(f"solution {step:,}", "good"))

    def _shape(self, index: int) -> Shape:
        """The piece as it lies on the board, or in the tray."""
        if index in self._laid:
            return normalised(self._laid[index])
        ways = poses(self.challenge.lattice, self.challenge.pieces[index].cells, "flip")
        pose = self.position.settings.get(f"piece {label_of(index)}")
        return next((way for way in ways if _spelled(way) == pose), ways[0])

    def _tiling(self, laid: dict[int, Shape]) -> Tiling:
        labelled = {label_of(index): cells for index, cells in laid.items()}
        return tiling_of(self.challenge, self._opened, labelled)

    def _room_for(self, index: int) -> Shape:
        others = (cells for other, cells in self._laid.items() if other != index)
        return self.challenge.board.difference(self._opened, *others)

    def _lay(self, index: int, cells: Shape) -> Outcome:
        laid = self._laid | {index: cells}
        return Outcome(self.answered(self._tiling(laid)))

    def _take_off(self, index: int, shape: Shape) -> Outcome:
        laid = {other: cells for other, cells in self._laid.items() if other != index}
        pose = {f"piece {label_of(index)}": _spelled(shape)}
        return Outcome(self.answered(self._tiling(laid), **pose))

    def _turn(self, index: int, shape: Shape) -> Outcome:
        """A piece on the board stays about where it is, or else goes back to the tray."""
        if index in self._laid:
            (left, top), room = top_left(self._laid[index]), self._room_for(index)
            for dx, dy in _NUDGES:
                if (cells := shifted(shape, left + dx, top + dy)) <= room:
                    return self._lay(index, cells)
        return self._take_off(index, shape)

    def _item(self, index: int) -> Item:
        label, shape = label_of(index), self._shape(index)
        squares = dict.fromkeys(sorted(shape), Square(piece_colour(index), label, label))
        return Item(
            label,
            f"piece {label}",
            sorted(self._laid.get(index, shape), key=reading_order),
            "fixed" if self.challenge.pieces[index].placed else "carry",
            Picture(Drawing(*extent(shape), squares)),
        )


def _spelled(shape: Shape) -> str:
    return " ".join(f"{x},{y}" for x, y in sorted(shape))


GAME = TileGame
