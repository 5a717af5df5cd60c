"""A puzzle in one expression."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import replace
from numbers import Real
from typing import Any

from puzzles._core.arguments import require_kind
from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line
from puzzles._tile.formats.files import builtin_if_any
from puzzles._tile.formats.picture_reader import read_board, read_piece
from puzzles._tile.formats.piece_lists import merged, read_piece_list
from puzzles._tile.formats.toys import with_toy_colours
from puzzles._tile.lattices import LATTICES, Grid, Lattice, Moves
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.challenge import Challenge, Piece, as_copies, bare_board, checked_moves
from puzzles._tile.model.coordinates import cell_set, shape_of
from puzzles._tile.model.polyforms import Polyforms
from puzzles._tile.model.tiling import LAYER_BREAK
from puzzles._tile.rules.problem import Copies

Board = str | tuple[int, int] | tuple[int, int, int] | Iterable[Cell]
Pieces = str | Collection[Cell] | Copies | Piece


def puzzle(
    board: Board,
    pieces: Pieces | Iterable[Pieces] | Mapping[str, Pieces],
    *,
    grid: Grid | None = None,
    moves: Moves | None = None,
    gaps: bool = False,
) -> Challenge:
    """`board` is "10x6", (10, 6), "5x4x3", "pyramid 5", "tetrahedron 4", a picture or cells.
    `pieces` is one or several of: the words of a
    `pieces:` line, a picture, cells, or Copies. A piece is used once unless it says otherwise.
    A mapping gives each piece its name.

    `grid` is by default that of pieces from `polyforms`, or else that of the board. `moves` is
    by default flip on a flat grid, and turn on a solid one. Among triangles that
    are given as cells, x + y is even for one that points up.
    """
    their_grid = pieces.grid if isinstance(pieces, Polyforms) else None
    stated = grid or their_grid
    checked_moves(stated or "square", moves)
    if their_grid not in (None, stated):
        raise InputError(f"these pieces are for the grid {their_grid}, and not {grid}")
    empty = _board(board, stated)
    moves = checked_moves(empty.grid, moves)
    require_kind(pieces, Iterable, "pieces: words such as 'L P Y x2', pictures, shapes or Copies")
    given: list[Any] = [pieces] if isinstance(pieces, str | Copies | Piece) else list(pieces)
    if given and _is_numbers(given[0]):
        given = [given]
    elif isinstance(pieces, Mapping):
        given = [_named(name, entry, empty.lattice, moves) for name, entry in pieces.items()]
    _refuse_rows_as_pieces(given)
    found = (each for entry in given for each in _pieces(entry, empty.lattice, moves))
    challenge = replace(empty, pieces=merged(found), moves=moves, gaps=bool(gaps))
    return with_toy_colours(challenge, builtin_if_any)


def _board(board: Any, grid: Grid | None) -> Challenge:
    require_kind(board, Iterable, "a board: '10x6', (10, 6), a picture, or (x, y) cells")
    if _is_numbers(board):
        board = "x".join(map(str, board))
    if isinstance(board, str):
        return read_board(board, grid)
    is_ordered = not isinstance(board, AbstractSet)
    board = list(board)
    if _are_rows(board):
        return read_board("\n".join(board), grid)
    if is_ordered and _is_matrix(board) and not _are_surely_cells_of_board(board, grid):
        raise InputError(
            "this board looks like a matrix of 0 and 1: draw it as text, with . for a cell and # "
            "for none, such as '...\\n.#.'; or, if these are coordinates, give a set of tuples"
        )
    grid = grid or ("cube" if board and _is_numbers(board[0]) and len(board[0]) == 3 else "square")
    lattice = LATTICES[grid]()
    cells = cell_set(board, lattice)
    if grid == "ball" and not all(lattice.has(at) and min(lattice.place(at)) >= 0 for at in cells):
        raise InputError("a ball is (2 * column + z, 2 * row + z, z), all counted from 0")
    if not cells:
        raise InputError("the board has no cells")
    parities = {sum(cell) % 2 for cell in cells} if grid == "hex" else {0}
    if len(parities) > 1:
        raise InputError("x counts half cells, so x + y is even for all hexagons, or odd for all")
    return bare_board(LATTICES[grid](parities.pop()), cells)


def _pieces(entry: Any, lattice: Lattice, moves: Moves) -> Iterator[tuple[Line, Copies]]:
    start = Line(1, 1, "")
    if _are_rows(entry):
        entry = "\n".join(entry)
    if isinstance(entry, str):
        is_drawn = re.search(r"[#^]", re.sub(r"(?i)#[0-9a-f]{3,6}\b", "", entry))
        if is_drawn or (lattice.grid == "triangle" and entry.strip() == "v"):
            yield start, Copies(read_piece(entry, lattice))
        else:
            yield from read_piece_list(Line(1, 1, entry), lattice, moves, builtin_if_any)
        return
    if isinstance(entry, Piece):
        entry = as_copies(entry)
    piece = entry if isinstance(entry, Copies) else Copies(entry)
    if _is_matrix(piece.cells) and not _are_surely_cells_of_piece(list(piece.cells)):
        raise InputError(
            "this piece looks like a matrix of 0 and 1: draw it as text, with # for a cell and . "
            "for none, such as '##\\n#.'; or, if these are coordinates, give a set of tuples"
        )
    cells = shape_of(piece.cells, lattice)
    is_off = lattice.grid == "hex" and not any(map(lattice.has, cells))
    if is_off or (lattice.grid == "triangle" and lattice.parity):
        cells = frozenset(lattice.slid(cells, (1, 0)))
    yield start, piece._replace(cells=cells)


def _named(name: Any, entry: Any, lattice: Lattice, moves: Moves) -> Copies:
    require_kind(name, str, "text as the name of a piece")
    require_kind(entry, Iterable, f"cells, a picture or Copies as piece {name}")
    found = [piece for _, piece in _pieces(entry, lattice, moves)]
    if len(found) != 1:
        raise InputError(f"the name {quote(name)} must stand for one piece, not {len(found)}")
    return found[0]._replace(name=name)


def _are_rows(value: object) -> bool:
    """A picture as a list of its lines."""
    return isinstance(value, tuple | list) and {type(row) for row in value} == {str}


def _refuse_rows_as_pieces(given: list[Any]) -> None:
    if len(given) < 2 or not _are_rows(given) or any("\n" in text for text in given):
        return
    drawn = [text for text in given if re.fullmatch(r"[ .|v]*[#^][ .|v#^]*", text)]
    is_rectangle = len(drawn) == len(given) and len(set(map(len, given))) == 1
    doubtful = drawn if is_rectangle else list(filter(_is_no_whole_piece, drawn))
    if doubtful:
        raise InputError(
            f"{quote(doubtful[0])} looks like a row of a larger picture, but each text in a list "
            "is a piece: join the rows of one piece with newlines, as in '##\\n#.', or end each "
            "piece with a newline"
        )


def _is_no_whole_piece(row: str) -> bool:
    """A piece of one row has no reason to be filled up, or to be in parts."""
    layers = row.split(LAYER_BREAK)
    edges = {layer[:1] for layer in layers}, {layer[-1:] for layer in layers}
    is_padded = any(edge <= {".", " "} for edge in edges)
    is_in_parts = len(layers) == 1 and bool(re.search(r"#[. ]*\.[. ]*#", row))
    return is_padded or is_in_parts


def _is_matrix(value: object) -> bool:
    """Whether these are rows of 0 and 1. Small coordinates are that too."""
    if not isinstance(value, Collection) or isinstance(value, AbstractSet) or not len(value):
        return False
    return all(
        isinstance(row, Collection) and all(isinstance(at, Real) and at in (0, 1) for at in row)
        for row in value
    )


def _could_be_cells(rows: list[Any]) -> bool:
    return set(map(len, rows)) in ({2}, {3}) and len(set(map(tuple, rows))) == len(rows)


def _are_surely_cells_of_board(rows: list[Any], grid: Grid | None) -> bool:
    if not _could_be_cells(rows):
        return False
    if not isinstance(rows[0], tuple):
        return bool(len(rows) == 2 ** len(rows[0]))  # Every corner of a square or a cube.
    starts_at_zero = all(0 in axis for axis in zip(*rows, strict=True))
    return starts_at_zero or grid is not None or len(rows[0]) == 2


def _are_surely_cells_of_piece(rows: list[Any]) -> bool:
    """A piece's matrix has no row that is all 0, but its coordinates mostly have the origin."""
    return _could_be_cells(rows) and (isinstance(rows[0], tuple) or not all(map(any, rows)))


def _is_numbers(value: object) -> bool:
    return isinstance(value, tuple | list) and list(map(type, value)) in ([int] * 2, [int] * 3)
