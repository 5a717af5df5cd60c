"""Reads one drawn picture, of a board or a piece, into cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, Oddity, shown_width
from puzzles._tile.lattices import Grid
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.limits import MAX_GRID, MAX_SIDE

UP, DOWN = "^", "v"
_SIGNS: dict[Grid, str] = {"square": ".#", "hex": ".#", "triangle": ".#^vV"}
_LONGEST_LABEL = 24
_TAB = 8
_STRAY_INDENT = 2  # A row of words that is indented no further may just be untidy.


class Mark(NamedTuple):
    """A sign or a label. `column` is its place in the file, and `left` where it shows, from 0."""

    text: str
    line: int
    column: int
    left: int

    @property
    def right(self) -> int:
        return self.left + shown_width(self.text)

    def error(self, message: str) -> InputError:
        return InputError(message, self.line, self.column)


Sketch = dict[Cell, Mark]
Row = list[Mark]


def is_labelled(lines: Iterable[tuple[int, str]], grid: Grid) -> bool:
    return any("".join(text.split()).strip(_SIGNS[grid]) for _, text in lines)


def is_block(rows: Sequence[str]) -> bool:
    """Whether they are a rectangle of . and # with no spaces in it, as most pictures are. Then each
    sign is a column, and nothing needs lining up."""
    outlines = {row.replace("#", ".") for row in rows}
    return len(outlines) == 1 and set(outlines.pop().lstrip(" ")) == {"."}


def read_sketch(lines: Sequence[tuple[int, str]], grid: Grid, oddities: list[Oddity]) -> Sketch:
    """The marks of these numbered lines, none blank, with x from 0 and y from 0."""
    labelled = is_labelled(lines, grid)
    marks = sum(len(text.split() if labelled else "".join(text.split())) for _, text in lines)
    if len(lines) > MAX_SIDE or marks > MAX_GRID:
        raise InputError(
            f"a picture has at most {MAX_SIDE:,} rows and {MAX_GRID:,} cells", lines[0][0]
        )
    if grid == "square" and not labelled and is_block([text for _, text in lines]):
        return {
            (x, y): Mark(sign, number, left + 1, left)
            for y, (number, text) in enumerate(lines)
            for x, (left, sign) in enumerate(enumerate(text.lstrip(), text.count(" ")))
        }
    rows = [_marks(number, text, r"\S+" if labelled else r"\S") for number, text in lines]
    if labelled:
        columns = _half_cells(rows) if grid == "hex" else _word_columns(rows)
    elif grid == "square":
        columns = _sign_columns(rows, oddities)
    else:
        columns = [[mark.left for mark in row] for row in rows]
    least = min(map(min, columns))
    columns = [[x - least for x in row] for row in columns]
    levels = range(len(rows)) if grid == "square" else _levels(rows, columns, grid, oddities)
    return {
        (x, y): mark
        for y, row, places in zip(levels, rows, columns, strict=True)
        for x, mark in zip(places, row, strict=True)
    }


def parity_of(sketch: Sketch, grid: Grid) -> int:
    """The parity of the lattice that the marks lie on. Those that do not are refused."""
    votes = {cell: _parity(cell, mark, grid) for cell, mark in sketch.items()}
    cast = [vote for vote in votes.values() if vote is not None]
    if not cast:
        return sum(next(iter(sketch))) % 2 if grid == "triangle" else 0
    parity = max(cast, key=Counter(cast).__getitem__)  # In a tie, the first mark decides.
    for cell, vote in votes.items():
        if vote == 1 - parity:
            raise sketch[cell].error(
                "this hexagon is off the lattice: hexagons stand two characters apart, or a "
                "word apart, and each row is shifted by half that"
                if grid == "hex"
                else "this triangle points the wrong way: ^ and v take turns along a row, and v "
                "stands under ^. Is its row indented as it should be?"
            )
    return parity


def pointing(mark: Mark) -> str:
    """^ or v, if a triangle's mark says which. A label may say so with its first character."""
    found = re.match(r"\^|[vV]$|v(?=[A-Z0-9])", mark.text)
    return found[0].lower() if found else ""


def _parity(cell: Cell, mark: Mark, grid: Grid) -> int | None:
    if grid == "hex":
        return sum(cell) % 2
    way = pointing(mark) if grid == "triangle" else ""
    if not way:
        return None
    return sum(cell) % 2 if way == UP else (sum(cell) + 1) % 2


def _marks(number: int, text: str, pattern: str) -> Row:
    row = []
    left = read = 0
    for found in re.finditer(pattern, text):
        for space in text[read : found.start()]:
            left += _TAB - left % _TAB if space == "\t" else shown_width(space)
        row.append(Mark(found[0], number, found.start() + 1, left))
        left, read = row[-1].right, found.end()
    for mark in row:
        if (
            len(mark.text) > _LONGEST_LABEL
            or not mark.text.isprintable()
            or mark.right == mark.left
        ):
            raise mark.error(f"{quote(mark.text)} is no label: part the labels with spaces")
    return row


