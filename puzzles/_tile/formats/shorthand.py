"""A puzzle in one expression."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from puzzles._core.arguments import require_kind
from puzzles._core.cells import Cell, extent, shifted
from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line
from puzzles._tile.formats.picture_reader import read_board, read_piece
from puzzles._tile.formats.piece_lists import merged, read_piece_list
from puzzles._tile.lattices import Grid, Lattice, Moves
from puzzles._tile.model import (
    Challenge,
    Copies,
    Piece,
    cell_set,
    require_rules,
    require_size,
    shape_of,
)
from puzzles._tile.polyforms import Polyforms

Board = str | tuple[int, int] | Iterable[Cell]
Pieces = str | Collection[Cell] | Copies | Piece


def puzzle(
    board: Board,
    pieces: Pieces | Iterable[Pieces] | Mapping[str, Pieces],
    *,
    grid: Grid | None = None,
    moves: Moves = "flip",
    gaps: bool = False,
) -> Challenge:
    """`board` is "10x6", (10, 6), a picture or cells. `pieces` is one or several of: the words of a
    `pieces:` line, a picture, cells, or Copies. A piece is used once unless it says otherwise.
    A mapping gives each piece its name.

    `grid` is by default that of pieces from `polyforms`, or else square. Among triangles that
    are given as cells, x + y is even for one that points up.
    """
    their_grid = pieces.grid if isinstance(pieces, Polyforms) else None
    stated = grid or their_grid
    grid = stated or "square"
    require_rules(grid, moves)
    if their_grid not in (None, grid):
        raise InputError(f"these pieces are for the grid {their_grid}, and not {grid}")
    empty = _board(board, stated)
    require_kind(pieces, Iterable, "pieces: words such as 'L P Y x2', pictures, shapes or Copies")
    given: list[Any] = [pieces] if isinstance(pieces, str | Copies | Piece) else list(pieces)
    if given and _is_pair(given[0]):
        given = [given]
    elif isinstance(pieces, Mapping):
        given = [_named(name, entry, empty.lattice, moves) for name, entry in pieces.items()]
    found = (each for entry in given for each in _pieces(entry, empty.lattice, moves))
    return replace(empty, pieces=merged(found), moves=moves, gaps=bool(gaps))


def _board(board: Any, grid: Grid | None) -> Challenge:
    require_kind(board, Iterable, "a board: '10x6', (10, 6), a picture, or (x, y) cells")
    if _is_pair(board):
        board = "x".join(map(str, board))
    if isinstance(board, str):
        return read_board(board, grid)
    cells = cell_set(board)
    if not cells:
        raise InputError("the board has no cells")
    parities = {sum(cell) % 2 for cell in cells} if grid == "hex" else {0}
    if len(parities) > 1:
        raise InputError("x counts half cells, so x + y is even for all hexagons, or odd for all")
    width, height = extent(cells)
    require_size(width, height)
    invalid = frozenset(product(range(width), range(height))) - cells
    return Challenge(width, height, (), invalid, grid=grid or "square", parity=parities.pop())


def _pieces(entry: Any, lattice: Lattice, moves: Moves) -> Iterator[tuple[Line, Copies]]:
    start = Line(1, 1, "")
    if isinstance(entry, str):
        if re.search(r"[#^]", entry) or (lattice.grid == "triangle" and entry.strip() == "v"):
            yield start, Copies(read_piece(entry, lattice))
        else:
            yield from read_piece_list(Line(1, 1, entry), lattice, moves)
        return
    if isinstance(entry, Piece):
        entry = Copies(entry.cells, 0, placed=(frozenset(entry.cells),) * entry.placed)
    piece = entry if isinstance(entry, Copies) else Copies(entry)
    cells = shape_of(piece.cells, lattice)
    is_off = lattice.parity if lattice.grid == "triangle" else not any(map(lattice.has, cells))
    yield start, piece._replace(cells=shifted(cells, int(is_off), 0))


def _named(name: Any, entry: Any, lattice: Lattice, moves: Moves) -> Copies:
    require_kind(name, str, "text as the name of a piece")
    require_kind(entry, Iterable, f"cells, a picture or Copies as piece {name}")
    found = [piece for _, piece in _pieces(entry, lattice, moves)]
    if len(found) != 1:
        raise InputError(f"the name {quote(name)} must stand for one piece, not {len(found)}")
    return found[0]._replace(name=name)


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and list(map(type, value)) == [int, int]
