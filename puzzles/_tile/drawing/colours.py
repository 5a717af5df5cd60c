"""The colours of pieces."""

from puzzles._drawing.model import Paint, piece_colour
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.colour_names import colour_in_label, colour_named
from puzzles._tile.model.tiling import Tiling, first_cell_order, pieces_of, read_for
from puzzles._tile.rules.problem import Copies

_COLOUR_STEP = 5  # From one copy of a piece to the next.
_OTHER_COLOURS = 12


def colour_of_copy(index: int, piece: Copies, label: str = "", further: int = 0) -> Paint:
    """That of the real piece, unless a person calls this copy by another; or else the colour that
    its name is, or one of ours. `index` is its place in the stock."""
    label = label or piece.name
    is_ours = label.rstrip("0123456789_") == piece.name.rstrip("0123456789_")
    called = None if is_ours else colour_in_label(label)
    if own := called or colour_named(piece.colour) or colour_in_label(piece.name):
        return own.paint
    digits = label[len(piece.name) :].strip("_")[:9]
    number = int(digits) if digits.isdecimal() else 1
    return piece_colour(index + _COLOUR_STEP * (number - 1) + further)


def colours_in(challenge: Challenge, tiling: Tiling) -> dict[str, Paint]:
    """A piece has its own colour, or the next if a neighbour has that."""
    colours: dict[str, Paint] = {}
    painted: dict[Cell, Paint] = {}
    for label, cells, index in sorted(pieces_of(read_for(challenge, tiling)), key=first_cell_order):
        if index is None:
            continue
        if label not in colours:
            piece = stock_of(challenge)[index]
            around = (near for cell in cells for near in challenge.lattice.neighbours(cell))
            taken = set(map(painted.get, around))
            options = (colour_of_copy(index, piece, label, n) for n in range(_OTHER_COLOURS + 1))
            free = (colour for colour in options if colour not in taken)
            colours[label] = next(free, colour_of_copy(index, piece, label))
        painted.update(dict.fromkeys(cells, colours[label]))
    return colours
