"""Filled grids for the generator: patches of one colour each, that unfold to a few tiles."""

from functools import lru_cache, reduce
from operator import or_
from random import Random
from typing import NamedTuple

from puzzles._core.cells import Cell
from puzzles._fold.model import Box

CUTS_TRIED = 20
MOST_HOLES = 1 / 8  # Of the grid.
FEW_TILES = 6  # A colour that starts with no more than this is as good as any.


class Patch(NamedTuple):
    """The cells that a colour ends on. Bit x of `rows[y]` counts from the box's top left."""

    box: Box
    rows: tuple[int, ...]
    folds_across: int
    folds_down: int
    area: int

    @property
    def first_tiles(self) -> int:
        """How many tiles it unfolds to."""
        return self.area >> self.folds_across + self.folds_down

    @property
    def is_rectangle(self) -> bool:
        return self.area == self.box.width * self.box.height

    def unfolded(self, random: Random) -> list[Cell]:
        """One of the smallest groups that fold into this patch."""
        width, height = self.box.width >> self.folds_across, self.box.height >> self.folds_down
        left = random.randrange(0, self.box.width, width)
        top = random.randrange(0, self.box.height, height)
        return [
            (self.box.left + x, self.box.top + y)
            for y in range(top, top + height)
            for x in range(left, left + width)
            if self.rows[y] >> x & 1
        ]


def patchwork(width: int, height: int, count: int, random: Random) -> list[Patch]:
    """Cuts the grid into `count` patches, or fewer if cuts fail."""
    patches = [_patch(0, 0, ((1 << width) - 1,) * height)]
    for _ in range(count - 1):
        (whole,) = random.choices(patches, list(map(_need_of_a_cut, patches)))
        if parts := _best_cut(whole, random):
            patches.remove(whole)
            patches += parts
    return patches


def _need_of_a_cut(patch: Patch) -> int:
    """A patch is cut for being large, and all the sooner if it unfolds badly.

    A notched one that unfolds well is left alone if possible, since its parts seldom do.
    """
    if not patch.is_rectangle and _has_few_tiles(patch):
        return 1
    return patch.area * patch.first_tiles


def with_holes(patches: list[Patch], random: Random) -> list[Patch]:
    """The same patches, but for a few cells that are notched out of one, if any has room."""
    most_holes = MOST_HOLES * sum(patch.area for patch in patches)
    for _ in range(CUTS_TRIED):
        whole = random.choice(patches)
        for part in _parts(whole, _notch(whole, random)):
            if whole.area - part.area <= most_holes and _has_few_tiles(part):
                return [part if patch is whole else patch for patch in patches]
    return patches


def _has_few_tiles(patch: Patch) -> bool:
    return patch.first_tiles <= min(FEW_TILES, patch.area // 2)


def _parts(whole: Patch, stencil: list[int]) -> list[Patch]:
    """What lies inside the stencil and what lies outside, or nothing if it does not cut."""
    inside = [row & mask for row, mask in zip(whole.rows, stencil, strict=True)]
    outside = [row & ~mask for row, mask in zip(whole.rows, stencil, strict=True)]
    if not any(inside) or not any(outside):
        return []
    return [_patch(whole.box.left, whole.box.top, tuple(rows)) for rows in (inside, outside)]


def _best_cut(whole: Patch, random: Random) -> list[Patch]:
    best: list[Patch] = []
    for tried in range(CUTS_TRIED):
        # Straight cuts succeed more often, so they wait until the notches have had their turn.
        cutter = _notch if tried < CUTS_TRIED // 2 else _straight_cut
        parts = _parts(whole, cutter(whole, random))
        if not parts:
            continue
        if all(map(_has_few_tiles, parts)):
            return parts
        best = min(best or parts, parts, key=lambda cut: sum(part.first_tiles for part in cut))
    return best


def _straight_cut(whole: Patch, random: Random) -> list[int]:
    """The cells on one side of a line. The line is often a power of two from an edge, since such
    a length unfolds to a single cell."""
    width, height = whole.box.width, whole.box.height
    upright = random.random() < 0.5
    length = width if upright else height
    power = 1 << random.randrange(length.bit_length())
    at = random.choice((power, length - power, random.randint(0, length)))
    return [(1 << at) - 1] * height if upright else [(1 << width) - 1] * at + [0] * (height - at)


def _notch(whole: Patch, random: Random) -> list[int]:
    """Corners cut from the folded patch, and so repeated across it as in a paper snowflake."""
    across = random.randint(max(whole.folds_across - 2, 0), whole.folds_across)
    down = random.randint(max(whole.folds_down - 2, 0), whole.folds_down)
    width, height = whole.box.width >> across, whole.box.height >> down
    left = (1 << random.randint(1, max(width - 1, 1))) - 1
    right = (1 << width) - 1 - left
    upper, lower = random.choice([(left, 0), (right, 0), (0, left), (0, right), (left, right)])
    for _ in range(across):
        upper, lower = (row | _mirrored(row, width) << width for row in (upper, lower))
        width *= 2
    split = random.randint(1, max(height - 1, 1))
    rows = [upper] * split + [lower] * (height - split)
    for _ in range(down):
        rows += rows[::-1]
    return rows


@lru_cache(maxsize=4096)
def _mirrored(row: int, width: int) -> int:
    return int(f"{row:0{width}b}"[::-1], 2)


@lru_cache(maxsize=2048)  # A small patch has few cuts, so the same ones are tried often.
def _patch(left: int, top: int, rows: tuple[int, ...]) -> Patch:
    """The patch of these cells, of which there is at least one."""
    used = [y for y, row in enumerate(rows) if row]
    columns = reduce(or_, rows)
    margin = (columns & -columns).bit_length() - 1
    box = Box(left + margin, top + used[0], left + columns.bit_length() - 1, top + used[-1])
    trimmed = tuple(row >> margin for row in rows[used[0] : used[-1] + 1])
    folds = _folds_across(set(trimmed), box.width), _folds_down(trimmed)
    return Patch(box, trimmed, *folds, sum(map(int.bit_count, trimmed)))


def _folds_across(rows: set[int], width: int) -> int:
    """A group can have been folded if its halves mirror each other and touch at the crease."""
    half = width // 2
    if width % 2 or not any(row >> half & 1 for row in rows):
        return 0
    if any(row != _mirrored(row, width) for row in rows):
        return 0
    return 1 + _folds_across({row >> half for row in rows}, half)


def _folds_down(rows: tuple[int, ...]) -> int:
    half = len(rows) // 2
    if len(rows) % 2 or not rows[half] or rows != rows[::-1]:
        return 0
    return 1 + _folds_down(rows[half:])
