"""Reads pieces that are drawn: in #, or in any one letter."""

from collections.abc import Iterator
from itertools import pairwise

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, Oddity
from puzzles._tile.formats.sections import NAMES_ASTRAY
from puzzles._tile.formats.sketches import parity_of, read_sketch
from puzzles._tile.formats.solid_sketches import NO_SOLID_GRID, Picture, blocks_of, read_solid
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Shape
from puzzles._tile.lattices.carrying import carried_over
from puzzles._tile.lattices.shapes import is_connected
from puzzles._tile.model.piece_names import named_shape
from puzzles._tile.model.tiling import LAYER_BREAK


def drawn_piece(
    picture: Picture, heading: Line, spacing: int, lattice: Lattice, oddities: list[Oddity]
) -> tuple[Shape, str]:
    """Its cells, and the letter that it is drawn in, if any."""
    grid = lattice.grid
    is_solid = lattice.dimensions == 3
    no_cell = "."
    if is_solid:
        no_cell += LAYER_BREAK
    elif grid == "triangle":
        no_cell += "#"
    signs = "^vV" if grid == "triangle" else _sign_of(picture, no_cell)
    for number, text in picture:
        for column, char in enumerate(text, 1):
            if not char.isspace() and char not in signs + no_cell:
                raise InputError(_stray(char, signs), number, column)
    if not any(sign in text for sign in signs for _, text in picture):
        drawn_in = " and ".join(signs[:2])
        raise heading.error(f"this piece has no cells: draw it in {drawn_in} on the next lines")
    letter = signs if len(signs) == 1 and signs.isalnum() else ""
    if grid != "triangle":
        picture = [(number, text.replace(signs, "#")) for number, text in picture]
        signs = "#"
    if is_solid:
        sketch, drawn_on = read_solid(picture, spacing, lattice, oddities, is_board=False)
        cells = drawn_on.normalised([cell for cell, mark in sketch.items() if mark.text == "#"])
        carried = carried_over(cells, drawn_on, lattice)
        assert carried, "balls are balls, however they are stacked"
        return carried, letter
    marks = {
        at: mark for at, mark in read_sketch(picture, grid, oddities).items() if mark.text in signs
    }
    if grid == "square":
        oddities += _parted(picture)
    shift = (parity_of(marks, grid) + lattice.parity) % 2
    return lattice.normalised(lattice.slid(marks, (shift, 0))), letter


def drawn_pieces(
    picture: Picture, spacing: int, lattice: Lattice, oddities: list[Oddity]
) -> Iterator[tuple[Line, Shape, str]]:
    """Those under `pieces:`, which blank lines part."""
    if all(
        named_shape(text.strip()) or len(set(filter(str.isalnum, text))) > 1 for _, text in picture
    ):
        raise InputError(NAMES_ASTRAY, picture[0][0], 1)
    blocks = blocks_of(picture, spacing)
    if lattice.dimensions == 3:
        _refuse_stacked_layers(blocks)
    for block in blocks:
        start = Line(block[0][0], 1, "")
        cells, letter = drawn_piece(block, start, spacing, lattice, oddities)
        if not is_connected(lattice, cells):
            raise start.error(
                "these cells do not hang together: put a blank line before each piece, "
                "or draw one that is in parts under 'piece:'"
            )
        yield start, cells, letter


def _refuse_stacked_layers(blocks: list[Picture]) -> None:
    """Only a layer has a reason to be filled up with dots to the size of the block beside it."""
    grids = [["".join(text.split()) for _, text in block] for block in blocks]
    for block, (above, below) in zip(blocks[1:], pairwise(grids), strict=True):
        is_alike = list(map(len, above)) == list(map(len, below))
        lines = [line for rows in (above, below) for line in (*rows, *zip(*rows, strict=False))]
        is_padded = any(set(line) == {"."} for line in lines)
        if is_alike and is_padded and LAYER_BREAK not in above[0] + below[0]:
            raise InputError(
                "is this a piece, or a layer of the one above? Under 'pieces:', put a piece's "
                f"layers side by side with {LAYER_BREAK}; or start each piece with 'piece:'",
                block[0][0],
            )


def _sign_of(picture: Picture, ignored: str) -> str:
    """The character that a piece is drawn in. Triangles' signs are none, to catch a wrong grid."""
    chars = [char for _, text in picture for char in "".join(text.split()) if char not in ignored]
    if "#" in chars or "^" in chars or not chars or not chars[0].isprintable():
        return "#"
    return chars[0]


def _stray(char: str, signs: str) -> str:
    if char == LAYER_BREAK:
        return NO_SOLID_GRID
    advice = (
        "; for triangles, add 'grid: triangle'"
        if char in "^v"
        else ": write . for no cell, and draw each piece by itself"
    )
    return f"this piece is drawn in {' and '.join(signs[:2])}, not {quote(char)}{advice}"


def _parted(picture: Picture) -> list[Oddity]:
    """In fillit's files a blank line starts another piece, but under `piece:` it means nothing."""
    after_blank = [below for (above, _), (below, _) in pairwise(picture) if below > above + 1]
    is_double_spaced = len(after_blank) == len(picture) - 1
    if not after_blank or is_double_spaced:
        return []
    message = "this is read as more of the piece above: start another with 'piece:'"
    return [Oddity(message, after_blank[0], 1)]
