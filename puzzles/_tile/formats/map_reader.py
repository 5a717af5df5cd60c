"""Reads DatePuzzle's map files."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from puzzles._core.cells import Cell
from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, content_lines, without_title
from puzzles._tile.model import (
    MAX_AREAS,
    MAX_GRID,
    MAX_PIECES,
    MAX_SIDE,
    Area,
    Challenge,
    Piece,
    label_of,
    require_size,
)

_PAIR = r"([0-9]{1,18}),([0-9]{1,18})"
_MOST_CELLS_LISTED = 3 * MAX_GRID


def parse(source: str | bytes) -> Challenge:
    """Reads a map file."""
    lines = without_title(content_lines(source), lambda text: text.lower() == "map")
    if not lines:
        raise InputError("the file is empty: a map starts with WIDTH,HEIGHT", 1)
    return _Reader(lines).challenge()


def parse_pieces(source: str | bytes) -> tuple[Piece, ...]:
    """The pieces of a map file, or of a file that has only its `pieces` section."""
    lines = without_title(content_lines(source), lambda text: text.lower() in ("map", "pieces"))
    if lines and lines[0].text.lower() == "pieces":
        return _Reader(lines).pieces(set())
    return parse(source).pieces


class _Reader:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = iter(lines)
        self._line = lines[0]  # The last one read.
        self._listed = 0
        self._warnings: list[str] = []

    def challenge(self) -> Challenge:
        size_line = self._next("WIDTH,HEIGHT")
        size = re.fullmatch(_PAIR, _squeezed(size_line))
        if not size:
            raise size_line.error(
                f"expected WIDTH,HEIGHT, such as 7,7, not {quote(size_line.text)}"
            )
        width, height = int(size[1]), int(size[2])
        with _placed_at(size_line):
            require_size(width, height)
        self._expect("map")
        invalid, areas = self._map_sections(width, height)
        with _placed_at(size_line):
            board = Challenge(width, height, (), frozenset(invalid)).board
        pieces = self.pieces(set(board))
        with _placed_at(self._line):
            return Challenge(width, height, pieces, frozenset(invalid), areas)

    def _map_sections(self, width: int, height: int) -> tuple[list[Cell], tuple[Area, ...]]:
        invalid: list[Cell] = []
        areas: list[Area] = []
        while _squeezed(header := self._next("'end map'")) != "endmap":
            if _squeezed(header) == "invalid":
                invalid += (cell for _, cells in self._section("invalid") for cell in cells)
                continue
            named = re.fullmatch(r"(\S+)\s+([+-]?[0-9]{1,18})", header.text.lower())
            if not named or named[1] in ("end", "invalid"):
                wanted = "'invalid', an area's name and first number, or 'end map'"
                raise header.error(f"expected {wanted}, not {quote(header.text)}")
            if len(areas) == MAX_AREAS:
                raise header.error(f"there are more than {MAX_AREAS} areas")
            listed: list[Cell] = []
            for line, cells in self._section(named[1]):
                if cells and (cells[-1][0] >= width or cells[-1][1] >= height):
                    raise line.error(f"{quote(line.text)} is outside the {width} by {height} map")
                listed += cells
            if not listed:
                raise header.error(f"area {quote(named[1])} has no cells")
            areas.append(Area(named[1], int(named[2]), tuple(listed)))
        return invalid, tuple(areas)

    def pieces(self, room: set[Cell]) -> tuple[Piece, ...]:
        """`room` is where placed pieces may lie."""
        self._expect("pieces")
        pieces: list[Piece] = []
        for header in self._lines:
            self._line, keyword = header, _squeezed(header)
            if keyword == "endpieces":
                break
            if keyword not in ("piece", "placed"):
                wanted = "'piece', 'placed' or 'end pieces'"
                raise header.error(f"expected {wanted}, not {quote(header.text)}")
            if len(pieces) == MAX_PIECES:
                raise header.error(f"there are more than {MAX_PIECES:,} pieces")
            cells = frozenset(cell for _, listed in self._section(keyword) for cell in listed)
            if not cells:
                raise header.error(f"piece {label_of(len(pieces))} has no cells")
            if keyword == "placed":
                if clash := min(cells - room, default=None):
                    raise header.error(f"cell {clash[0]},{clash[1]} is off the board or covered")
                room -= cells
            pieces.append(Piece(cells, keyword == "placed"))
        else:
            self._warn("the file ends without 'end pieces'")
        if extra := next(self._lines, None):
            raise extra.error(f"nothing may follow 'end pieces', but here is {quote(extra.text)}")
        return tuple(pieces)

    def _section(self, name: str) -> Iterator[tuple[Line, list[Cell]]]:
        """Each line up to `end NAME`, with its cells."""
        closing = quote(f"end {name}")
        while (text := _squeezed(line := self._next(closing))) != f"end{name}":
            found = re.fullmatch(f"{_PAIR}(?:-{_PAIR})?", text)
            if not found:
                wanted = f"a cell x,y, a rectangle x1,y1-x2,y2 or {closing}"
                raise line.error(f"expected {wanted}, not {quote(line.text)}")
            left, top = int(found[1]), int(found[2])
            right, bottom = (int(found[3]), int(found[4])) if found[3] else (left, top)
            if max(left, top, right, bottom) >= MAX_SIDE:
                raise line.error(f"a coordinate is at most {MAX_SIDE - 1:,}")
            columns, rows = range(left, right + 1), range(top, bottom + 1)
            if not (columns and rows):
                self._warn("this rectangle is empty, since it ends before it starts")
            self._listed += len(columns) * len(rows)
            if self._listed > _MOST_CELLS_LISTED:
                raise line.error(f"the file lists more than {_MOST_CELLS_LISTED:,} cells")
            yield line, [(x, y) for y in rows for x in columns]

    def _next(self, wanted: str) -> Line:
        line = next(self._lines, None)
        if line is None:
            raise self._line.error(f"the file ends before {wanted}", len(self._line.text))
        self._line = line
        return line

    def _expect(self, keyword: str) -> None:
        if _squeezed(line := self._next(f"'{keyword}'")) != keyword:
            raise line.error(f"expected '{keyword}', not {quote(line.text)}")

    def _warn(self, message: str) -> None:
        self._warnings.append(str(self._line.error(f"warning: {message}")))


def _squeezed(line: Line) -> str:
    """In lower case and without spaces, except one between digits, which would join two numbers."""
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", " ".join(line.text.lower().split()))


@contextmanager
def _placed_at(line: Line) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise line.error(error.message) from None
