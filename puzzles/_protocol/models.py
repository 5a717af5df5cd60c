"""A part for a 3D printer, as a puzzle describes it."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles._core.cells import Shape
from puzzles._drawing.geometry import Geometry


class Layer(NamedTuple):
    """Flat cells as seen from above. The thickness is in widths of a cell."""

    cells: Shape
    thickness: float


class Model(NamedTuple):
    """The bottom layer is first. Nothing slides over one that `is_flat`, so it needs no clearance
    above or below. `warning` is what the maker should know."""

    geometry: Geometry
    layers: Sequence[Layer]
    is_flat: bool
    warning: str = ""
