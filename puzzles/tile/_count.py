"""Counting solutions: of one selection, or of all in one search."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import gcd, prod

from puzzles.core._cells import FLIPS, TURNS, Cell, Shape
from puzzles.core._control import Control
from puzzles.core._errors import InputError
from puzzles.core._options import require_jobs
from puzzles.core._outcomes import Count
from puzzles.native._tile import MAX_AREAS, Search
from puzzles.tile._cover import Cover, can_add_up, cover_of, obstacle, sweep_orders
from puzzles.tile._model import (
    Area,
    Challenge,
    Leave,
    Selection,
    open_cells,
    placed_pieces,
    selection_of,
    selections,
)
from puzzles.tile._symmetry import (
    Move,
    Symmetry,
    count_symmetric,
    image,
    mirror_closed,
    pinned_starts,
    symmetries,
)


def count(
    challenge: Challenge,
    *,
    leave: Leave = None,
    flip: bool = True,
    distinct: bool = False,
    limit: int | None = None,
    jobs: int = 1,
    control: Control | None = None,
) -> Count:
    """The solutions of one selection or, without `leave`, of all together.

    Swapping equal pieces makes no new solution. With `distinct`, nor does a symmetry of the board.
    """
    control = control or Control()
    require_jobs(jobs)
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    if leave is None and limit is None:
        options = {"flip": flip, "distinct": distinct}
        return Count(
            sum(count_by_selection(challenge, jobs=jobs, control=control, **options).values())
        )
    total, whole = 0, cover_of(challenge, flip)
    for selection in selections(challenge) if leave is None else [selection_of(challenge, leave)]:
        opened = open_cells(challenge, selection)
        total += _count_opened(
            challenge, whole, opened, distinct, limit and limit - total, jobs, control
        )
        if limit and total >= limit:
            return Count(limit, complete=False)
    return Count(total)


def count_by_selection(
    challenge: Challenge,
    *,
    flip: bool = True,
    distinct: bool = False,
    jobs: int = 1,
    control: Control | None = None,
) -> dict[Selection, int]:
    """The count of every selection, in order. A map without areas has the one selection `()`."""
    control = control or Control()
    require_jobs(jobs)
    every, whole = selections(challenge), cover_of(challenge, flip)
    counts = _table(whole, frozenset(), challenge.areas, challenge.invalid, jobs, control)
    table = dict(zip(every, counts, strict=True))
    for selection, total in table.items() if distinct else ():
        control.poll()
        if total:
            opened = open_cells(challenge, selection)
            table[selection] = _merge_alike(
                challenge, whole.without(opened), opened, total, jobs, control
            )
    return table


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


def _table(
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
        counts += _table(whole, opened | ({cell} - invalid), areas[1:], invalid, jobs, part)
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


def _count_opened(
    challenge: Challenge,
    whole: Cover,
    opened: Shape,
    distinct: bool,
    limit: int | None,
    jobs: int,
    control: Control,
) -> int:
    if not opened <= whole.cells:
        return 0
    cover = whole.without(opened)
    if not distinct:
        return count_cover(cover, limit, jobs, control)
    # A class has at most eight members, so this many solutions settle the limit.
    enough = limit and len(TURNS + FLIPS) * limit
    total = count_cover(cover, enough, jobs, control)
    if total == 0 or (enough and total >= enough):
        return total
    return _merge_alike(challenge, cover, opened, total, jobs, control)


def _merge_alike(
    challenge: Challenge, cover: Cover, opened: Shape, total: int, jobs: int, control: Control
) -> int:
    """The number of classes among `total` solutions, by Burnside's lemma: the mean, over the
    symmetries, of the solutions that each leaves unchanged."""
    if not cover.cells:
        return total
    placed = set(placed_pieces(challenge).values())

    def kept_by(moves: Sequence[Move]) -> Iterator[Symmetry]:
        for symmetry in symmetries(challenge.board - opened, moves):
            if {image(symmetry, cells) for cells in placed} == placed:
                yield symmetry

    def classes(stock: Cover, solutions: int, others: list[Symmetry]) -> int:
        unchanged = sum(count_symmetric(stock, symmetry, control) for symmetry in others)
        return (solutions + unchanged) // (1 + len(others))

    turns, flips = list(kept_by(TURNS[1:])), list(kept_by(FLIPS))
    if not flips:
        return classes(cover, total, turns)
    closed = mirror_closed(cover)
    if closed.kinds == cover.kinds:
        return classes(cover, total, turns + flips)
    # Without flips, only the solutions within `closed` have a mirror image that is one too.
    mirrored = count_cover(closed, None, jobs, control)
    merged = classes(closed, mirrored, turns) - classes(closed, mirrored, turns + flips)
    return classes(cover, total, turns) - merged
