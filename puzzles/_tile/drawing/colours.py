"""The colours of pieces."""

from puzzles._drawing.model import Paint, piece_colour
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.tiling import Tiling, first_cell_order, pieces_of, read_for

_COLOUR_STEP = 5  # From one copy of a piece to the next.
_OTHER_COLOURS = 12
_BY_WORD = {
    "red": "#f26d65",
    "blue": "#6aa5f0",
    "yellow": "#f9d94e",
    "green": "#6cc987",
    "purple": "#b98aea",
    "orange": "#fba550",
    "cyan": "#6fd3d6",
    "pink": "#f7a9d4",
    "lime": "#bcd65c",
    "violet": "#a99cf5",
    "brown": "#c49a6c",
    "teal": "#4fb5ad",
    "white": "#f6f2e8",
    "grey": "#b5bcc6",
    "gray": "#b5bcc6",
    "black": "#3a414d",
    "magenta": "#e877dd",
    "lightblue": "#b0dcf7",
    "lightgreen": "#b6e8b0",
    "darkblue": "#2f55a8",
    "darkgreen": "#2c7048",
    "darkred": "#9c2f35",
}


def colour_of_copy(index: int, label: str, name: str, further: int = 0) -> Paint:
    """A piece that is called by a colour has that one."""
    if own := _by_word(label) or _by_word(name):
        return own
    digits = label[len(name) :].strip("_")[:9]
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
            name = stock_of(challenge)[index].name
            around = (near for cell in cells for near in challenge.lattice.neighbours(cell))
            taken = set(map(painted.get, around))
            options = (colour_of_copy(index, label, name, n) for n in range(_OTHER_COLOURS + 1))
            free = (colour for colour in options if colour not in taken)
            colours[label] = next(free, colour_of_copy(index, label, name))
        painted.update(dict.fromkeys(cells, colours[label]))
    return colours


def _by_word(label: str) -> Paint | None:
    return _BY_WORD.get("".join(filter(str.isalpha, label.lower())))
