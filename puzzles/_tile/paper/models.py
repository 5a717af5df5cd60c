"""A challenge's parts for a 3D printer."""

from collections.abc import Iterator

from puzzles._core.errors import InputError
from puzzles._protocol.models import Layer, Model
from puzzles._tile.lattices import SQUARES, Lattice
from puzzles._tile.lattices.base import Shape
from puzzles._tile.lattices.shapes import is_connected, orientations
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.paper.card import copies_to_make
from puzzles._tile.rules.building import shut_in_by, under
from puzzles._tile.rules.problem import Copies

# In widths of a cell.
_FLAT_THICKNESS = 0.25
_FLOOR_THICKNESS = 0.1


def parts_to_print(challenge: Challenge) -> Iterator[Model]:
    """The tray of a flat board, then every copy of every piece that could be used."""
    lattice = challenge.lattice
    if lattice.has_balls:
        raise InputError("pieces of balls cannot be printed: an .stl is for cubes and flat pieces")
    if lattice.dimensions == 2:
        yield _tray(challenge)
    for piece in stock_of(challenge):
        if lattice.dimensions == 2:
            model = Model(lattice, [Layer(piece.shape, _FLAT_THICKNESS)], is_flat=True)
        else:
            model = Model(SQUARES, _layers_of_cubes(lattice, piece.shape), is_flat=False)
        model = model._replace(warning=_warning(challenge, piece))
        yield from [model] * copies_to_make(challenge, piece)


def _tray(challenge: Challenge) -> Model:
    """Its wall is the cells that touch the board, if only at a corner."""
    lattice, board = challenge.lattice, challenge.board
    if not board:
        raise InputError("the board has no cells")
    corners = {corner for cell in board for corner in lattice.corners(cell)}
    floor, reached = set(board), list(board)
    for cell in reached:
        for near in lattice.neighbours(cell):
            if near not in floor and not corners.isdisjoint(lattice.corners(near)):
                floor.add(near)
                reached.append(near)
    base = frozenset(floor)
    layers = Layer(base, _FLOOR_THICKNESS), Layer(base - board, _FLAT_THICKNESS)
    warning = ""
    if printed_labels(challenge):
        warning = "the tray has no labels: cut them from a .pdf with the same --cell"
    return Model(lattice, layers, is_flat=True, warning=warning)


def _layers_of_cubes(lattice: Lattice, piece: Shape) -> list[Layer]:
    """Turned so that the fewest cubes overhang, then for the least support, then to lie low."""

    def awkwardness(way: Shape) -> tuple[int, int, int]:
        overhangs = [cell for cell in under(lattice, way) if cell[2] >= 0]
        return len(overhangs), len(shut_in_by(lattice, way)), sum(z for _, _, z in way)

    cubes = min(orientations(lattice, piece, "turn"), key=awkwardness)
    levels = range(lattice.extent(cubes)[2])
    return [Layer(frozenset((x, y) for x, y, z in cubes if z == level), 1) for level in levels]


def _warning(challenge: Challenge, piece: Copies) -> str:
    lattice = challenge.lattice
    if not is_connected(lattice, piece.shape):
        return f"piece {piece.name} falls apart when it is printed"
    if lattice.dimensions == 3 and challenge.moves == "flip":
        return "'moves: flip' allows mirror images, but each piece is printed only as it is drawn"
    return ""
