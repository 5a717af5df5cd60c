"""Refuses pieces and clues that make no puzzle."""

import re
from collections.abc import Sequence

from puzzles._core.errors import InputError, quote
from puzzles._tile.lattices.base import Cell, Lattice, Moves, Shape
from puzzles._tile.lattices.shapes import orientations
from puzzles._tile.model.limits import MAX_COPIES
from puzzles._tile.model.piece_names import PIECE_NAME
from puzzles._tile.rules.problem import Copies

_CELLS = {"hex": "hexagons", "ball": "balls"}


def require_sound_pieces(lattice: Lattice, board: Shape, stock: Sequence[Copies]) -> None:
    room = set(board)
    names = set()
    for piece in stock:
        cells, name, placed = piece.cells, piece.name, piece.placed
        least, most = piece.least, piece.most
        if not re.fullmatch(PIECE_NAME, name) or name.casefold() in names:
            raise InputError(f"{quote(name)} cannot name a piece, or names two")
        names.add(name.casefold())
        if not cells:
            raise InputError(f"piece {name} has no cells")
        if not all(map(lattice.has, cells)):
            raise InputError(f"piece {name} has a cell that is between the {_CELLS[lattice.grid]}")
        if most is not None and least > most >= 0:
            raise InputError(
                f"piece {name} has least={least} and most={most}: "
                f"for exactly {least} copies, write Copies(cells, {least}, {least})"
            )
        most = MAX_COPIES if most is None else most
        if not 0 <= least <= most <= MAX_COPIES or len(placed) > most:
            raise InputError(f"piece {name} needs a range of copies within 0 to {MAX_COPIES:,}")
        for covered in placed:
            if not covered or not covered <= room:
                raise InputError(f"placed piece {name} is off the board or on another")
            room -= covered


def require_sound_clues(
    lattice: Lattice,
    board: Shape,
    stock: Sequence[Copies],
    moves: Moves,
    clues: Sequence[tuple[Cell, str]],
) -> None:
    pieces = {piece.name.casefold(): piece for piece in stock}
    for cell, name in clues:
        piece = pieces.get(name.casefold())
        if cell not in board or piece is None:
            raise InputError(f"the clue {quote(name)} must name a piece, on a cell of the board")
        under = [each for each in pieces.values() if any(cell in at for at in each.placed)]
        if under != [piece] and (under or piece.most == len(piece.placed)):
            where = lattice.describe(cell)
            raise InputError(
                f"piece {name} cannot cover its clue at {where}: see the placed pieces"
            )
    for name in {name.casefold() for _, name in clues}:
        piece = pieces[name]
        ways = orientations(lattice, piece.cells, moves)
        equal = [at.name for at in pieces.values() if lattice.normalised(at.cells) in ways]
        if piece.most != 1 and len(equal) > 1:
            raise InputError(
                f"to have clues, {' and '.join(equal)} must be listed as copies of one piece"
            )
