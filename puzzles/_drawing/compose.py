"""One drawing made of several."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from puzzles._core.cells import Cell
from puzzles._drawing.geometry import Frame
from puzzles._drawing.marks import arrow
from puzzles._drawing.model import Drawing, Inset, Mark, Point, Text
from puzzles._drawing.packing import Shelf, Size, shelves

_CAPTION_SHARE = 0.14  # Of the tallest part's height.
_LETTER_WIDTH = 0.58  # For a size of 1, on average.
_LINE_LENGTH = 44


class _Arrangement(NamedTuple):
    size: Size
    board: Point  # Its centre.
    tray: Point  # The middle of the top of the rows of pieces.
    rows: list[Shelf]


def side_by_side(*parts: Drawing, arrows_before: Sequence[int] = ()) -> Drawing:
    """The parts in a row, each over its caption. `arrows_before` numbers parts from 0."""
    tallest = max(part.frame.height for part in parts)
    size = max(0.36, _CAPTION_SHARE * tallest)
    height = tallest + 1.6 * size * any(part.caption for part in parts)
    gaps = [1.4 if n in arrows_before else 0.6 * bool(n) for n in range(len(parts))]
    width = sum(gaps) + sum(part.frame.width for part in parts)
    left, middle = (math.ceil(width) - width) / 2, (math.ceil(height) - height + tallest) / 2
    marks: list[Mark] = []
    for number, (gap, part) in enumerate(zip(gaps, parts, strict=True)):
        if number in arrows_before:
            marks += arrow((left + 0.3, middle), (left + gap - 0.3, middle), 0.1)
        x = left + gap + part.frame.width / 2
        marks.append(Inset((x, middle), part))
        if part.caption:
            marks.append(Text((x, middle + tallest / 2 + size), part.caption, "ink", size))
        left += gap + part.frame.width
    return Drawing(math.ceil(width), math.ceil(height), {}, marks)


def in_rows(parts: Sequence[Drawing]) -> Drawing:
    """Parts of one size, each over its caption, in about as many rows as columns."""
    frame, columns = parts[0].frame, math.ceil(math.sqrt(len(parts)))
    letters, gap = frame.width / 10, 0.5
    across, down = frame.width + gap, frame.height + 1.4 * letters + gap
    marks: list[Mark] = []
    for number, part in enumerate(parts):
        row, column = divmod(number, columns)
        x, top = column * across + frame.width / 2, row * down
        marks.append(Inset((x, top + frame.height / 2), part))
        marks.append(Text((x, top + frame.height + 0.8 * letters), part.caption, "ink", letters))
    return _collage((columns * across - gap, math.ceil(len(parts) / columns) * down - gap), marks)


def with_pieces(board: Drawing, pieces: Sequence[Drawing], scale: float, aspect: float) -> Drawing:
    """The pieces in rows, under the board or beside it: whatever best fills a box of this shape."""
    if not pieces:
        return board
    frame, frames = board.frame, [piece.frame for piece in pieces]
    # Beside a large board, a few pieces can afford to be larger than its cells.
    spare = frame.width * frame.height / 4 / sum(own.width * own.height for own in frames)
    scale = max(scale, min(max(frame.width, frame.height) / 25, math.sqrt(spare)))
    letters, gap, apart = 0.6 * scale, 0.4 * scale, 0.7 * scale
    sizes = [
        (
            max(scale * own.width, _LETTER_WIDTH * letters * len(piece.caption)),
            scale * own.height + 1.4 * letters * bool(piece.caption),
        )
        for piece, own in zip(pieces, frames, strict=True)
    ]

    def arranged(room: float, is_beside: bool) -> _Arrangement:
        rows = list(shelves(sizes, room, gap))
        width = max(row.width for row in rows)
        height = sum(row.height + gap for row in rows) - gap
        if is_beside:
            whole = frame.width + apart + width, max(frame.height, height)
            tray = frame.width + apart + width / 2, (whole[1] - height) / 2
            return _Arrangement(whole, (frame.width / 2, whole[1] / 2), tray, rows)
        whole = max(frame.width, width), frame.height + apart + height
        tray = whole[0] / 2, frame.height + apart
        return _Arrangement(whole, (whole[0] / 2, frame.height / 2), tray, rows)

    reach = max(frame.width, math.sqrt(aspect * sum((w + gap) * (h + gap) for w, h in sizes)))
    options = [arranged(share * reach, False) for share in (1, 1.15, 1.3, 1.5, 2)]
    options += [arranged(share * reach, True) for share in (0.15, 0.3, 0.45, 0.6, 0.8, 1)]
    best = min(options, key=lambda option: max(option.size[0] / aspect, option.size[1]))
    marks: list[Mark] = [Inset(best.board, board)]
    middle, top = best.tray
    for row in best.rows:
        for number, left in row.lefts.items():
            (width, height), piece = sizes[number], pieces[number]
            x, y = middle - row.width / 2 + left + width / 2, top + (row.height - height) / 2
            marks.append(Inset((x, y + scale * frames[number].height / 2), piece, scale))
            if piece.caption:
                marks.append(Text((x, y + height - 0.6 * letters), piece.caption, "ink", letters))
        top += row.height + gap
    return _collage(best.size, marks)


def under_text(drawing: Drawing, *paragraphs: str) -> Drawing:
    """The drawing with centred lines above it."""
    from textwrap import wrap  # Solving starts sooner without it.

    frame = drawing.frame
    width = max(1.1 * frame.width, 5)
    size = width / (_LETTER_WIDTH * _LINE_LENGTH)
    lines = [line for text in paragraphs for line in wrap(text, _LINE_LENGTH)]
    marks: list[Mark] = [
        Text((width / 2, 1.3 * size * (number + 0.5)), line, "ink", size)
        for number, line in enumerate(lines)
    ]
    top = 1.3 * size * (len(lines) + 0.6)
    marks.append(Inset((width / 2, top + frame.height / 2), drawing._replace(caption="")))
    return _collage((width, top + frame.height), marks)


def parts_of(drawing: Drawing) -> list[Drawing]:
    """For a terminal, which has no insets: the drawings that this one is made of."""
    if drawing.squares or drawing.glyphs:
        return [drawing]
    insets = (mark for mark in drawing.marks if isinstance(mark, Inset))
    return [part for inset in insets for part in parts_of(inset.drawing)]


def labelled_once(drawing: Drawing) -> Drawing:
    """Each piece keeps its label on one cell, the nearest to its middle."""
    groups: dict[str, list[Cell]] = defaultdict(list)
    for cell, square in drawing.squares.items():
        if square.group:
            groups[square.group].append(cell)
    squares = dict(drawing.squares)
    for cells in groups.values():
        centres = {cell: drawing.geometry.centre(cell) for cell in cells}
        middle = [sum(values) / len(cells) for values in zip(*centres.values(), strict=True)]
        cells.remove(min(cells, key=lambda cell: math.dist(centres[cell], middle)))
        squares.update((cell, squares[cell]._replace(label="")) for cell in cells)
    return drawing._replace(squares=squares)


def as_loose_piece(piece: Drawing) -> Drawing:
    """With one label, and with every cell drawn, so that they can be counted."""
    squares = labelled_once(piece).squares
    return piece._replace(squares={at: look._replace(group=None) for at, look in squares.items()})


def _collage(size: Size, marks: Sequence[Mark]) -> Drawing:
    return Drawing(math.ceil(size[0]), math.ceil(size[1]), {}, marks, shown=Frame(0, 0, *size))
