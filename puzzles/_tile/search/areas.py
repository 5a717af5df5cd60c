"""Reasons for having no solution that take only adding up, or a look at one piece."""

from collections.abc import Iterator
from functools import lru_cache

from puzzles._core.cells import Cell, Shape
from puzzles._core.text import plural
from puzzles._tile.lattices import Lattice, is_connected
from puzzles._tile.search.cover import Cover, Kind


@lru_cache(maxsize=64)
def areas_of(kinds: tuple[Kind, ...], largest: int) -> int:
    """A bit for each number of cells, up to `largest`, that the kinds can cover between them."""
    owed = sum(kind.size * kind.least for kind in kinds)
    if owed > largest or any(kind.least > kind.most for kind in kinds):
        return 0
    sums, every = 1 << owed, (2 << largest) - 1
    for kind in kinds:
        spare, batch = kind.most - kind.least, 1
        while spare:  # Batches of 1, 2, 4... copies make every number of them.
            batch = min(batch, spare)
            sums = (sums | sums << batch * kind.size) & every
            spare, batch = spare - batch, 2 * batch
    return sums


def can_add_up(cover: Cover, left_open: int = 0) -> bool:
    area = len(cover.cells) - left_open
    return area >= 0 and bool(areas_of(cover.kinds, len(cover.cells)) >> area & 1)


def area_reason(cover: Cover, left_open: int = 0) -> str:
    if can_add_up(cover, left_open):
        return ""
    cells = len(cover.cells) - left_open
    if (total := sum(kind.size * kind.most for kind in cover.kinds)) < cells:
        return f"the pieces cover only {total:,} of {plural(cells, 'cell')}"
    if (total := sum(kind.size * kind.least for kind in cover.kinds)) > cells:
        return f"the pieces have {plural(total, 'cell')}, and the board only {cells:,}"
    return f"no choice of pieces adds up to {plural(cells, 'cell')}"


def misfit(cover: Cover) -> Kind | None:
    """A kind that must be used, and that fits nowhere."""
    for kind in cover.narrowed().kinds:
        if kind.least > 0 and next(cover.placements(kind), None) is None:
            return kind
    return None


def hollow(cover: Cover) -> Kind | None:
    """A kind that must be used, and that has a hole which no piece fits and the board lacks."""
    used = [kind for kind in cover.narrowed().kinds if kind.most > 0]
    smallest, lattice = min((kind.size for kind in used), default=1), cover.lattice
    for kind in used if smallest > 1 else ():
        if kind.least > 0 and _has_hole(lattice, kind.shapes[0], smallest):
            holes = (_holes(lattice, cells, smallest) for cells in cover.placements(kind))
            if all(any(cell in cover.numbers for cell in hole) for hole in holes):
                return kind if all(is_connected(lattice, k.shapes[0]) for k in used) else None
    return None


@lru_cache(maxsize=4096)
def _has_hole(lattice: Lattice, shape: Shape, smallest: int) -> bool:
    return any(_holes(lattice, shape, smallest))


def _holes(lattice: Lattice, shape: Shape, smallest: int) -> Iterator[Cell]:
    """The cells of a shape's holes that have fewer than `smallest` cells."""
    outside: set[Cell] = set()
    for start in {near for cell in shape for near in lattice.neighbours(cell)} - shape:
        region = [start]
        for cell in region:
            if cell in outside or len(region) >= smallest:
                outside.update(region)
                break
            region += (at for at in lattice.neighbours(cell) if not (at in shape or at in region))
        else:
            yield from region
