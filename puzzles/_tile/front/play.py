"""Calendars and tilings on the page: drag, turn and flip the pieces."""

import dataclasses
from collections import Counter
from functools import cached_property
from itertools import islice, product

from msgspec.structs import replace

from puzzles._core.cells import Cell, Shape, reading_order, shifted, top_left
from puzzles._core.control import Control
from puzzles._core.errors import TimedOut
from puzzles._core.text import plural
from puzzles._protocol.game import Game, Gesture, KeptPosition, Outcome, Refusal
from puzzles._protocol.puzzle import Puzzle, Request
from puzzles._protocol.verbs import with_reason
from puzzles._protocol.view import Button, Item, Key, Notice, Picture, Survey, Tray, View
from puzzles._tile.draw import colour_of_copy, colours_in, draw_piece
from puzzles._tile.formats.files import parse
from puzzles._tile.front.play_selection import Selector
from puzzles._tile.front.puzzle import Tile
from puzzles._tile.model import Challenge, Copies, stock_of
from puzzles._tile.rules.poses import poses
from puzzles._tile.selections import open_cells
from puzzles._tile.solve import solutions
from puzzles._tile.tiling import Labels, Laid, Tiling, pieces_in, tiling_of, with_placed

COUNTING_SECONDS = 2.0  # After that, a survey asks only whether there is a solution.

_TURNS = Key("e", "Turn left", "turn-back"), Key("r", "Turn right", "turn")
_KEYS = {"flip": (*_TURNS, Key("f", "Flip", "flip")), "turn": _TURNS, "slide": ()}
_TAKE_OFF = Key("h", "Take off", "take")
_HELP = "Drag pieces to the board. To turn one, click it twice, or point at it and press:"
_SLIDING_HELP = "Drag pieces to the board. These do not turn."
_NUDGES = sorted(product(range(-2, 3), (-1, 0, 1)), key=lambda by: abs(by[0]) + abs(by[1]))


