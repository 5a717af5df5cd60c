"""Reasons for having no solution that take only adding up, or a look at one piece."""

from functools import lru_cache

from puzzles._core.text import plural
from puzzles._tile.search.cover import Cover, Kind


@lru_cache(maxsize=64)
def areas_of(kinds: tuple[Kind, ...], largest: int) -> int:
    """A bit for each number of cells, up to `largest`, that the kinds can cover between them."""
    owed = sum(kind.size * kind.least for kind in kinds)
    if owed > largest or any(kind.least > kind.most for kind in kinds):
        return 0
    sums, every = 1 << owed, (2 << largest) - 1
    for kind in kinds:
        spare, batch = kind.most - kind.least, 1
        while spare:  # Batches of 1, 2, 4... copies make every number of them.
            batch = min(batch, spare)
            sums = (sums | sums << batch * kind.size) & every
            spare, batch = spare - batch, 2 * batch
    return sums


def can_add_up(cover: Cover, left_open: int = 0) -> bool:
    area = len(cover.cells) - left_open
    return area >= 0 and bool(areas_of(cover.kinds, len(cover.cells)) >> area & 1)


def area_reason(cover: Cover, left_open: int = 0) -> str:
    if can_add_up(cover, left_open):
        return ""
    cells = len(cover.cells) - left_open
    if (total := sum(kind.size * kind.most for kind in cover.kinds)) < cells:
        return f"the pieces cover only {total:,} of {plural(cells, 'cell')}"
    if (total := sum(kind.size * kind.least for kind in cover.kinds)) > cells:
        return f"the pieces have {plural(total, 'cell')}, and the board only {cells:,}"
    return f"no choice of pieces adds up to {plural(cells, 'cell')}"


def misfit(cover: Cover) -> Kind | None:
    """A kind that must be used, and that fits nowhere."""
    for kind in cover.narrowed().kinds:
        if kind.least > 0 and next(cover.placements(kind), None) is None:
            return kind
    return None
