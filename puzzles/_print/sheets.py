"""Numbered cards, several to a page."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._drawing.geometry import Frame
from puzzles._drawing.model import Drawing, Text
from puzzles._print.ink import least_scale_to_read, paint_in, scale_to_fit
from puzzles._print.pdf import GREY, LEADING, Pdf, Style, corners_of
from puzzles._protocol.card import Card

LEGIBLE_CELL = 2.5  # Millimetres.

_GUTTER, _PADDING = 4, 3
_BORDER = "#aaaaaa"
_SMALLEST_TEXT = 2.0
_TEXT_SHARE = 0.48  # Of the width, where the text is beside the picture.
_LEEWAY = 0.85  # One card that is a little small is not worth twice the paper.
_USUAL_LABEL = 0.4  # In cells.


class Look(NamedTuple):
    """Of the cards of one part of a book. Sizes are in millimetres."""

    per_page: tuple[int, ...]  # The most is taken that gives every card a `good_cell`.
    good_cell: float
    largest_cell: float
    text_size: float


PUZZLES = Look((6, 4, 2, 1), 5.2, 18, 3.3)
ANSWERS = Look((12, 9, 6, 4, 2, 1), 3.6, 11, 2.8)


class _Fitted(NamedTuple):
    """A card in a box. `cell` is 0 if its text leaves no room for a picture."""

    lines: list[str]
    style: Style
    drawing: Drawing
    picture: Frame  # From the top left of the text.
    cell: float
    are_names_too_small: bool = False


class Sheets:
    """Cards in equal boxes. Each comes with its name for messages."""

    def __init__(
        self,
        pdf: Pdf,
        area: Frame,
        cards: Sequence[tuple[str, Card]],
        look: Look,
        per_page: int | None,
        control: Control,
    ) -> None:
        self._pdf, self._area, self._cards, self._look = pdf, area, cards, look
        self._heading = Style(1.4 * look.text_size, is_bold=True)
        self._heading_height = LEADING * self._heading.size
        # A few of the largest cards choose the boxes' shape, and rule out most sizes quickly.
        largest = sorted((card for _, card in cards), key=_bulk)[-4:]
        counts = [per_page] if per_page else sorted({min(n, len(cards)) for n in look.per_page})
        while counts:
            self.per_page = counts.pop()
            cells = {grid: self._least_cell(largest, grid) for grid in _grids(self.per_page)}
            self._grid = max(cells, key=cells.__getitem__)
            if cells[self._grid] >= look.good_cell or not counts:
                self._fitted = list(self._fit_all(control))
                if all(self._is_large_enough(fitted) for fitted in self._fitted):
                    break
        for (name, _), fitted in zip(cards, self._fitted, strict=True):
            if not fitted.cell:
                raise InputError("its text is too long for its place on the page", file=name)
        self.pages = math.ceil(len(cards) / self.per_page)

    def too_small(self) -> list[str]:
        """The names of the cards that will be hard to read."""
        pairs = zip(self._cards, self._fitted, strict=True)
        return [name for (name, _), fitted in pairs if fitted.cell < LEGIBLE_CELL]

    def _is_large_enough(self, fitted: _Fitted) -> bool:
        return fitted.cell >= _LEEWAY * self._look.good_cell and not fitted.are_names_too_small

    def paint(self, page: int, control: Control) -> None:
        width, height = self._box_size(self._grid)
        first = page * self.per_page
        for place, index in enumerate(range(len(self._cards))[first : first + self.per_page]):
            row, column = divmod(place, self._grid[0])
            left = self._area.left + column * (width + _GUTTER)
            box = Frame(left, self._area.top + row * (height + _GUTTER), width, height)
            self._pdf.shape([corners_of(box)], edge=_BORDER, width=0.15)
            self._paint_card(index, _inside(box), control)

    def _paint_card(self, index: int, box: Frame, control: Control) -> None:
        pdf, (_, card), fitted = self._pdf, self._cards[index], self._fitted[index]
        small, middle = Style(self._look.text_size, colour=GREY), box.top + self._heading.size / 2
        number, level = str(index + 1), (card.level or "").capitalize()
        pdf.text((box.left, middle), number, self._heading)
        indent = pdf.width_of(number, self._heading) + _PADDING
        room = box.width - indent - pdf.width_of(level, small) - _PADDING
        if card.name:
            pdf.text((box.left + indent, middle), pdf.shortened(card.name, small, room), small)
        if level:
            pdf.text((box.left + box.width, middle), level, small, 1)
        top, (dx, dy, width, height) = box.top + self._heading_height, fitted.picture
        pdf.paragraph((box.left, top), fitted.lines, fitted.style)
        picture = Frame(box.left + dx, top + dy, width, height)
        paint_in(pdf, fitted.drawing, picture, self._look.largest_cell, control)

    def _box_size(self, grid: tuple[int, int]) -> tuple[float, float]:
        width, height = self._area.width + _GUTTER, self._area.height + _GUTTER
        return width / grid[0] - _GUTTER, height / grid[1] - _GUTTER

    def _least_cell(self, cards: Sequence[Card], grid: tuple[int, int]) -> float:
        return min(self._fit(card, grid).cell for card in cards)

    def _fit_all(self, control: Control) -> Iterator[_Fitted]:
        for _, card in self._cards:
            control.poll()
            yield self._fit(card, self._grid)

    def _fit(self, card: Card, grid: tuple[int, int]) -> _Fitted:
        """A long text goes beside the picture if that leaves it more room, or else shrinks."""
        width, height = self._box_size(grid)
        width, height = width - 2 * _PADDING, height - 2 * _PADDING - self._heading_height
        for size in (self._look.text_size, _SMALLEST_TEXT):
            style = Style(size)
            lines = self._lines(card, style, width)
            used = LEADING * size * len(lines) + 1.5
            options = [_fitted(card, lines, style, Frame(0, used, width, height - used))]
            if len(lines) > 2 and not card.pieces:
                lines = self._lines(card, style, _TEXT_SHARE * width - _PADDING)
                if LEADING * size * len(lines) <= height:
                    beside = Frame(_TEXT_SHARE * width, 0, (1 - _TEXT_SHARE) * width, height)
                    options.append(_fitted(card, lines, style, beside))
            best = max(options, key=lambda option: option.cell)
            if best.picture.height >= height / 3:
                break
        return best

    def _lines(self, card: Card, style: Style, room: float) -> list[str]:
        paragraphs = card.text.split("\n")
        return [line for text in paragraphs for line in self._pdf.wrapped(text, style, room)]


def _fitted(card: Card, lines: list[str], style: Style, picture: Frame) -> _Fitted:
    if picture.height <= 0:
        return _Fitted(lines, style, card.board, picture, 0)
    drawing = card.drawing(picture.width / picture.height)
    # A board with small writing on it needs larger cells.
    writing = [mark.size / _USUAL_LABEL for mark in card.board.marks if isinstance(mark, Text)]
    scale = scale_to_fit(drawing, picture.width, picture.height)
    is_too_small = card.needs_its_names and scale < least_scale_to_read(drawing)
    return _Fitted(lines, style, drawing, picture, scale * min([1, *writing]), is_too_small)


def _grids(count: int) -> list[tuple[int, int]]:
    """Columns and rows that hold so many cards, with no row or column to spare."""
    grids = ((columns, math.ceil(count / columns)) for columns in range(1, min(count, 4) + 1))
    return [(columns, rows) for columns, rows in grids if (columns - 1) * rows < count]


def _inside(box: Frame) -> Frame:
    left, top, width, height = box
    return Frame(left + _PADDING, top + _PADDING, width - 2 * _PADDING, height - 2 * _PADDING)


def _bulk(card: Card) -> float:
    """Roughly the area that it needs, in cells."""
    board, frames = card.board.frame, (piece.frame for piece in card.pieces)
    pieces = sum((frame.width + 0.5) * (frame.height + 0.5) for frame in frames)
    return max(board.width, board.height) ** 2 + card.piece_scale**2 * pieces + len(card.text) / 4
