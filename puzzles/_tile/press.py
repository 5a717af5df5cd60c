"""Turns the many solutions of a listing into checked grids, in a few microseconds each."""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import islice
from operator import attrgetter
from sys import byteorder
from typing import NamedTuple

from puzzles._core.cells import Shape
from puzzles._core.outcomes import Fault, require_sound
from puzzles._tile.answers import labels_for
from puzzles._tile.model import Challenge
from puzzles._tile.rules.listing import Inspector
from puzzles._tile.search.cover import Cover
from puzzles._tile.tiling import UNCOVERED, Labels, Tiling, tiling_of

_PRINT, _STAMP = attrgetter("print"), attrgetter("stamp")


class Spot(NamedTuple):
    """A placement. `places` has a 1 for each of its cells, in a number that has a digit for each
    cell of the grid. A piece that has no copies also gets its `print` and its `stamp` here."""

    kind: int
    cells: Shape
    places: int
    print: int = 0
    stamp: int = 0


class Press:
    """Does the work of `laid_of` and `checked` for many solutions of one selection.

    A grid is made as one number, whose digits stand for labels: the sum of its pieces' prints.
    """

    def __init__(self, challenge: Challenge, cover: Cover, opened: Shape, flip: bool) -> None:
        self._challenge = challenge
        self._inspector = Inspector(challenge, opened, flip)
        blank = [label for row in tiling_of(challenge, opened, {}).rows for label in row]
        digits = {label: digit for digit, label in enumerate(dict.fromkeys([UNCOVERED, *blank]))}
        names, self._copies = Labels(challenge), []
        for kind in cover.kinds:
            labels = islice(labels_for(challenge, names, kind), len(cover.cells) // kind.size)
            self._copies.append([(n, digits.setdefault(at, len(digits))) for n, at in labels])
        self._label_of = list(digits).__getitem__
        self._digit = "B" if len(digits) <= 256 else "I"
        self._blank = int.from_bytes(array(self._digit, map(digits.__getitem__, blank)), byteorder)
        size = array(self._digit).itemsize
        self._bytes = size * len(blank)
        shifts = range(0, 8 * self._bytes, 8 * size)
        self._shifts = shifts if byteorder == "little" else shifts[::-1]
        self._has_copies = any(len(copies) > 1 for copies in self._copies)
        self._stamp = cache(self._inspect)

    def spot(self, kind: int, cells: Shape) -> Spot:
        width, shifts = self._challenge.width, self._shifts
        places = sum([1 << shifts[y * width + x] for x, y in cells])
        if len(self._copies[kind]) != 1:
            return Spot(kind, cells, places)
        ((piece, digit),) = self._copies[kind]
        return Spot(kind, cells, places, digit * places, self._inspect(piece, cells))

    def tiling(self, spots: Sequence[Spot]) -> Tiling:
        grid, stamps = sum(map(_PRINT, spots), self._blank), list(map(_STAMP, spots))
        if self._has_copies:
            unused = list(map(iter, self._copies))
            for kind, cells, places, printed, _ in spots:
                for piece, digit in islice(unused[kind], not printed):  # A gap has none.
                    grid += digit * places
                    stamps.append(self._stamp(piece, cells))
        require_sound(self._inspector.fault(stamps))
        labels = map(self._label_of, array(self._digit, grid.to_bytes(self._bytes, byteorder)))
        rows = tuple(zip(*[labels] * self._challenge.width, strict=False))
        return Tiling(rows, _challenge=self._challenge)

    def _inspect(self, piece: int, cells: Shape) -> int:
        stamp = self._inspector.stamp(piece, cells)
        require_sound(stamp if isinstance(stamp, Fault) else None)
        assert isinstance(stamp, int)
        return stamp
