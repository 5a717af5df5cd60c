"""Answers as text: a label for each cell."""

import re
from collections.abc import Mapping

from puzzles._core.cells import Cell, extent
from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, content_lines, plural, without_title
from puzzles._tile.lattices import Lattice
from puzzles._tile.model import MAX_CELLS, Challenge, require_challenge, stock_of
from puzzles._tile.tiling import BETWEEN, OFF_BOARD, OPEN, UNCOVERED, Labels, Tiling, require_tiling

_SIGNS = OPEN, OFF_BOARD, UNCOVERED


def parse_answer(challenge: Challenge, source: str | bytes) -> Tiling:
    """Reads a grid the size of the board. Where labels are one character, spaces are optional."""
    require_challenge(challenge)
    lines = content_lines(source)
    if len(lines) == challenge.height + 1:
        lines = without_title(lines, lambda text: _could_be_a_row(challenge, text))
    return read_grid(challenge, lines)


def format_answer(challenge: Challenge, answer: Tiling) -> str:
    require_tiling(challenge, answer)
    return f"{answer}\n"


def format_marks(lattice: Lattice, marks: Mapping[Cell, str], elsewhere: str) -> str:
    """Any text on cells, laid out as a grid is. A triangle's starts with the way that it points."""
    width, height = extent(marks) if marks else (1, 1)

    def text(cell: Cell) -> str:
        if cell not in marks:
            return elsewhere if lattice.has(cell) else BETWEEN
        return ("^v"[lattice.facing(cell)] if lattice.facings > 1 else "") + marks[cell]

    return str(Tiling(tuple(tuple(text((x, y)) for x in range(width)) for y in range(height))))


def box_size(pieces: Challenge, source: str | bytes) -> tuple[int, int]:
    """The width and height of the box that a grid of these pieces shows."""
    lines = without_title(content_lines(source), lambda text: _could_be_a_row(pieces, text))
    if not lines:
        raise InputError("the grid has no rows", 1)
    words = lines[0].text.split()
    is_unspaced = len(words) == 1 and Labels(pieces).index_of(words[0]) is None
    cells = sum(label != OFF_BOARD for label in (words[0] if is_unspaced else words))
    width = max(1, cells // pieces.lattice.facings)
    if width * len(lines) * pieces.lattice.facings > MAX_CELLS:
        raise lines[-1].error(f"a box has at most {MAX_CELLS:,} cells")
    return width, len(lines)


def read_grid(challenge: Challenge, lines: list[Line]) -> Tiling:
    has, labels = challenge.lattice.has, Labels(challenge)
    places = [[x for x in range(challenge.width) if has((x, y))] for y in range(challenge.height)]
    if len(lines) != (height := sum(map(bool, places))):
        message = f"the grid has {plural(len(lines), 'row')}, and the board {height}"
        raise InputError(message, lines[min(len(lines) - 1, height)].number if lines else 1)
    rows, unread = [], iter(lines)
    for columns in places:
        words = _words(next(unread), len(columns), challenge, labels) if columns else []
        row = dict(zip(columns, words, strict=True))
        rows.append(tuple(row.get(x, BETWEEN) for x in range(challenge.width)))
    return Tiling(tuple(rows), _challenge=challenge)


def _words(line: Line, wanted: int, challenge: Challenge, labels: Labels) -> list[str]:
    unspaced = wanted > 1 and len(line.text.split()) == 1
    found = list(re.finditer(r"\S" if unspaced else r"\S+", line.text))
    if len(found) != wanted:
        raise line.error(f"the row has {plural(len(found), 'cell')}, not {wanted}")
    words = []
    for word in found:
        index = labels.index_of(word[0])
        if index is not None:
            name = stock_of(challenge)[index].name
            words.append(name + word[0][len(name) :])
        elif word[0] in _SIGNS or re.fullmatch("[A-Za-z]{1,3}[0-9]{0,4}", word[0]):
            words.append(word[0].upper())
        else:
            raise line.error(f"{quote(word[0])} is not a piece, *, # or .", word.start())
    return words


def _could_be_a_row(challenge: Challenge, text: str) -> bool:
    """A row too many must be refused, not skipped as a title."""
    labels, words = Labels(challenge), text.split()
    parts = words if len(words) > 1 else words[0]
    return text.isupper() or all(at in _SIGNS or labels.index_of(at) is not None for at in parts)
