"""Boxes set out in rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

Size = tuple[float, float]


class Shelf(NamedTuple):
    """One row: the left edge of each of its boxes, by the box's number."""

    lefts: dict[int, float]
    width: float
    height: float


def shelves(sizes: Sequence[Size], room: float, gap: float) -> Iterator[Shelf]:
    """Rows of at most this width, in the order given. A wider box gets a row to itself."""
    shelf = Shelf({}, -gap, 0)
    for number, (width, height) in enumerate(sizes):
        if shelf.lefts and shelf.width + gap + width > room + 1e-9:
            yield shelf
            shelf = Shelf({}, -gap, 0)
        shelf.lefts[number] = shelf.width + gap
        shelf = Shelf(shelf.lefts, shelf.width + gap + width, max(shelf.height, height))
    if shelf.lefts:
        yield shelf
