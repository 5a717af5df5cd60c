"""What a symmetry of the board does to the kinds."""

from functools import lru_cache

from puzzles._tile.lattices.base import Lattice, Shape
from puzzles._tile.lattices.shapes import Symmetry, images
from puzzles._tile.rules.problem import Problem


def kind_images(problem: Problem, symmetry: Symmetry) -> list[int | None]:
    """The kind that each kind's pieces become, if the problem has it."""
    kind_of = {(k.is_gap, way, k.clues): n for n, k in enumerate(problem.kinds) for way in k.shapes}
    moved = (_moved(problem.lattice, kind.piece)[symmetry.motion] for kind in problem.kinds)
    pairs = zip(problem.kinds, moved, strict=True)
    return [kind_of.get((kind.is_gap, way, symmetry.image(kind.clues))) for kind, way in pairs]


def keeps_a_shape(problem: Problem, kind: int, symmetry: Symmetry) -> bool:
    shapes = problem.kinds[kind].shapes
    return any(_moved(problem.lattice, shape)[symmetry.motion] == shape for shape in shapes)


def keeps_stock(problem: Problem, symmetry: Symmetry) -> bool:
    """Whether it takes every solution to a solution."""
    copies = [(kind.least, kind.most) for kind in problem.kinds]
    pairs = zip(copies, kind_images(problem, symmetry), strict=True)
    return all(not own[1] or (image is not None and copies[image] == own) for own, image in pairs)


@lru_cache(maxsize=4096)
def _moved(lattice: Lattice, shape: Shape) -> list[Shape]:
    return list(map(lattice.normalised, images(lattice, shape)))
