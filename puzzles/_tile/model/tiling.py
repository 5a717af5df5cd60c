"""An answer, whole or begun: a grid of labels, and the pieces that those stand for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, zip_longest
from typing import NamedTuple

from puzzles._core.arguments import require_type
from puzzles._core.notebook import svg_by
from puzzles._tile.lattices import LATTICES
from puzzles._tile.lattices.base import Cell, reading_order
from puzzles._tile.model.challenge import Challenge, require_challenge, restocked, stock_of
from puzzles._tile.model.piece_labels import Group, Labels

OPEN, OFF_BOARD, UNCOVERED = "*", "#", "."
LAYER_BREAK = "|"
BETWEEN = ""  # In a row of hexagons, every other x is no cell at all.


class Placement(NamedTuple):
    """A piece on the board: its name, and its cells in reading order."""

    piece: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Tiling:
    """A grid of labels: a piece's, `*` for open, `#` for off the board, `.` for not covered.

    `rows[y][x]` is the label of cell (x, y). Between two hexagons it is the empty string. The rows
    of a solid run through all its layers, with `|` between them, and `layers` has them apart.
    """

    rows: tuple[tuple[str, ...], ...]
    _challenge: Challenge | None = field(default=None, compare=False, repr=False, kw_only=True)

    _repr_svg_ = svg_by("puzzles._tile.drawing.boards:draw_tiling")

    @property
    def layers(self) -> tuple[tuple[tuple[str, ...], ...], ...]:
        """`layers[z][row][column]`, with the bottom layer first."""
        runs = (groupby(row, LAYER_BREAK.__eq__) for row in self.rows)
        parted = ([tuple(run) for is_break, run in row if not is_break] for row in runs)
        return tuple(zip_longest(*parted, fillvalue=()))

    @property
    def placements(self) -> tuple[Placement, ...]:
        """The pieces, in the order of their first cells."""
        marked = pieces_in(self)
        if not self._challenge:
            return tuple(Placement(label, tuple(cells)) for label, cells in marked.items())
        stock, found = stock_of(self._challenge), []
        for label, cells, piece in Labels(self._challenge).groups(marked):
            name = label if piece is None else stock[piece].name
            found.append(Placement(name, tuple(sorted(cells, key=reading_order))))
        return tuple(sorted(found, key=lambda placement: reading_order(placement.cells[0])))

    def __str__(self) -> str:
        if not (self.rows and LAYER_BREAK in self.rows[0]):
            return spelled_rows([self.rows])
        is_of_balls = self._challenge and self._challenge.grid == "ball"
        return spelled_rows([_trimmed(rows) if is_of_balls else rows for rows in self.layers])


def spelled_rows(layers: Sequence[Sequence[Sequence[str]]]) -> str:
    """Labels in columns, with the layers side by side."""
    pitch = 1 + max((len(label) for rows in layers for row in rows for label in row), default=1)
    if len(layers) > 1:
        widths = [len(rows[0]) for rows in layers]
        beside = (zip(rows, widths, strict=True) for rows in zip_longest(*layers, fillvalue=()))
        return "\n".join(
            f"{LAYER_BREAK} ".join(
                "".join(at.ljust(pitch) for at in row).ljust(pitch * width) for row, width in parts
            ).rstrip(f" {LAYER_BREAK}")
            for parts in beside
        )
    if all(map(all, layers[0])):
        return "\n".join("".join(at.ljust(pitch) for at in row).rstrip() for row in layers[0])
    half = (pitch + 1) // 2
    return "\n".join(
        " " * half * (BETWEEN in row[:1])
        + "".join(label.ljust(2 * half) for label in row if label).rstrip()
        for row in layers[0]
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
    """A grid that a caller built from rows does not know its lattice."""
    return tiling if tiling._challenge else replace(tiling, _challenge=challenge)


def challenge_of(tiling: Tiling) -> Challenge | None:
    """The puzzle that the grid was made or read for, unless a caller built it from rows."""
    return tiling._challenge


def cells_by_label(tiling: Tiling) -> dict[str, list[Cell]]:
    """The cells of each label, in reading order."""
    found: dict[str, list[Cell]] = {}
    if tiling.rows and LAYER_BREAK in tiling.rows[0]:
        layers, grid = tiling.layers, "cube"
    else:
        layers, grid = (tiling.rows,), "square"
    lattice = tiling._challenge.lattice if tiling._challenge else LATTICES[grid]()  # type: ignore[index]
    is_flat = lattice.dimensions == 2
    for z, rows in enumerate(layers):
        for y, row in enumerate(rows):
            for x, label in enumerate(row):
                found.setdefault(label, []).append((x, y) if is_flat else lattice.typed_at(x, y, z))
    return found


def pieces_in(tiling: Tiling) -> dict[str, list[Cell]]:
    signs = OPEN, OFF_BOARD, UNCOVERED, BETWEEN
    return {label: cells for label, cells in cells_by_label(tiling).items() if label not in signs}


class Grids:
    """Makes the grids of a challenge that have these cells open."""

    def __init__(self, challenge: Challenge, opened: Iterable[Cell]) -> None:
        self._challenge, lattice = challenge, challenge.lattice
        row = ([UNCOVERED] * challenge.width + [LAYER_BREAK]) * challenge.depth
        self._blank, self._width = row[:-1] * challenge.height, len(row) - 1
        for cell, place in zip(challenge.invalid, self.places(challenge.invalid), strict=True):
            self._blank[place] = OFF_BOARD if lattice.has(cell) else BETWEEN
        for place in self.places(opened):
            self._blank[place] = OPEN

    def places(self, cells: Iterable[Cell]) -> list[int]:
        lattice, width, pitch = self._challenge.lattice, self._width, self._challenge.width + 1
        if lattice.dimensions == 2:
            return [y * width + x for x, y in cells]
        return [y * width + z * pitch + x for x, y, z in map(lattice.place, cells)]

    def with_cells(self, laid: Iterable[tuple[str, Iterable[Cell]]]) -> Tiling:
        return self.of((label, self.places(cells)) for label, cells in laid)

    def of(self, laid: Iterable[tuple[str, list[int]]]) -> Tiling:
        """Each label comes with its `places`."""
        grid = self._blank.copy()
        for label, places in laid:
            for place in places:
                grid[place] = label
        rows = zip(*[iter(grid)] * self._width, strict=False)
        return Tiling(tuple(rows), _challenge=self._challenge)


def tiling_of(
    challenge: Challenge, opened: Iterable[Cell], laid: Mapping[str, Iterable[Cell]]
) -> Tiling:
    """The grid with these cells open, and with the placed pieces and those `laid`."""
    placed = Labels(challenge).placed(set(chain(*laid.values())), laid)
    pieces, grids = [*(group[:2] for group in placed), *laid.items()], Grids(challenge, opened)
    return grids.with_cells(pieces)


def in_our_labels(challenge: Challenge, tiling: Tiling) -> Tiling:
    """The same pieces under their own names. What is no piece is left as it is."""
    labels = Labels(challenge)
    groups = labels.groups(pieces_in(tiling))
    kept = {
        at.label: at for at in groups if at.piece is None or labels.index_of(at.label) == at.piece
    }
    laid, taken = list(kept.values()), set(kept)
    for group in (at for at in groups if kept.get(at.label) is not at):
        own = () if group.piece is None else labels.of(group.piece)
        taken.add(label := next((at for at in own if at not in taken), group.label))
        laid.append(group._replace(label=label))
    if laid == groups:
        return tiling
    return Grids(challenge, cells_by_label(tiling).get(OPEN, ())).with_cells(at[:2] for at in laid)


def with_placed(challenge: Challenge, laid: Mapping[str, Iterable[Cell]]) -> Challenge:
    """The challenge whose solutions are those that have these pieces where they lie. Labels that
    are not our own are kept."""
    return with_groups(challenge, Labels(challenge).groups(laid))


def with_groups(challenge: Challenge, groups: Sequence[Group]) -> Challenge:
    labels, stock = Labels(challenge), list(stock_of(challenge))
    for _, cells, index in groups:
        assert index is not None, "the rules have passed the pieces"
        if cells not in stock[index].placed:
            stock[index] = stock[index]._replace(placed=(*stock[index].placed, cells))
    are_ours = all(labels.index_of(label) == index for label, _, index in groups)
    typed = () if are_ours else tuple((min(cells), label) for label, cells, _ in groups)
    return restocked(challenge, stock, placed_labels=(*challenge.placed_labels, *typed))
