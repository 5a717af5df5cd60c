"""A solid's picture: its layers, its look from outside, and perhaps the steps of building it."""

import math
from collections.abc import Mapping, Sequence
from textwrap import wrap

from puzzles._drawing.geometry import Frame
from puzzles._drawing.model import Drawing, Inset, Mark, Square, Text
from puzzles._tile.drawing.solids.layers import layered
from puzzles._tile.drawing.solids.perspective import UNBUILT, perspective
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell

_PAGE_SHAPE = 1.25  # The steps are laid out for a page that is so many times as tall as wide.
_LETTERS_ACROSS = 62  # The sizes of a caption's letters in that page's width: 8 points on A4.
_LETTER_WIDTH = 0.56


def overview(
    lattice: Lattice,
    squares: Mapping[Cell, Square],
    steps: Sequence[Drawing] = (),
    for_paper: bool = False,
) -> Drawing:
    """Beside the layers stand the pieces that are laid and, unless they are all or the board is a
    box, the figure to build. On paper, names on their faces would be too small to read."""
    sheet, board = layered(lattice, squares), frozenset(squares)
    laid = {cell: square for cell, square in squares.items() if square.group}
    if for_paper:
        laid = {cell: square._replace(label="") for cell, square in laid.items()}
    views = [perspective(lattice, laid, floor=board)] if laid else []
    is_box = len(board) == math.prod(lattice.extent(board))
    if not laid or (len(laid) < len(board) and not is_box and not steps):
        views.insert(0, perspective(lattice, dict.fromkeys(board, UNBUILT), floor=board))
    frame = views[0].frame
    scale = min(1, max(5, sheet.height) / frame.height)
    width, height = float(sheet.width), max(sheet.height, scale * frame.height)
    marks: list[Mark] = list(sheet.marks)
    for view in views:
        marks.append(Inset((width + 0.6 + scale * frame.width / 2, height / 2), view, scale))
        width += 0.6 + scale * frame.width
    if steps:
        pictures, height = _steps_from(height + 0.4, steps, width)
        marks += pictures
    return sheet._replace(marks=marks, shown=Frame(0, 0, width, height))


def _steps_from(top: float, steps: Sequence[Drawing], width: float) -> tuple[list[Mark], float]:
    """In as few columns as fit the page. Also gives where they end."""
    letters = width / _LETTERS_ACROSS
    for across in range(min(3, len(steps)), len(steps) + 1):
        pitch = width / max(across, 3)
        marks, bottom = _in_columns(steps, across, pitch, letters, top)
        if bottom <= _PAGE_SHAPE * width:
            break
    return marks, bottom


def _in_columns(
    steps: Sequence[Drawing], across: int, pitch: float, letters: float, top: float
) -> tuple[list[Mark], float]:
    """Each step under its caption."""
    usual_width = sorted(step.frame.width for step in steps)[len(steps) // 2]
    line_length = max(4, int(0.95 * pitch / (_LETTER_WIDTH * letters)))
    marks: list[Mark] = []
    for start in range(0, len(steps), across):
        row = steps[start : start + across]
        captions = [wrap(step.caption, line_length) for step in row]
        scales = [0.92 * pitch / max(usual_width, step.frame.width) for step in row]
        tallest = max(scale * step.frame.height for scale, step in zip(scales, row, strict=True))
        below_captions = top + 1.2 * letters * max(map(len, captions)) + 0.3 * letters
        for column, (step, lines, scale) in enumerate(zip(row, captions, scales, strict=True)):
            x = (column + 0.5) * pitch
            for number, line in enumerate(lines):
                marks.append(Text((x, top + 1.2 * letters * (number + 0.5)), line, "ink", letters))
            marks.append(Inset((x, below_captions + scale * step.frame.height / 2), step, scale))
        top = below_captions + tallest + letters
    return marks, top
