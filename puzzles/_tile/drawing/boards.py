"""Pictures of boards, of pieces and of proofs."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from puzzles._core.arguments import require_kind
from puzzles._core.cells import extent
from puzzles._drawing.model import Drawing, Mark, Paint, Square, Stroke, mixed, piece_colour
from puzzles._tile.drawing.colours import colour_of_copy, colours_in
from puzzles._tile.lattices.base import Cell, Shape, reading_order
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.cell_labels import open_labels
from puzzles._tile.model.challenge import Challenge, placed_cells, require_challenge, stock_of
from puzzles._tile.model.faults import position_fault
from puzzles._tile.model.piece_labels import Labels
from puzzles._tile.model.tiling import (
    BETWEEN,
    LAYER_BREAK,
    OFF_BOARD,
    OPEN,
    UNCOVERED,
    Tiling,
    cells_by_label,
    challenge_of,
    pieces_of,
    read_for,
    require_tiling,
    tiling_of,
)
from puzzles._tile.rules.building import Step
from puzzles._tile.rules.proofs import Proof

if TYPE_CHECKING:
    from puzzles._tile.drawing.solids.steps import StepPictures

_LIGHT = (233, 237, 242)
_DARK = (74, 84, 99)
_RING_SIDES = 32

Shades = tuple[tuple[int, int, int], tuple[int, int, int]]  # The lightest and the darkest.


def draw(challenge: Challenge, answer: Tiling | None = None) -> Drawing:
    """The board. Its labels and clues show wherever no piece covers them. A solid is drawn as its
    layers and in perspective and, once it is finished, with the steps of building it."""
    require_tiling(challenge, answer, optional=True)
    answer = read_for(challenge, answer) if answer else tiling_of(challenge)
    if challenge.lattice.dimensions == 3:
        return draw_solid(challenge, answer)
    return with_clue_rings(challenge, _drawing(challenge, squares_of(challenge, answer)))


def draw_solid(challenge: Challenge, answer: Tiling, for_paper: bool = False) -> Drawing:
    # Flat boards start sooner without these.
    from puzzles._tile.drawing.solids.overview import overview
    from puzzles._tile.model.construction import after_the_given, building_of

    squares, steps = squares_of(challenge, answer), []
    if pieces_of(answer) and not position_fault(challenge, answer, None, finished=True):
        found = after_the_given(challenge, answer, building_of(challenge, answer).steps)
        steps = step_pictures(challenge, answer, found).every()
    return with_clue_rings(challenge, overview(challenge.lattice, squares, steps, for_paper))


def step_pictures(challenge: Challenge, solution: Tiling, steps: Sequence[Step]) -> "StepPictures":
    from puzzles._tile.drawing.solids.steps import StepPictures  # Flat boards start sooner.

    pieces, colours = pieces_of(solution), colours_in(challenge, solution)
    looks = [Square(colours[piece.label], piece.label) for piece in pieces]
    return StepPictures(challenge.lattice, challenge.board, pieces, looks, steps)


def squares_of(challenge: Challenge, answer: Tiling) -> dict[Cell, Square]:
    printed = printed_labels(challenge)
    colours = colours_in(challenge, answer)
    clues = dict(challenge.clues)
    squares = {cell: Square("solid", text) for cell, text in open_labels(challenge).items()}
    for label, cells in cells_by_label(answer).items():
        if label in (OFF_BOARD, BETWEEN):
            continue
        for cell in cells:
            if label == UNCOVERED and cell in clues:
                squares[cell] = Square("open", clues[cell])
            elif label == UNCOVERED:
                squares[cell] = Square("board", printed.get(cell, ""))
            elif label == OPEN:
                squares[cell] = Square("solid", printed.get(cell, OPEN))
            elif cell in challenge.board or cell in challenge.invalid:
                squares[cell] = Square(colours.get(label, "faint"), label, label)
    inside = challenge.board.union(challenge.invalid).intersection(squares)
    return {cell: squares[cell] for cell in sorted(inside, key=reading_order)}


def with_clue_rings(challenge: Challenge, drawing: Drawing) -> Drawing:
    rings = clue_rings(challenge, drawing)
    return drawing._replace(marks=[*drawing.marks, *rings]) if rings else drawing


def clue_rings(challenge: Challenge, drawing: Drawing) -> list[Mark]:
    """A ring in its piece's colour, round each clue that is not yet covered."""
    if not challenge.clues:
        return []
    labels = Labels(challenge)
    radius = 0.42 if drawing.sides > 3 else 0.25
    angles = [math.tau * step / _RING_SIDES for step in range(_RING_SIDES + 1)]
    rings: list[Mark] = []
    for cell, square in drawing.squares.items():
        if square.fill == "open":
            name = square.label
            x, y = drawing.geometry.centre(cell)
            ring = tuple((x + radius * math.cos(at), y + radius * math.sin(at)) for at in angles)
            index = labels.index_of(name) or 0
            colour = colour_of_copy(index, stock_of(challenge)[index])
            rings += Stroke(ring, "faint", radius / 4), Stroke(ring, colour, radius / 6)
    return rings


