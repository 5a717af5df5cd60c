"""Counting solutions: of one selection, or of all in one search."""

from puzzles._core.arguments import require_jobs
from puzzles._core.cells import FLIPS, TURNS, Shape
from puzzles._core.control import Control
from puzzles._core.outcomes import Count, require_limit
from puzzles._tile.model import Challenge, Leave, Selection, open_cells, selection_of, selections
from puzzles._tile.search.cover import Cover, cover_of, why_never_solvable
from puzzles._tile.search.distinct import merge_alike
from puzzles._tile.search.tally import count_cover, count_table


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
    require_limit(limit)
    if leave is None and why_never_solvable(challenge, flip):
        return Count(0)
    if leave is None and limit is None:
        table = count_by_selection(
            challenge, flip=flip, distinct=distinct, jobs=jobs, control=control
        )
        return Count(sum(table.values()))
    total, whole = 0, cover_of(challenge, flip)
    for selection in selections(challenge) if leave is None else [selection_of(challenge, leave)]:
        control.poll()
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
    counts = count_table(whole, frozenset(), challenge.areas, challenge.invalid, jobs, control)
    table = dict(zip(every, counts, strict=True))
    for selection, total in table.items() if distinct else ():
        control.poll()
        if total:
            opened = open_cells(challenge, selection)
            table[selection] = merge_alike(
                challenge, whole.without(opened), opened, total, jobs, control
            )
    return table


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
    return merge_alike(challenge, cover, opened, total, jobs, control)
