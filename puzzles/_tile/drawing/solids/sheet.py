"""A solid on the page: its layers on one flat grid, and its picture in the room left."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzles._core.cells import Cell as Place
from puzzles._drawing.geometry import Frame
from puzzles._drawing.model import Drawing, Inset, Mark, Point, Square
from puzzles._tile.drawing.solids.layers import flat_lattice, flat_layers, layer_box, layer_caption
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell, Shape, reading_order

# The room for a board is a little wider than high, on a phone and between a desktop's columns.
_ASPECT = 1.1
_PICTURE = 0.45  # Its least side, as a share of that room's height.

_Arrangement = tuple[float, list[Place], Point]


class Sheet(NamedTuple):
    """A cell's place is its square or hexagon on the `grid`. The page knows only places."""

    grid: Lattice
    places: Mapping[Cell, Place]
    cells: Mapping[Place, Cell]
    marks: Sequence[Mark]
    picture: Frame
    frame: Frame

    def placed(self, cells: Iterable[Cell]) -> list[Place]:
        return [self.places[cell] for cell in cells if cell in self.places]

    def cells_at(self, places: Iterable[Place]) -> list[Cell]:
        return [self.cells[place] for place in places if place in self.cells]

    def is_on_picture(self, place: Place) -> bool:
        left, top, width, height = self.picture
        x, y = self.grid.centre(place)
        return 0 <= x - left <= width and 0 <= y - top <= height

    def drawing(self, squares: Mapping[Cell, Square], picture: Drawing) -> Drawing:
        left, top, width, height = self.picture
        scale = min(width / picture.frame.width, height / picture.frame.height)
        across, down = _steps_of(self.grid)
        return Drawing(
            round(self.frame.width / across),
            round(self.frame.height / down),
            {self.places[cell]: look for cell, look in squares.items() if cell in self.places},
            [*self.marks, Inset((left + width / 2, top + height / 2), picture, scale)],
            geometry=self.grid,
            shown=self.frame,
        )


@lru_cache(maxsize=8)
def sheet_for(lattice: Lattice, board: Shape) -> Sheet:
    """Of all the ways to break the layers into rows, the one with the largest cells. A much larger
    picture makes up for slightly smaller ones."""
    grid = flat_lattice(lattice)
    _, row_height = _steps_of(grid)
    layers = flat_layers(lattice, board)
    sizes = [(layer.width, layer.height) for layer in layers]
    widths = {sum(width + 1 for width, _ in sizes[:end]) - 1 for end in range(1, len(sizes) + 1)}
    options = (
        option for width in sorted(widths) for option in _arrangements(sizes, width, row_height)
    )
    side, origins, (left, top) = min(options, key=_awkwardness)
    marks: list[Mark] = []
    for layer, ((x, y), (width, height)) in enumerate(zip(origins, sizes, strict=True)):
        marks.append(layer_caption(layer, len(sizes), (x, y * row_height), width))
        if lattice.grid == "cube" and len(board) < width * height * len(sizes):
            marks.append(layer_box((x, y), width, height))
    places = {}
    for cell in sorted(board, key=reading_order):
        _, _, layer = lattice.place(cell)
        places[cell] = _place(grid, origins[layer], layers[layer].flat_cell(lattice, cell))
    picture = Frame(left + 0.2, top + 0.2, _ASPECT * side - left - 0.2, side - top - 0.2)
    cells = {place: cell for cell, place in places.items()}
    return Sheet(grid, places, cells, marks, picture, Frame(0, 0, _ASPECT * side, side))


def _steps_of(grid: Lattice) -> Point:
    """How far apart the values of x are drawn, and the rows."""
    (left, top), (right, bottom) = grid.centre((0, 0)), grid.centre((1, 1))
    return right - left, bottom - top


def _place(grid: Lattice, origin: Place, flat: Cell) -> Place:
    """A layer of hexagons moves on by half a cell, if that is where the grid has them."""
    across, _ = _steps_of(grid)
    x = round(origin[0] / across) + flat[0]
    y = origin[1] + flat[1]
    return (x, y) if grid.has((x, y)) else (x + 1, y)


def _awkwardness(option: _Arrangement) -> float:
    side, _, (left, top) = option
    return side / math.pow(min(_ASPECT - left / side, 1 - top / side), 0.3)


def _arrangements(sizes: list[Place], room: int, row_height: float) -> Iterable[_Arrangement]:
    """The whole's height, the layers' corners, and the picture's: under the layers, beside them,
    or after the last. Each layer has a row above it for its name."""
    origins: list[Place] = []
    x = top = right = bottom = 0
    for width, height in sizes:
        if x and x + width > room:
            x, top = 0, bottom
        origins.append((x, top + 1))
        right = max(right, x + width)
        bottom = max(bottom, top + 1 + height)
        x += width + 1
    # Hexagons may stand half a cell further right, and their last row's tips reach further down.
    overhang = 0 if row_height == 1 else 0.5
    whole_width = right + overhang
    whole_height = bottom * row_height + overhang
    after_last = x - 1 + overhang, top * row_height + overhang
    for corner in (0, whole_height), after_last, (whole_width, 0):
        needed = corner[0] / (_ASPECT - _PICTURE), corner[1] / (1 - _PICTURE)
        yield max(whole_width / _ASPECT, whole_height, *needed), origins, corner
