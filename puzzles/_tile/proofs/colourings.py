"""The textbook proofs: a chequerboard, stripes or dots, whose dark cells weigh 1."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from puzzles._core.cells import Cell, Shape, extent
from puzzles._tile.rules.proofs import Sums, can_make
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.race import Contender

_LONGEST_PERIOD = 16


class Weighting(NamedTuple):
    """A proof without its words. `pattern` names a colouring that has a name."""

    weights: dict[Cell, int]
    modulus: int = 0
    pattern: str = ""


def by_colouring(cover: Cover) -> Contender[Weighting]:
    """Sets of cells are bits here, so that a shape is tried everywhere at once."""
    width, _ = extent(cover.cells)
    stride = 2 * width + 3
    bits = [1 << y * stride + x + 2 for x, y in cover.cells]
    board = sum(bits)
    # The stride is odd, so every other bit is a slide away.
    slides = -1 if cover.lattice.can_slide(1, 0) else int("01" * board.bit_length(), 2)

    def fits(shape: Shape) -> tuple[int, list[int]]:
        offsets = [y * stride + x for x, y in shape]
        places = slides if max(shape)[0] <= width else 0
        for offset in offsets:
            places &= board >> offset
        return places, offsets

    kinds = [(kind, list(map(fits, kind.shapes))) for kind in cover.kinds if kind.most]
    effort = len(bits) + sum(len(kind.shapes) * kind.size**2 for kind, _ in kinds)
    tried = {0}
    for pattern, is_dark in _colourings(cover):
        dark = sum([bit for bit, chosen in zip(bits, is_dark, strict=True) if chosen])
        if dark not in tried:
            tried.add(dark)
            sums = [Sums(_dark_counts(dark, ways), k.least, k.most) for k, ways in kinds]
            if not can_make(sums, dark.bit_count()):
                return Weighting(dict(zip(cover.cells, map(int, is_dark), strict=True)), 0, pattern)
            yield effort * (1 + len(bits) // 1000)
    return None


def _dark_counts(dark: int, ways: list[tuple[int, list[int]]]) -> frozenset[int]:
    found: set[int] = set()
    for places, offsets in ways:
        by_count = [places]  # The places where the cells so far have 0, 1, 2... dark ones.
        for offset in offsets:
            on_dark, carried = dark >> offset, 0
            for count, these in enumerate(by_count):
                moved = these & on_dark
                by_count[count], carried = these ^ moved | carried, moved
            if carried:
                by_count.append(carried)
        found.update(count for count, these in enumerate(by_count) if these)
    return frozenset(found)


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
