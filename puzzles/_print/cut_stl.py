"""Parts on the bed of a 3D printer, as binary STL. One unit is a millimetre."""

import math
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._drawing.packing import Size, shelves
from puzzles._print.book import Printout
from puzzles._print.cut_out import CutOut
from puzzles._print.meshes import Face, Vertex, surface
from puzzles._print.parts import Sizes
from puzzles._protocol.models import Model

MAX_CELLS = 20_000
USUAL_CLEARANCE = 0.15  # Both of two faces give way, so their gap is that of a flat cut-out.

_GAP = 5  # Between two parts.
_HEADER = b"fillit-puzzles; lengths in millimetres".ljust(80)
_TRIANGLE = struct.Struct("<12f2x")


def cut_out_stl(models: Iterable[Model], sizes: Sizes, control: Control) -> CutOut:
    if sizes.kerf:
        raise InputError("a printer cuts nothing away, so an .stl takes --clearance and no --kerf")
    wanted = _within_limit(models)
    surfaces = [surface(model, sizes.cell, sizes.clearance, control) for model in wanted]
    triangles = []
    for faces, shift in zip(surfaces, _shifts_onto_bed(surfaces), strict=True):
        control.poll()
        triangles += [triangle for face in faces for triangle in _triangles(face, shift)]
    data = b"".join([_HEADER, struct.pack("<I", len(triangles)), *triangles])
    warnings = dict.fromkeys(model.warning for model in wanted if model.warning)
    return CutOut(Printout(data, 1, list(warnings)), len(wanted))


def _within_limit(models: Iterable[Model]) -> list[Model]:
    wanted, cells = [], 0
    for model in models:
        wanted.append(model)
        cells += sum(len(layer.cells) for layer in model.layers)
        if cells > MAX_CELLS:
            raise InputError(f"the parts of an .stl have at most {MAX_CELLS:,} cells in all")
    if not wanted:
        raise InputError("there are no pieces to print")
    return wanted


def _shifts_onto_bed(surfaces: Sequence[list[Face]]) -> Iterator[Vertex]:
    """They put the parts in rows, which are about as deep as they are wide."""
    corners: list[Vertex] = []
    sizes: list[Size] = []
    for faces in surfaces:
        xs, ys, zs = zip(*chain(*faces), strict=True)
        corners.append((min(xs), min(ys), min(zs)))
        sizes.append((max(xs) - min(xs), max(ys) - min(ys)))
    area = sum((width + _GAP) * (depth + _GAP) for width, depth in sizes)
    front = 0.0
    for shelf in shelves(sizes, 1.15 * math.sqrt(area), _GAP):
        for number, left in shelf.lefts.items():
            x, y, z = corners[number]
            yield left - x, front - y, -z
        front += shelf.height + _GAP


def _triangles(face: Face, shift: Vertex) -> Iterator[bytes]:
    dx, dy, dz = shift
    first, *rest = ((x + dx, y + dy, z + dz) for x, y, z in face)
    normal = _normal(*face[:3])
    for second, third in pairwise(rest):
        yield _TRIANGLE.pack(*normal, *first, *second, *third)


def _normal(first: Vertex, second: Vertex, third: Vertex) -> Vertex:
    ux, uy, uz = (end - start for start, end in zip(first, second, strict=True))
    vx, vy, vz = (end - start for start, end in zip(first, third, strict=True))
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length
