"""The symmetries of a board, and what they do to the kinds."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from puzzles._core.cells import Cell, Shape, top_left
from puzzles._tile.lattices import Lattice, images
from puzzles._tile.search.cover import Cover, Kind


class Symmetry(NamedTuple):
    """A turn or a mirror that takes a board onto itself. `motion` is its place in `images`."""

    motion: int
    cells: Mapping[Cell, Cell]

    def image(self, cells: Iterable[Cell]) -> Shape:
        return frozenset(map(self.cells.__getitem__, cells))


def symmetries(lattice: Lattice, cells: Collection[Cell]) -> list[Symmetry]:
    """The first is the one that moves nothing."""
    (left, top), board = top_left(cells), set(cells)
    found = []
    for motion, moved in enumerate(images(lattice, cells)):
        moved_left, moved_top = top_left(moved)
        dx, dy = left - moved_left, top - moved_top
        if lattice.can_slide(dx, dy) and all((x + dx, y + dy) in board for x, y in moved):
            back = [(x + dx, y + dy) for x, y in moved]
            found.append(Symmetry(motion, dict(zip(cells, back, strict=True))))
    return found


def kind_images(cover: Cover, symmetry: Symmetry) -> list[int | None]:
    """The kind that each kind's pieces become, if the cover has it."""
    kind_of = {(kind.is_gap, s): n for n, kind in enumerate(cover.kinds) for s in kind.shapes}
    return [
        kind_of.get((kind.is_gap, _moved(cover.lattice, kind.shapes[0])[symmetry.motion]))
        for kind in cover.kinds
    ]


def keeps_a_shape(cover: Cover, kind: int, symmetry: Symmetry) -> bool:
    shapes = cover.kinds[kind].shapes
    return any(_moved(cover.lattice, shape)[symmetry.motion] == shape for shape in shapes)


def keeps_stock(cover: Cover, symmetry: Symmetry) -> bool:
    """Whether it takes every solution to a solution."""
    return all(
        not kind.most or (image is not None and _copies(cover.kinds[image]) == _copies(kind))
        for kind, image in zip(cover.kinds, kind_images(cover, symmetry), strict=True)
    )


def _copies(kind: Kind) -> tuple[int, int]:
    return kind.least, kind.most


@lru_cache(maxsize=4096)
def _moved(lattice: Lattice, shape: Shape) -> list[Shape]:
    return list(map(lattice.normalised, images(lattice, shape)))
