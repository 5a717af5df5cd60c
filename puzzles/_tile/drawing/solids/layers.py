"""A solid as its layers side by side, each seen from above."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from puzzles._core.text import shown_width
from puzzles._drawing.geometry import UNIT_SQUARES, Frame
from puzzles._drawing.model import Drawing, Glyph, Mark, Point, Square, Stroke, Text
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.boxes import box_around

_WIDEST = 26  # Cells. Further layers start another row.
_CAPTION = 1  # Whole, like the gaps, so that touching corners are exactly equal.


class Layers(NamedTuple):
    """The geometry of such a drawing. `origins` are the top left corners of the layers."""

    lattice: Lattice
    origins: tuple[Point, ...]

    def has(self, cell: Cell) -> bool:
        return True

    def centre(self, cell: Cell) -> Point:
        return UNIT_SQUARES.centre(self._on_sheet(cell))

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        return UNIT_SQUARES.corners(self._on_sheet(cell))

    def _on_sheet(self, cell: Cell) -> Cell:
        if len(cell) == 2:  # A drawing asks about (0, 0) to learn how many sides a cell has.
            cell = (*cell, 0)
        column, row, layer = self.lattice.place(cell)
        left, top = self.origins[layer]
        return left + column, top + row


def layered(lattice: Lattice, squares: Mapping[Cell, Square], widest: int = _WIDEST) -> Drawing:
    width, height, depth = box_around(lattice, squares)
    widths = [own for own, _ in layer_sizes(lattice, squares)]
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
            box = [
                (left + x * own, top + y * height)
                for x, y in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
            ]
            marks.append(Stroke(tuple(box), "faint", 0.02))  # It shows what lies over what.
        marks.append(layer_caption(layer, depth, (left, top), own))
    size = (
        int(max(left + own for (left, _), own in zip(origins, widths, strict=True))),
        int(origins[-1][1]) + height,
    )
    glyphs = _glyphs(lattice, squares, widths, height)
    geometry = Layers(lattice, tuple(origins))
    return Drawing(*size, squares, marks, glyphs, geometry=geometry, shown=Frame(0, 0, *size))


def layer_sizes(lattice: Lattice, cells: Collection[Cell]) -> list[tuple[int, int]]:
    """Cubes over each other have the same place in their layers. Balls lie in the hollows of the
    layer below, so their layers are only as large as they need be."""
    width, height, depth = box_around(lattice, cells)
    if lattice.grid != "ball":
        return [(width, height)] * depth
    boxes = (box_around(lattice, [cell for cell in cells if cell[2] == z]) for z in range(depth))
    return [(columns, rows) for columns, rows, _ in boxes]


def layer_caption(layer: int, depth: int, origin: Point, width: int) -> Text:
    name = f"layer {layer + 1}"
    if depth > 1 and layer == 0:
        name = "bottom"
    elif depth > 1 and layer == depth - 1:
        name = "top"
    centre = origin[0] + width / 2, origin[1] - 0.35
    return Text(centre, name, "ink", min(0.4, (width + 0.8) / 4.5))


def _glyphs(
    lattice: Lattice, squares: Mapping[Cell, Square], widths: list[int], height: int
) -> list[list[Glyph]]:
    pitch = 1 + max([1, *(shown_width(square.label) for square in squares.values())])

    def glyph(cell: Cell) -> Glyph:
        square = squares.get(cell)
        if square is None:
            return Glyph(" " * pitch)
        label = square.label or ("." if square.fill == "board" else "")
        return Glyph(label + " " * (pitch - shown_width(label)), fill=square.fill, cell=cell)

    def row(y: int) -> list[Glyph]:
        glyphs = []
        for z, width in enumerate(widths):
            if z > 0:
                glyphs.append(Glyph("|".center(pitch + 1), "faint"))
            glyphs += [glyph(lattice.typed_at(x, y, z)) for x in range(width)]
        return glyphs

    return list(map(row, range(height)))