class TileGame(Game[Challenge, Tiling]):
    title = "Calendar"
    goal = "Cover the board with the pieces, so that only the marked cells show."
    opening = "datepuzzle"

    def __init__(self, position: KeptPosition, control: Control) -> None:
        super().__init__(position, control)
        self._selector = Selector(self.challenge, position.settings)
        self._leave = self._selector.selection
        self._opened = open_cells(self.challenge, self._leave)
        self._labels = Labels(self.challenge)
        self.puzzle = Tile(leave=self._leave)

    @classmethod
    def start(
        cls, puzzle: Puzzle[Challenge, Tiling], name: str, challenge: Challenge
    ) -> KeptPosition:
        week = "sunday" if challenge.sunday_first else "monday"
        return KeptPosition(name, puzzle.format(challenge), settings={"week": week})

    @cached_property
    def challenge(self) -> Challenge:
        """The player's choice of the week's first day wins over a map's, but not over labels."""
        challenge, week = parse(self.position.challenge), self.position.settings.get("week")
        if not week or challenge.labels:
            return challenge
        return dataclasses.replace(challenge, sunday_first=week == "sunday")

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
        label = gesture.item
        if label not in self._laid:
            label = self._spares.get(self._labels.index_of(label), "")
        if not label:
            return self.without_item(gesture, "piece")
        if self._is_given(label):
            raise Refusal(f"piece {label} is given, and cannot move", self._laid[label])
        shape = self._shape(label)
        match gesture.action:
            case "drop" if gesture.cell:
                return self._drop(label, shape, gesture.cell)
            case "drop" | "take":
                return self._take_off(label, shape)
            case "tap" if self.challenge.moves == "slide":
                return Outcome(self.position)
            case "tap" | "turn" | "turn-back" | "flip":
                return self._turn(label, self._moved(shape, gesture.action))
        raise gesture.unknown()

    def solution(self) -> Tiling:
        """One that keeps the player's pieces where they are, if there is one."""
        kept = self.puzzle.solve(self._fixing(self.answer), control=self.control)
        return kept or super().solution()

    def view(self) -> View:
        moves, colours = self.challenge.moves, colours_in(self.challenge, self.answer)
        steps = [
            Button("Previous solution", "previous-solution", self.position.step > 1),
            Button("Next solution", "next-solution"),
        ]
        spares = [self._spare_item(index, label) for index, label in self._spares.items()]
        return View(
            Picture(self.puzzle.draw(self.challenge, self.answer)),
            _SLIDING_HELP if moves == "slide" else _HELP,
            score=self._selector.caption() or self._score(),
            won=self.is_won(),
            items=[self._item(label, colours[label]) for label in self._laid],
            trays=[Tray("pieces", "Pieces", spares)],
            keys=(*_KEYS[moves], _TAKE_OFF),
            controls=[*self._selector.controls(), steps],
        )

    def survey(self) -> Survey | None:
        if self.is_won() and not self.position.tour:
            return None
        begun = self._fixing(self._begun)
        try:
            brief = Request(Control(COUNTING_SECONDS, parent=self.control))
            total: int | None = self.puzzle.count(begun, brief).solutions
        except TimedOut:
            total = None
        if self.position.tour:
            return Survey(f"Solution {self.position.step:,}" + (f" of {total:,}" if total else ""))
        if total:
            return Survey(f"{plural(total, 'solution')} from here")
        if total is None and self.puzzle.solve(begun, control=self.control):
            return Survey("Solvable from here")
        if self.position.answer:
            return Survey("No solution from here", "bad")
        obstacle = self.puzzle.obstacle(self.challenge, self.control)
        proof = Picture(obstacle.draw()) if obstacle and obstacle.draw else None
        return Survey(with_reason("No solution from here", obstacle), "bad", proof)

    def _score(self) -> str:
        limits = [piece.most or 0 for piece in stock_of(self.challenge)]
        laid = f"{len(self._laid):,} of {plural(sum(limits), 'piece')}"
        gaps = "; cells may stay empty" if self.challenge.gaps else ""
        return f"{laid if all(limits) else plural(len(self._laid), 'piece')} laid{gaps}"

    @cached_property
    def _laid(self) -> Laid:
        return self._pieces_in(self.answer)

    @cached_property
    def _used(self) -> Counter[int | None]:
        return Counter(map(self._labels.index_of, self._laid))

    @cached_property
    def _spares(self) -> dict[int | None, str]:
        """For each piece that has a copy in the tray, the label that the copy will get."""
        return {
            index: next(label for label in self._labels.of(index) if label not in self._laid)
            for index, piece in enumerate(stock_of(self.challenge))
            if piece.most is None or self._used[index] < piece.most
        }

    @property
    def _begun(self) -> Tiling:
        """What the player laid before stepping through its solutions."""
        tour = self.position.tour
        return self.puzzle.parse_answer(self.challenge, tour) if tour else self.answer

    def _pieces_in(self, tiling: Tiling) -> Laid:
        found, index_of = pieces_in(tiling).items(), self._labels.index_of
        return {label: frozenset(cells) for label, cells in found if index_of(label) is not None}

    def _fixing(self, tiling: Tiling) -> Challenge:
        """The challenge whose solutions are those that complete the tiling."""
        return with_placed(self.challenge, self._pieces_in(tiling))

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

    def _piece(self, label: str) -> Copies:
        return stock_of(self.challenge)[self._labels.index_of(label) or 0]

    def _is_given(self, label: str) -> bool:
        return self._laid.get(label) in self._piece(label).placed

    def _shape(self, label: str) -> Shape:
        """The piece as it lies on the board, or in the tray."""
        lattice, piece = self.challenge.lattice, self._piece(label)
        if label in self._laid:
            return lattice.normalised(self._laid[label])
        ways = poses(lattice, piece.cells, self.challenge.moves)
        pose = self.position.settings.get(f"piece {piece.name}")
        return next((way for way in ways if _spelled(way) == pose), ways[0])

    def _moved(self, shape: Shape, action: str) -> Shape:
        lattice, moves, cells = self.challenge.lattice, self.challenge.moves, list(shape)
        if action != "tap" and all(key.action != action for key in _KEYS[moves]):
            raise Refusal(f"these pieces only {moves}")
        for _ in range({"flip": 0, "turn-back": lattice.turns - 1}.get(action, 1)):
            cells = lattice.turned(cells)
        return lattice.normalised(lattice.mirrored(cells) if action == "flip" else cells)

    def _slid(self, shape: Shape, corner: Cell) -> Shape:
        """With its least x and y at the corner; empty if no slide takes it there."""
        dx, dy = (to - at for to, at in zip(corner, top_left(shape), strict=True))
        return shifted(shape if self.challenge.lattice.can_slide(dx, dy) else (), dx, dy)

    def _room_for(self, label: str) -> Shape:
        others = (cells for other, cells in self._laid.items() if other != label)
        return self.challenge.board.difference(self._opened, *others)

    def _drop(self, label: str, shape: Shape, corner: Cell) -> Outcome:
        cells = self._slid(shape, corner)
        if (clash := cells - self._room_for(label)) or not cells:
            raise Refusal("the piece does not fit there", clash & self.challenge.board)
        return self._with_laid(self._laid | {label: cells})

    def _take_off(self, label: str, shape: Shape) -> Outcome:
        laid = {other: cells for other, cells in self._laid.items() if other != label}
        return self._with_laid(laid, **{f"piece {self._piece(label).name}": _spelled(shape)})

    def _turn(self, label: str, shape: Shape) -> Outcome:
        """A piece on the board stays about where it is, or else goes back to the tray."""
        if label in self._laid:
            (left, top), room = top_left(self._laid[label]), self._room_for(label)
            reach = 1 if self.challenge.lattice.can_slide(1, 0) else 2  # One cell, in x.
            for dx, dy in (nudge for nudge in _NUDGES if abs(nudge[0]) <= reach):
                if (cells := self._slid(shape, (left + dx, top + dy))) and cells <= room:
                    return self._with_laid(self._laid | {label: cells})
        return self._take_off(label, shape)

    def _with_laid(self, laid: Laid, **settings: str) -> Outcome:
        return Outcome(self.answered(tiling_of(self.challenge, self._opened, laid), **settings))

    def _item(self, label: str, colour: str) -> Item:
        shape, name = self._shape(label), self._piece(label).name
        return Item(
            label,
            f"piece {label if label in self._laid else name}",
            sorted(self._laid.get(label, shape), key=reading_order),
            "fixed" if self._is_given(label) else "carry",
            Picture(draw_piece(self.challenge, shape, name, colour)),
        )

    def _spare_item(self, index: int | None, label: str) -> Item:
        _, _, most, name, _ = self._piece(label)
        left = "any" if most is None else f"\u00d7{most - self._used[index]:,}"
        item = self._item(label, colour_of_copy(index or 0, label, name))
        return item if most == 1 else replace(item, badge=left)


def _spelled(shape: Shape) -> str:
    return " ".join(f"{x},{y}" for x, y in sorted(shape))


GAME = TileGame
