"""Counting solutions: of one selection, or of all in one search."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from puzzles._core.arguments import require_jobs, require_kind, require_path
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Count, require_limit
from puzzles._tile.model.challenge import Challenge, as_played, problem_of, require_distinct
from puzzles._tile.model.selections import Leave, Selection, problem_for, selected, selections
from puzzles._tile.rules.problem import Copies, Problem
from puzzles._tile.rules.proofs import Proof
from puzzles._tile.search.counting import scheduler
from puzzles._tile.search.counting.scheduler import Total
from puzzles._tile.search.symmetry import count_of_turns
from puzzles._tile.verbs.reasons import simple_reason

Folder = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Method:
    """Which solutions count as one, and where the work is done."""

    distinct: bool = False
    mirrors_differ: bool = False
    jobs: int = 1
    scheduler: str | None = None
    out: Folder = None
    buildable: bool = False

    def __post_init__(self) -> None:
        require_jobs(self.jobs)
        require_distinct(self.distinct, self.mirrors_differ)
        require_kind(self.scheduler, str | None, "a scheduler's address, as text")
        require_path(self.out, "a folder's path", optional=True)

    @property
    def keeps_records(self) -> bool:
        """Whether the count is cut into tasks, for a cluster or a ledger."""
        return self.scheduler is not None or self.out is not None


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
    buildable: bool = False,
) -> Count:
    """The solutions of one selection or, without `leave`, of all together.

    Swapping equal pieces makes no new solution. With `distinct`, nor does a symmetry of the board;
    but with `mirrors_differ` too, a mirror image does. With `buildable`, locked ones are left out.
    A long count can use the Dask cluster at `scheduler`, and keep a ledger in the folder `out`,
    from which the same call resumes.
    """
    challenge = as_played(challenge, flip)
    control = control or Control()
    method = Method(distinct, mirrors_differ, jobs, scheduler, out, buildable)
    found, _ = count_or_prove(challenge, leave, limit, method, control)
    return found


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
    method = Method(distinct, mirrors_differ, jobs, scheduler, out)
    return table_of(as_played(challenge, flip), method, control or Control())


def count_or_prove(
    challenge: Challenge, leave: Leave, limit: int | None, method: Method, control: Control
) -> tuple[Count, Proof | None]:
    """The count, and the proof that there is no solution if that is what settled it."""
    require_limit(limit)
    if limit and method.keeps_records:
        raise InputError("a count with a limit runs on one core, with no scheduler and no ledger")
    if method.buildable and challenge.lattice.slides:
        total = _count_buildable(problem_for(challenge, leave), limit, method, control)
        return Count(total, complete=total != limit), None
    if leave is not None or not challenge.areas:
        problem = problem_for(challenge, leave)
        total, proof = _count_one(challenge, problem, limit, method, control)
        return Count(total, complete=total != limit), proof
    if simple_reason(challenge, None):
        return Count(0), None
    if limit is None:
        return Count(sum(table_of(challenge, method, control).values())), None
    total = 0
    for selection in selections(challenge):
        control.poll()
        problem = selected(challenge, selection)
        total += _count_one(challenge, problem, limit - total, method, control).solutions
        if total == limit:
            return Count(limit, complete=False), None
    return Count(total), None


def table_of(challenge: Challenge, method: Method, control: Control) -> dict[Selection, int]:
    every = selections(challenge)
    whole = problem_of(challenge)
    with _counter(challenge, whole, method, control) as counter:
        table = dict(zip(every, counter.table(whole, control), strict=True))
        if method.distinct:
            for selection, total in table.items():
                control.poll()
                problem = selected(challenge, selection)
                table[selection] = _classes(problem, total, method, counter, control)
    return table


def distinct_among(challenge: Challenge, total: int, control: Control) -> int:
    """Of a challenge without areas that has `total` solutions."""
    return _classes(problem_of(challenge), total, Method(distinct=True), _InMemory(1), control)


def equal_pieces(challenge: Challenge) -> list[list[str]]:
    """The groups of pieces that were given different names, and that a count takes as one."""
    groups = []
    for kind in problem_of(challenge).kinds:
        pieces = (challenge.pieces[index] for index in kind.members)
        names = [piece.name for piece in pieces if isinstance(piece, Copies) and piece.name]
        if len(names) > 1:
            groups.append(names)
    return groups


def _count_buildable(problem: Problem, limit: int | None, method: Method, control: Control) -> int:
    from puzzles._tile.search.building.buildable import count_buildable  # Slow to import.

    if method.keeps_records:
        raise InputError(
            "a count of what can be built runs on one core, with no scheduler or ledger"
        )
    return count_buildable(problem, method.distinct, not method.mirrors_differ, limit, control)


def _count_one(
    challenge: Challenge, problem: Problem, limit: int | None, method: Method, control: Control
) -> Total:
    """Of one selection, and at most `limit`."""
    enough = limit
    if limit and method.distinct:
        # No class has more solutions than the lattice has turns and mirror images.
        enough = limit * 2 * count_of_turns(problem.lattice)
    with _counter(challenge, problem, method, control) as counter:
        if enough:
            total, proof = scheduler.count(problem, control, enough)
        else:
            total, proof = counter.count(problem, control)
        if method.distinct and total != enough:
            total = _classes(problem, total, method, counter, control)
    return Total(min(total, limit) if limit else total, proof)


class _Counter(Protocol):
    def count(self, problem: Problem, control: Control) -> Total: ...

    def table(self, problem: Problem, control: Control) -> list[int]: ...


@dataclass(frozen=True)
class _InMemory:
    """Counts on this machine's threads, and keeps no ledger."""

    jobs: int

    def count(self, problem: Problem, control: Control) -> Total:
        return scheduler.count(problem, control, jobs=self.jobs)

    def table(self, problem: Problem, control: Control) -> list[int]:
        from puzzles._tile.search.counting.tables import table  # Slow to import.

        return table(problem, control, self.jobs)


@contextmanager
def _counter(
    challenge: Challenge, problem: Problem, method: Method, control: Control
) -> Iterator[_Counter]:
    if not method.keeps_records:
        yield _InMemory(method.jobs)
        return
    from puzzles._jobs.ledger import Ledger  # Slow to import.
    from puzzles._tile.search.counting.long_count import LongCount, job_of, task_farm

    with (
        Ledger(method.out, "count", job_of(problem)) as ledger,
        task_farm(method.jobs, method.scheduler, control) as farm,
    ):
        yield LongCount(ledger, farm, method.jobs, sorted(challenge.invalid))


def _classes(
    problem: Problem, total: int, method: Method, counter: _Counter, control: Control
) -> int:
    from puzzles._tile.search.counting.distinct import count_classes  # Slow to import.

    def count_part(part: Problem) -> int:
        return counter.count(part, control).solutions

    return count_classes(problem, not method.mirrors_differ, total, count_part, control)
