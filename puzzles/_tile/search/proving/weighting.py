"""What each way of proving finds."""

from typing import NamedTuple

from puzzles._tile.lattices.base import Cell


class Weighting(NamedTuple):
    """A proof without its words. `pattern` says how a colouring looks, such as "in stripes"."""

    weights: dict[Cell, int]
    modulus: int = 0
    pattern: str = ""
