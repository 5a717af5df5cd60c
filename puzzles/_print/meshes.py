"""The closed surface of a model. Lengths are in mm, and the axes are right-handed.

Each cell shrinks by the clearance, and the gaps between a model's own cells are filled again. So
cells that share only an edge do not touch, and every edge of the surface has just two faces.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from puzzles._core.cells import Shape
from puzzles._core.control import Control
from puzzles._drawing.geometry import Geometry, Point
from puzzles._protocol.models import Model

Vertex = tuple[float, float, float]
Face = list[Vertex]  # Convex, and anticlockwise from outside.

_LEAST_CLEARANCE = 1e-4  # Of a cell. It keeps cells that share only an edge apart.


def surface(model: Model, cell: float, clearance: float, control: Control) -> list[Face]:
    inset = max(clearance / cell, _LEAST_CLEARANCE)
    faces: dict[frozenset[Vertex], Face] = {}
    for cells, bottom, top in _slabs(model, inset):
        for patch in _patches(model.geometry, cells, inset):
            control.poll()
            # A drawing's rows run towards the viewer, and a printer's y runs away.
            outline = _anticlockwise([(x * cell, -y * cell) for x, y in patch])
            for face in _prism(outline, bottom * cell, top * cell):
                corners = frozenset(face)
                if corners in faces:  # It lies between two prisms.
                    del faces[corners]
                else:
                    faces[corners] = face
    return list(faces.values())


def _slabs(model: Model, inset: float) -> Iterator[tuple[Shape, float, float]]:
    """The cells of each layer and of each joint between two, with their bottom and top."""
    margin = 0 if model.is_flat else inset
    level = 0.0
    below: Shape = frozenset()
    for cells, thickness in model.layers:
        if margin:
            yield cells & below, level - margin, level + margin
        yield cells, level + margin, level + thickness - margin
        level += thickness
        below = cells


def _patches(geometry: Geometry, cells: Shape, inset: float) -> Iterator[list[Point]]:
    """The shrunken cells, and what joins them at the sides and corners that they enclose."""
    at_side: dict[frozenset[Point], list[Point]] = defaultdict(list)
    at_corner: dict[Point, list[Point]] = defaultdict(list)
    cells_at_corner = 0
    for cell in sorted(cells):
        corners = geometry.corners(cell)
        cells_at_corner = 2 * len(corners) // (len(corners) - 2)
        x, y = centre = _middle(corners)
        scale = 1 - inset / math.dist(centre, _middle(corners[:2]))
        moved = {(u, v): (x + (u - x) * scale, y + (v - y) * scale) for u, v in corners}
        yield list(moved.values())
        for start, end in pairwise([*corners, corners[0]]):
            at_side[frozenset((start, end))] += moved[start], moved[end]
            at_corner[start].append(moved[start])
    yield from (points for points in at_side.values() if len(points) == 4)
    yield from (points for points in at_corner.values() if len(points) == cells_at_corner)


def _prism(outline: Sequence[Point], bottom: float, top: float) -> Iterator[Face]:
    yield [(x, y, top) for x, y in outline]
    yield [(x, y, bottom) for x, y in reversed(outline)]
    for start, end in pairwise([*outline, outline[0]]):
        yield [(*start, bottom), (*end, bottom), (*end, top), (*start, top)]


def _anticlockwise(points: Sequence[Point]) -> list[Point]:
    x, y = _middle(points)
    return sorted(points, key=lambda point: math.atan2(point[1] - y, point[0] - x))


def _middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
