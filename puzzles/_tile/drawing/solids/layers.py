"""A solid as its layers side by side, each seen from above."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from puzzles._core.text import shown_width
from puzzles._drawing.geometry import Frame
from puzzles._drawing.model import Drawing, Glyph, Mark, Point, Square, Stroke, Text
from puzzles._tile.lattices import LATTICES, SQUARES, Lattice
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.boxes import box_around

_WIDEST = 26  # Cells. Further layers start another row.
_CAPTION = 1  # Whole, like the gaps, so that touching corners are exactly equal.


class Layer(NamedTuple):
    """One layer as a flat picture. Its size is in whole cells and rows."""

    width: int
    height: int
    indents: tuple[int, ...]

    def flat_cell(self, lattice: Lattice, cell: Cell) -> Cell:
        """Where a cell of the layer is on the `flat_lattice`."""
        column, row, _ = lattice.place(cell)
        if lattice.has_staggered_layers:
            return 2 * column + self.indents[row], row
        return column, row


def flat_lattice(lattice: Lattice) -> Lattice:
    """The one that a solid's layers are drawn on."""
    return LATTICES["hex"]() if lattice.has_staggered_layers else SQUARES


class Layers(NamedTuple):
    """The geometry of such a drawing. `origins` are the top left corners of the layers."""

    lattice: Lattice
    layers: tuple[Layer, ...]
    origins: tuple[Point, ...]

    def has(self, cell: Cell) -> bool:
        return True

    def centre(self, cell: Cell) -> Point:
        (left, top), flat = self._in_layer(cell)
        x, y = flat_lattice(self.lattice).centre(flat)
        return left + x, top + y

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        (left, top), flat = self._in_layer(cell)
        return tuple((left + x, top + y) for x, y in flat_lattice(self.lattice).corners(flat))

    def _in_layer(self, cell: Cell) -> tuple[Point, Cell]:
        if len(cell) == 2:  # A drawing asks about (0, 0) to learn how many sides a cell has.
            cell = (*cell, 0)
        _, _, layer = self.lattice.place(cell)
        return self.origins[layer], self.layers[layer].flat_cell(self.lattice, cell)


def layered(lattice: Lattice, squares: Mapping[Cell, Square], widest: int = _WIDEST) -> Drawing:
    width, height, depth = box_around(lattice, squares)
    layers = flat_layers(lattice, squares)
    widths = [layer.width for layer in layers]
    bands = math.ceil(depth / max(1, (widest + 1) // (sum(widths) / depth + 1)))
    across = math.ceil(depth / bands)
    origins: list[Point] = []
    marks: list[Mark] = []
    for layer, own in enumerate(widths):
        band, place = divmod(layer, across)
        left = sum(widths[layer - place : layer]) + place
        top = band * (height + _CAPTION) + _CAPTION
        origins.append((left, top))
        if lattice.grid == "cube" and len(squares) < width * height * depth:
            marks.append(layer_box((left, top), own, height))
        marks.append(layer_caption(layer, depth, (left, top), own))
    size = (
        int(max(left + own for (left, _), own in zip(origins, widths, strict=True))),
        int(origins[-1][1]) + height,
    )
    glyphs = _glyphs(lattice, squares, layers)
    geometry = Layers(lattice, tuple(layers), tuple(origins))
    return Drawing(*size, squares, marks, glyphs, geometry=geometry, shown=Frame(0, 0, *size))


def flat_layers(lattice: Lattice, cells: Collection[Cell]) -> list[Layer]:
    """Cubes over each other have the same place in their layers. Balls lie in the hollows of the
    layer below, so their layers are only as large as they need be."""
    width, height, depth = box_around(lattice, cells)
    if not lattice.has_balls:
        return [Layer(width, height, tuple(lattice.indents(height)))] * depth
    layers = []
    for z in range(depth):
        own = [cell for cell in cells if cell[2] == z]
        _, rows, _ = box_around(lattice, own)
        indents = tuple(lattice.indents(rows))
        ends = (column + 1 + indents[row] / 2 for column, row, _ in map(lattice.place, own))
        layers.append(Layer(math.ceil(max(ends, default=1)), rows, indents))
    return layers


def layer_box(origin: Point, width: int, height: int) -> Stroke:
    """Where layers have cells missing, it shows what lies over what."""
    x, y = origin
    corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)
    return Stroke(corners, "faint", 0.02)


def layer_caption(layer: int, depth: int, origin: Point, width: int) -> Text:
    name = f"layer {layer + 1}"
    if depth > 1 and layer == 0:
        name = "bottom"
    elif depth > 1 and layer == depth - 1:
        name = "top"
    centre = origin[0] + width / 2, origin[1] - 0.35
    return Text(centre, name, "ink", min(0.5, (width + 0.8) / (0.6 * len(name))))


def _glyphs(
    lattice: Lattice, squares: Mapping[Cell, Square], layers: list[Layer]
) -> list[list[Glyph]]:
    pitch = 1 + max([1, *(shown_width(square.label) for square in squares.values())])
    if lattice.has_staggered_layers:
        pitch += pitch % 2

    def glyph(cell: Cell) -> Glyph:
        square = squares.get(cell)
        if square is None:
            return Glyph(" " * pitch)
        label = square.label or ("." if square.fill == "board" else "")
        return Glyph(label + " " * (pitch - shown_width(label)), fill=square.fill, cell=cell)

    def row_of_layer(y: int, z: int) -> list[Glyph]:
        layer = layers[z]
        indent = layer.indents[y] if y < layer.height else 0
        columns, half_cells_left = divmod(max(0, 2 * layer.width - indent), 2)
        glyphs = [glyph(lattice.typed_at(x, y, z)) for x in range(columns)]
        if indent:
            before = Glyph(" " * (pitch // 2) * min(indent, 2 * layer.width))
            return [before, *glyphs, Glyph(" " * (pitch // 2) * half_cells_left)]
        return glyphs

    def row(y: int) -> list[Glyph]:
        glyphs = row_of_layer(y, 0)
        for z in range(1, len(layers)):
            glyphs += [Glyph("|".center(pitch + 1), "faint"), *row_of_layer(y, z)]
        return glyphs

    return [row(y) for y in range(max(layer.height for layer in layers))]