def _sign_columns(rows: list[Row], oddities: list[Oddity]) -> list[list[int]]:
    """Squares drawn in single signs. A space is no cell, unless the picture has no need of one."""
    if _are_staggered(rows):
        message = "these rows are staggered, but read as squares: for hexagons, add 'grid: hex'"
        oddities.append(Oddity(message, rows[1][0].line, rows[1][0].column))
    is_full = len({len(row) for row in rows}) == 1
    if is_full and len({mark.text for row in rows for mark in row}) == 2:
        return [list(range(len(row))) for row in rows]
    pitch = gcd(*(mark.left - rows[0][0].left for row in rows for mark in row)) or 1
    if all(after.left > before.right for row in rows for before, after in pairwise(row)):
        steps = {after.left - before.left for row in rows for before, after in pairwise(row)}
        if pitch == 1 and steps:  # Spaced, but untidily.
            return [list(range(len(row))) for row in rows]
        pitch = pitch if steps else 1
    starts = [row[0].left for row in rows]
    odd = [row[0] for row in rows if starts.count(row[0].left) == 1]
    if is_full and len(rows) > 2 and len(set(starts)) == 2 and len(odd) == 1 and len(rows[0]) > 3:
        message = "this row is indented unlike the others, which shifts its cells"
        oddities.append(Oddity(message, odd[0].line, odd[0].column))
    return [[mark.left // pitch for mark in row] for row in rows]


def signs_in(row: Line) -> Row:
    return _marks(row.number, row.text, r"\S")


def _are_staggered(rows: list[Row]) -> bool:
    parities = {(mark.left + y) % 2 for y, row in enumerate(rows) for mark in row}
    return len(parities) == 1 and len(rows) > 1 and any(len(row) > 1 for row in rows)


def _word_columns(rows: list[Row]) -> list[list[int]]:
    """Words that stand under each other make a column. If they do not, each row starts at 0."""
    packed = [list(range(len(row))) for row in rows]
    margin = min(row[0].left for row in rows)
    indented = [row[0] for row in rows if row[0].left > margin + _STRAY_INDENT]
    column_of = {}
    count = 0
    right = -1
    for mark in sorted((mark for row in rows for mark in row), key=lambda mark: mark.left):
        if mark.left >= right:
            count += 1
        column_of[mark] = count
        right = max(right, mark.right)
    aligned = [[column_of[mark] for mark in row] for row in rows]
    if all(len(set(row)) == len(row) for row in aligned) and (
        indented or count == max(map(len, rows))
    ):
        return aligned
    if indented and len({len(row) for row in rows}) > 1:
        raise indented[0].error(
            "this row is indented, but the words are not in columns: line them up, "
            "or write # for each missing cell"
        )
    return packed


def _half_cells(rows: list[Row]) -> list[list[int]]:
    """Words on hexagons, which may be lined up by their starts, their middles or their ends."""
    from statistics import median  # Slow to import.

    anchors: list[Callable[[Mark], float]] = [
        lambda mark: mark.left,
        lambda mark: (mark.left + mark.right) / 2,
        lambda mark: mark.right,
    ]
    readings = []
    for anchor in anchors:
        steps = [anchor(b) - anchor(a) for row in rows for a, b in pairwise(row)]
        half = median(steps) / 2 if steps else 1
        exact = [[(anchor(mark) - anchor(rows[0][0])) / half for mark in row] for row in rows]
        miss = sum(abs(x - round(x)) for row in exact for x in row)
        readings.append((miss, [[round(x) for x in row] for row in exact]))
    _, columns = min(readings)
    for row, places in zip(rows, columns, strict=True):
        for mark, (before, x) in zip(row[1:], pairwise(places), strict=True):
            if x == before:
                raise mark.error("this word is too near the last: give each hexagon equal room")
    return columns


def _levels(
    rows: list[Row], columns: list[list[int]], grid: Grid, oddities: list[Oddity]
) -> list[int]:
    """The y of each row. Blank lines are empty rows here, as a space is no cell; but not if they
    stand between all the rows, or would put the next row off the lattice."""
    blanks = [below[0].line - above[0].line - 1 for above, below in pairwise(rows)]
    votes = [_parity((x[0], 0), row[0], grid) for x, row in zip(columns, rows, strict=True)]
    levels = [0]
    for index, blank in enumerate(blanks, 1):
        above, below = votes[index - 1 : index + 1]
        fits = above is None or below is None or (above + below + blank) % 2 == 1
        is_kept = blank and fits and not (len(blanks) > 1 and min(blanks) == blank)
        if is_kept:
            message = "the blank lines above this one are read as empty rows"
            oddities.append(Oddity(message, rows[index][0].line, 1))
        levels.append(levels[-1] + 1 + (blank if is_kept else 0))
    return levels
