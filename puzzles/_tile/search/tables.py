"""The count of every selection, from one search where that is possible."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from math import prod

from puzzles._core.cells import Cell, Shape
from puzzles._core.control import Control
from puzzles._native.tile import MAX_TALLIED_AREAS, Start
from puzzles._tile.model import Area
from puzzles._tile.search.areas import can_add_up
from puzzles._tile.search.counting import count_cover
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.plans import Plan, orders
from puzzles._tile.search.race import MILLISECOND, finish
from puzzles._tile.search.sharing import Part, count_on_threads, count_part, on_threads
from puzzles._tile.search.sweeper import Sweeper

_MAX_TALLY_THREADS = 2  # The tally takes up to three times the diagram's memory in each.
_MOST_CELLS_SHARED = 64  # On a larger board, counts with different open cells share few states.
_SHORT_MEMORY = 1 / 8
_BATCH, _ORDERS_WEIGHED = 256, 4


class Crew:
    """Counts on `jobs` threads."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs

    def count(self, cover: Cover, control: Control, limit: int | None = None) -> int:
        return count_on(cover, self.jobs, control, limit)

    def table(
        self, whole: Cover, areas: Sequence[Area], invalid: Shape, control: Control
    ) -> list[int]:
        return count_table(whole, frozenset(), areas, invalid, self.jobs, control)


def count_on(cover: Cover, jobs: int, control: Control, limit: int | None = None) -> int:
    """`count_cover`, on several threads if it proves long and there is no limit."""

    def on_all_threads(sweeper: Sweeper, control: Control) -> int:
        return count_on_threads(sweeper, jobs, control)

    if limit:
        return count_cover(cover, control, limit)
    return count_cover(
        cover, control, None, on_all_threads, shared=jobs > 1, patience=_patience(jobs)
    )


def _patience(jobs: int) -> int:
    """On one thread, parts bring only a measure of progress, which a short count can spare."""
    return 0 if jobs > 1 else 200 * MILLISECOND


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
    with suppress(OverflowError):  # Then settling an area makes the searches smaller.
        if apart and len(areas) <= MAX_TALLIED_AREAS:
            return _table_in_one_search(cover, areas, jobs, control)
        if cover.cells and len(cover.cells) <= _MOST_CELLS_SHARED:
            choices = (
                frozenset(cells) - opened - invalid for cells in product(*(a.cells for a in areas))
            )
            order = min(islice(orders(cover), _ORDERS_WEIGHED), key=partial(_endings, cover, areas))
            return _table_by_choice(cover, order, choices, jobs, control)
    counts: list[int] = []
    for index, cell in enumerate(areas[0].cells):
        part = control._part(index, len(areas[0].cells))
        part.poll()
        counts += count_table(whole, opened | ({cell} - invalid), areas[1:], invalid, jobs, part)
    return counts


def _endings(cover: Cover, areas: Sequence[Area], order: Sequence[int]) -> int:
    """A measure of how many ways the open cells can fall in the later parts of an order."""
    ways = 1
    for start in (len(order) // 3, len(order) // 2):
        later = {cover.cells[number] for number in order[start:]}
        ways *= prod(len({at if at in later else None for at in area.cells}) for area in areas)
    return ways


def _table_by_choice(
    cover: Cover, order: Sequence[int], choices: Iterable[Shape], jobs: int, control: Control
) -> list[int]:
    """One count for each choice of open cells, on one sweep. Choices that agree on their later
    cells come together, and share all the states beyond their last difference."""
    bits = {cover.cells[number]: 1 << rank for rank, number in enumerate(order)}
    masks = [sum(map(bits.__getitem__, cells)) if bits.keys() >= cells else -1 for cells in choices]
    wanted = sorted(
        mask for mask in set(masks) if mask >= 0 and can_add_up(cover, mask.bit_count())
    )
    if not wanted:
        return [0] * len(masks)
    sizes = sorted({mask.bit_count() for mask in wanted})
    encoding = Encoding(cover.narrowed(sizes), left_open=sizes[-1])
    counts: dict[int, int] = {}
    with Sweeper(
        encoding, control, Plan(order), shared=jobs > 1, memo_share=_SHORT_MEMORY
    ) as sweeper:

        def count_batch(batch: list[int], own: Control) -> dict[int, int]:
            starts = (
                Start([n for rank, n in enumerate(order) if mask >> rank & 1]) for mask in batch
            )
            found = (count_part(sweeper, Part(start, 1), own) for start in starts)
            return dict(zip(batch, found, strict=True))

        batches = (wanted[at : at + _BATCH] for at in range(0, len(wanted), _BATCH))
        for found in on_threads(count_batch, batches, jobs, control):
            counts |= found
            control.poll(fraction=len(counts) / len(wanted))
    return [counts.get(mask, 0) for mask in masks]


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
    with Sweeper(encoding, control, shared=jobs > 1) as sweeper:
        while not sweeper.is_due_to_split(_patience(jobs)):
            sweeper.sweep.count(control, effort=sweeper.slice)
            if not sweeper.sweep.paused:
                break
            finish(sweeper.rest(), control)
        else:
            count_on_threads(sweeper, jobs, control)
        parts = min(jobs, _MAX_TALLY_THREADS)
        shares = on_threads(
            lambda part, own: sweeper.sweep.tally(own, size, part, parts),
            range(parts),
            parts,
            control,
        )
        counts = list(map(sum, zip(*shares, strict=True)))
        # The tally has one placement of the pinned piece of each class. Symmetries give the rest.
        tables = [counts]
        for symmetry in sweeper.plan.symmetries:
            moved = ([step[symmetry.cells[cell]] for cell in step] for step in steps)
            tables.append([counts[sum(parts)] for parts in product(*moved)])
        return list(map(sum, zip(*tables, strict=True)))
