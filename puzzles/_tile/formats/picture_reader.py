"""Reads picture files, in which a puzzle is drawn as it lies on the table."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

from puzzles._core.cells import Cell, Shape, extent, shifted
from puzzles._core.errors import InputError, quote
from puzzles._core.text import (
    Line,
    Oddity,
    Reading,
    content_lines,
    decode,
    placed_at,
    resembles,
)
from puzzles._tile.calendar.names import ENGLISH, month_named
from puzzles._tile.check import position_fault
from puzzles._tile.formats.grids import read_grid
from puzzles._tile.formats.labels import Wording, calendar_areas, label_index, listed_area
from puzzles._tile.formats.piece_lists import merged, read_heading, read_piece_list, words_of
from puzzles._tile.formats.sketches import Sketch, is_labelled, parity_of, pointing, read_sketch
from puzzles._tile.formats.slips import refuse_inverted, refuse_layers, refuse_marks_for_no_cell
from puzzles._tile.lattices import LATTICES, MOVES, Grid, Lattice
from puzzles._tile.model import (
    MAX_AREAS,
    MAX_CELLS,
    Area,
    Challenge,
    Copies,
    require_size,
)
from puzzles._tile.tiling import pieces_in, with_placed

T = TypeVar("T")

KEYS = ("name", "language", "grid", "moves", "gaps", "board", "pieces", "piece", "area", "placed")

_HEADING = re.compile(r"([^\W\d_]++)\b\s*+([^:]*+):\s*")
_REPEATING, _DRAWN = ("pieces", "piece", "area"), ("board", "piece", "placed")
_GRIDS: dict[str, Grid] = {
    **dict.fromkeys(("square", "squares"), "square"),
    **dict.fromkeys(("hex", "hexes", "hexagon", "hexagons", "hexagonal"), "hex"),
    **dict.fromkeys(("triangle", "triangles", "triangular"), "triangle"),
}
_YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False}


class _Section(NamedTuple):
    """`KEY DETAIL: VALUE`, and the numbered lines of any picture under it."""

    key: str
    heading: Line
    detail: Line
    value: Line
    picture: list[tuple[int, str]]


def read_picture(
    source: str | bytes, *, needs_board: bool = True, needs_pieces: bool = True
) -> Reading[Challenge]:
    """Without `needs_board`, a file may have only pieces, and then gets a board of no cells."""
    reader = _Reader(_sections(source))
    return Reading(reader.challenge(needs_board, needs_pieces), tuple(reader.oddities))


def read_board(text: str, grid: Grid | None) -> Challenge:
    """What may follow `board:`, as a challenge without pieces."""
    stated = [_alone("grid", grid)] if grid else []
    return _Reader([*stated, _alone("board", text)]).challenge(True, False)


def read_piece(text: str, lattice: Lattice) -> Shape:
    """What may stand under `piece:`."""
    return _Reader([_alone("grid", lattice.grid)]).piece_cells(_alone("piece", text), lattice)


def _alone(key: str, text: str) -> _Section:
    start, text = Line(1, 1, ""), decode(text)
    is_size = re.fullmatch(r"(?i)(?:-?[0-9]+ *[x\u00d7*,b].*)?", text.strip())
    if key == "grid" or (key == "board" and is_size):
        return _Section(key, start, start, Line(1, 1, text.strip()), [])
    rows = [(number, row) for number, row in enumerate(text.split("\n"), 1) if row.strip()]
    return _Section(key, start, start, start, rows)


def _sections(source: str | bytes) -> list[_Section]:
    raw, sections = decode(source).split("\n"), list[_Section]()
    for index, line in enumerate(content_lines(source)):
        found = _HEADING.match(line.text)
        key = {"title": "name"}.get(found[1].lower(), found[1].lower()) if found else ""
        if found and key in KEYS and (not found[2] or key in ("piece", "area")):
            if key not in _REPEATING and any(key == section.key for section in sections):
                raise line.error(f"'{key}' is given twice")
            detail = Line(line.number, line.column + found.start(2), found[2].rstrip())
            value = Line(line.number, line.column + found.end(), line.text[found.end() :])
            sections.append(_Section(key, line, detail, value, []))
        elif index == 0 and _is_title(line.text):
            continue
        elif found or line.text.split()[0].lower() in KEYS:
            raise line.error(f"expected a line such as 'board:'; the keys are {', '.join(KEYS)}")
        elif not sections or sections[-1].key not in _DRAWN or sections[-1].value.text:
            raise line.error(_astray(line.text, sections[-1].key if sections else ""))
        else:
            sections[-1].picture.append((line.number, raw[line.number - 1]))
    return sections


def _astray(text: str, last_key: str) -> str:
    if re.match(r"(?:#|//) *[^\W\d_]{2}", text):
        return "a picture file has no comments: only its first line may be a title"
    if last_key == "pieces" and text[0].isalnum():
        return "names go on the line of 'pieces:' itself, and that line may be repeated"
    return "a picture belongs under 'board:' or 'piece:', alone on their line"


def _is_title(text: str) -> bool:
    """A mistyped key must be refused, not skipped."""
    first, *rest = re.split(r"[\s:=]+", text)
    is_key = resembles(first, KEYS) and len(rest) <= (1 if first.lower() != "pieces" else 99)
    return bool(re.search(r"[^\W\d_]{2}", text)) and not is_key


class _Reader:
    def __init__(self, sections: list[_Section]) -> None:
        self.oddities: list[Oddity] = []
        self._sections = sections
        self._single = {section.key: section for section in sections}
        self._grid = self._choice("grid", _GRIDS, "square", "square, hex or triangle")
        self._moves = self._choice("moves", {m: m for m in MOVES}, "flip", "flip, turn or slide")

    def challenge(self, needs_board: bool, needs_pieces: bool) -> Challenge:
        board = self._single.get("board")
        if board is None and needs_board:
            raise InputError("there is no board: add 'board: 10x6', or 'board:' and a picture", 1)
        sketch, empty = (
            self._board(board)
            if board
            else ({}, Challenge(1, 1, (), frozenset({(0, 0)}), grid=self._grid))
        )
        pieces = merged(self._each_piece(empty.lattice))
        if needs_pieces and not pieces:
            raise InputError(
                "there are no pieces: add 'pieces:' and names, or 'piece:' and a picture", 1
            )
        gaps = self._choice("gaps", _YES_OR_NO, False, "yes or no")
        with placed_at(self._sections[-1].heading):
            challenge = replace(
                empty,
                pieces=pieces,
                moves=self._moves,
                gaps=gaps,
                name=self._single["name"].value.text if "name" in self._single else "",
            )
        if board:
            if "grid" not in self._single and not any(a.name == "day" for a in challenge.areas):
                refuse_layers(board.picture)
            refuse_inverted(challenge, sketch, board.heading)
            refuse_marks_for_no_cell(challenge, sketch)
        return self._with_placed(challenge)

    def _choice(self, key: str, choices: Mapping[str, T], default: T, wanted: str) -> T:
        if key not in self._single:
            return default
        value = self._single[key].value
        if value.text.lower() not in choices:
            raise value.error(f"'{key}' is {wanted}, not {quote(value.text)}")
        return choices[value.text.lower()]

    def _board(self, section: _Section) -> tuple[Sketch, Challenge]:
        """The picture, and the challenge without its pieces."""
        grid, sketch = self._grid, Sketch()
        if section.picture:
            sketch = read_sketch(section.picture, grid, self.oddities)
            _refuse_other_grid(sketch, grid)
            parity, (width, height) = parity_of(sketch, grid), extent(sketch)
            cells = {cell for cell, mark in sketch.items() if mark.text != "#"} or set(sketch)
        else:
            parity, cells = 0, set(_box(section.value, LATTICES[grid]()))
            width, height = extent(cells)
        if len(cells) > MAX_CELLS:
            raise section.heading.error(f"a board has 1 to {MAX_CELLS:,} cells")
        labels = {
            cell: mark._replace(text=text)
            for cell, mark in sketch.items()
            if (text := mark.text[len(pointing(mark)) if grid == "triangle" else 0 :]).strip(".#")
        }
        for mark in sketch.values():
            if len(mark.text) > 1 and not mark.text.strip(".#"):
                stranger = next(iter(labels.values()), mark)
                raise stranger.error(
                    f"{quote(stranger.text)} is neither . nor #. If it is a label, "
                    "put spaces between all the cells"
                )
        language = self._language()
        areas = self._areas(labels, language or ENGLISH, section.heading)
        with placed_at(section.heading):
            require_size(width, height)
            return sketch, Challenge(
                width,
                height,
                (),
                frozenset(product(range(width), range(height))) - cells,
                areas,
                grid=grid,
                parity=parity,
                labels=tuple((cell, mark.text) for cell, mark in labels.items()),
                language=language,
            )

    def _language(self) -> str:
        if "language" not in self._single:
            return ""
        value = self._single["language"].value
        with placed_at(value):
            month_named("", value.text or "?")
        return value.text.lower()

    def _areas(self, labels: Sketch, language: str, board: Line) -> tuple[Area, ...]:
        areas: list[Area] = []
        index = label_index(labels)
        for section in self._sections:
            if section.key == "area":
                name, words = section.detail.text.lower(), list(words_of(section.value))
                if name.split() != [name] or not words or len(areas) == MAX_AREAS:
                    raise section.heading.error(
                        f"each of up to {MAX_AREAS} areas has one word for a name, and then "
                        "its labels: 'area die: A1 B2'"
                    )
                if any(area.name == name for area in areas):
                    raise section.detail.error(f"there is an area {quote(name)} already")
                areas.append(listed_area(name, words, labels, index))
        dates = calendar_areas(labels, areas, language, board, Wording())
        in_areas = {cell for area in (*dates, *areas) for cell in area.cells}
        if dates and (odd := [mark for cell, mark in labels.items() if cell not in in_areas]):
            message = (
                f"{quote(odd[0].text)} is no date, so it is a cell to cover: "
                "write . for such a cell and # for none"
            )
            self.oddities.append(Oddity(message, odd[0].line, odd[0].column))
        return *dates, *areas

    def _each_piece(self, lattice: Lattice) -> Iterator[tuple[Line, Copies]]:
        for section in self._sections:
            if section.key == "pieces":
                if not section.value.text:
                    raise section.heading.error("'pieces:' takes names on its line, such as L P Y")
                yield from read_piece_list(section.value, lattice, self._moves)
            elif section.key == "piece":
                piece = read_heading(section.detail)
                yield section.heading, piece._replace(cells=self.piece_cells(section, lattice))

    def piece_cells(self, section: _Section, lattice: Lattice) -> Shape:
        signs = "^vV" if self._grid == "triangle" else "#"
        if section.value.text:
            raise section.value.error(
                "a piece is drawn on the lines under 'piece:'; for pieces by name, write 'pieces:'"
            )
        if is_labelled(section.picture, self._grid):
            number, text = next(line for line in section.picture if is_labelled([line], self._grid))
            stray = re.search(f"[^{re.escape(signs)}.#\\s]", text)
            assert stray
            advice = "; for triangles, add 'grid: triangle'" if stray[0] in "^v" else ""
            message = (
                f"a piece is drawn in {' and '.join(signs[:2])}, not {quote(stray[0])}{advice}"
            )
            raise InputError(message, number, stray.start() + 1)
        sketch = read_sketch(section.picture, self._grid, self.oddities) if section.picture else {}
        marks = {cell: mark for cell, mark in sketch.items() if mark.text in signs}
        if not marks:
            drawn_in = " and ".join(signs[:2])
            raise section.heading.error(
                f"this piece has no cells: draw it in {drawn_in} on the next lines"
            )
        if "grid" not in self._single:
            refuse_layers(section.picture, "; start each other piece with 'piece:'")
        if self._grid == "square":
            self.oddities += _parted(section.picture)
        shift = (parity_of(marks, self._grid) + lattice.parity) % 2
        return lattice.normalised(shifted(marks, shift, 0))

    def _with_placed(self, challenge: Challenge) -> Challenge:
        if "placed" not in self._single:
            return challenge
        section = self._single["placed"]
        lines = [
            Line(n, len(text) - len(text.lstrip()) + 1, text.strip()) for n, text in section.picture
        ]
        grid = read_grid(challenge, lines or [section.heading])
        if fault := position_fault(challenge, grid, None, flip=True):
            raise section.heading.error(fault.message)
        return with_placed(challenge, pieces_in(grid))


def _parted(picture: list[tuple[int, str]]) -> list[Oddity]:
    """In fillit's files a blank line starts another piece, but here it means nothing."""
    after_blank = [below for (above, _), (below, _) in pairwise(picture) if below > above + 1]
    message = "this is read as more of the piece above: start another with 'piece:'"
    return [Oddity(message, n, 1) for n in after_blank[:1] if len(after_blank) < len(picture) - 1]


def _box(size: Line, lattice: Lattice) -> list[Cell]:
    found = re.fullmatch(r"(?i)([0-9]{1,9})\s*(?:[x\u00d7*]|by)\s*([0-9]{1,9})", size.text)
    if not found:
        raise size.error("a board is columns by rows, such as 10x6, or a picture on the next lines")
    width, height = int(found[1]), int(found[2])
    if not 1 <= width * height * lattice.facings <= MAX_CELLS:
        raise size.error(f"a board has 1 to {MAX_CELLS:,} cells")
    return list(lattice.normalised(lattice.box(width, height)))


def _refuse_other_grid(sketch: Sketch, grid: Grid) -> None:
    first = next(iter(sketch.values()))
    if grid != "triangle" and all(set(mark.text.lower()) <= set("^v#") for mark in sketch.values()):
        if any(mark.text.strip("#") for mark in sketch.values()):
            raise first.error("these are triangles: add the line 'grid: triangle'")
    elif grid == "triangle" and all(mark.text in ".#" for mark in sketch.values()):
        raise first.error("triangles are drawn in ^ and v")
