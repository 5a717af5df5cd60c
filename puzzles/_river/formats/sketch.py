"""The picture in a board's text form.

.   F   .       `.` is water, `o` a peg, `S` the start and `F` the finish.

o---.---o       `-` joins two holes of a row, and `|` two holes of a column.
|
S   .   .
"""

import re
from typing import NamedTuple

from puzzles._core.cells import Cell
from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, plural
from puzzles._river.grid import MAX_SIDE, Grid, Peg, Plank
from puzzles._river.model import Board, grid_of

WATER, PEG, START, FINISH, ACROSS, DOWN = ".oSF-|"
_PITCH = 4
_MAX_LINE = 16 * MAX_SIDE

_Link = tuple[Cell, Cell]  # Two neighbouring holes that a plank joins, in reading order.


class Mark(NamedTuple):
    """A character of the picture. `column` is where it shows, and `offset` its place in `line`."""

    symbol: str
    column: int
    line: Line
    offset: int

    def error(self, message: str) -> InputError:
        return self.line.error(message, self.offset)


class Sketch(NamedTuple):
    grid: Grid
    pegs: dict[Peg, Mark]
    planks: list[Plank]


def write_sketch(board: Board) -> str:
    grid = grid_of(board)
    canvas = [[" "] * (_PITCH * grid.width) for _ in range(2 * grid.height - 1)]
    for plank in board.planks:
        (left, top), (right, bottom) = grid.cells(*plank)
        for y in range(2 * top, 2 * bottom + 1):
            for x in range(_PITCH * left, _PITCH * right + 1):
                canvas[y][x] = ACROSS if top == bottom else DOWN
    symbols = dict.fromkeys(board.pegs, PEG) | {board.finish: FINISH, board.hiker: START}
    for hole in grid.holes:
        x, y = grid.cell(hole)
        canvas[2 * y][_PITCH * x] = symbols.get(hole, WATER)
    return "".join("".join(row).rstrip() + "\n" for row in canvas)


def read_sketch(lines: list[Line], raw_lines: list[str]) -> Sketch:
    """`raw_lines` is the whole file with its indentation, which the `|` depend on."""
    marked = [_marks(line, raw_lines[line.number - 1]) for line in lines]
    fullest = max((_holes(marks) for marks in marked if not _only_bars(marks)), key=len, default=[])
    if not fullest:
        raise lines[0].error("the picture has no holes")
    rows: list[list[Mark]] = []
    links: dict[_Link, Mark] = {}
    bars: list[Mark] = []
    for marks in marked:
        if not _only_bars(marks):
            rows.append(_row(marks, fullest))
            links |= _links_in_row(marks, rows) | _links_from_above(bars, rows)
            bars = []
        elif bars:
            raise marks[0].error("two lines of '|' need a row of holes between them")
        else:
            bars = marks
    if bars:
        raise bars[0].error("this '|' has no row beneath it")
    grid = Grid(len(fullest), len(rows))
    pegs = {
        grid.peg((x, y)): mark
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark.symbol not in (WATER, ACROSS, DOWN)
    }
    return Sketch(grid, pegs, _planks(grid, pegs, links))


def _marks(line: Line, raw: str) -> list[Mark]:
    if len(raw.rstrip()) > _MAX_LINE:
        raise line.error(f"a line of the picture has at most {_MAX_LINE} characters")
    if stray := re.search(r"[^A-Za-z0-9.|\s-]", line.text):
        raise line.error(unknown_symbol(stray[0]), stray.start())
    return [
        Mark(symbol, len(raw[: line.column - 1 + offset].expandtabs()), line, offset)
        for offset, symbol in enumerate(line.text)
        if not symbol.isspace()
    ]


def unknown_symbol(symbol: str) -> str:
    return f"{quote(symbol)} has no meaning in the picture: use . o S F - and |"


def _only_bars(marks: list[Mark]) -> bool:
    return all(mark.symbol == DOWN for mark in marks)


def _holes(marks: list[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.symbol != ACROSS]


def _row(marks: list[Mark], fullest: list[Mark]) -> list[Mark]:
    """A mark for each hole. A plank may hide holes, in a row that lines up with the fullest."""
    holes = _holes(marks)
    if len(holes) == len(fullest):
        return holes
    columns = {mark.column for mark in fullest}
    lined_up = [mark for mark in marks if mark.column in columns]
    if len(lined_up) == len(fullest) and _holes(lined_up) == holes:
        return lined_up
    other = f"line {fullest[0].line.number} has {len(fullest)}"
    raise marks[0].error(f"this row has {plural(len(holes), 'hole')}, but {other}")


def _links_in_row(marks: list[Mark], rows: list[list[Mark]]) -> dict[_Link, Mark]:
    """What the `-` of the last row join, and any `|` that stands in place of a hole."""
    links: dict[_Link, Mark] = {}
    holes = {mark.offset for mark in rows[-1]}
    x, y = -1, len(rows) - 1
    for mark in marks:
        is_hole = mark.offset in holes
        x += is_hole
        if mark.symbol == DOWN:
            links[(x, y - 1), (x, y)] = links[(x, y), (x, y + 1)] = mark
        elif mark.symbol == ACROSS:
            links[(x, y), (x + 1, y)] = mark
            if is_hole:
                links[(x - 1, y), (x, y)] = mark
    return links


def _links_from_above(bars: list[Mark], rows: list[list[Mark]]) -> dict[_Link, Mark]:
    """What a line of `|` joins, above the last row. A bar may be one character out of line."""
    links: dict[_Link, Mark] = {}
    y = len(rows) - 1
    columns = [{mark.column: x for x, mark in enumerate(row)} for row in rows[-2:]]
    for bar in bars:
        if not y:
            raise bar.error("this '|' has no row above it")
        above, below = (_holes_by(bar, holes) for holes in columns)
        if len(above) != 1 or above != below:
            raise bar.error("this '|' does not line up with a hole above it and below it")
        links[(above[0], y - 1), (above[0], y)] = bar
    return links


def _holes_by(bar: Mark, holes: dict[int, int]) -> list[int]:
    """The hole in the bar's column, or else those beside it. `holes` has each one's x by column."""
    if bar.column in holes:
        return [holes[bar.column]]
    return [holes[column] for column in (bar.column - 1, bar.column + 1) if column in holes]


def _planks(grid: Grid, pegs: dict[Peg, Mark], links: dict[_Link, Mark]) -> list[Plank]:
    """Follows the links from peg to peg."""
    peg_at = {grid.cell(peg): peg for peg in pegs}
    unused = dict(links)
    covered: set[Cell] = set()
    planks = []
    for (start, end), mark in links.items():
        if start not in peg_at:
            continue
        dx, dy = end[0] - start[0], end[1] - start[1]
        del unused[start, end]
        while end not in peg_at:
            if end in covered:
                raise mark.error("this plank crosses another")
            covered.add(end)
            beyond = end[0] + dx, end[1] + dy
            if not unused.pop((end, beyond), None):
                raise mark.error("this plank does not end on a peg")
            end = beyond
        planks.append((peg_at[start], peg_at[end]))
    for mark in unused.values():
        raise mark.error("this plank does not start on a peg")
    return planks
