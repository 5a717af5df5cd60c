"""Tiles a large board of few kinds by finding small boxes that they tile, and laying those.

A box is a rectangle, or a parallelogram on the other lattices. Two boxes of one height make a wider
one, and two of one width a taller one, so a few small boxes go a long way.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby
from math import gcd
from typing import NamedTuple

from puzzles._tile.lattices.base import Cell, reading_order
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.race import MILLISECOND, Search, Verdict, within

_MOST_BANDS = 16

Solver = Callable[[Problem], Search[Verdict]]


class Box(NamedTuple):
    column: int
    row: int
    width: int
    height: int


def from_blocks(problem: Problem, search: Solver) -> Search[Verdict]:
    """`search` is for small problems."""
    boxes = min(
        (_Boxes(problem, lean) for lean in problem.lattice.leans), key=lambda boxes: boxes.bands
    )
    pieces = 24  # In a box. Each round allows half as many again, and more effort.
    largest = max(kind.size for kind in problem.kinds)
    for turn in count():
        effort = 3**turn * MILLISECOND
        for size in boxes.sizes_to_try(pieces * largest):
            if not boxes.has(*size):
                yield from boxes.try_box(size, search, effort)
                solution = boxes.whole_board() if boxes.has(*size) else None
                if solution:
                    return Verdict(solution)
        for margin in (4, 8, 12, 18):
            laid, rest = boxes.with_bands_laid(margin + turn)
            if not laid:
                continue
            found = yield from within(20 * effort, search(rest))
            if found and found.solution:
                return Verdict(laid + found.solution)
        pieces += pieces // 2
        yield effort
    return None


class _Boxes:
    """The boxes found so far, and all the larger ones that can be built from them."""

    def __init__(self, problem: Problem, lean: int) -> None:
        self._problem, self._lean = problem, lean
        places = Counter(problem.lattice.box_place(cell, lean) for cell in problem.cells)
        self._whole = {place for place, n in places.items() if n == problem.lattice.facings}
        columns, rows = zip(*places, strict=True)
        left, top = min(columns), min(rows)
        self._frame = Box(left, top, max(columns) - left + 1, max(rows) - top + 1)
        cuts = [_bands(self._whole), _transposed(_bands({(v, u) for u, v in self._whole}))]
        is_clean = len(self._whole) == len(places)
        self._cuts = [cut for cut in cuts if is_clean and len(cut) <= _MOST_BANDS]
        self.bands = min(map(len, self._cuts), default=_MOST_BANDS + 1)
        self._mix = _mix_of(problem)
        self._found: dict[tuple[int, int], Solution] = {}
        self._hopeless: set[tuple[int, int]] = set()
        self._widths = [0] * (self._frame.height + 1)  # By height: a bit for each width.

    def has(self, width: int, height: int) -> bool:
        return bool(self._widths[height] >> width & 1)

    def sizes_to_try(self, most_cells: int) -> list[tuple[int, int]]:
        most = min(most_cells, len(self._problem.cells) // 2) // self._problem.lattice.facings
        sizes = [
            (width, height)
            for width in range(1, self._frame.width + 1)
            for height in range(1, min(self._frame.height, most // width) + 1)
            if (width, height) not in self._hopeless and self._copies_in(width, height)
        ]
        return sorted(sizes, key=lambda size: (size[0] * size[1], size))

    def try_box(self, size: tuple[int, int], search: Solver, effort: int) -> Iterator[int]:
        cells = self._problem.lattice.box(*size, self._lean)
        box = replace(self._problem, cells=tuple(sorted(cells, key=reading_order)))
        box = box.with_copies(self._copies_in(*size))
        found = yield from within(effort + 30 * len(cells), search(box))
        if found and found.solution is None:
            self._hopeless.add(size)
        elif found and found.solution:
            self._found[size] = found.solution
            width, height = size
            self._widths[height] |= 1 << width
            self._build_up()
            yield 10 * len(self._widths) ** 2

    def whole_board(self) -> Solution | None:
        for cut in self._cuts:
            if all(self.has(box.width, box.height) for box in cut):
                solution = [piece for box in cut for piece in self._laid(box)]
                if all(
                    kind.least <= 0 <= kind.most for kind in self._problem.after(solution).kinds
                ):
                    return solution
        return None

    def with_bands_laid(self, margin: int) -> tuple[Solution, Problem]:
        """Lays bands along the sides of the board, and keeps `margin` rows of each for a search."""
        frame = self._frame
        laid = []
        while bands := list(self._side_bands(frame, margin)):
            band, frame = max(bands, key=_area)
            laid += self._laid(band)
        rest = self._problem.after(laid)
        if any(kind.most < 0 for kind in rest.kinds):
            return [], rest
        return laid, rest

    def _side_bands(self, frame: Box, margin: int) -> Iterator[tuple[Box, Box]]:
        """Each band that can be built along a side of the frame, with the rest of the frame."""
        column, row, width, height = frame
        for across, flipped in ((True, False), (True, True), (False, False), (False, True)):
            length, breadth = (width, height) if across else (height, width)
            clean = 0
            while clean < breadth and self._is_clean(
                frame, across, breadth - 1 - clean if flipped else clean
            ):
                clean += 1
            for depth in range(1, clean - (margin if clean == breadth else margin // 2) + 1):
                at, rest_at = (breadth - depth, 0) if flipped else (0, depth)
                if across and self.has(length, depth):
                    yield (
                        Box(column, row + at, width, depth),
                        Box(column, row + rest_at, width, height - depth),
                    )
                elif not across and self.has(depth, length):
                    yield (
                        Box(column + at, row, depth, height),
                        Box(column + rest_at, row, width - depth, height),
                    )

    def _is_clean(self, frame: Box, across: bool, line: int) -> bool:
        column, row, width, height = frame
        if across:
            return all((column + step, row + line) in self._whole for step in range(width))
        return all((column + line, row + step) in self._whole for step in range(height))

    def _copies_in(self, width: int, height: int) -> list[tuple[int, int]]:
        """The ranges that a box of this size must keep to. Empty if its area does not suit."""
        area, kinds = width * height * self._problem.lattice.facings, self._problem.kinds
        if not self._mix:
            suits = area % gcd(*(kind.size for kind in kinds)) == 0
            return [(0, area // kind.size if kind.most else 0) for kind in kinds] if suits else []
        unit = sum(n * kind.size for n, kind in zip(self._mix, kinds, strict=True))
        return [] if area % unit else [(n * area // unit,) * 2 for n in self._mix]

    def _build_up(self) -> None:
        every = (2 << self._frame.width) - 1
        for height in range(1, len(self._widths)):
            widths = self._widths[height]
            for lower in range(1, height // 2 + 1):
                widths |= self._widths[lower] & self._widths[height - lower]
            for width in range(1, self._frame.width // 2 + 1):
                if widths >> width & 1:
                    while wider := widths << width & every & ~widths:
                        widths |= wider
            self._widths[height] = widths

    def _laid(self, whole: Box) -> Solution:
        lattice = self._problem.lattice
        solution = []
        waiting = [whole]
        while waiting:
            box = waiting.pop()
            found = self._found.get((box.width, box.height))
            if found is None:
                waiting += self._cut_in_two(box)
            else:
                step = lattice.box_slide(box.column, box.row, self._lean)
                solution += [(kind, frozenset(lattice.slid(cells, step))) for kind, cells in found]
        return solution

    def _cut_in_two(self, box: Box) -> tuple[Box, Box]:
        """Two boxes that make this one, and that can both be built."""
        column, row, width, height = box
        for cut in range(1, width):
            if self.has(cut, height) and self.has(width - cut, height):
                return box._replace(width=cut), Box(column + cut, row, width - cut, height)
        cut = next(
            n for n in range(1, height) if self.has(width, n) and self.has(width, height - n)
        )
        return box._replace(height=cut), Box(column, row + cut, width, height - cut)


def _mix_of(problem: Problem) -> list[int]:
    """Small numbers in about the proportion of the kinds' copies. Empty if any mix will do."""
    area = len(problem.cells)
    if all(not kind.least and (kind.most + 1) * kind.size > area for kind in problem.kinds):
        return []
    wanted = [(kind.least + kind.most) / 2 for kind in problem.kinds]
    for total in range(1, 13):
        mix = [round(total * n / sum(wanted)) for n in wanted]
        shares = zip(mix, wanted, strict=True)
        if sum(mix) and all(abs(n * sum(wanted) / sum(mix) - due) <= 6 for n, due in shares):
            break
    return mix


def _bands(places: set[Cell]) -> list[Box]:
    """The places as boxes: each a stretch of a row, with the equal stretches beneath it."""
    boxes: dict[tuple[int, int, int], Box] = {}  # By its columns, and the row after its last.
    in_order = sorted(places, key=lambda place: place[::-1])
    for _, group in groupby(enumerate(in_order), lambda pair: (pair[1][1], pair[1][0] - pair[0])):
        stretch: Sequence[Cell] = [place for _, place in group]
        (column, row), width = stretch[0], len(stretch)
        above = boxes.pop((column, width, row), Box(column, row, width, 0))
        boxes[column, width, row + 1] = above._replace(height=above.height + 1)
    return list(boxes.values())


def _transposed(boxes: list[Box]) -> list[Box]:
    return [Box(row, column, height, width) for column, row, width, height in boxes]


def _area(pair: tuple[Box, Box]) -> int:
    band, _ = pair
    return band.width * band.height
