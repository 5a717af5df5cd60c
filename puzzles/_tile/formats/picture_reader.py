"""Reads picture files, in which a puzzle is drawn as it lies on the table."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, Oddity, Reading, content_lines, placed_at
from puzzles._tile.formats.board_sizes import cells_of_size, implied_grid, require_cells
from puzzles._tile.formats.colour_lists import colour_of_word, coloured_by
from puzzles._tile.formats.drawn_pieces import drawn_piece, drawn_pieces
from puzzles._tile.formats.given_pieces import with_clues_of, with_placed_of
from puzzles._tile.formats.heights import are_heights, read_heights
from puzzles._tile.formats.labelled_areas import Wording, calendar_areas, label_index, listed_area
from puzzles._tile.formats.piece_lists import merged, read_heading, read_piece_list, words_of
from puzzles._tile.formats.sections import Section, section_of, sections_of
from puzzles._tile.formats.sketches import Sketch, parity_of, pointing, read_sketch
from puzzles._tile.formats.slips import (
    could_fill,
    has_days,
    refuse_heights,
    refuse_inverted,
    refuse_layer_breaks,
    refuse_layers,
    refuse_long_dashes,
    refuse_marks_for_no_cell,
    refuse_other_grid,
    refuse_rules,
    refuse_slashes,
)
from puzzles._tile.formats.solid_sketches import read_solid, spacing_of
from puzzles._tile.formats.toys import Builtins, with_toy_colours
from puzzles._tile.lattices import LATTICES, MOVES, Grid, Lattice
from puzzles._tile.lattices.base import Shape
from puzzles._tile.model.calendar.names import ENGLISH, month_named
from puzzles._tile.model.challenge import Area, Challenge, bare_board
from puzzles._tile.model.limits import MAX_AREAS
from puzzles._tile.model.tiling import LAYER_BREAK
from puzzles._tile.rules.problem import Copies

T = TypeVar("T")

_GRIDS: dict[str, Grid] = {
    **dict.fromkeys(("square", "squares"), "square"),
    **dict.fromkeys(("hex", "hexes", "hexagon", "hexagons", "hexagonal"), "hex"),
    **dict.fromkeys(("triangle", "triangles", "triangular"), "triangle"),
    **dict.fromkeys(("cube", "cubes", "cubic"), "cube"),
    **dict.fromkeys(("ball", "balls", "sphere", "spheres"), "ball"),
    **dict.fromkeys(
        ("triangle-ball", "triangle-balls", "triangle ball", "triangle balls"), "triangle-ball"
    ),
}
_YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False}


def read_picture(
    source: str | bytes, builtins: Builtins, *, needs_board: bool = True, needs_pieces: bool = True
) -> Reading[Challenge]:
    """Without `needs_board`, a file may have only pieces, and then gets a board of no cells."""
    spacing = spacing_of([line.number for line in content_lines(source)])
    reader = _Reader(sections_of(source), spacing, builtins)
    return Reading(reader.challenge(needs_board, needs_pieces), tuple(reader.oddities))


def read_board(text: str, grid: Grid | None) -> Challenge:
    """What may follow `board:`, as a challenge without pieces."""
    stated = [section_of("grid", grid)] if grid else []
    reader = _Reader([*stated, section_of("board", text)], spacing=1, builtins=lambda name: None)
    return reader.challenge(needs_board=True, needs_pieces=False)


def read_piece(text: str, lattice: Lattice) -> Shape:
    """What may stand under `piece:`."""
    section = section_of("piece", text)
    return drawn_piece(section.picture, section.heading, 1, lattice, [])[0]


class _Reader:
    def __init__(self, sections: list[Section], spacing: int, builtins: Builtins) -> None:
        self._builtins = builtins
        self.oddities: list[Oddity] = []
        self._sections, self._spacing = sections, spacing
        self._single = {section.key: section for section in sections}
        implied = None
        if "board" in self._single:
            implied = implied_grid(self._single["board"].value.text)
        self._grid = self._choice(
            "grid", _GRIDS, implied or "square", "square, hex, triangle, cube or ball"
        )
        usual = LATTICES[self._grid].usual_moves
        self._moves = self._choice("moves", {m: m for m in MOVES}, usual, "flip, turn or slide")

    def challenge(self, needs_board: bool, needs_pieces: bool) -> Challenge:
        if "board" in self._single:
            challenge = self._on_board(self._single["board"], needs_pieces)
        elif needs_board:
            raise InputError("there is no board: add 'board: 10x6', or 'board:' and a picture", 1)
        else:
            challenge = self._with_pieces(bare_board(LATTICES[self._grid](), ()), needs_pieces)
        if "placed" in self._single:
            challenge = with_placed_of(challenge, self._single["placed"])
        if "clues" in self._single:
            challenge = with_clues_of(challenge, self._single["clues"])
        return challenge

    def _on_board(self, board: Section, needs_pieces: bool) -> Challenge:
        if self._has_heights(board):
            _, empty = self._board(board)
            return self._with_pieces(empty, needs_pieces)
        if LATTICES[self._grid].dimensions == 3:
            refuse_heights(board.rows)
            refuse_slashes(board.rows)
            refuse_rules(board.rows)
        if marks := self._other_marks(board):
            return self._in_other_marks(board, marks, needs_pieces)
        sketch, empty = self._board(board)
        challenge = self._with_pieces(empty, needs_pieces)
        if "grid" not in self._single and not has_days(challenge):
            refuse_layers(board.picture)
        refuse_inverted(challenge, sketch, board.heading)
        refuse_marks_for_no_cell(challenge, sketch)
        return challenge

    def _has_heights(self, board: Section) -> bool:
        return self._grid == "cube" and are_heights(board.rows)

    def _with_pieces(self, empty: Challenge, are_needed: bool) -> Challenge:
        pieces = merged(self._pieces(empty.lattice))
        if are_needed and not pieces:
            raise InputError(
                "there are no pieces: add 'pieces:' and names, or 'piece:' and a picture", 1
            )
        gaps = self._choice("gaps", _YES_OR_NO, False, "yes or no")
        name = self._single["name"].value.text if "name" in self._single else ""
        with placed_at(self._sections[-1].heading):
            challenge = replace(empty, pieces=pieces, moves=self._moves, gaps=gaps, name=name)
        lists = [
            section.value
            for section, before in zip(self._sections, [None, *self._sections], strict=False)
            if section.key == "colours" and not _is_colour_of(section, before)
        ]
        if lists:
            return coloured_by(challenge, lists)
        return with_toy_colours(challenge, self._builtins)

    def _other_marks(self, board: Section) -> list[str]:
        """The one or two characters of a board that is not drawn in . and #, and has no labels."""
        text = "".join("".join(text.split()) for _, text in board.picture)
        marks = Counter(text.replace(LAYER_BREAK, ""))
        others = [times for mark, times in marks.items() if mark not in ".#"]
        is_other = len(marks) <= 2 and sum(others) > 1 and text.isprintable() and "^" not in marks
        if not is_other or self._grid == "triangle" or "area" in self._single:
            return []
        return list(marks)

    def _in_other_marks(self, board: Section, marks: list[str], needs_pieces: bool) -> Challenge:
        """Its cells are those of the mark that suits the pieces' area, if only one does."""
        if "grid" not in self._single:
            refuse_layers(board.picture)
            refuse_heights(board.rows)
        refuse_long_dashes(board.rows)
        readings = {}
        for mark in marks:
            signs = {ord(other): "." if other == mark else "#" for other in marks}
            redrawn = board._replace(
                picture=[(n, text.translate(signs)) for n, text in board.picture]
            )
            reader = _Reader(self._sections, self._spacing, self._builtins)
            _, empty = reader._board(redrawn)
            found = reader._with_pieces(empty, needs_pieces)
            if len(marks) == 1 or could_fill(found, len(found.board)):
                readings[mark] = found, reader.oddities
        if len(readings) != 1:
            one, other = sorted(marks, key=lambda mark: (mark == "#", mark == "."))
            raise board.rows[0].error(
                f"a board has . for a cell and # for none: if {quote(one)} is a cell, write "
                f"{_edits({other: '#', one: '.'})}; if it is none, write "
                f"{_edits({one: '#', other: '.'})}"
            )
        ((mark, (challenge, self.oddities)),) = readings.items()
        if len(marks) > 1:
            message = f"each {quote(mark)} is read as a cell, since that suits the pieces"
            self.oddities.append(Oddity(message, board.picture[0][0], 1))
        return challenge

    def _choice(self, key: str, choices: Mapping[str, T], default: T, wanted: str) -> T:
        if key not in self._single:
            return default
        value = self._single[key].value
        if value.text.lower() not in choices:
            raise value.error(f"'{key}' is {wanted}, not {quote(value.text)}")
        return choices[value.text.lower()]

    def _board(self, section: Section) -> tuple[Sketch, Challenge]:
        """The picture, and the challenge without its pieces."""
        grid, sketch = self._grid, Sketch()
        lattice = LATTICES[grid]()
        if self._has_heights(section):
            sketch = read_heights(section.picture, self.oddities)
        elif section.picture and lattice.dimensions == 3:
            sketch, lattice = read_solid(
                section.picture, self._spacing, lattice, self.oddities, is_board=True
            )
        elif section.picture:
            refuse_layer_breaks(section.rows)
            sketch = read_sketch(section.picture, grid, self.oddities)
            refuse_other_grid(sketch, grid)
            lattice = LATTICES[grid](parity_of(sketch, grid))
        elif lattice.has_balls and implied_grid(section.value.text) == "triangle-ball":
            lattice = LATTICES["triangle-ball"]()
        drawn = {cell for cell, mark in sketch.items() if mark.text != "#"}
        cells = drawn or set(sketch) or set(cells_of_size(section.value, lattice))
        require_cells(section.heading, len(cells))
        labels = _labels_in(sketch, grid)
        for mark in sketch.values():
            if len(mark.text) > 1 and not mark.text.strip(".#"):
                stranger = next(iter(labels.values()), mark)
                raise stranger.error(
                    f"{quote(stranger.text)} is neither . nor #. If it is a label, "
                    "put spaces between all the cells"
                )
        language = self._language()
        # A card for one date has it as *Dec and *25. Its labels are only printed.
        starred = {at for at, mark in labels.items() if re.match(r"\*\w", mark.text)}
        opened = starred if len(starred) > 1 and "area" not in self._single else set()
        labels |= {at: labels[at]._replace(text=labels[at].text[1:]) for at in opened}
        try:
            areas = () if opened else self._areas(labels, language or ENGLISH, section.heading)
        except InputError:
            if "area" not in self._single:  # Labels that make no calendar may mean a solid.
                refuse_heights(section.rows)
                refuse_slashes(section.rows)
            raise
        with placed_at(section.heading):
            texts = tuple((cell, mark.text) for cell, mark in labels.items())
            empty = bare_board(lattice, cells - opened, sketch)
            if areas or texts or language:
                empty = replace(empty, areas=areas, labels=texts, language=language)
        return sketch, empty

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
        odd = [mark for cell, mark in labels.items() if cell not in in_areas]
        if dates and odd:
            message = (
                f"{quote(odd[0].text)} is no date, so it is a cell to cover: "
                "write . for such a cell and # for none"
            )
            self.oddities.append(Oddity(message, odd[0].line, odd[0].column))
        return *dates, *areas

    def _pieces(self, lattice: Lattice) -> list[tuple[Line, Copies]]:
        """A drawn piece with no name takes that of its letter, if no other piece has it."""
        found = list(self._each_piece(lattice))
        uses = Counter((piece.name or letter).casefold() for _, piece, letter in found)
        named = []
        for line, piece, letter in found:
            if not piece.name and uses[letter.casefold()] == 1:
                named.append((line, piece._replace(name=letter)))
            else:
                named.append((line, piece))
        return named

    def _each_piece(self, lattice: Lattice) -> Iterator[tuple[Line, Copies, str]]:
        how = self._spacing, lattice, self.oddities
        for section, following in zip_longest(self._sections, self._sections[1:]):
            key, heading, detail, value, picture = section
            if key == "pieces" and picture:
                for line, cells, letter in drawn_pieces(picture, *how):
                    yield line, Copies(cells), letter
            elif key == "pieces":
                if not value.text:
                    raise heading.error(
                        "'pieces:' takes names on its line, such as L P Y, or pictures under it"
                    )
                for word, piece in read_piece_list(value, lattice, self._moves, self._builtins):
                    yield word, piece, ""
            elif key == "piece":
                piece = read_heading(detail)
                if following and _is_colour_of(following, section):
                    piece = piece._replace(colour=colour_of_word(following.value))
                if value.text:
                    raise value.error(
                        "a piece is drawn on the lines under 'piece:'; "
                        "for pieces by name, write 'pieces:'"
                    )
                cells, letter = drawn_piece(picture, heading, *how)
                if "grid" not in self._single and lattice.dimensions == 2:
                    refuse_layers(picture, "; start each other piece with 'piece:'")
                yield heading, piece._replace(cells=cells), letter


def _is_colour_of(section: Section, before: Section | None) -> bool:
    """Whether it is a line such as `colour: red`, under the picture of one piece."""
    follows_a_piece = before is not None and before.key == "piece"
    return section.key == "colours" and follows_a_piece and bool(colour_of_word(section.value))


def _labels_in(sketch: Sketch, grid: Grid) -> Sketch:
    """The marks that are words. A triangle's loses the sign that says which way it points."""
    labels = {}
    for cell, mark in sketch.items():
        text = mark.text
        if grid == "triangle":
            text = text[len(pointing(mark)) :]
        if text.strip(".#"):
            labels[cell] = mark._replace(text=text)
    return labels


def _edits(signs: Mapping[str, str]) -> str:
    return " and ".join(f"{new} for each {old}" for old, new in signs.items() if old != new)
