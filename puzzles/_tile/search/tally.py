"""Counts from the search: of one cover, or of every selection in one go."""

from collections.abc import Callable, Sequence
from functools import partial
from math import gcd, prod

from puzzles._core.cells import Cell, Shape
from puzzles._core.control import Control
from puzzles._native.tile import MAX_AREAS, Search
from puzzles._tile.model import Area
from puzzles._tile.search.cover import Cover, can_add_up, obstacle, sweep_orders
from puzzles._tile.search.symmetry import pinned_starts


def count_cover(cover: Cover, limit: int | None, jobs: int, control: Control) -> int:
    """The number of solutions, or any number from `limit` up if there are that many."""
    if not cover.cells:
        return 1
    if obstacle(cover):
        return 0
    try:
        return _count_once(cover, limit, jobs, control)
    except OverflowError:
        moves = len(cover.cells) // min(len(kind.shapes[0]) for kind in cover.kinds)
        at_most = sum(len(kind.shapes) for kind in cover.kinds) ** moves
        return _from_remainders(partial(_count_once, cover, None, jobs, control), at_most)


def _count_once(
    cover: Cover, limit: int | None, jobs: int, control: Control, modulus: int = 0
) -> int:
    order = sweep_orders(cover.cells)[0]
    starts = None if limit else pinned_starts(cover, order, control)
    with Search(cover.cells, cover.kinds, order, modulus=modulus) as search:
        if starts is None:
            return search.count(limit, jobs, control)
        total = 0
        for index, (kind, cells, weight) in enumerate(starts):
            search.begin(cells, kind)
            total += weight * search.count(None, jobs, control._part(index, len(starts)))
        return total


def _from_remainders(count_modulo: Callable[[int], int], at_most: int) -> int:
    """A count too large for the search's counters, by the Chinese remainder theorem."""
    total, known_modulo, modulus = 0, 1, 2**32
    while known_modulo <= at_most:
        modulus -= 1
        if gcd(modulus, known_modulo) == 1:
            missing = (count_modulo(modulus) - total) * pow(known_modulo, -1, modulus) % modulus
            total, known_modulo = total + missing * known_modulo, known_modulo * modulus
    return total


def count_table(
    whole: Cover, opened: Shape, areas: Sequence[Area], invalid: Shape, jobs: int, control: Control
) -> list[int]:
    """The counts for each choice in `areas`, with the cells `opened` so far."""
    cover = whole.without(opened)
    if not opened <= whole.cells:  # A placed piece lies on it.
        return [0] * prod(len(area.cells) for area in areas)
    if not areas:
        return [count_cover(cover, None, jobs, control)]
    listed = [cell for area in areas for cell in area.cells]
    apart = len(set(listed) - opened - invalid) == len(listed)
    if apart and len(areas) <= MAX_AREAS:
        try:
            return _table_in_one_search(cover, areas, jobs, control)
        except OverflowError:
            pass  # Settling an area makes the searches smaller.
    counts: list[int] = []
    for index, cell in enumerate(areas[0].cells):
        part = control._part(index, len(areas[0].cells))
        part.poll()
        counts += count_table(whole, opened | ({cell} - invalid), areas[1:], invalid, jobs, part)
    return counts


def _table_in_one_search(
    cover: Cover, areas: Sequence[Area], jobs: int, control: Control
) -> list[int]:
    size = prod(len(area.cells) for area in areas)
    if not can_add_up(cover.kinds, len(cover.cells) - len(areas)):
        return [0] * size
    steps: list[dict[Cell, int]] = []
    stride = size
    for area in areas:
        stride //= len(area.cells)
        steps.append({cell: stride * index for index, cell in enumerate(area.cells)})
    with Search(cover.cells, cover.kinds, sweep_orders(cover.cells)[0], areas=steps) as search:
        return search.tally(size, jobs, control)
