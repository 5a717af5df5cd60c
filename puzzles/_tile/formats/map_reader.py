"""Reads DatePuzzle's map files."""

import re
from collections.abc import Callable, Iterator

from puzzles._core.cells import Cell
from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, Oddity, Reading, content_lines, placed_at, without_title
from puzzles._tile.model.challenge import Area, Challenge, Piece, label_of
from puzzles._tile.model.limits import MAX_AREAS, MAX_GRID, MAX_PIECES, MAX_SIDE, require_size
from puzzles._tile.rules.problem import Copies

_PAIR = r"([0-9]{1,18}),([0-9]{1,18})"
_DIGITS = tuple("0123456789")
_SECTIONS = ("map", "pieces")
_MOST_CELLS_LISTED = 3 * MAX_GRID


def read(source: str | bytes) -> Reading[Challenge]:
    lines = content_lines(source)
    # A first line that stands where the size should is a size with a slip in it, and no title.
    if len(lines) < 2 or _squeezed(lines[1]) not in _SECTIONS:
        lines = without_title(lines, _could_start_a_map)
    if not lines:
        raise InputError(
            "the file is empty: a map starts with WIDTH,HEIGHT, and a picture has 'board:'", 1
        )
    return _Reader(lines).map_file()


def read_pieces(source: str | bytes) -> Reading[tuple[Piece | Copies, ...]]:
    """The pieces of a map file, or of a file that has only `pieces` sections."""
    lines = without_title(content_lines(source), _could_start_a_map)
    if lines and lines[0].text.lower() == "pieces":
        return Reading(*_Reader(lines).pieces_file())
    challenge, warnings = read(source)
    return Reading(tuple(challenge.pieces), warnings)


def _could_start_a_map(text: str) -> bool:
    return text.lower() in _SECTIONS


