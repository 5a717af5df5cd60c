"""What a board or a piece is drawn on: a flat grid, or the layers of a solid with its picture."""

from collections.abc import Mapping

from puzzles._drawing.model import Drawing, Mark, Square, Stroke, Text, colour_of
from puzzles._protocol.position import Gesture
from puzzles._protocol.view import Picture, Stop, View
from puzzles._tile.drawing.solids.perspective import perspective
from puzzles._tile.drawing.solids.sheet import sheet_for
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell
from puzzles._tile.page.editor.draft import Size, sheet_of
from puzzles._tile.page.solid_pieces import TURN


class Paper:
    def __init__(self, lattice: Lattice, size: Size, corner: int) -> None:
        self._lattice, self._size, self._corner = lattice, size, corner
        self._cells = sheet_of(lattice, size)
        is_solid = lattice.dimensions == 3
        self.sheet = sheet_for(lattice, frozenset(self._cells)) if is_solid else None

    def touched(self, gesture: Gesture) -> list[Cell]:
        if self.sheet:
            return self.sheet.cells_at(gesture.touched)
        cells = set(self._cells)
        return [cell for cell in gesture.touched if cell in cells]

    def view(self, squares: Mapping[Cell, Square], help: str, invitation: str = "") -> View:
        """Cells that are not painted are only outlined. `help` has a place for "click" or "tap"."""
        paper, sheet = dict.fromkeys(self._cells, Square("paper")) | dict(squares), self.sheet
        bare: list[Cell] = [cell for cell in self._cells if cell not in squares]
        if sheet:
            solid = {cell: at._replace(fill=colour_of(at.fill)) for cell, at in squares.items()}
            floor = frozenset(self._cells)
            picture = perspective(self._lattice, solid, self._corner, floor, names_side=True)
            drawing, bare = sheet.drawing(paper, picture), [*sheet.placed(bare)]
        else:
            drawing = Drawing(self._size[0], self._size[1], paper, geometry=self._lattice)
        corners = map(drawing.geometry.corners, bare)
        marks: list[Mark] = [
            *drawing.marks,
            *(Stroke((*at, at[0]), "faint", 0.015) for at in corners),
        ]
        if invitation and not sheet:
            left, top, width, height = drawing.frame
            marks.append(Text((left + width / 2, top + height / 2), invitation, "ink"))
        return View(
            Picture(drawing._replace(marks=marks)),
            help.format("click"),
            touch_help=help.format("tap"),
            keys=[TURN] if sheet else (),
            paints=True,
            stops=self._stops(squares),
        )

    def _stops(self, filled: Mapping[Cell, Square]) -> list[Stop]:
        if not self.sheet:
            return []
        return [
            Stop(place, self._lattice.describe(cell) + (", filled" if cell in filled else ""))
            for cell, place in self.sheet.places.items()
        ]