def _drawing(challenge: Challenge, squares: Mapping[Cell, Square]) -> Drawing:
    if challenge.lattice.dimensions == 2:
        return Drawing(challenge.width, challenge.height, squares, geometry=challenge.lattice)
    from puzzles._tile.drawing.solids.layers import layered

    return layered(challenge.lattice, squares)


def draw_tiling(tiling: Tiling) -> Drawing:
    """A grid that knows no puzzle is taken to be on squares or, if it has spaces, hexagons."""
    if challenge := challenge_of(tiling):
        return draw(challenge, tiling)
    if tiling.rows and LAYER_BREAK in tiling.rows[0]:
        first = tiling.layers[0]
        return draw(
            Challenge(len(first[0]), len(first), (), grid="cube", depth=len(tiling.layers)), tiling
        )
    cells = [(x, y) for y, row in enumerate(tiling.rows) for x, label in enumerate(row) if label]
    plain = Challenge(1, 1, ())
    if not all(map(all, tiling.rows)):
        plain = Challenge(1, 1, (), grid="hex", parity=sum(cells[0]) % 2)
    signs = {UNCOVERED: Square("board"), OPEN: Square("solid", OPEN)}
    for index, label in enumerate(piece.label for piece in pieces_of(tiling)):
        signs[label] = Square(piece_colour(index), label, label)
    labels = {(x, y): tiling.rows[y][x] for x, y in cells}
    squares = {cell: signs[label] for cell, label in labels.items() if label != OFF_BOARD}
    return Drawing(*extent(cells or [(0, 0)]), squares, geometry=plain.lattice)


def draw_piece(challenge: Challenge, cells: Shape, label: str, colour: Paint) -> Drawing:
    if challenge.lattice.dimensions == 3:
        from puzzles._tile.drawing.solids.loose import loose_piece

        return loose_piece(
            challenge.lattice, cells, Square(colour, label, "piece"), challenge.moves != "slide"
        )
    cells = challenge.lattice.normalised(cells)
    squares = dict.fromkeys(sorted(cells), Square(colour, label, label))
    return Drawing(*extent(cells), squares, geometry=challenge.lattice)


def draw_proof(challenge: Challenge, proof: Proof) -> Drawing:
    """Dark and light cells for weights of 1 and 0. Other weights are shaded and written out."""
    require_challenge(challenge)
    require_kind(proof, Proof, "a Proof, such as tile.proof gives")
    return shaded_proof(challenge, proof, (_LIGHT, _DARK))


def shaded_proof(challenge: Challenge, proof: Proof, shades: Shades) -> Drawing:
    board = squares_of(challenge, tiling_of(challenge))
    values = set(proof.weights.values())
    squares = dict.fromkeys(sorted(challenge.board), Square("paper", OPEN))
    squares |= {cell: board[cell] for cells in placed_cells(challenge) for cell in cells}
    in_colour = values <= {0, 1}
    least, most = (0, 1) if in_colour else (min(values), max(values))
    for cell in squares.keys() & proof.weights.keys():
        weight = proof.weights[cell]
        shade = mixed(*shades, (weight - least) / (most - least or 1))
        squares[cell] = Square(shade, "" if in_colour else str(weight))
    return with_clue_rings(challenge, _drawing(challenge, squares))
