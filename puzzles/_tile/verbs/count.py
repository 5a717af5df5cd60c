"""Counting solutions: of one selection, or of all in one search."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from puzzles._core.arguments import require_jobs, require_kind
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Count, require_limit
from puzzles._tile.model.challenge import Challenge, problem_of, require_challenge, require_distinct
from puzzles._tile.model.selections import Leave, Selection, selected, selection_of, selections
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search import planner
from puzzles._tile.verbs.reasons import simple_reason

Folder = str | os.PathLike[str] | None
_Counters = tuple[Callable[[Problem, Control], int], Callable[[Problem, Control], list[int]]]


def count(
    challenge: Challenge,
    *,
    leave: Leave = None,
    flip: bool = True,
    distinct: bool = False,
    mirrors_differ: bool = False,
    limit: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    out: Folder = None,
    control: Control | None = None,
) -> Count:
    """The solutions of one selection or, without `leave`, of all together.

    Swapping equal pieces makes no new solution. With `distinct`, nor does a symmetry of the board;
    but with `mirrors_differ` too, a mirror image does.
    A long count can use the Dask cluster at `scheduler`, and keep a ledger in the folder `out`,
    from which the same call resumes.
    """
    require_challenge(challenge)
    control, total = control or Control(), 0
    require_jobs(jobs)
    require_distinct(distinct, mirrors_differ)
    require_limit(limit)
    if limit and (scheduler, out) != (None, None):
        raise InputError("a count with a limit runs on one core, with no scheduler and no ledger")
    if leave is None and challenge.areas:
        if simple_reason(challenge, None, flip):
            return Count(0)
        if limit is None:
            rest: dict[str, Any] = {
                "mirrors_differ": mirrors_differ,
                "jobs": jobs,
                "scheduler": scheduler,
                "out": out,
                "control": control,
            }
            return Count(
                sum(count_by_selection(challenge, flip=flip, distinct=distinct, **rest).values())
            )
    for selection in selections(challenge) if leave is None else [selection_of(challenge, leave)]:
        control.poll()
        problem = selected(challenge, selection, flip)
        # No class has more solutions than the lattice has turns and mirror images.
        largest = 2 * len(problem.lattice.turnings(())) if distinct else 1
        enough = limit and (limit - total) * largest
        with _counters(challenge, problem, jobs, scheduler, out, control) as (counter, _):
            found = planner.count(problem, control, enough) if enough else counter(problem, control)
            total += (
                _classes(problem, not mirrors_differ, found, counter, control)
                if distinct and found != enough
                else found
            )
        if limit and total >= limit:
            return Count(limit, complete=False)
    return Count(total)


def count_by_selection(
    challenge: Challenge,
    *,
    flip: bool = True,
    distinct: bool = False,
    mirrors_differ: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    out: Folder = None,
    control: Control | None = None,
) -> dict[Selection, int]:
    """The count of every selection, in order. A map without areas has the one selection `()`."""
    control = control or Control()
    require_jobs(jobs)
    require_distinct(distinct, mirrors_differ)
    every, whole = selections(challenge), problem_of(challenge, flip)
    with _counters(challenge, whole, jobs, scheduler, out, control) as (counter, tabler):
        table = dict(zip(every, tabler(whole, control), strict=True))
        for selection, total in table.items() if distinct else ():
            control.poll()
            table[selection] = _classes(
                selected(challenge, selection, flip), not mirrors_differ, total, counter, control
            )
    return table


@contextmanager
def _counters(
    challenge: Challenge,
    problem: Problem,
    jobs: int,
    scheduler: str | None,
    out: Folder,
    control: Control,
) -> Iterator[_Counters]:
    """What counts one problem, and what a table."""
    if scheduler is None and out is None:
        yield partial(planner.count, jobs=jobs), partial(planner.table, jobs=jobs)
        return
    from puzzles._jobs.ledger import Ledger  # Slow to import.
    from puzzles._tile.search.counting.long_count import LongCount, job_of, task_farm

    require_kind(scheduler, str | None, "a scheduler's address, as text")
    require_kind(out, str | os.PathLike | None, "a folder's path")
    with (
        Ledger(out, "count", job_of(problem)) as ledger,
        task_farm(jobs, scheduler, control) as farm,
    ):
        long = LongCount(ledger, farm, jobs, sorted(challenge.invalid))
        yield long.count, long.table


def _classes(
    problem: Problem,
    mirrors: bool,
    total: int,
    counter: Callable[[Problem, Control], int],
    control: Control,
) -> int:
    # Slow to import.
    from puzzles._tile.search.counting.distinct import count_classes

    return count_classes(problem, mirrors, total, lambda part: counter(part, control), control)
