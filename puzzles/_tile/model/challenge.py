"""A tiling puzzle as callers give it: a board, its areas, and the pieces."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, cast

from puzzles._core.arguments import require_kind, require_type
from puzzles._core.errors import InputError, quote
from puzzles._core.notebook import svg_by
from puzzles._tile.lattices import LATTICES, MOVES, Grid, Lattice, Moves
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.lattices.boxes import box_around, box_cells
from puzzles._tile.model.colour_names import checked_colour
from puzzles._tile.model.coordinates import cell_set, shape_of
from puzzles._tile.model.limits import (
    MAX_AREAS,
    MAX_CELLS,
    MAX_PIECE_CELLS,
    MAX_PIECES,
    require_size,
)
from puzzles._tile.model.piece_names import usual_letters
from puzzles._tile.model.stock_checks import require_sound_clues, require_sound_pieces
from puzzles._tile.rules.problem import Copies, Problem, posed

CALENDAR_SIZES = {"month": 12, "day": 31, "weekday": 7}

_BY_THE_GRID = cast(Moves, None)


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


@dataclass(frozen=True)
class Challenge:
    """A puzzle. Every cell of the rectangle that is not `invalid` belongs to the board.

    On the `grid` of hexagons or triangles, x counts half cells, and x + y has the `parity` (0 or 1)
    on a hexagon and on a triangle that points up. `moves` is what a piece may do, and with `gaps`
    cells may stay uncovered. `labels` are printed on cells, in the `language` if they are dates.
    `sunday_first` says that a weekday area starts with Sunday and not Monday. Each of `clues` is
    a cell, and the name of the piece that covers it.

    On the `grid` of cubes or balls there are `depth` layers, and a cell is (x, y, layer). A ball's
    x is 2 * column + layer, and its y likewise. On the grid `triangle-ball` a cell is (column, row,
    layer), and `parity` says which way rows and layers lean. `moves` is by default flip on a flat
    grid, and turn on a solid one.

    `placed_labels`, `is_face_up` and `lattice` are for the package's own use.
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
    moves: Moves = _BY_THE_GRID
    gaps: bool = False
    labels: tuple[tuple[Cell, str], ...] = ()
    language: str = ""
    name: str = field(default="", compare=False)
    clues: Sequence[tuple[Cell, str]] = ()
    depth: int = 1
    placed_labels: tuple[tuple[Cell, str], ...] = field(default=(), compare=False, repr=False)
    is_face_up: bool = field(default=False, compare=False, repr=False)  # Set by `as_played`.

    _repr_svg_ = svg_by("puzzles._tile.drawing.boards:draw")

    def __post_init__(self) -> None:
        require_size(self.width, self.height, self.depth)
        moves = checked_moves(self.grid, self.moves, self.parity)
        require_kind(self.pieces, Iterable, "a sequence of Piece or Copies")
        require_kind(self.areas, Iterable, "a sequence of Area")
        settle = vars(self).update  # The class is frozen.
        settle(moves=moves, parity=self.parity if LATTICES[self.grid].has_parity else 0)
        if self.depth > 1 and self.lattice.dimensions == 2:
            raise InputError("only a board of cubes or balls has layers")
        if self.lattice.dimensions == 3 and (self.areas or self.labels):
            raise InputError("a solid has no areas and no labels")
        invalid = set(filter(self._in_rectangle, cell_set(self.invalid, self.lattice)))
        if self.grid == "hex":
            invalid.update(cell for cell in self._rectangle() if not self.lattice.has(cell))
        settle(
            invalid=frozenset(invalid),
            pieces=tuple(_as_piece(piece, self.lattice) for piece in self.pieces),
            areas=tuple(map(_as_area, self.areas)),
            labels=tuple(sorted(dict(self.labels).items())),
            clues=tuple(sorted(dict(self.clues).items())),
        )
        self._require_limits()
        self._require_sound_areas()
        require_sound_pieces(self.lattice, self.board, self._stock)
        if self.clues:
            require_sound_clues(self.lattice, self.board, self._stock, moves, self.clues)

    @cached_property
    def board(self) -> Shape:
        return frozenset(self._rectangle()) - self.invalid

    @cached_property
    def _stock(self) -> tuple[Copies, ...]:
        taken = {piece.name.casefold() for piece in self.pieces if isinstance(piece, Copies)}
        letters: Iterator[str] = (at for at in map(label_of, count()) if at.casefold() not in taken)
        is_map = self.grid == "square" and all(isinstance(piece, Piece) for piece in self.pieces)
        if is_map and (usual := usual_letters([frozenset(piece.cells) for piece in self.pieces])):
            letters = iter(usual)
        stock = []
        for piece in map(as_copies, self.pieces):
            name = piece.name or next(letters)
            stock.append(piece._replace(name=name))
        return tuple(stock)

    @cached_property
    def _problem(self) -> Problem:
        areas = (tuple(area.cells) for area in self.areas)
        return posed(
            self.lattice, self.board, self._stock, self.moves, self.gaps, areas, self.clues
        )

    @cached_property
    def _face_up(self) -> "Challenge":
        return replace(self, moves="turn", is_face_up=True)

    @cached_property
    def _labels(self) -> Mapping[Cell, str]:
        return dict(self.labels)

    @cached_property
    def lattice(self) -> Lattice:
        return LATTICES[self.grid](self.parity)

    def _rectangle(self) -> Iterable[Cell]:
        return box_cells(self.lattice, self.width, self.height, self.depth)

    def _in_rectangle(self, cell: Cell) -> bool:
        x, y, z = place = self.lattice.place(cell)
        is_inside = 0 <= x < self.width and 0 <= y < self.height and z < self.depth
        return is_inside and self.lattice.typed_at(*place) == cell

    def _require_limits(self) -> None:
        for amount, limit, things in (
            (
                self.width * self.height * self.depth - len(self.invalid),
                MAX_CELLS,
                "cells on the board",
            ),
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
            if not cells or not all(map(self._in_rectangle, cell_set(cells, self.lattice))):
                raise InputError(f"area {quote(name)} needs cells, all of them inside the map")


def as_copies(piece: Piece | Copies) -> Copies:
    if isinstance(piece, Copies):
        return piece
    placed = (frozenset(piece.cells),) if piece.placed else ()
    return Copies(piece.cells, least=0, most=1, placed=placed)


def stock_of(challenge: Challenge) -> tuple[Copies, ...]:
    """The pieces in one form, each with its name. Those that had none are lettered from A."""
    return challenge._stock


def restocked(challenge: Challenge, stock: Iterable[Copies], **changes: Any) -> Challenge:
    """With a changed `stock_of`. Each piece keeps the form that it was given in."""
    pieces = [
        piece._replace(name=given.name)
        if isinstance(given, Copies)
        else Piece(piece.placed[0] if piece.placed else piece.cells, bool(piece.placed))
        for given, piece in zip(challenge.pieces, stock, strict=True)
    ]
    return replace(challenge, pieces=tuple(pieces), **changes)


def problem_of(challenge: Challenge) -> Problem:
    """With all its areas still to open a cell."""
    return challenge._problem


def as_played(challenge: Challenge, flip: bool) -> Challenge:
    """A caller's challenge under a caller's `flip`. From here on, its `moves` say it all."""
    require_challenge(challenge)
    return challenge._face_up if challenge.moves == "flip" and not flip else challenge


def placed_cells(challenge: Challenge) -> list[Shape]:
    return [cells for piece in stock_of(challenge) for cells in piece.placed]


def require_challenge(challenge: object) -> None:
    require_type(challenge, Challenge, "tile.parse, tile.builtin or tile.puzzle")


def checked_moves(grid: Grid, moves: Moves | None, parity: int = 0) -> Moves:
    """The grid's usual ones, if none are given."""
    rules = (
        ("grid", grid, tuple(LATTICES)),
        ("moves", "flip" if moves is None else moves, MOVES),
        ("parity", parity, (0, 1)),
    )
    for name, given, choices in rules:
        if given not in choices:
            wanted = ", ".join(map(repr, choices))
            raise InputError(f"{name} is one of {wanted}, not {quote(str(given))}")
    return moves or LATTICES[grid].usual_moves


def require_distinct(distinct: bool, mirrors_differ: bool) -> None:
    if mirrors_differ and not distinct:
        raise InputError(
            "--mirrors-differ goes with --distinct: without that, all solutions differ"
        )


def require_flat(challenge: Challenge, what: str) -> None:
    if challenge.lattice.dimensions == 3:
        raise InputError(f"{what} is for flat puzzles, and this one is solid")


def bare_board(
    lattice: Lattice, cells: Collection[Cell], drawn: Collection[Cell] = ()
) -> Challenge:
    """A challenge without pieces, in the box that has its cells and those `drawn`."""
    width, height, depth = box_around(lattice, drawn or cells)
    require_size(width, height, depth)
    invalid = frozenset(box_cells(lattice, width, height, depth)).difference(cells)
    return Challenge(
        width, height, (), invalid, grid=lattice.grid, parity=lattice.parity, depth=depth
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
        case Copies(cells, int(), int() | None, str(), placed, str(colour)):
            return given._replace(
                cells=shape_of(cells, lattice),
                placed=tuple(cell_set(at, lattice) for at in placed),
                colour=checked_colour(colour),
            )
        case [cells, placed] if not isinstance(placed, tuple | list):
            return Piece(
                cell_set(cells, lattice) if placed else shape_of(cells, lattice), bool(placed)
            )
    raise TypeError(
        f"each piece must be a Piece or Copies, not {type(given).__name__}: "
        "write Piece(cells), or give plain shapes to tile.puzzle"
    )
