"""Shapes grown, shrunk and merged. Lengths are in mm.

A shape is closed loops: clockwise round material, and the other way round holes.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from puzzles._core.errors import missing_extra
from puzzles._drawing.geometry import Point

Loops = list[list[Point]]

_UNITS = 100_000  # In a millimetre. The library works in whole numbers.
_MITRE_LIMIT = 4  # A triangle's corner moves twice as far as its sides, and must stay sharp.
_ARC_ERROR = 0.01


def grown(loops: Loops, by: float, is_rounded: bool = False) -> Loops:
    """With `by` more material on every edge, so that holes shrink."""
    if not by:
        return loops
    clipper = _library()
    offset = clipper.PyclipperOffset(_MITRE_LIMIT, _ARC_ERROR * _UNITS)
    corners = clipper.JT_ROUND if is_rounded else clipper.JT_MITER
    offset.AddPaths(_in_units(loops), corners, clipper.ET_CLOSEDPOLYGON)
    return _in_millimetres(offset.Execute(by * _UNITS))


def merged(loops: Loops) -> Loops:
    """With no loops that cross, so that every rule of filling gives the same."""
    clipper = _library()
    return _in_millimetres(clipper.SimplifyPolygons(_in_units(loops), clipper.PFT_NONZERO))


def area_of(loop: Sequence[Point]) -> float:
    """Negative round a hole."""
    pairs = zip(loop, [*loop[1:], loop[0]], strict=True)
    return sum(x * v - u * y for (x, y), (u, v) in pairs) / 2


def _library() -> Any:
    try:
        import pyclipper
    except ImportError:
        raise missing_extra("A cut-out", "cut") from None
    return pyclipper


def _in_units(loops: Loops) -> list[list[tuple[int, int]]]:
    return [[(round(x * _UNITS), round(y * _UNITS)) for x, y in loop] for loop in loops]


def _in_millimetres(paths: Iterable[Iterable[Sequence[int]]]) -> Loops:
    return [[(x / _UNITS, y / _UNITS) for x, y in path] for path in paths]
