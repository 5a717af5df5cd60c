"""A tiling puzzle as callers give it: a board, its areas, and the pieces."""

import re
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import count, product
from typing import Any, NamedTuple

from puzzles._core.arguments import require_kind, require_type
from puzzles._core.errors import InputError, quote
from puzzles._core.notebook import svg_by
from puzzles._tile.lattices import LATTICES, MOVES, Grid, Lattice, Moves
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.problem import Problem, Supply, posed

MAX_SIDE = 1024
MAX_GRID = 65_536
MAX_CELLS = 4096
MAX_PIECES = 1024  # Copies of one piece count once here and in the next.
MAX_PIECE_CELLS = 16_384  # In all the pieces together.
MAX_COPIES = MAX_CELLS
MAX_AREAS = 32

CALENDAR_SIZES = {"month": 12, "day": 31, "weekday": 7}

PIECE_NAME = r"[^\W_][\w']{0,23}"


class Area(NamedTuple):
    """Cells of which one is left open. They are numbered from `first`."""

    name: str
    first: int
    cells: Sequence[Cell]

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + len(self.cells))


class Piece(NamedTuple):
    """A piece that may be used once. One that is `placed` already lies on exactly these cells."""

    cells: AbstractSet[Cell]
    placed: bool = False


class Copies(NamedTuple):
    """Equal pieces, of which a solution uses from `least` to `most`; None is no limit.

    `placed` has the cells of those that already lie on the board. They count towards both.
    """

    cells: AbstractSet[Cell]
    least: int = 1
    most: int | None = 1
    name: str = ""
    placed: tuple[Shape, ...] = ()


