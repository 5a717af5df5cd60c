"""What a symmetry of the board does to the kinds."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from puzzles._tile.lattices.base import Lattice, Shape
from puzzles._tile.lattices.shapes import Symmetry
from puzzles._tile.rules.problem import Problem

KindImages = tuple[int | None, ...]
"""The kind that each kind's pieces become, if the problem has it."""


def kind_images(problem: Problem, symmetry: Symmetry) -> KindImages:
    return with_kind_images(problem, [symmetry])[0][1]


def with_kind_images(
    problem: Problem, group: Iterable[Symmetry]
) -> list[tuple[Symmetry, KindImages]]:
    """Symmetries that do the same to the pieces and to the clues share the work."""
    kinds = problem.kinds
    clued = [kind.clues for kind in kinds if kind.clues]
    turns = count_of_turns(problem.lattice)
    known: dict[tuple[int, tuple[Shape, ...]], KindImages] = {}
    found = []
    for symmetry in group:
        if problem.moves == "slide":
            motion = symmetry.motion
        elif problem.moves == "turn" and symmetry.motion >= turns:
            motion = turns  # The plain mirror. The pieces can undo any turn themselves.
        else:
            motion = 0
        effect = motion, tuple(map(symmetry.image, clued))
        if effect not in known:
            known[effect] = _kinds_after(problem, motion, symmetry)
        found.append((symmetry, known[effect]))
    return found


@lru_cache
def count_of_turns(lattice: Lattice) -> int:
    """The motions from this one on are mirrors."""
    return len(lattice.turnings(()))


@lru_cache(maxsize=1024)
def kept_shapes(lattice: Lattice, shapes: tuple[Shape, ...], motion: int) -> tuple[Shape, ...]:
    """Those that the motion leaves as they are, but for a slide."""
    cells = list(frozenset().union(*shapes))
    moved = dict(zip(cells, lattice.images_at_origin(cells, mirrors=True)[motion], strict=True))
    return tuple(way for way in shapes if lattice.normalised([moved[at] for at in way]) == way)


def keeping_stock(problem: Problem, group: Iterable[Symmetry]) -> list[tuple[Symmetry, KindImages]]:
    """Those that take every solution to a solution."""
    views = with_kind_images(problem, group)
    copies = [(kind.least, kind.most) for kind in problem.kinds]
    effects = {images for _, images in views}
    sound = {images for images in effects if _keeps_copies(copies, images)}
    return [(symmetry, images) for symmetry, images in views if images in sound]


def _keeps_copies(copies: Sequence[tuple[int, int]], images: KindImages) -> bool:
    pairs = zip(copies, images, strict=True)
    return all(not own[1] or (image is not None and copies[image] == own) for own, image in pairs)


def _kinds_after(problem: Problem, motion: int, symmetry: Symmetry) -> KindImages:
    """The pieces make the `motion`, and the clues go where the symmetry takes them."""
    kind_of: dict[tuple[bool, Shape], dict[Shape, int]] = {}
    for index, kind in enumerate(problem.kinds):
        alike = kind_of.setdefault((kind.is_gap, kind.clues), {})
        alike.update(dict.fromkeys(kind.shapes, index))
    images = []
    for kind in problem.kinds:
        alike = kind_of.get((kind.is_gap, symmetry.image(kind.clues)), {})
        images.append(alike.get(_moved(problem.lattice, kind.shapes[0], motion)))
    return tuple(images)


def _moved(lattice: Lattice, shape: Shape, motion: int) -> Shape:
    """Of a normalised shape."""
    if motion == 0:
        return shape
    if motion == count_of_turns(lattice):
        return lattice.normalised(lattice.mirrored(shape))
    return _every_image(lattice, shape)[motion]


@lru_cache(maxsize=4096)
def _every_image(lattice: Lattice, shape: Shape) -> list[Shape]:
    return list(map(frozenset, lattice.images_at_origin(shape, mirrors=True)))
