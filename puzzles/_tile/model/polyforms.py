"""Every piece of a size."""

import re
from collections.abc import Iterable
from functools import lru_cache

from puzzles._core.arguments import require_kind
from puzzles._core.errors import InputError
from puzzles._tile.lattices import LATTICES, SQUARES, Grid, Lattice, Moves
from puzzles._tile.lattices.base import Shape
from puzzles._tile.lattices.carrying import carried_over
from puzzles._tile.lattices.shapes import orientations
from puzzles._tile.model.challenge import checked_moves, label_of
from puzzles._tile.model.piece_names import PICTURES, named_shape
from puzzles._tile.rules.problem import Copies

LARGEST: dict[Grid, int] = {
    "square": 8,
    "hex": 7,
    "triangle": 10,
    "cube": 7,
    "ball": 5,
    "triangle-ball": 5,
}

_FAMILIES: dict[Grid, str] = {
    "square": "omino(e?s)?",
    "hex": "hex(es)?",
    "triangle": "iamonds?",
    "cube": "cubes?",
}
_PREFIXES = ("mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct", "(?:non|enne)", "dec")


class Polyforms(list[Shape]):
    """Shapes that know their grid, which their cells do not tell."""

    def __init__(self, shapes: Iterable[Shape], grid: Grid) -> None:
        super().__init__(shapes)
        self.grid = grid


def polyominoes(size: int) -> list[Shape]:
    """Every connected piece of `size` squares; a piece and its mirror image are one."""
    return polyforms(size)


def polyforms(size: int, *, grid: Grid = "square", moves: Moves | None = None) -> list[Shape]:
    """Every connected piece of `size` cells that differs under `moves`: by default flip for flat
    pieces, and turn for solid ones."""
    require_kind(size, int, "a whole number of cells")
    moves = checked_moves(grid, moves)
    return Polyforms(shapes_of(LATTICES[grid](), size, moves), grid)


@lru_cache(maxsize=64)
def shapes_of(lattice: Lattice, size: int, moves: Moves) -> tuple[Shape, ...]:
    if not 1 <= size <= LARGEST[lattice.grid]:
        raise InputError(f"a size is from 1 to {LARGEST[lattice.grid]}, not {size}")
    if moves != "flip":
        free = shapes_of(lattice, size, "flip")
        grown = [way for piece in free for way in orientations(lattice, piece, "flip")]
    elif size == 1:
        grown = [frozenset(lattice.box(1, 1)[:1])]
    else:
        grown = [
            lattice.normalised(piece | {near})
            for piece in shapes_of(lattice, size - 1, "flip")
            for near in {near for cell in piece for near in lattice.neighbours(cell)} - piece
        ]
    seen: set[Shape] = set()
    found = []
    for piece in grown:
        if piece not in seen:
            ways = orientations(lattice, piece, moves)
            seen.update(ways)
            found.append(ways[0])
    return tuple(sorted(found, key=sorted))


def family_size(word: str) -> tuple[Grid, int] | None:
    """The grid and the size that a word such as `pentominoes` or `hexiamonds` stands for."""
    for grid, ending in _FAMILIES.items():
        for size, prefix in enumerate(_PREFIXES, 1):
            if re.fullmatch(f"{prefix}[aio]?{ending}", word.lower()):
                return grid, size
    return None


@lru_cache(maxsize=64)
def family(lattice: Lattice, size: int, moves: Moves) -> tuple[Copies, ...]:
    """One of each piece of a size, under its usual name if it has one."""
    unnamed = dict.fromkeys(shapes_of(lattice, size, moves))
    if moves == "slide":  # Each way that a shape lies is another piece, and those have no names.
        return tuple(map(Copies, unnamed))
    named = []
    for name in (name + mark for name in PICTURES for mark in ("", "'")):
        cells = named_on(lattice, name)
        if not cells or len(cells) != size:
            continue
        way = orientations(lattice, cells, moves)[0]
        if way in unnamed:
            del unnamed[way]
            named.append(Copies(cells, name=name))
    return *named, *map(Copies, unnamed)


@lru_cache(maxsize=64)
def lettered(lattice: Lattice, size: int, moves: Moves) -> dict[str, Copies]:
    """The pieces of a `family` that have no usual name, as `6a`, `6b` and so on. The letters are
    the same on every board of a grid. Files hold them, so their order must never change."""
    usual = LATTICES[lattice.grid]()
    unnamed = (piece.cells for piece in family(usual, size, moves) if not piece.name)
    pieces = {}
    for number, cells in enumerate(unnamed):
        name, carried = f"{size}{label_of(number).lower()}", carried_over(cells, usual, lattice)
        assert carried, "the grids are the same"
        pieces[name] = Copies(carried, name=name)
    return pieces


def lettered_piece(lattice: Lattice, name: str, moves: Moves) -> Copies | None:
    found = re.fullmatch(r"([1-9][0-9]?)[a-z]+", name.lower())
    if not found or int(found[1]) > LARGEST[lattice.grid]:
        return None
    return lettered(lattice, int(found[1]), moves).get(found[0])


def flat_family(flat: Lattice, solid: Lattice, size: int, moves: Moves) -> tuple[Copies, ...]:
    """A flat lattice's `family`, made of a solid one's cells. It is empty if they cannot be."""
    pieces = []
    for piece in family(flat, size, "slide" if moves == "slide" else "flip"):
        cells = carried_over(piece.cells, flat, solid)
        if cells is None:
            return ()
        pieces.append(piece._replace(cells=cells))
    return tuple(pieces)


def named_on(lattice: Lattice, name: str) -> Shape | None:
    """The polyomino of that name, on any grid that has right angles."""
    cells = named_shape(name)
    return cells and carried_over(cells, SQUARES, lattice)
