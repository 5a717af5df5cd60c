"""Tells whether two challenges are one, seen from different sides."""

from collections.abc import Mapping
from functools import lru_cache

from puzzles._tile.lattices.base import Cell, Lattice, Moves, Shape
from puzzles._tile.lattices.shapes import images, orientations
from puzzles._tile.model.challenge import Challenge, as_played, placed_cells, stock_of
from puzzles._tile.model.limits import MAX_COPIES


def identity(challenge: Challenge, *, flip: bool = True) -> str:
    """The same text for a challenge and for its turns and mirror images, pieces and all."""
    lattice, moves = challenge.lattice, as_played(challenge, flip).moves
    marked = [cell for area in challenge.areas for cell in area.cells]
    cells = list(challenge.board.union(marked, dict(challenge.labels)))
    if not cells:
        return "no board"
    boards = []
    for image in images(lattice, cells):
        moved = lattice.slid(image, tuple(-least for least in lattice.corner(image)))
        boards.append(_board(challenge, dict(zip(cells, moved, strict=True))))
    least = min(boards)
    # The pieces take longer to turn, so they only settle ties.
    motions = [motion for motion, board in enumerate(boards) if board == least]
    pieces = min(_pieces_to_lay(challenge, motion, moves) for motion in motions)
    rules = challenge.grid, challenge.parity, moves, challenge.gaps, challenge.sunday_first
    return str((rules, least, pieces))


def _board(challenge: Challenge, moved: Mapping[Cell, Cell]) -> str:
    """With all that is printed or lies on it."""
    parts = (
        sorted(moved[cell] for cell in challenge.board),
        sorted(sorted(moved[cell] for cell in cells) for cells in placed_cells(challenge)),
        sorted((moved[cell], name.casefold()) for cell, name in challenge.clues),
        sorted((moved[cell], label) for cell, label in challenge.labels),
        [(name, first, [moved[cell] for cell in cells]) for name, first, cells in challenge.areas],
    )
    return str(parts)


def _pieces_to_lay(challenge: Challenge, motion: int, moves: Moves) -> str:
    """A piece's name counts only if a clue uses it."""
    clued = {name.casefold() for _, name in challenge.clues}
    pieces = []
    for piece in stock_of(challenge):
        placed = len(piece.placed)
        spare = MAX_COPIES if piece.most is None else piece.most - placed
        if spare:
            shape = _shape_after(challenge.lattice, piece.shape, motion, moves)
            name = piece.name.casefold()
            called = name if name in clued else ""
            pieces.append((shape, max(0, piece.least - placed), spare, called))
    return str(sorted(pieces))


@lru_cache(maxsize=4096)
def _shape_after(lattice: Lattice, cells: Shape, motion: int, moves: Moves) -> list[Cell]:
    """The same for all the ways that the moved piece can lie."""
    moved = lattice.normalised(images(lattice, cells)[motion])
    return sorted(orientations(lattice, moved, moves)[0])
