"""The order in which to build a solid, and its picture with the steps."""

import math
from collections.abc import Mapping
from functools import lru_cache

from puzzles._drawing.compose import labelled_once
from puzzles._drawing.geometry import Frame
from puzzles._drawing.model import Drawing, Inset, Mark, Square, Text
from puzzles._tile.drawing.solids.layers import layered
from puzzles._tile.drawing.solids.perspective import UNBUILT, Camera, perspective
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.lattices.carrying import lying_flat
from puzzles._tile.lattices.shapes import orientations, parts

MOST_STEPS = 48  # Past this, a step lays several pieces.

_MOST_CELLS_DRAWN = 24_000  # In all the steps, so that a vast solid's take under a second.
_LAID_BEFORE = "#f1f3f6"


def under(lattice: Lattice, piece: Shape) -> Shape:
    """The cells that a piece rests on."""
    below = (at for cell in piece for at in lattice.neighbours(cell) if at[2] < cell[2])
    return frozenset(below) - piece


def building_order(lattice: Lattice, pieces: list[Shape]) -> list[Shape]:
    """From the bottom up. A piece waits for those under it, unless they are hooked into each
    other; and those at the back come first, so that no step is hidden."""
    owner = {cell: piece for piece in pieces for cell in piece}
    camera = Camera()
    supports = {
        piece: {owner[at] for at in under(lattice, piece) if at in owner} for piece in pieces
    }
    rank = {
        piece: (
            min(z for _, _, z in piece),
            sum(map(camera.nearness, piece)) / len(piece),
            sorted(piece),
        )
        for piece in pieces
    }
    waiting = sorted(pieces, key=rank.__getitem__)
    order: list[Shape] = []
    laid: set[Shape] = set()
    while waiting:
        ready = next((n for n, piece in enumerate(waiting) if supports[piece] <= laid), 0)
        order.append(waiting.pop(ready))
        laid.add(order[-1])
    return order


def solid(lattice: Lattice, squares: Mapping[Cell, Square], with_steps: bool = False) -> Drawing:
    """The layers, with the solid beside them in perspective, and perhaps the steps below."""
    sheet = layered(lattice, squares)
    board = frozenset(squares)
    laid = {cell: square for cell, square in squares.items() if square.group}
    whole = perspective(lattice, laid or dict.fromkeys(board, UNBUILT), floor=board)
    scale = min(1, max(5, sheet.height) / whole.frame.height)
    width = sheet.width + 0.6 + scale * whole.frame.width
    height = max(sheet.height, scale * whole.frame.height)
    marks: list[Mark] = [
        *sheet.marks,
        Inset((width - scale * whole.frame.width / 2, height / 2), whole, scale),
    ]
    steps = _steps(lattice, laid, board) if with_steps else []
    if steps:
        frame = steps[0].frame
        across = min(
            len(steps), max(4, round(math.sqrt(2 * len(steps) * frame.height / frame.width)))
        )
        pitch = width / max(across, 3)
        scale = 0.94 * pitch / frame.width
        letters = pitch / 11
        tall = scale * frame.height + 1.8 * letters
        for number, step in enumerate(steps):
            row, column = divmod(number, across)
            x = (column + 0.5) * pitch
            top = height + 0.3 + row * tall
            size = min(letters, 1.6 * pitch / len(step.caption))
            marks += (
                Text((x, top + letters), step.caption, "ink", size),
                Inset((x, top + 1.6 * letters + scale * frame.height / 2), step, scale),
            )
        height += 0.3 + math.ceil(len(steps) / across) * tall
    return sheet._replace(marks=marks, shown=Frame(0, 0, width, height))


@lru_cache(maxsize=512)  # The page shows the whole tray after every move.
def loose_piece(lattice: Lattice, cells: Shape, look: Square, can_turn: bool) -> Drawing:
    """Lying low, with what stands up at the back. A terminal gets its layers. Balls in one layer
    are seen from above, as they would hide each other."""
    camera = Camera()
    if can_turn:
        cells, lattice = lying_flat(cells, lattice)

    def awkwardness(way: Shape) -> tuple[float, ...]:
        raised = [camera.nearness(cell) for cell in way if cell[2]]
        return max(z for _, _, z in way), len(raised), lattice.extent(way)[1], sum(raised)

    ways = orientations(lattice, cells, "turn" if can_turn else "slide")
    squares = dict.fromkeys(sorted(min(ways, key=awkwardness)), look)
    sheet = layered(lattice, squares)
    corner = None if lattice.has_balls and not any(z for _, _, z in squares) else 0
    return perspective(lattice, labelled_once(sheet).squares, corner)._replace(glyphs=sheet.glyphs)


def _steps(lattice: Lattice, laid: Mapping[Cell, Square], board: Shape) -> list[Drawing]:
    """Each has its new piece in colour and with its label, among plain ones."""
    groups: dict[str | None, list[Cell]] = {}
    for cell, square in laid.items():
        groups.setdefault(square.group, []).append(cell)
    pieces = [frozenset(part) for cells in groups.values() for part in parts(lattice, cells)]
    most = min(MOST_STEPS, _MOST_CELLS_DRAWN // max(1, len(board)))
    order = building_order(lattice, pieces)
    each = math.ceil(len(pieces) / most)
    built: dict[Cell, Square] = {}
    steps: list[Drawing] = []
    for start in range(0, len(order), each or 1):
        new = {cell: laid[cell] for piece in order[start : start + each] for cell in piece}
        names = " ".join(laid[min(piece)].label for piece in order[start : start + each])
        step = perspective(lattice, built | new, floor=board)
        steps.append(step._replace(caption=f"{len(steps) + 1}. {names}"))
        built |= {cell: Square(_LAID_BEFORE, "", square.group) for cell, square in new.items()}
    return steps
