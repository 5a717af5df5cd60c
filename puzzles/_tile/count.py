"""Counting solutions: of one selection, or of all in one search."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from puzzles._core.arguments import require_jobs, require_kind
from puzzles._core.cells import Shape
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Count, require_limit
from puzzles._tile.model import Area, Challenge, require_challenge
from puzzles._tile.obstacles import simple_reason
from puzzles._tile.search.cover import Cover, cover_of
from puzzles._tile.search.tables import Crew
from puzzles._tile.selections import Leave, Selection, open_cells, selection_of, selections

_LARGEST_CLASS = 12  # A hexagon has this many symmetries.

Folder = str | os.PathLike[str] | None


def count(
    challenge: Challenge,
    *,
    leave: Leave = None,
    flip: bool = True,
    distinct: bool = False,
    limit: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    out: Folder = None,
    control: Control | None = None,
) -> Count:
    """The solutions of one selection or, without `leave`, of all together.

    Swapping equal pieces makes no new solution. With `distinct`, nor does a symmetry of the board.
    A long count can use the Dask cluster at `scheduler`, and keep a ledger in the folder `out`,
    from which the same call resumes.
    """
    require_challenge(challenge)
    control = control or Control()
    require_jobs(jobs)
    require_limit(limit)
    if limit and (scheduler, out) != (None, None):
        raise InputError("a count with a limit runs on one core, with no scheduler and no ledger")
    if leave is None and simple_reason(challenge, None, flip):
        return Count(0)
    if leave is None and limit is None:
        table = count_by_selection(
            challenge,
            flip=flip,
            distinct=distinct,
            jobs=jobs,
            scheduler=scheduler,
            out=out,
            control=control,
        )
        return Count(sum(table.values()))
    total, whole = 0, cover_of(challenge, flip)
    for selection in selections(challenge) if leave is None else [selection_of(challenge, leave)]:
        control.poll()
        opened = open_cells(challenge, selection)
        if whole.numbers.keys() >= opened:
            enough = limit and (limit - total) * (_LARGEST_CLASS if distinct else 1)
            cover = whole.without(opened)
            with _crew(cover, (), jobs, scheduler, out, control) as crew:
                found = crew.count(cover, control, enough)
                if distinct and found != enough:
                    found = _classes(challenge, whole, opened, found, crew, control)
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
    scheduler: str | None = None,
    out: Folder = None,
    control: Control | None = None,
) -> dict[Selection, int]:
    """The count of every selection, in order. A map without areas has the one selection `()`."""
    control = control or Control()
    require_jobs(jobs)
    every, whole = selections(challenge), cover_of(challenge, flip)
    with _crew(whole, challenge.areas, jobs, scheduler, out, control) as crew:
        counts = crew.table(whole, challenge.areas, challenge.invalid, control)
        table = dict(zip(every, counts, strict=True))
        for selection, total in table.items() if distinct else ():
            control.poll()
            opened = open_cells(challenge, selection)
            table[selection] = _classes(challenge, whole, opened, total, crew, control)
    return table


def _crew(
    whole: Cover,
    areas: Sequence[Area],
    jobs: int,
    scheduler: str | None,
    out: Folder,
    control: Control,
) -> AbstractContextManager[Crew]:
    if scheduler is None and out is None:
        return nullcontext(Crew(jobs))
    from puzzles._tile.search.long_count import long_crew  # Slow to import.

    require_kind(scheduler, str | None, "a scheduler's address, as text")
    require_kind(out, str | os.PathLike | None, "a folder's path")
    return long_crew(whole, areas, jobs, scheduler, out, control)


def _classes(
    challenge: Challenge, whole: Cover, opened: Shape, total: int, crew: Crew, control: Control
) -> int:
    """How many of a selection's `total` solutions are distinct."""
    from puzzles._tile.search.distinct import board_symmetries, count_classes  # Slow to import.

    group = board_symmetries(challenge, opened) if total else []
    if not group:
        return total
    cover = whole.without(opened)
    return count_classes(cover, group, total, lambda part: crew.count(part, control), control)
