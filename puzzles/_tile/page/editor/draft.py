"""A tiling puzzle in the making, which may be too unfinished for any file to hold."""

import dataclasses
import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from puzzles._core.errors import InputError
from puzzles._protocol.position import Refusal
from puzzles._tile.formats.files import format_picture, parse
from puzzles._tile.lattices import LATTICES, Grid, Lattice, Moves
from puzzles._tile.lattices.base import Cell, Shape, reading_order
from puzzles._tile.lattices.boxes import box_around, box_cells
from puzzles._tile.model.cell_labels import open_labels
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.limits import MAX_GRID
from puzzles._tile.page.editor.typed_labels import areas_of, spell_areas
from puzzles._tile.rules.problem import Copies

MARGIN = 1  # Of the pad, above and left of a piece that is put on it.

Size = tuple[int, int, int]  # Values of x, or columns of a solid; rows; layers.
_Kept = tuple[int, ...]


class Unfinished(Refusal):
    """A draft has no fault, and only lacks a part."""


class DraftPiece(Struct, frozen=True, omit_defaults=True):
    """`cells` are on the pad that it is drawn on, and those `placed` and `clues` on the board."""

    cells: tuple[_Kept, ...]
    least: int = 1
    most: int | None = 1
    name: str = ""
    placed: tuple[tuple[_Kept, ...], ...] = ()
    clues: tuple[_Kept, ...] = ()
    colour: str = ""


class Draft(Struct, frozen=True):
    """Browsers keep these inside positions, so every release must read versions 1 to 4.

    The board's `cells` lie on a sheet of `width` values of x by `height` rows. `areas` is the text
    that lists the areas which are no dates. From version 2, cells, labels and given pieces may lie
    off the sheet or the board, and wait there for it to grow. So do the `holes` between them.
    Version 3 brought clues, and solids, whose sheet has `depth` layers. Version 4 brought colours,
    and balls on triangles.
    """

    width: int
    height: int
    cells: tuple[_Kept, ...] = ()
    grid: Grid = "square"
    parity: int = 0
    labels: tuple[tuple[_Kept, str], ...] = ()
    language: str = ""
    areas: str = ""
    pieces: tuple[DraftPiece, ...] = ()
    moves: Moves = "flip"
    gaps: bool = False
    name: str = ""
    holes: tuple[_Kept, ...] = ()
    depth: int = 1
    version: Literal[1, 2, 3, 4] = 4

    @property
    def lattice(self) -> Lattice:
        return LATTICES[self.grid](self.parity)

    @property
    def is_solid(self) -> bool:
        return self.lattice.dimensions == 3

    @property
    def size(self) -> Size:
        return self.width, self.height, self.depth

    def sheet(self) -> list[Cell]:
        return sheet_of(self.lattice, self.size)

    def shown(self) -> "Draft":
        """Without what waits."""
        board = set(self.sheet()).intersection(self.cells)
        labels = tuple((cell, text) for cell, text in self.labels if cell in board)
        pieces = tuple(
            replace(
                piece,
                placed=tuple(filter(board.issuperset, piece.placed)),
                clues=ordered(board.intersection(piece.clues)),
            )
            for piece in self.pieces
        )
        return replace(self, cells=ordered(board), labels=labels, pieces=pieces, holes=())

    def stock(self) -> tuple[Copies, ...]:
        """The pieces alone, each with its name."""
        pieces = tuple(
            Copies(
                self.lattice.normalised(piece.cells),
                piece.least,
                piece.most,
                piece.name,
                colour=piece.colour,
            )
            for piece in self.pieces
        )
        return stock_of(Challenge(1, 1, pieces, grid=self.grid, parity=self.parity))


def sheet_of(lattice: Lattice, size: Size) -> list[Cell]:
    """In reading order. A piece's pad has margins, so it may be larger than any board."""
    if math.prod(max(side, 1) for side in size) > 4 * MAX_GRID:
        sides = " by ".join(f"{side:,}" for side in size[: lattice.dimensions])
        raise Refusal(f"a grid of {sides} is too large to edit")
    return sorted(filter(lattice.has, box_cells(lattice, *size)), key=reading_order)


