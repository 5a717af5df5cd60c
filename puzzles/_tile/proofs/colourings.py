"""The textbook proofs: a chequerboard, stripes or dots, whose dark cells weigh 1."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from puzzles._core.cells import Cell, extent
from puzzles._tile.rules.proofs import Sums, can_make
from puzzles._tile.rules.scales import Scales
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.race import Contender

_LONGEST_PERIOD = 16


class Weighting(NamedTuple):
    """A proof without its words. `pattern` names a colouring that has a name."""

    weights: dict[Cell, int]
    modulus: int = 0
    pattern: str = ""


def by_colouring(cover: Cover) -> Contender[Weighting]:
    scales, tried = Scales(cover.lattice, cover.cells), set()
    for pattern, is_dark in _colourings(cover):
        if (key := bytes(is_dark)) not in tried:
            tried.add(key)
            if is_proof(cover, scales, key):
                return Weighting(dict(zip(cover.cells, key, strict=True)), 0, pattern)
            yield weighing_effort(cover)
    return None


def is_proof(cover: Cover, scales: Scales, weights: Sequence[int]) -> bool:
    scales.load(weights)
    sums = [Sums(scales.sums(k.shapes), k.least, k.most) for k in cover.kinds if k.most]
    return not can_make(sums, sum(weights))


def weighing_effort(cover: Cover) -> int:
    shapes = sum(len(kind.shapes) * (40 + 6 * kind.size) for kind in cover.kinds if kind.most)
    return 8 * len(cover.cells) + shapes * (1 + len(cover.cells) // 1000)


def _colourings(cover: Cover) -> Iterator[tuple[str, list[bool]]]:
    """Each with whether every cell is dark, the simplest first."""
    lattice = cover.lattice
    colours = list(map(lattice.colour, cover.cells))
    if colours[0]:
        # With the commoner colour dark, the board has too many, which is the easier to see.
        common = 1 if sum(colours) >= 0 else -1
        yield "a chequerboard", [colour == common for colour in colours]
    places = [lattice.box_place(cell) for cell in cover.cells]
    longest = max([4, *(max(extent(kind.shapes[0])) for kind in cover.kinds)])
    for period in range(2, min(longest, _LONGEST_PERIOD) + 1):
        for a, b in ((0, 1), (1, 0), (1, 1), (1, -1)):
            name = "diagonal stripes" if a and b else "stripes"
            for shift in range(period):
                yield name, [(a * u + b * v) % period == shift for u, v in places]
    for period in (2, 3, 4):
        for dot in product(range(period), repeat=2):
            yield "dots", [(u % period, v % period) == dot for u, v in places]
