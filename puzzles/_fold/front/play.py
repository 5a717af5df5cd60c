"""Folding tiles on the page: swipe a colour to fold it, or paint a grid."""

from puzzles._core.cells import Cell
from puzzles._core.text import plural
from puzzles._drawing.model import piece_colour
from puzzles._fold.front.puzzle import Fold
from puzzles._fold.model import DIRECTIONS, EMPTY, HOLE, LETTERS, MAX_SIDE, Challenge, Folds
from puzzles._fold.rules import Paper
from puzzles._protocol.game import GameOfMoves, Gesture, Outcome, Refusal
from puzzles._protocol.view import (
    ARROWS,
    Button,
    Choice,
    Field,
    Item,
    Picture,
    Preview,
    Row,
    Survey,
    View,
)

_INITIALS = {word: initial for initial, word in DIRECTIONS.items()}
_LEAST_COLOURS_OFFERED = 4
_PLAY_HELP = "Drag a colour the way it should fold. Or point at it, or type its letter, and press:"
_EDIT_HELP = "Choose a brush, then click or drag over the grid."


class FoldGame(GameOfMoves[Challenge, Folds]):
    title = "Folding tiles"
    goal = (
        "A fold adds a colour's mirror image across one of its edges, and must land on empty "
        "cells. Fold until the grid is full."
    )
    puzzle = Fold()

    def blank_answer(self) -> Folds:
        return ()

    def length(self, answer: Folds) -> int:
        return len(answer)

    def beginning(self, answer: Folds, moves: int) -> Folds:
        return answer[:moves]

    def move(self, gesture: Gesture) -> Outcome:
        if self.editing:
            return self._edit(gesture)
        if gesture.action == "tap" or gesture.item not in tuple(self.challenge.colours):
            return self.without_item(gesture, "colour")
        if gesture.action not in _INITIALS:
            raise gesture.unknown()
        folds = (*self.answer, gesture.item + _INITIALS[gesture.action])
        if fault := Paper(self.challenge).play(folds):
            raise Refusal(fault.message, fault.cells)
        return Outcome(self.answered(folds))

    def view(self) -> View:
        board = Picture(self.puzzle.draw(self.challenge, self.answer))
        if self.editing:
            return self._editor(board)
        paper = Paper(self.challenge)
        paper.play(self.answer)
        now, empty = paper.as_challenge(), len(paper.empty_cells())
        return View(
            board,
            _PLAY_HELP,
            score=f"{plural(paper.folds_made, 'fold')}, {plural(empty, 'cell')} left",
            won=self.is_won(),
            items=[_item(now, index, colour) for index, colour in enumerate(now.colours)],
            keys=ARROWS,
            controls=[self.mode_switch(), *self.replay_controls()],
        )

    def survey(self) -> Survey | None:
        if not self.editing:
            return None
        return self.uniqueness()

    @property
    def _brush(self) -> str:
        return self.position.settings.get("brush", LETTERS[0])

    def _editor(self, board: Picture) -> View:
        grid = self.challenge
        unused = [letter for letter in LETTERS if letter not in grid.colours]
        letters = sorted({*LETTERS[:_LEAST_COLOURS_OFFERED], *grid.colours, *unused[:1]})
        brushes = {letter: letter for letter in letters} | {HOLE: "Hole", EMPTY: "Erase"}
        size: Row = [
            Field("Width", "width", str(grid.width), "number"),
            Field("Height", "height", str(grid.height), "number"),
            Button("Clear", "clear"),
        ]
        controls = [self.mode_switch(), [Choice("Brush", "brush", self._brush, brushes)], size]
        return View(board, _EDIT_HELP, self.puzzle.summary(grid), controls=controls, paints=True)

    def _edit(self, gesture: Gesture) -> Outcome:
        grid = self.challenge
        width, height, cells = grid.width, grid.height, _cells(grid)
        match gesture.action:
            case "brush":
                return Outcome(self.with_settings(brush=gesture.value))
            case "width":
                width = gesture.number(1, MAX_SIDE)
            case "height":
                height = gesture.number(1, MAX_SIDE)
            case "clear":
                cells = {}
            case "tap" if gesture.cell:
                cells[gesture.cell] = self._brush
            case _:
                raise gesture.unknown()
        rows = ("".join(cells.get((x, y), EMPTY) for x in range(width)) for y in range(height))
        return Outcome(self.edited(Challenge(rows)))


def _cells(grid: Challenge) -> dict[Cell, str]:
    return {(x, y): cell for y, row in enumerate(grid.rows) for x, cell in enumerate(row)}


def _item(grid: Challenge, index: int, colour: str) -> Item:
    return Item(
        colour,
        f"colour {colour}",
        [cell for cell, letter in _cells(grid).items() if letter == colour],
        "swipe",
        key=colour.lower(),
        colour=piece_colour(index),
        previews=[_preview(grid, colour, direction) for direction in _INITIALS],
    )


def _preview(grid: Challenge, colour: str, direction: str) -> Preview:
    paper = Paper(grid)
    fault = paper.play([colour + _INITIALS[direction]])
    return Preview(direction, fault.cells if fault else paper.newest_tiles(), legal=not fault)


GAME = FoldGame
