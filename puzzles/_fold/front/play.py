"""Folding tiles on the page: swipe a colour to fold it, or paint a grid."""

import dataclasses
from collections.abc import Iterable, Mapping

from puzzles._core.cells import Cell, extent
from puzzles._core.control import Control
from puzzles._core.outcomes import Fault, Hint, HintKind
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing, piece_colour
from puzzles._fold.front.play_settings import FoldCodec, Rows, Settings
from puzzles._fold.front.puzzle import Fold
from puzzles._fold.model import (
    DIRECTIONS,
    EMPTY,
    HOLE,
    LETTERS,
    MAX_SIDE,
    Challenge,
    Folds,
    in_words,
)
from puzzles._fold.rules import Paper
from puzzles._fold.solve import Fewest, good_folds, losing_fold
from puzzles._protocol.position import Gesture, Outcome, refuse
from puzzles._protocol.replays import GameOfMoves
from puzzles._protocol.state import State
from puzzles._protocol.view import (
    ARROWS,
    Button,
    Choice,
    Field,
    Item,
    Notice,
    Picture,
    Preview,
    Result,
    Row,
    Switch,
    View,
)

_INITIALS = {word: initial for initial, word in DIRECTIONS.items()}
_LEAST_COLOURS_OFFERED = 4
_PAINTS = {letter: piece_colour(index) for index, letter in enumerate(LETTERS)}
_FEWEST = "fewest"
_PLAY_HELP = (
    "Drag a colour the way it should fold. Or click it, or type its letter, and press an arrow."
)
_TOUCH_HELP = "Swipe a colour the way it should fold. Or tap it, and then the place to fold it to."
_EDIT_HELP = "Choose a brush, then {} or drag over the grid."


