"""Pictures of boards, of pieces and of proofs."""

from puzzles._core.arguments import require_kind
from puzzles._core.cells import Cell, Shape, extent
from puzzles._drawing.model import Drawing, Paint, Square, mixed, piece_colour
from puzzles._tile.calendar.dates import printed_labels
from puzzles._tile.model import Challenge, placed_cells, require_challenge, stock_of
from puzzles._tile.rules.proofs import Proof
from puzzles._tile.tiling import (
    BETWEEN,
    OFF_BOARD,
    OPEN,
    UNCOVERED,
    Labels,
    Tiling,
    challenge_of,
    pieces_in,
    require_tiling,
    tiling_of,
)

_LIGHT, _DARK = (233, 237, 242), (74, 84, 99)
_COLOUR_STEP = 5  # From one copy of a piece to the next.
_OTHER_COLOURS = 12


def draw(challenge: Challenge, answer: Tiling | None = None) -> Drawing:
    """The board. The areas' labels show wherever no piece covers them."""
    require_tiling(challenge, answer, optional=True)
    answer = answer or tiling_of(challenge, (), {})
    printed, colours = printed_labels(challenge), colours_in(challenge, answer)
    squares: dict[Cell, Square] = {}
    for y, row in enumerate(answer.rows[: challenge.height]):
        for x, label in enumerate(row[: challenge.width]):
            if label == UNCOVERED:
                squares[x, y] = Square("board", printed.get((x, y), ""))
            elif label == OPEN:
                squares[x, y] = Square("solid", printed.get((x, y), OPEN))
            elif label not in (OFF_BOARD, BETWEEN):
                squares[x, y] = Square(colours.get(label, "faint"), label, label)
    return Drawing(challenge.width, challenge.height, squares, geometry=challenge.lattice)


def draw_tiling(tiling: Tiling) -> Drawing:
    """A grid that knows no puzzle is taken to be on squares or, if it has spaces, hexagons."""
    if challenge := challenge_of(tiling):
        return draw(challenge, tiling)
    cells = [(x, y) for y, row in enumerate(tiling.rows) for x, label in enumerate(row) if label]
    plain = Challenge(1, 1, ())
    if not all(map(all, tiling.rows)):
        plain = Challenge(1, 1, (), grid="hex", parity=sum(cells[0]) % 2)
    signs = {UNCOVERED: Square("board"), OPEN: Square("solid", OPEN)}
    for index, label in enumerate(pieces_in(tiling)):
        signs[label] = Square(piece_colour(index), label, label)
    squares = {(x, y): signs[at] for x, y in cells if (at := tiling.rows[y][x]) != OFF_BOARD}
    return Drawing(*extent(cells or [(0, 0)]), squares, geometry=plain.lattice)


def colour_of_copy(index: int, label: str, name: str, further: int = 0) -> Paint:
    digits = label[len(name) :].strip("_")[:9]
    number = int(digits) if digits.isdecimal() else 1
    return piece_colour(index + _COLOUR_STEP * (number - 1) + further)


def colours_in(challenge: Challenge, tiling: Tiling) -> dict[str, Paint]:
    """A piece has its own colour, or the next if a neighbour has that."""
    labels, colours = Labels(challenge), dict[str, Paint]()
    painted: dict[Cell, Paint] = {}
    for label, cells in pieces_in(tiling).items():
        if (index := labels.index_of(label)) is not None:
            around = (near for cell in cells for near in challenge.lattice.neighbours(cell))
            name, taken = stock_of(challenge)[index].name, set(map(painted.get, around))
            options = (colour_of_copy(index, label, name, n) for n in range(_OTHER_COLOURS + 1))
            colours[label] = next((at for at in options if at not in taken), piece_colour(index))
            painted.update(dict.fromkeys(cells, colours[label]))
    return colours


def draw_piece(challenge: Challenge, cells: Shape, label: str, colour: Paint) -> Drawing:
    cells = challenge.lattice.normalised(cells)
    squares = dict.fromkeys(sorted(cells), Square(colour, label, label))
    return Drawing(*extent(cells), squares, geometry=challenge.lattice)


def draw_proof(challenge: Challenge, proof: Proof) -> Drawing:
    """Dark and light cells for weights of 1 and 0. Other weights are shaded and written out."""
    require_challenge(challenge)
    require_kind(proof, Proof, "a Proof, such as tile.proof gives")
    board, values = draw(challenge), set(proof.weights.values())
    squares = dict.fromkeys(sorted(challenge.board), Square("paper", OPEN))
    squares |= {cell: board.squares[cell] for cells in placed_cells(challenge) for cell in cells}
    in_colour = values <= {0, 1}
    least, most = (0, 1) if in_colour else (min(values), max(values))
    for cell in squares.keys() & proof.weights.keys():
        weight = proof.weights[cell]
        shade = mixed(_LIGHT, _DARK, (weight - least) / (most - least or 1))
        squares[cell] = Square(shade, "" if in_colour else str(weight))
    return board._replace(squares=squares)
