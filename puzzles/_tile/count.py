"""Counting solutions: of one selection, or of all in one search."""

from puzzles._core.arguments import require_jobs
from puzzles._core.cells import Shape
from puzzles._core.control import Control
from puzzles._core.outcomes import Count, require_limit
from puzzles._tile.model import Challenge, require_challenge
from puzzles._tile.obstacles import simple_reason
from puzzles._tile.search.cover import Cover, cover_of
from puzzles._tile.search.tables import count_on, count_table
from puzzles._tile.selections import Leave, Selection, open_cells, selection_of, selections

_LARGEST_CLASS = 12  # A hexagon has this many symmetries.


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
    require_challenge(challenge)
    control = control or Control()
    require_jobs(jobs)
    require_limit(limit)
    if leave is None and simple_reason(challenge, None, flip):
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
        if whole.numbers.keys() >= opened:
            enough = limit and (limit - total) * (_LARGEST_CLASS if distinct else 1)
            found = count_on(whole.without(opened), jobs, control, enough)
            if distinct and found != enough:
                found = classes(challenge, whole, opened, found, jobs, control)
            total += found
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
        opened = open_cells(challenge, selection)
        table[selection] = classes(challenge, whole, opened, total, jobs, control)
    return table


def classes(
    challenge: Challenge, whole: Cover, opened: Shape, total: int, jobs: int, control: Control
) -> int:
    """How many of a selection's `total` solutions are distinct."""
    from puzzles._tile.search.distinct import board_symmetries, count_classes  # Slow to import.

    group = board_symmetries(challenge, opened) if total else []
    if not group:
        return total
    cover = whole.without(opened)
    return count_classes(cover, group, total, lambda part: count_on(part, jobs, control), control)