@dataclass(frozen=True)
class Challenge:
    """A puzzle. Every cell of the rectangle that is not `invalid` belongs to the board.

    On the `grid` of hexagons or triangles, x counts half cells, and x + y has the `parity` (0 or 1)
    on a hexagon and on a triangle that points up. `moves` is what a piece may do, and with `gaps`
    cells may stay uncovered. `labels` are printed on cells, in the `language` if they are dates.
    `sunday_first` says that a weekday area starts with Sunday and not Monday. `lattice` is for the
    package's own use.
    """

    width: int
    height: int
    pieces: Sequence[Piece | Copies]
    invalid: AbstractSet[Cell] = frozenset()
    areas: Sequence[Area] = ()
    sunday_first: bool = False
    _: KW_ONLY
    grid: Grid = "square"
    parity: int = 0
    moves: Moves = "flip"
    gaps: bool = False
    labels: tuple[tuple[Cell, str], ...] = ()
    language: str = ""
    name: str = field(default="", compare=False)

    _repr_svg_ = svg_by("puzzles._tile.draw:draw")

    def __post_init__(self) -> None:
        require_size(self.width, self.height)
        require_rules(self.grid, self.moves, self.parity)
        require_kind(self.pieces, Iterable, "a sequence of Piece or Copies")
        require_kind(self.areas, Iterable, "a sequence of Area")
        settle = vars(self).update  # The class is frozen.
        settle(parity=0 if self.grid == "square" else self.parity)
        invalid = set(filter(self._in_rectangle, cell_set(self.invalid)))
        if self.grid == "hex":
            invalid.update(cell for cell in self._rectangle() if not self.lattice.has(cell))
        settle(
            invalid=frozenset(invalid),
            pieces=tuple(_as_piece(piece, self.lattice) for piece in self.pieces),
            areas=tuple(map(_as_area, self.areas)),
            labels=tuple(sorted(dict(self.labels).items())),
        )
        self._require_limits()
        self._require_sound_areas()
        self._require_sound_pieces()

    @cached_property
    def board(self) -> Shape:
        return frozenset(self._rectangle()) - self.invalid

    @cached_property
    def _stock(self) -> tuple[Supply, ...]:
        taken = {piece.name.casefold() for piece in self.pieces if isinstance(piece, Copies)}
        letters = (name for name in map(label_of, count()) if name.casefold() not in taken)
        stock = (
            piece
            if isinstance(piece, Copies)
            else Copies(piece.cells, 0, 1, "", (frozenset(piece.cells),) if piece.placed else ())
            for piece in self.pieces
        )
        return tuple(
            Supply(frozenset(at.cells), at.least, at.most, at.name or next(letters), at.placed)
            for at in stock
        )

    @cached_property
    def _problems(self) -> dict[Moves, Problem]:
        return {}

    @cached_property
    def _labels(self) -> Mapping[Cell, str]:
        return dict(self.labels)

    @cached_property
    def lattice(self) -> Lattice:
        return LATTICES[self.grid](self.parity)

    def _rectangle(self) -> Iterable[Cell]:
        return product(range(self.width), range(self.height))

    def _in_rectangle(self, cell: Cell) -> bool:
        return cell[0] in range(self.width) and cell[1] in range(self.height)

    def _require_limits(self) -> None:
        for amount, limit, things in (
            (self.width * self.height - len(self.invalid), MAX_CELLS, "cells on the board"),
            (len(self.pieces), MAX_PIECES, "pieces"),
            (sum(len(piece.cells) for piece in self.pieces), MAX_PIECE_CELLS, "cells of pieces"),
            (len(self.areas), MAX_AREAS, "areas"),
        ):
            if amount > limit:
                raise InputError(f"there are {amount:,} {things}, and the limit is {limit:,}")

    def _require_sound_areas(self) -> None:
        for name, _, cells in self.areas:
            if name.split() != [name] or name in ("end", "invalid"):
                raise InputError(f"{quote(name)} cannot be the name of an area")
            if not cells or not all(map(self._in_rectangle, cell_set(cells))):
                raise InputError(f"area {quote(name)} needs cells, all of them inside the map")

    def _require_sound_pieces(self) -> None:
        room, names = set(self.board), set()
        for cells, least, most, name, placed in stock_of(self):
            if not re.fullmatch(PIECE_NAME, name) or name.casefold() in names:
                raise InputError(f"{quote(name)} cannot name a piece, or names two")
            names.add(name.casefold())
            if not cells:
                raise InputError(f"piece {name} has no cells")
            if not all(map(self.lattice.has, cells)):
                raise InputError(f"piece {name} has a cell that is between the hexagons")
            if most is not None and least > most >= 0:
                raise InputError(
                    f"piece {name} has least={least} and most={most}: "
                    f"for exactly {least} copies, write Copies(cells, {least}, {least})"
                )
            most = MAX_COPIES if most is None else most
            if not 0 <= least <= most <= MAX_COPIES or len(placed) > most:
                raise InputError(f"piece {name} needs a range of copies within 0 to {MAX_COPIES:,}")
            for lying in placed:
                if not lying or not lying <= room:
                    raise InputError(f"placed piece {name} is off the board or on another")
                room -= lying


def stock_of(challenge: Challenge) -> tuple[Supply, ...]:
    """The pieces in one form, each with its name. Those that had none are lettered from A."""
    return challenge._stock


def restocked(challenge: Challenge, stock: Iterable[Supply], **changes: Any) -> Challenge:
    """With a changed `stock_of`. Each piece keeps the form that it was given in."""
    pieces = [
        Copies(*piece._replace(name=given.name))
        if isinstance(given, Copies)
        else Piece(piece.placed[0] if piece.placed else piece.cells, bool(piece.placed))
        for given, piece in zip(challenge.pieces, stock, strict=True)
    ]
    return replace(challenge, pieces=tuple(pieces), **changes)


def problem_of(challenge: Challenge, flip: bool = True) -> Problem:
    """With all its areas still to open a cell."""
    moves, known = moves_of(challenge, flip), challenge._problems
    if moves not in known:
        rules = moves, challenge.gaps, (tuple(area.cells) for area in challenge.areas)
        known[moves] = posed(challenge.lattice, challenge.board, stock_of(challenge), *rules)
    return known[moves]


def labels_of(challenge: Challenge) -> Mapping[Cell, str]:
    return challenge._labels


