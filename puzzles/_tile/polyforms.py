"""Every piece of a size, and the names that people know pieces by."""

import re
from collections.abc import Iterable
from functools import lru_cache

from puzzles._core.arguments import require_kind
from puzzles._core.cells import Shape
from puzzles._core.errors import InputError
from puzzles._tile.lattices import LATTICES, SQUARES, Grid, Lattice, Moves
from puzzles._tile.lattices.shapes import orientations
from puzzles._tile.model import Copies, require_rules

LARGEST: dict[Grid, int] = {"square": 8, "hex": 7, "triangle": 10}

_FAMILIES: dict[Grid, str] = {"square": "omino(e?s)?", "hex": "hex(es)?", "triangle": "iamonds?"}
_PREFIXES = ("mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct", "(?:non|enne)", "dec")
_PICTURES = {
    "I1": "#",
    "I2": "##",
    "I3": "###",
    "L3": "#./##",
    "I4": "####",
    "L4": "#./#./##",
    "O4": "##/##",
    "S4": ".##/##.",
    "T4": "###/.#.",
    "F": ".##/##./.#.",
    "I": "#/#/#/#/#",
    "L": "#./#./#./##",
    "N": ".#/.#/##/#.",
    "P": "##/##/#.",
    "T": "###/.#./.#.",
    "U": "#.#/###",
    "V": "#../#../###",
    "W": "#../##./.##",
    "X": ".#./###/.#.",
    "Y": ".#/##/.#/.#",
    "Z": "##./.#./.##",
}
_OTHER_NAMES = {"O1": "I1", "V3": "L3", "O": "O4", "S": "S4"}
_MIRRORED_NAMES = {"Z4": "S4'", "J4": "L4'"}


class Polyforms(list[Shape]):
    """Shapes that know their grid, which their cells do not tell."""

    def __init__(self, shapes: Iterable[Shape], grid: Grid) -> None:
        super().__init__(shapes)
        self.grid = grid


def polyominoes(size: int) -> list[Shape]:
    """Every connected piece of `size` squares; a piece and its mirror image are one."""
    return polyforms(size)


def polyforms(size: int, *, grid: Grid = "square", moves: Moves = "flip") -> list[Shape]:
    """Every connected piece of `size` cells that differs under `moves`."""
    require_kind(size, int, "a whole number of cells")
    require_rules(grid, moves)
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
            seen.update(ways := orientations(lattice, piece, moves))
            found.append(ways[0])
    return tuple(sorted(found, key=sorted))


def family_size(word: str) -> tuple[Grid, int] | None:
    """The grid and the size that a word such as `pentominoes` or `hexiamonds` stands for."""
    for grid, ending in _FAMILIES.items():
        for size, prefix in enumerate(_PREFIXES, 1):
            if re.fullmatch(f"{prefix}[aio]?{ending}", word.lower()):
                return grid, size
    return None


def named_shape(name: str) -> Shape | None:
    """A polyomino of up to five squares, such as `F`, `L5` or `T4`. `F'` is F's mirror image."""
    name = _MIRRORED_NAMES.get(name.upper(), name)
    plain = name.upper().removesuffix("'").removesuffix("5")
    picture = _PICTURES.get(_OTHER_NAMES.get(plain, plain))
    if picture is None or ("5" in name and picture.count("#") != 5):
        return None
    rows = [row[::-1] if name.endswith("'") else row for row in picture.split("/")]
    return frozenset((x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at == "#")


@lru_cache(maxsize=64)
def family(lattice: Lattice, size: int, moves: Moves) -> tuple[Copies, ...]:
    """One of each piece of a size, under its usual name if it has one."""
    unnamed = dict.fromkeys(shapes_of(lattice, size, moves))
    named = []
    if lattice == SQUARES and moves != "slide":
        for name in (name + mark for name in _PICTURES for mark in ("", "'")):
            cells = named_shape(name)
            if (
                cells
                and len(cells) == size
                and (way := orientations(lattice, cells, moves)[0]) in unnamed
            ):
                del unnamed[way]
                named.append(Copies(cells, name=name))
    return *named, *map(Copies, unnamed)
