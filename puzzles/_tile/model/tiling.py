"""An answer, whole or begun: the pieces that lie on the board, and its grid of labels."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.arguments import require_type
from puzzles._core.memo import memoised
from puzzles._core.notebook import svg_by
from puzzles._tile.lattices import LATTICES, SQUARES, Lattice
from puzzles._tile.lattices.base import Cell, reading_order
from puzzles._tile.model.challenge import Challenge, require_challenge, restocked, stock_of
from puzzles._tile.model.piece_labels import Labels, LaidPiece

if TYPE_CHECKING:
    from puzzles._tile.search.building.builder import Building

OPEN, OFF_BOARD, UNCOVERED = "*", "#", "."
LAYER_BREAK = "|"
BETWEEN = ""  # In a row of hexagons, every other x is no cell at all.
_SIGNS = OPEN, OFF_BOARD, UNCOVERED, BETWEEN


class Placement(NamedTuple):
    """A piece on the board: its name, and its cells in reading order."""

    piece: str
    cells: tuple[Cell, ...]


Rows = tuple[tuple[str, ...], ...]


class Tiling:
    """A grid of labels: a piece's, `*` for open, `#` for off the board, `.` for not covered.

    `rows[y][x]` is the label of cell (x, y). Between two hexagons it is the empty string. The rows
    of a solid run through all its layers, with `|` between them, and `layers` has them apart.
    Tilings with the same rows are equal.
    """

    # One that the package makes has its pieces, and its rows follow from them. One that is typed
    # has its rows, and its pieces are recognised once.
    _challenge: Challenge | None = None
    _grids: "Grids"

    _repr_svg_ = svg_by("puzzles._tile.drawing.boards:draw_tiling")

    def __init__(self, rows: Rows) -> None:
        self.rows = rows

    @cached_property
    def rows(self) -> Rows:
        return self._grids.rows_with(self._pieces)

    @cached_property
    def _pieces(self) -> tuple[LaidPiece, ...]:
        marked = {label: cells for label, cells in self._marked.items() if label not in _SIGNS}
        if self._challenge is None:
            return tuple(LaidPiece(label, frozenset(at), None) for label, at in marked.items())
        return tuple(sorted(Labels(self._challenge).recognised(marked), key=first_cell_order))

    @cached_property
    def _marked(self) -> dict[str, list[Cell]]:
        is_solid = bool(self.rows) and LAYER_BREAK in self.rows[0]
        if self._challenge:
            lattice = self._challenge.lattice
        else:
            lattice = LATTICES["cube" if is_solid else "square"]()
        found: dict[str, list[Cell]] = {}
        for z, rows in enumerate(self.layers if is_solid else [self.rows]):
            for y, row in enumerate(rows):
                for x, label in enumerate(row):
                    found.setdefault(label, []).append(lattice.typed_at(x, y, z))
        return found

    @cached_property
    def _buildings(self) -> "dict[Challenge, Building]":
        """`building_of` keeps its results here, as a report, a drawing and a card each ask."""
        return {}

    @property
    def layers(self) -> tuple[tuple[tuple[str, ...], ...], ...]:
        """`layers[z][row][column]`, with the bottom layer first."""
        runs = (groupby(row, LAYER_BREAK.__eq__) for row in self.rows)
        parted = ([tuple(run) for is_break, run in row if not is_break] for row in runs)
        return tuple(zip_longest(*parted, fillvalue=()))

    @property
    def placements(self) -> tuple[Placement, ...]:
        """The pieces, in the order in which they were laid. In a solution, and in a grid that was
        typed, that is the order of their first cells."""
        return tuple(
            Placement(self._name_of(piece), tuple(sorted(piece.cells, key=reading_order)))
            for piece in self._pieces
        )

    def _name_of(self, piece: LaidPiece) -> str:
        if self._challenge is None or piece.piece is None:
            return piece.label
        return stock_of(self._challenge)[piece.piece].name

    def __eq__(self, other: object) -> bool:
        return self.rows == other.rows if isinstance(other, Tiling) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.rows)

    def __repr__(self) -> str:
        return f"Tiling(rows={self.rows!r})"

    def __getstate__(self) -> dict[str, object]:
        return {"rows": self.rows, "_challenge": self._challenge, "_pieces": self._pieces}

    def __str__(self) -> str:
        if not (self.rows and LAYER_BREAK in self.rows[0]):
            lattice = self._challenge.lattice if self._challenge else SQUARES
            return spelled_rows([self.rows], lattice)
        if self._challenge is None or not self._challenge.lattice.has_balls:
            return spelled_rows(self.layers)
        return spelled_rows(list(map(_trimmed, self.layers)), self._challenge.lattice)


def spelled_rows(layers: Sequence[Sequence[Sequence[str]]], lattice: Lattice = SQUARES) -> str:
    """Labels in columns, with the layers side by side."""
    pitch = 1 + max((len(label) for rows in layers for row in rows for label in row), default=1)
    if lattice.has_staggered_layers:
        return _side_by_side([_staggered(rows, lattice, pitch) for rows in layers])
    if len(layers) > 1:
        return _side_by_side([[_in_columns(row, pitch) for row in rows] for rows in layers])
    if all(map(all, layers[0])):
        return "\n".join(_in_columns(row, pitch).rstrip() for row in layers[0])
    half = (pitch + 1) // 2
    lines = []
    for row in layers[0]:
        indent = " " * half if row and row[0] == BETWEEN else ""
        lines.append(indent + "".join(label.ljust(2 * half) for label in row if label).rstrip())
    return "\n".join(lines)


def _in_columns(labels: Sequence[str], pitch: int) -> str:
    return "".join(label.ljust(pitch) for label in labels)


def _staggered(rows: Sequence[Sequence[str]], lattice: Lattice, pitch: int) -> list[str]:
    """A row ends with its last ball, so that a tetrahedron's layers look like triangles."""
    half = (pitch + 1) // 2
    lines = []
    for row, indent in zip(rows, lattice.indents(len(rows)), strict=True):
        last = max((x for x, label in enumerate(row) if label != OFF_BOARD), default=0)
        lines.append(" " * half * indent + _in_columns(row[: last + 1], 2 * half))
    return lines


