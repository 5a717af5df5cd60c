"""The changes that the editor makes to a draft."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from puzzles._core.errors import InputError, quote
from puzzles._protocol.position import Refusal
from puzzles._tile.lattices import LATTICES, Grid
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.boxes import pyramid_cells
from puzzles._tile.lattices.shapes import orientations
from puzzles._tile.model.colour_names import checked_colour
from puzzles._tile.model.limits import MAX_CELLS, MAX_COPIES
from puzzles._tile.page.editor.draft import Draft, DraftPiece, Size, on_the_pad, ordered
from puzzles._tile.rules.problem import Copies

MAX_SIDE = 64  # So that a full sheet is within the limit on a board's cells.
_BLANK_SIZES: dict[Grid, Size] = {
    "square": (8, 6, 1),
    "hex": (14, 6, 1),
    "triangle": (13, 6, 1),
    "cube": (3, 3, 3),
    "ball": (4, 4, 4),
    "triangle-ball": (4, 4, 4),
}


def blank(grid: Grid) -> Draft:
    """A full sheet or a pyramid of balls, with no labels and no pieces."""
    width, height, depth = _BLANK_SIZES[grid]
    draft = Draft(width, height, grid=grid, depth=depth, moves=LATTICES[grid].usual_moves)
    return as_pyramid(draft) if draft.lattice.has_balls else with_cells(draft, draft.sheet())


def as_pyramid(draft: Draft) -> Draft:
    """On the whole of the sheet's bottom layer or, on triangles, the largest that it holds."""
    draft = resized(draft, (draft.width, draft.height, min(draft.width, draft.height)))
    if draft.lattice.has_staggered_layers:
        return replace(with_cells(draft, pyramid_cells(draft.lattice, draft.depth)), holes=())
    places = ((cell, *draft.lattice.place(cell)) for cell in draft.sheet())
    cells = (cell for cell, x, y, z in places if x + z < draft.width and y + z < draft.height)
    return replace(with_cells(draft, cells), holes=())


def column_width(draft: Draft) -> int:
    """In values of x."""
    return 2 if draft.grid == "hex" else 1


def painted(cells: Collection[Cell], stroke: Sequence[Cell]) -> set[Cell]:
    """A stroke that starts on one of the cells rubs out, and any other adds."""
    return set(cells).difference(stroke) if stroke and stroke[0] in cells else {*cells, *stroke}


def with_cells(draft: Draft, cells: Iterable[Cell]) -> Draft:
    return replace(draft, cells=ordered(set(cells)))


def resized(draft: Draft, size: Size) -> Draft:
    """A board with no holes goes on filling its sheet. What falls off the sheet is kept."""
    width, height, depth = size
    if draft.is_solid and width * height * depth > MAX_CELLS:
        raise Refusal(f"{width} by {height} by {depth} is past the limit of {MAX_CELLS:,} cells")
    holes = {*draft.sheet(), *draft.holes}.difference(draft.cells)
    draft = replace(draft, width=width, height=height, depth=depth)
    draft = replace(draft, holes=ordered(holes.difference(draft.sheet())))
    return draft if holes else with_cells(draft, (*draft.cells, *draft.sheet()))


def relabelled(draft: Draft, labels: Mapping[Cell, str]) -> Draft:
    """These are all the labels on the sheet. An empty one is none."""
    sheet = set(draft.sheet())
    merged = {cell: text for cell, text in draft.labels if cell not in sheet} | dict(labels)
    return replace(draft, labels=tuple(sorted(each for each in merged.items() if each[1])))


def with_piece(draft: Draft, index: int, piece: DraftPiece | None) -> Draft:
    """In place of the one at `index`, or after the last. None takes that one away."""
    before, after = draft.pieces[:index], draft.pieces[index + 1 :]
    return replace(draft, pieces=(*before, piece, *after) if piece else (*before, *after))


def redrawn(draft: Draft, index: int, cells: Collection[Cell]) -> Draft:
    """It is another piece now, so it loses its name and its place on the board."""
    old = draft.pieces[index] if index < len(draft.pieces) else DraftPiece(())
    new = DraftPiece(ordered(cells), old.least, old.most, clues=old.clues, colour=old.colour)
    return with_piece(draft, index, new if cells else None)


def mirrored(draft: Draft, piece: DraftPiece) -> DraftPiece:
    """It keeps its name, and its places on the board if it can still lie there."""
    lattice = draft.lattice
    image = lattice.normalised(lattice.mirrored(piece.cells))
    ways = orientations(lattice, image, draft.moves)
    placed = tuple(cells for cells in piece.placed if lattice.normalised(cells) in ways)
    return replace(piece, cells=on_the_pad(lattice, Copies(image)).cells, placed=placed)


def with_clues(draft: Draft, index: int | None, stroke: Sequence[Cell]) -> Draft:
    """The stroke paints or rubs out this piece's clues. With no piece, it rubs out anybody's."""
    pieces = (
        replace(
            piece,
            clues=ordered(
                painted(piece.clues, stroke) if n == index else set(piece.clues).difference(stroke)
            ),
        )
        for n, piece in enumerate(draft.pieces)
    )
    return replace(draft, pieces=tuple(pieces))


def index_of(draft: Draft, piece: Copies) -> int | None:
    """Where the draft has a piece of this shape."""
    ways = orientations(draft.lattice, piece.cells, draft.moves)
    shapes = (draft.lattice.normalised(each.cells) for each in draft.pieces)
    return next((index for index, shape in enumerate(shapes) if shape in ways), None)


def with_another(draft: Draft, piece: Copies) -> Draft:
    """With one more copy of a piece from a set."""
    index = index_of(draft, piece)
    if index is None:
        is_taken = any(each.name.casefold() == piece.name.casefold() for each in draft.pieces)
        new = on_the_pad(draft.lattice, piece._replace(name="") if is_taken else piece)
        return with_piece(draft, len(draft.pieces), new)
    old = draft.pieces[index]
    if old.most is None or old.most == MAX_COPIES:
        return draft
    return with_piece(draft, index, replace(old, least=old.least + 1, most=old.most + 1))


def with_copies(piece: DraftPiece, text: str) -> DraftPiece:
    found = re.fullmatch(
        r"[x\u00d7]?([0-9]{1,4})(?:\s*(?:[-\u2013]|to)\s*([0-9]{1,4}))?", text.strip()
    )
    if text.strip().lower() == "any":
        return replace(piece, least=0, most=None)
    least, most = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not (least <= most <= MAX_COPIES and most > 0):
        raise Refusal(
            f"{quote(text)} is no number of copies: give one from 1 to {MAX_COPIES:,}, "
            "a range such as 0-2, or \u201cany\u201d"
        )
    return replace(piece, least=least, most=most, placed=piece.placed[:most])


def with_colour(piece: DraftPiece, text: str) -> DraftPiece:
    try:
        return replace(piece, colour=checked_colour(text.strip()))
    except InputError as error:
        raise Refusal(error.message) from None


def spell_copies(piece: DraftPiece | Copies) -> str:
    if piece.most is None:
        return "any"
    return str(piece.most) if piece.least == piece.most else f"{piece.least}-{piece.most}"