class FoldGame(GameOfMoves[Challenge, Folds, Settings, Rows]):
    title = "Folding tiles"
    goal = (
        "A fold adds a colour's mirror image across one of its edges, and must land on empty "
        "cells. Fold until the grid is full."
    )
    rules = (_FEWEST,)
    codec = FoldCodec()

    def __init__(self, state: State[Settings, Rows], control: Control) -> None:
        super().__init__(state, control)
        self._fewest: Fewest = "folds" if self.is_on(_FEWEST) and not self.editing else None
        self.puzzle = Fold(fewest=self._fewest)

    def blank_answer(self) -> Folds:
        return ()

    def length(self, answer: Folds) -> int:
        return len(answer)

    def beginning(self, answer: Folds, moves: int) -> Folds:
        return answer[:moves]

    def illegal_move(self, answer: Folds) -> Fault | None:
        return Paper(self.challenge).play(answer)

    def move(self, gesture: Gesture) -> Outcome:
        colour = gesture.item
        if colour not in tuple(self.challenge.colours):
            return self.without_item(gesture, "colour")
        if gesture.action == "tap":
            return Outcome(self.state, select=colour)
        if gesture.action not in _INITIALS:
            raise gesture.unknown()
        folds = (*self.answer, colour + _INITIALS[gesture.action])
        refuse(self.illegal_move(folds))
        fault = self.puzzle.check(self.challenge, folds, control=self.control)
        too_long = Notice(fault.message, "bad") if fault and fault.kind == "not_fewest" else None
        return Outcome(self.answered(folds), too_long, select=colour)

    def edit(self, gesture: Gesture) -> Outcome:
        grid, draft = self.challenge, self.state.draft.content or ()
        width, height, cells = grid.width, grid.height, _cells(draft) | _cells(grid.rows)
        match gesture.action:
            case "brush":
                settings = Settings(gesture.value or Settings.brush)
                return Outcome(self.state.with_settings(settings), effect="look")
            case "width":
                width = gesture.number(1, MAX_SIDE)
            case "height":
                height = gesture.number(1, MAX_SIDE)
            case "clear":
                return self.cleared(Challenge(_rows({}, width, height)))
            case "tap" | "stroke":
                cells |= {
                    (x, y): self.settings.brush
                    for x, y in gesture.touched
                    if 0 <= x < width and 0 <= y < height
                }
            case _:
                raise gesture.unknown()
        painted = Challenge(_rows(cells, width, height))
        if painted == grid:
            return Outcome(self.state)
        outside = {
            (x, y): cell
            for (x, y), cell in cells.items()
            if cell != EMPTY and (x >= width or y >= height)
        }
        return self.edited(painted, tuple(_rows(outside, *extent(outside))) if outside else None)

    def advice(self) -> Hint[Folds]:
        made = self.answer
        good = good_folds(self.challenge, made, self._fewest, self.control)
        if good is None:
            return self.hopeless()
        hint = self.puzzle.hint(self.challenge, made, control=self.control)
        if good == len(made):
            return dataclasses.replace(hint, message=f"folded {in_words(hint.position[-1])}")
        message, wrong = losing_fold(self.challenge, made[: good + 1], self._fewest)
        return Hint(HintKind.DEAD_END, message, made[:good], wrong, hint.reason)

    def on_track(self) -> Notice:
        how = ", in the fewest folds" if self.is_on(_FEWEST) else ""
        return Notice(f"the grid can still be filled{how}")

    def result(self) -> Result:
        return Result(len(self.answer), plural(len(self.answer), "fold"))

    def play_view(self) -> View:
        paper = Paper(self.challenge)
        paper.play(self.answer)
        now, empty = paper.as_challenge(), len(paper.empty_cells())
        fewest = Switch("Fewest folds only", _FEWEST, self.is_on(_FEWEST))
        return View(
            Picture(self.drawing()),
            _PLAY_HELP,
            touch_help=_TOUCH_HELP,
            score=f"{plural(paper.folds_made, 'fold')}, {plural(empty, 'cell')} left",
            items=[_item(now, colour) for colour in now.colours],
            keys=ARROWS,
            controls=[[fewest, *self.own_puzzle_buttons()], *self.replay_controls()],
        )

    def editor_view(self) -> View:
        grid = self.challenge
        unused = [letter for letter in LETTERS if letter not in grid.colours]
        letters = sorted({*LETTERS[:_LEAST_COLOURS_OFFERED], *grid.colours, *unused[:1]})
        brushes = {letter: letter for letter in letters} | {HOLE: "Hole", EMPTY: "Erase"}
        if self.settings.brush not in brushes:
            brushes[self.settings.brush] = self.settings.brush
        size: Row = [
            Field("Width", "width", str(grid.width), "number"),
            Field("Height", "height", str(grid.height), "number"),
        ]
        return View(
            Picture(self.drawing()),
            _EDIT_HELP.format("click"),
            touch_help=_EDIT_HELP.format("tap"),
            score=self.puzzle.summary(grid),
            controls=[
                [Choice("Brush", "brush", self.settings.brush, brushes)],
                [*size, Button("Clear", "clear")],
            ],
            paints=True,
        )

    def drawing(self) -> Drawing:
        """A letter keeps its colour, whichever others come and go."""
        drawing = self.puzzle.draw(self.challenge, self.answer)
        squares = {
            cell: square._replace(fill=_PAINTS.get(square.label, square.fill))
            for cell, square in drawing.squares.items()
        }
        return drawing._replace(squares=squares)


def _cells(rows: Iterable[str]) -> dict[Cell, str]:
    return {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}


def _rows(cells: Mapping[Cell, str], width: int, height: int) -> list[str]:
    return ["".join(cells.get((x, y), EMPTY) for x in range(width)) for y in range(height)]


def _item(grid: Challenge, colour: str) -> Item:
    return Item(
        colour,
        f"colour {colour}",
        [cell for cell, letter in _cells(grid.rows).items() if letter == colour],
        "swipe",
        key=colour.lower(),
        colour=_PAINTS[colour],
        previews=[_preview(grid, colour, direction) for direction in _INITIALS],
    )


def _preview(grid: Challenge, colour: str, direction: str) -> Preview:
    paper = Paper(grid)
    fault = paper.play([colour + _INITIALS[direction]])
    return Preview(direction, fault.cells if fault else paper.newest_tiles(), legal=not fault)


GAME = FoldGame
