"""Sets of cells on any lattice: how they can lie, hang together and map onto themselves."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from puzzles._tile.lattices.base import Cell, Lattice, Moves, Shape, reading_order


def images(lattice: Lattice, cells: Iterable[Cell], moves: Moves = "flip") -> list[list[Cell]]:
    """The cells after each motion that `moves` allows, in their order. The first is no motion."""
    if moves == "slide":
        return [list(cells)]
    turned = lattice.turnings(cells)
    if moves == "turn":
        return turned
    return turned + [lattice.mirrored(image) for image in turned]


@lru_cache(maxsize=4096)
def orientations(lattice: Lattice, cells: Shape, moves: Moves) -> tuple[Shape, ...]:
    """The ways that a piece can lie: the same for equal pieces, however each was drawn."""
    if moves == "slide":
        return (lattice.normalised(cells),)
    mirrors = moves == "flip" or (
        lattice.can_turn_into_mirror_image(cells) and is_connected(lattice, cells)
    )
    return tuple(sorted(set(map(frozenset, lattice.images_at_origin(cells, mirrors))), key=sorted))


@lru_cache
def single_cells(lattice: Lattice) -> tuple[Shape, ...]:
    return orientations(lattice, frozenset(lattice.box(1, 1)[:1]), "turn")


def parts(lattice: Lattice, cells: Iterable[Cell]) -> list[list[Cell]]:
    """The groups of cells that touch, in the order of their first cells."""
    in_order = list(cells)
    unreached = set(in_order)
    found = []
    for start in in_order:
        if start not in unreached:
            continue
        unreached.remove(start)
        part = [start]
        for cell in part:
            for near in lattice.neighbours(cell):
                if near in unreached:
                    unreached.remove(near)
                    part.append(near)
        found.append(part)
    return found


@lru_cache(maxsize=4096)
def is_connected(lattice: Lattice, shape: Shape) -> bool:
    return len(parts(lattice, shape)) == 1


class Form(NamedTuple):
    """A shape as steps from its first cell."""

    facing: int
    steps: list[Cell]
    extent: tuple[int, ...]


@lru_cache(maxsize=16_384)
def form_of(lattice: Lattice, shape: Shape) -> Form:
    cells = sorted(shape, key=reading_order)
    back = lattice.step(cells[0], (0,) * lattice.dimensions)
    return Form(lattice.facing(cells[0]), lattice.slid(cells, back), lattice.extent(cells))


class Addresses:
    """Numbers for the cells of a box, such that a slide adds the same to all.

    Rows lie so far apart that no shape that it `holds`, of up to `reach` across, wraps round.
    """

    def __init__(self, lattice: Lattice, extent: tuple[int, ...], reach: int) -> None:
        self._lattice = lattice
        self._extent = extent
        self.strides: tuple[int, ...] = ()
        self._rim = 0
        stride = 1
        for size in extent:
            margin = max(4, min(reach, size))  # A hexagon's neighbours' neighbours are 4 away.
            self.strides += (stride,)
            self._rim += margin * stride
            stride *= size + margin
        self.count = stride + self._rim

    def holds(self, form: Form) -> bool:
        return self.has_room_for(form.extent)

    def has_room_for(self, extent: tuple[int, ...]) -> bool:
        return all(map(int.__le__, extent, self._extent))

    def offsets(self, steps: Iterable[Cell]) -> list[int]:
        return self._lattice.measure(steps, self.strides)

    def of(self, cells: Collection[Cell]) -> list[int]:
        """For cells that fill the box from side to side."""
        origin = self._rim - self.offsets([self._lattice.corner(cells)])[0]
        return [origin + offset for offset in self.offsets(cells)]


class Symmetry(NamedTuple):
    """A turn or a mirror that takes a board onto itself. `motion` is its place in `images`."""

    motion: int
    cells: Mapping[Cell, Cell]

    def image(self, cells: Iterable[Cell]) -> Shape:
        return frozenset(map(self.cells.__getitem__, cells))


def symmetries(lattice: Lattice, cells: Collection[Cell]) -> list[Symmetry]:
    """The first is the one that moves nothing."""
    return list(_symmetries(lattice, frozenset(cells)))


@lru_cache(maxsize=2)
def _symmetries(lattice: Lattice, cells: Shape) -> list[Symmetry]:
    """A board's plans, its classes and its other ways up all need them."""
    cell_at = dict(zip(lattice.at_origin(cells), cells, strict=True)).__getitem__
    found = []
    for motion, image in enumerate(lattice.images_at_origin(cells, mirrors=True)):
        try:
            moved = dict(zip(cells, map(cell_at, image), strict=True))
        except KeyError:  # A cell has landed off the board.
            continue
        found.append(Symmetry(motion, moved))
    return found
