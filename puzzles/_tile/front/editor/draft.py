"""A tiling puzzle in the making, which may be too unfinished for any file to hold."""

import dataclasses
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from puzzles._core.cells import Cell, Shape, extent, shifted, top_left
from puzzles._core.errors import InputError
from puzzles._core.json import decode_json
from puzzles._protocol.position import Refusal
from puzzles._tile.formats.files import format_picture, parse
from puzzles._tile.front.editor.labels import areas_of, spell_areas
from puzzles._tile.lattices import LATTICES, Grid, Lattice, Moves
from puzzles._tile.model import MAX_GRID, Challenge, Copies, stock_of

MARGIN = 1  # Of the pad, above and left of a piece that is put on it.


class Unfinished(Refusal):
    """A draft has no fault, and only lacks a part."""


class DraftPiece(Struct, frozen=True, omit_defaults=True):
    """`cells` are on the pad that it is drawn on, and those that are `placed` on the board."""

    cells: tuple[Cell, ...]
    least: int = 1
    most: int | None = 1
    name: str = ""
    placed: tuple[tuple[Cell, ...], ...] = ()


class Draft(Struct, frozen=True):
    """Browsers keep these inside positions, so every release must read versions 1 and 2.

    The board's `cells` lie on a sheet of `width` values of x by `height` rows. `areas` is the text
    that lists the areas which are no dates. From version 2, cells, labels and given pieces may lie
    off the sheet or the board, and wait there for it to grow. So do the `holes` between them.
    """

    width: int
    height: int
    cells: tuple[Cell, ...] = ()
    grid: Grid = "square"
    parity: int = 0
    labels: tuple[tuple[Cell, str], ...] = ()
    language: str = ""
    areas: str = ""
    pieces: tuple[DraftPiece, ...] = ()
    moves: Moves = "flip"
    gaps: bool = False
    name: str = ""
    holes: tuple[Cell, ...] = ()
    version: Literal[1, 2] = 2

    @property
    def lattice(self) -> Lattice:
        return LATTICES[self.grid](self.parity)

    def sheet(self) -> list[Cell]:
        return sheet_of(self.lattice, self.width, self.height)

    def shown(self) -> "Draft":
        """Without what waits."""
        board = set(self.sheet()).intersection(self.cells)
        labels = tuple((cell, text) for cell, text in self.labels if cell in board)
        pieces = tuple(
            replace(piece, placed=tuple(filter(board.issuperset, piece.placed)))
            for piece in self.pieces
        )
        return replace(self, cells=ordered(board), labels=labels, pieces=pieces, holes=())

    def stock(self) -> tuple[Copies, ...]:
        """The pieces alone, each with its name."""
        pieces = tuple(
            Copies(self.lattice.normalised(piece.cells), piece.least, piece.most, piece.name)
            for piece in self.pieces
        )
        named = stock_of(Challenge(1, 1, pieces, grid=self.grid, parity=self.parity))
        return tuple(Copies(*piece) for piece in named)


def sheet_of(lattice: Lattice, width: int, height: int) -> list[Cell]:
    """In reading order. A piece's pad has margins, so it may be larger than any board."""
    if max(width, 1) * max(height, 1) > 4 * MAX_GRID:
        raise Refusal(f"a grid of {width:,} by {height:,} is too large to edit")
    return [(x, y) for y, x in product(range(height), range(width)) if lattice.has((x, y))]


def ordered(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(cells))


def on_the_pad(lattice: Lattice, piece: Copies) -> DraftPiece:
    cells = ordered(shifted(lattice.normalised(piece.cells), MARGIN, MARGIN))
    return DraftPiece(cells, piece.least, piece.most, piece.name, tuple(map(ordered, piece.placed)))


def read_draft(text: str) -> Draft:
    return replace(decode_json(text, Draft), version=2)


def write_draft(draft: Draft) -> str:
    return msgspec.json.encode(draft).decode()


@lru_cache(maxsize=2)
def draft_of(challenge: Challenge) -> Draft:
    """A map goes through a picture file, which gives its areas labels and its pieces copies."""
    try:
        picture = parse(format_picture(challenge))
    except InputError as error:
        raise Refusal(f"this board cannot be edited: {error.message}") from None
    lattice = picture.lattice
    return Draft(
        picture.width,
        picture.height,
        ordered(picture.board),
        picture.grid,
        picture.parity,
        picture.labels,
        picture.language,
        spell_areas(picture),
        tuple(on_the_pad(lattice, piece) for piece in picture.pieces if isinstance(piece, Copies)),
        picture.moves,
        picture.gaps,
        picture.name,
    )


def challenge_of(draft: Draft) -> Challenge:
    """The puzzle where it lies on the sheet. Raises Refusal to say what it still lacks."""
    if not draft.cells:
        raise Unfinished("the board has no cells yet")
    areas = areas_of(dict(draft.labels), draft.areas, draft.language)
    if not draft.pieces:
        raise Unfinished("there are no pieces yet")
    pieces = tuple(
        stocked._replace(name=piece.name, placed=tuple(map(frozenset, piece.placed)))
        for stocked, piece in zip(draft.stock(), draft.pieces, strict=True)
    )
    try:
        return Challenge(
            draft.width,
            draft.height,
            pieces,
            frozenset(draft.sheet()).difference(draft.cells),
            areas,
            grid=draft.grid,
            parity=draft.parity,
            moves=draft.moves,
            gaps=draft.gaps,
            labels=draft.labels,
            language=draft.language,
            name=draft.name,
        )
    except InputError as error:
        raise Refusal(error.message) from None


def as_filed(challenge: Challenge) -> Challenge | None:
    """Without its margins, and read back from its picture file. None if that would change it."""
    left, top = top_left(challenge.board)

    def moved(cells: Iterable[Cell]) -> Shape:
        return shifted(cells, -left, -top)

    board, flips = moved(challenge.board), (left + top) % 2 if challenge.grid != "square" else 0
    width, height = extent(board)
    cropped = dataclasses.replace(
        challenge,
        width=width,
        height=height,
        parity=challenge.parity ^ flips,
        invalid=frozenset(product(range(width), range(height))) - board,
        labels=tuple(((x - left, y - top), text) for (x, y), text in challenge.labels),
        areas=tuple(
            area._replace(cells=tuple((x - left, y - top) for x, y in area.cells))
            for area in challenge.areas
        ),
        pieces=tuple(
            piece._replace(
                cells=shifted(piece.cells, flips, 0), placed=tuple(map(moved, piece.placed))
            )
            for piece in challenge.pieces
            if isinstance(piece, Copies)
        ),
    )
    try:
        filed = parse(format_picture(cropped))
    except InputError:
        return None
    parts = ("board", "labels", "areas", "lattice")
    return filed if all(getattr(filed, part) == getattr(cropped, part) for part in parts) else None