def ordered(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(cells))


def on_the_pad(lattice: Lattice, piece: Copies, clues: Iterable[Cell] = ()) -> DraftPiece:
    cells = lattice.slid(lattice.normalised(piece.cells), lattice.typed_at(MARGIN, MARGIN))
    placed = tuple(map(ordered, piece.placed))
    return DraftPiece(
        ordered(cells), piece.least, piece.most, piece.name, placed, ordered(clues), piece.colour
    )


@lru_cache(maxsize=2)
def draft_of(challenge: Challenge) -> Draft:
    """A map goes through a picture file, which gives its areas labels and its pieces copies."""
    try:
        picture = parse(format_picture(challenge))
    except InputError as error:
        raise Refusal(f"this board cannot be edited: {error.message}") from None
    if open_labels(picture):  # What is left of a calendar on a card for one date makes none.
        picture = dataclasses.replace(picture, labels=(), language="")
    pieces = tuple(
        on_the_pad(
            picture.lattice,
            piece,
            (at for at, name in picture.clues if name.casefold() == named.name.casefold()),
        )
        for piece, named in zip(picture.pieces, stock_of(picture), strict=True)
        if isinstance(piece, Copies)
    )
    return Draft(
        picture.width,
        picture.height,
        ordered(picture.board),
        picture.grid,
        picture.parity,
        picture.labels,
        picture.language,
        spell_areas(picture),
        pieces,
        picture.moves,
        picture.gaps,
        picture.name,
        depth=picture.depth,
    )


def challenge_of(draft: Draft) -> Challenge:
    """The puzzle where it lies on the sheet. Raises Refusal to say what it still lacks."""
    if not draft.cells:
        raise Unfinished("the board has no cells yet")
    areas = areas_of(dict(draft.labels), draft.areas, draft.language)
    if not draft.pieces:
        raise Unfinished("there are no pieces yet")
    pairs = list(zip(draft.stock(), draft.pieces, strict=True))
    pieces = tuple(
        stocked._replace(name=piece.name, placed=tuple(map(frozenset, piece.placed)))
        for stocked, piece in pairs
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
            clues=[(cell, stocked.name) for stocked, piece in pairs for cell in piece.clues],
            depth=draft.depth,
        )
    except InputError as error:
        raise Refusal(error.message) from None


def as_filed(challenge: Challenge) -> Challenge | None:
    """Without its margins, and read back from its picture file. None if that would change it."""
    lattice = challenge.lattice
    left, top, bottom = lattice.corner(map(lattice.place, challenge.board))
    step = lattice.typed_at(-left, -top, -bottom)

    def moved(cells: Iterable[Cell]) -> Shape:
        return frozenset(lattice.slid(cells, step))

    def moved_with(words: Iterable[tuple[Cell, str]]) -> tuple[tuple[Cell, str], ...]:
        return tuple((lattice.slid([cell], step)[0], word) for cell, word in words)

    board = moved(challenge.board)
    flips = (left + top) % 2 if challenge.grid in ("hex", "triangle") else 0
    width, height, depth = box_around(lattice, board)
    cropped = dataclasses.replace(
        challenge,
        width=width,
        height=height,
        depth=depth,
        parity=challenge.parity ^ flips,
        invalid=frozenset(box_cells(lattice, width, height, depth)) - board,
        labels=moved_with(challenge.labels),
        clues=moved_with(challenge.clues),
        areas=tuple(
            area._replace(cells=tuple(lattice.slid(area.cells, step))) for area in challenge.areas
        ),
        pieces=tuple(
            piece._replace(
                cells=frozenset(lattice.slid(piece.cells, lattice.typed_at(flips, 0))),
                placed=tuple(map(moved, piece.placed)),
            )
            for piece in challenge.pieces
            if isinstance(piece, Copies)
        ),
    )
    try:
        filed = parse(format_picture(cropped))
    except InputError:
        return None
    parts = ("board", "labels", "areas", "lattice", "clues")
    return filed if all(getattr(filed, part) == getattr(cropped, part) for part in parts) else None