class _Reader:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = iter(lines)
        self._line = lines[0]  # The last one read.
        self._listed = 0
        self._warnings: list[Oddity] = []
        self._invalid: list[Cell] = []
        self._areas: list[Area] = []
        self._sunday_first: Line | None = None
        self._pieces: list[tuple[Line, Piece]] = []

    def map_file(self) -> Reading[Challenge]:
        size_line = self._next("WIDTH,HEIGHT")
        size = re.fullmatch(_PAIR, _squeezed(size_line))
        if not size:
            raise size_line.error(
                f"expected WIDTH,HEIGHT, such as 7,7, not {quote(size_line.text)}"
            )
        width, height = int(size[1]), int(size[2])
        with placed_at(size_line):
            require_size(width, height)
        self._sections({"map": lambda: self._map(width, height), "pieces": self._piece_list})
        invalid, areas = frozenset(self._invalid), tuple(self._areas)
        if self._sunday_first and not any(area.name == "weekday" for area in areas):
            raise self._sunday_first.error("'sunday first' needs an area named weekday")
        with placed_at(size_line):
            board = Challenge(width, height, (), invalid).board
        pieces = self._pieces_within(set(board))
        with placed_at(self._line):
            challenge = Challenge(width, height, pieces, invalid, areas, bool(self._sunday_first))
        return Reading(challenge, tuple(self._warnings))

    def pieces_file(self) -> Reading[tuple[Piece, ...]]:
        self._sections({"pieces": self._piece_list})
        return Reading(self._pieces_within(set()), tuple(self._warnings))

    def _sections(self, readers: dict[str, Callable[[], None]]) -> None:
        """They come in any order. There is one `map` at most, and one `pieces` at least."""
        has_pieces = False
        for header in self._lines:
            self._line = header
            keyword = _squeezed(header)
            if keyword not in readers:
                wanted = " or ".join(map(quote, readers))
                raise header.error(f"expected {wanted}, not {quote(header.text)}")
            readers[keyword]()
            if keyword == "map":
                del readers[keyword]
            else:
                has_pieces = True
        if not has_pieces:
            self._next("'pieces'")

    def _map(self, width: int, height: int) -> None:
        areas = self._areas
        for header in self._lines_up_to("end map"):
            if _squeezed(header) == "invalid":
                self._invalid += (cell for _, cells in self._section("invalid") for cell in cells)
                continue
            if _squeezed(header) == "sundayfirst":
                self._sunday_first = header
                continue
            named = re.fullmatch(r"(\S+)\s+([+-]?[0-9]{1,18})", header.text.lower())
            if not named or named[1] in ("end", "invalid"):
                wanted = "'invalid', an area's name and first number, 'sunday first' or 'end map'"
                raise header.error(f"expected {wanted}, not {quote(header.text)}")
            if len(areas) == MAX_AREAS:
                raise header.error(f"there are more than {MAX_AREAS} areas")
            listed: list[Cell] = []
            for line, cells in self._section(named[1]):
                if cells[-1][0] >= width or cells[-1][1] >= height:
                    raise line.error(f"{quote(line.text)} is outside the {width} by {height} map")
                listed += cells
            if not listed:
                raise header.error(f"area {quote(named[1])} has no cells")
            areas.append(Area(named[1], int(named[2]), tuple(listed)))

    def _piece_list(self) -> None:
        pieces = self._pieces
        for header in self._lines:
            self._line = header
            keyword = _squeezed(header)
            if keyword == "endpieces":
                return
            if keyword not in ("piece", "placed"):
                wanted = "'piece', 'placed' or 'end pieces'"
                raise header.error(f"expected {wanted}, not {quote(header.text)}")
            if len(pieces) == MAX_PIECES:
                raise header.error(f"there are more than {MAX_PIECES:,} pieces")
            cells = frozenset(cell for _, listed in self._section(keyword) for cell in listed)
            if not cells:
                raise header.error(f"piece {label_of(len(pieces))} has no cells")
            pieces.append((header, Piece(cells, keyword == "placed")))
        self._warn("the file ends without 'end pieces'")

    def _pieces_within(self, room: set[Cell]) -> tuple[Piece, ...]:
        """`room` is where placed pieces may lie."""
        for header, (cells, placed) in self._pieces:
            if placed:
                if clash := min(cells - room, default=None):
                    raise header.error(f"cell {clash[0]},{clash[1]} is off the board or covered")
                room -= cells
        return tuple(piece for _, piece in self._pieces)

    def _section(self, name: str) -> Iterator[tuple[Line, list[Cell]]]:
        """Each line up to `end NAME`, with its cells."""
        closing = quote(f"end {name}")
        for line in self._lines_up_to(f"end {name}"):
            found = re.fullmatch(f"{_PAIR}(?:-{_PAIR})?", _squeezed(line))
            if not found:
                wanted = f"a cell x,y, a rectangle x1,y1-x2,y2 or {closing}"
                raise line.error(f"expected {wanted}, not {quote(line.text)}")
            left, top = int(found[1]), int(found[2])
            right, bottom = (int(found[3]), int(found[4])) if found[3] else (left, top)
            if max(left, top, right, bottom) >= MAX_SIDE:
                raise line.error(f"a coordinate is at most {MAX_SIDE - 1:,}")
            columns, rows = range(left, right + 1), range(top, bottom + 1)
            if not (columns and rows):
                (left, right), (top, bottom) = sorted((left, right)), sorted((top, bottom))
                raise line.error(
                    "this rectangle ends before it starts: write "
                    f"{left},{top}-{right},{bottom}, or delete the line if it means no cells"
                )
            self._listed += len(columns) * len(rows)
            if self._listed > _MOST_CELLS_LISTED:
                raise line.error(f"the file lists more than {_MOST_CELLS_LISTED:,} cells")
            yield line, [(x, y) for y in rows for x in columns]

    def _lines_up_to(self, closing: str) -> Iterator[Line]:
        while True:
            line = self._next(quote(closing))
            if _squeezed(line) == closing.replace(" ", ""):
                return
            yield line

    def _next(self, wanted: str) -> Line:
        line = next(self._lines, None)
        if line is None:
            raise self._line.error(f"the file ends before {wanted}", len(self._line.text))
        self._line = line
        return line

    def _warn(self, message: str) -> None:
        self._warnings.append(self._line.oddity(message))


def _squeezed(line: Line) -> str:
    """In lower case and without spaces, except one between digits, which would join two numbers."""
    squeezed = ""
    for word in line.text.lower().split():
        if squeezed.endswith(_DIGITS) and word.startswith(_DIGITS):
            squeezed += " "
        squeezed += word
    return squeezed