def face_labels(challenge: Challenge, area: Area) -> list[str]:
    """The labels of an area such as a die, whose cells are known by those and not by numbers."""
    labels = [labels_of(challenge).get(cell, "") for cell in area.cells]
    is_numbered = area.name in CALENDAR_SIZES or labels == list(map(str, area.numbers))
    return labels if all(labels) and not is_numbered else []


def ranges_of(challenge: Challenge) -> str:
    return ", ".join(f"{area.name} {_range_of(challenge, area)}" for area in challenge.areas)


def _range_of(challenge: Challenge, area: Area) -> str:
    return "/".join(face_labels(challenge, area)) or f"{area.first} to {area.numbers[-1]}"


def moves_of(challenge: Challenge, flip: bool) -> Moves:
    return "turn" if challenge.moves == "flip" and not flip else challenge.moves


def placed_cells(challenge: Challenge) -> list[Shape]:
    return [cells for piece in stock_of(challenge) for cells in piece.placed]


def require_challenge(challenge: object) -> None:
    require_type(challenge, Challenge, "tile.parse, tile.builtin or tile.puzzle")


def require_rules(grid: Grid, moves: Moves, parity: int = 0) -> None:
    rules = ("grid", grid, tuple(LATTICES)), ("moves", moves, MOVES), ("parity", parity, (0, 1))
    for name, given, choices in rules:
        if given not in choices:
            wanted = ", ".join(map(repr, choices))
            raise InputError(f"{name} is one of {wanted}, not {quote(str(given))}")


def require_size(width: int, height: int) -> None:
    if not (isinstance(width, int) and isinstance(height, int)):
        raise TypeError("a width and a height are whole numbers")
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE and width * height <= MAX_GRID):
        raise InputError(
            f"a map has sides of 1 to {MAX_SIDE:,} and at most {MAX_GRID:,} cells, "
            f"not {width:,} by {height:,}"
        )


def label_of(index: int) -> str:
    """A to Z, then AA onward."""
    rest, letter = divmod(index, 26)
    return (label_of(rest - 1) if rest else "") + chr(ord("A") + letter)


def _as_area(given: Any) -> Area:
    match given:
        case [str(name), int(first), Iterable() as cells]:
            return Area(name.lower(), first, tuple(cells))
    raise TypeError(f"each area must be an Area(name, first, cells), not {given!r:.40}")


def _as_piece(given: Any, lattice: Lattice) -> Piece | Copies:
    match given:
        case Copies(cells, int(), int() | None, str(), placed):
            return given._replace(
                cells=shape_of(cells, lattice), placed=tuple(map(cell_set, placed))
            )
        case [cells, placed] if not isinstance(placed, tuple | list):
            return Piece(cell_set(cells) if placed else shape_of(cells, lattice), bool(placed))
    raise TypeError(
        f"each piece must be a Piece or Copies, not {type(given).__name__}: "
        "write Piece(cells), or give plain shapes to tile.puzzle"
    )


def shape_of(cells: Iterable[Cell], lattice: Lattice) -> Shape:
    """A loose piece may be drawn anywhere, also left of or above the origin."""
    found = _pairs(cells)
    is_inside = all(0 <= at < MAX_SIDE for cell in found for at in cell)
    return found if is_inside else cell_set(lattice.normalised(found))


def cell_set(cells: Iterable[Cell]) -> Shape:
    found = _pairs(cells)
    if not all(0 <= at < MAX_SIDE for cell in found for at in cell):
        raise InputError(f"a coordinate is a whole number from 0 to {MAX_SIDE - 1:,}")
    return found


def _pairs(cells: Iterable[Cell]) -> Shape:
    try:
        found = frozenset((x, y) for x, y in cells)
    except (TypeError, ValueError):
        raise TypeError(f"wanted a collection of (x, y) cells, not {cells!r:.40}") from None
    if not all(isinstance(at, int) for cell in found for at in cell):
        raise InputError("a coordinate is a whole number")
    return found
