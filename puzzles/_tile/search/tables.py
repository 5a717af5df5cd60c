"""The count of every selection, from one search where that is possible."""

from collections.abc import Sequence
from math import prod

from puzzles._core.cells import Cell, Shape
from puzzles._core.control import Control
from puzzles._native.tile import MAX_TALLIED_AREAS
from puzzles._tile.model import Area
from puzzles._tile.search.areas import can_add_up
from puzzles._tile.search.counting import count_cover
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.plans import Plan, orders
from puzzles._tile.search.sharing import count_on_threads, on_threads
from puzzles._tile.search.sweeper import Sweeper

_MAX_TALLY_THREADS = 2  # The tally takes up to three times the diagram's memory in each.


def count_on(cover: Cover, jobs: int, control: Control, limit: int | None = None) -> int:
    """`count_cover`, on several threads once the plan is chosen and there is no limit."""

    def on_all_threads(sweeper: Sweeper, control: Control) -> int | None:
        return count_on_threads(sweeper, jobs, control) if sweeper.is_tried else None

    shared = jobs > 1 and limit is None
    return count_cover(cover, control, limit, on_all_threads if shared else None, shared=shared)


def count_table(
    whole: Cover, opened: Shape, areas: Sequence[Area], invalid: Shape, jobs: int, control: Control
) -> list[int]:
    """The counts for each choice in `areas`, with the cells `opened` so far."""
    cover = whole.without(opened)
    if not whole.numbers.keys() >= opened:  # A placed piece lies on it.
        return [0] * prod(len(area.cells) for area in areas)
    if not areas:
        return [count_on(cover, jobs, control)]
    listed = [cell for area in areas for cell in area.cells]
    apart = len(set(listed) - opened - invalid) == len(listed)
    if apart and len(areas) <= MAX_TALLIED_AREAS:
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
    if not can_add_up(cover, len(areas)):
        return [0] * size
    steps: list[dict[Cell, int]] = []
    stride = size
    for area in areas:
        stride //= len(area.cells)
        steps.append({cell: stride * index for index, cell in enumerate(area.cells)})
    encoding = Encoding(cover.narrowed([len(areas)]), steps)
    with Sweeper(encoding, control, Plan(next(orders(cover))), shared=jobs > 1) as sweeper:
        if jobs > 1:
            count_on_threads(sweeper, jobs, control)
        parts = min(jobs, _MAX_TALLY_THREADS)
        shares = on_threads(
            lambda part, own: sweeper.sweep.tally(own, size, part, parts),
            range(parts),
            parts,
            control,
        )
        return list(map(sum, zip(*shares, strict=True)))
