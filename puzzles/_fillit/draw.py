"""Pictures of packings and of the pieces waiting to be packed."""

import math

from puzzles._core.arguments import require_type
from puzzles._core.cells import shifted
from puzzles._drawing.model import Drawing, Square, piece_colour
from puzzles._fillit.model import GAP, LETTERS, Challenge, Packing

_SLOT = 5  # A piece's box and a margin.


def draw(challenge: Challenge, answer: Packing | None = None) -> Drawing:
    """The grid, or without one the pieces side by side."""
    if answer is None:
        require_type(challenge, Challenge)
        return _draw_pieces(challenge)
    require_type(answer, Packing, "parse_answer")
    return draw_packing(answer)


def draw_packing(answer: Packing) -> Drawing:
    squares = {
        (x, y): square_of(letter)
        for y, row in enumerate(answer.rows)
        for x, letter in enumerate(row)
    }
    return Drawing(max(map(len, answer.rows), default=1), max(answer.side, 1), squares)


def _draw_pieces(challenge: Challenge) -> Drawing:
    columns = math.ceil(math.sqrt(len(challenge.pieces)))
    squares = {
        cell: square_of(LETTERS[index])
        for index, piece in enumerate(challenge.pieces)
        for cell in sorted(shifted(piece, _SLOT * (index % columns), _SLOT * (index // columns)))
    }
    rows = math.ceil(len(challenge.pieces) / columns)
    return Drawing(_SLOT * columns - 1, _SLOT * rows - 1, squares)


def square_of(letter: str) -> Square:
    if letter == GAP:
        return Square("board")
    return Square(piece_colour(ord(letter) - ord("A")), letter, letter)