def _side_by_side(layers: list[list[str]]) -> str:
    widths = [max(map(len, lines)) for lines in layers]
    return "\n".join(
        f"{LAYER_BREAK} ".join(map(str.ljust, parts, widths)).rstrip(f" {LAYER_BREAK}")
        for parts in zip_longest(*layers, fillvalue="")
    )


def _trimmed(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """A layer up to its last row and column with a cell, so that a pyramid looks like one."""
    used = [(x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at != OFF_BOARD]
    right, front = map(max, zip((0, 0), (0, 0), *used, strict=True))
    return [row[: right + 1] for row in rows[: front + 1]]


def require_tiling(challenge: object, answer: object, optional: bool = False) -> None:
    require_challenge(challenge)
    if answer is not None or not optional:
        require_type(answer, Tiling, "tile.parse_answer")


def read_for(challenge: Challenge, tiling: Tiling) -> Tiling:
    """The same grid, with its pieces recognised as this challenge's."""
    if tiling._challenge is challenge or tiling._challenge == challenge:
        return tiling
    typed = _typed(challenge, tiling.rows)
    if tiling._challenge is None:
        return typed
    return in_order(typed, [min(piece.cells) for piece in tiling._pieces])


def challenge_of(tiling: Tiling) -> Challenge | None:
    """The puzzle that the grid was made or read for, unless a caller built it from rows."""
    return tiling._challenge


def pieces_of(tiling: Tiling) -> tuple[LaidPiece, ...]:
    """In the order in which they were laid, given ones too."""
    return tiling._pieces


def cells_by_label(tiling: Tiling) -> dict[str, list[Cell]]:
    """The cells of each label and sign, in reading order."""
    return tiling._marked


def opened_in(tiling: Tiling) -> list[Cell]:
    return tiling._marked.get(OPEN, [])


def first_cell_order(piece: LaidPiece) -> Cell:
    """A sort key."""
    first: Cell = min(map(reading_order, piece.cells))
    return first


def in_order(tiling: Tiling, cells: Sequence[Cell]) -> Tiling:
    """As if the pieces on these cells had been laid last, in this order."""
    turn = {cell: number for number, cell in enumerate(cells)}
    ordered = _typed(tiling._challenge, tiling.rows)
    ordered._pieces = tuple(
        sorted(tiling._pieces, key=lambda piece: max(turn.get(cell, -1) for cell in piece.cells))
    )
    return ordered


def _typed(challenge: Challenge | None, rows: Rows) -> Tiling:
    tiling = Tiling(rows)
    tiling._challenge = challenge
    return tiling


class Grids:
    """Makes the grids of a challenge that have these cells open."""

    def __init__(self, challenge: Challenge, opened: Iterable[Cell] = ()) -> None:
        self._challenge = challenge
        lattice = challenge.lattice
        row = ([UNCOVERED] * challenge.width + [LAYER_BREAK]) * challenge.depth
        row.pop()  # No break follows the last layer.
        self._blank = row * challenge.height
        self._width = len(row)
        for cell, place in zip(challenge.invalid, self._places(challenge.invalid), strict=True):
            self._blank[place] = OFF_BOARD if lattice.has(cell) else BETWEEN
        for place in self._places(opened):
            self._blank[place] = OPEN
        self._places_of_piece = memoised(self._places)

    def with_pieces(self, pieces: Iterable[LaidPiece]) -> Tiling:
        tiling = Tiling.__new__(Tiling)
        tiling._challenge = self._challenge
        tiling._grids = self
        tiling._pieces = tuple(pieces)
        return tiling

    def with_marks(self, marks: Iterable[tuple[str, Iterable[Cell]]]) -> Tiling:
        """Any text on any cells, as if it had been typed."""
        return _typed(self._challenge, self._rows((at, self._places(cells)) for at, cells in marks))

    def rows_with(self, pieces: Iterable[LaidPiece]) -> Rows:
        return self._rows([(piece.label, self._places_of_piece(piece.cells)) for piece in pieces])

    def _places(self, cells: Iterable[Cell]) -> list[int]:
        """In the rows, end to end."""
        lattice = self._challenge.lattice
        width = self._width
        pitch = self._challenge.width + 1
        if lattice.dimensions == 2:
            return [y * width + x for x, y in cells]
        return [y * width + z * pitch + x for x, y, z in map(lattice.place, cells)]

    def _rows(self, marks: Iterable[tuple[str, list[int]]]) -> Rows:
        grid, width = self._blank.copy(), self._width
        for label, places in marks:
            for place in places:
                grid[place] = label
        return tuple([tuple(grid[start : start + width]) for start in range(0, len(grid), width)])


def tiling_of(
    challenge: Challenge, opened: Iterable[Cell] = (), laid: Sequence[LaidPiece] = ()
) -> Tiling:
    """With these cells open, and with the placed pieces and then those `laid`."""
    shown = {cell for piece in laid for cell in piece.cells}
    placed = Labels(challenge).placed(shown, {piece.label for piece in laid})
    return Grids(challenge, opened).with_pieces([*placed, *laid])


def in_our_labels(challenge: Challenge, tiling: Tiling) -> Tiling:
    """The same pieces under their own names. What is no piece is left as it is."""
    labels, pieces = Labels(challenge), pieces_of(read_for(challenge, tiling))
    kept = {
        piece.label: piece
        for piece in pieces
        if piece.piece is None or labels.index_of(piece.label) == piece.piece
    }
    if len(kept) == len(pieces):
        return tiling
    relabelled, taken = [], set(kept)
    for piece in pieces:
        label = piece.label
        if piece.piece is not None and kept.get(label) is not piece:
            label = next((own for own in labels.of(piece.piece) if own not in taken), label)
            taken.add(label)
        relabelled.append(piece._replace(label=label))
    return Grids(challenge, opened_in(tiling)).with_pieces(relabelled)


def with_placed(challenge: Challenge, pieces: Sequence[LaidPiece]) -> Challenge:
    """The challenge whose solutions are those that have these pieces where they lie. Labels that
    are not our own are kept."""
    labels, stock = Labels(challenge), list(stock_of(challenge))
    for _, cells, index in pieces:
        assert index is not None, "the rules have passed the pieces"
        if cells not in stock[index].placed:
            stock[index] = stock[index]._replace(placed=(*stock[index].placed, cells))
    are_ours = all(labels.index_of(label) == index for label, _, index in pieces)
    typed = () if are_ours else tuple((min(cells), label) for label, cells, _ in pieces)
    return restocked(challenge, stock, placed_labels=(*challenge.placed_labels, *typed))
