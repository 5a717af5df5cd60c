"""Writes an answer, or any marks on cells, as a grid."""

from collections.abc import Mapping

from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.boxes import box_around
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.tiling import (
    BETWEEN,
    OPEN,
    UNCOVERED,
    Grids,
    Tiling,
    cells_by_label,
    require_tiling,
    spelled_rows,
)


def format_answer(challenge: Challenge, answer: Tiling) -> str:
    require_tiling(challenge, answer)
    return f"{answer}\n"


def format_with_labels(challenge: Challenge, answer: Tiling) -> str:
    """With the board's own labels where no piece lies, and those of open cells in brackets."""
    printed, forms = printed_labels(challenge), {UNCOVERED: "{}", OPEN: "[{}]"}
    marks = (
        (forms[label].format(printed[at]) if label in forms and at in printed else label, [at])
        for label, cells in cells_by_label(answer).items()
        for at in cells
    )
    return f"{Grids(challenge).with_marks(marks)}\n"


def format_marks(lattice: Lattice, marks: Mapping[Cell, str], elsewhere: str) -> str:
    """Any text on cells, laid out as a grid is. A triangle's starts with the way that it points."""
    width, height, depth = box_around(lattice, marks)

    def text(cell: Cell) -> str:
        if cell not in marks:
            return elsewhere if lattice.has(cell) else BETWEEN
        return ("^v"[lattice.facing(cell)] if lattice.facings > 1 else "") + marks[cell]

    layers = [
        [[text(lattice.typed_at(x, y, z)) for x in range(width)] for y in range(height)]
        for z in range(depth)
    ]
    return spelled_rows(layers, lattice)
