"""Searches a pool for the sets of pieces that solve a board, on every date if it has dates."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from math import ceil
from threading import local
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzles._core.arguments import require_jobs, require_path
from puzzles._core.control import Control
from puzzles._core.errors import InputError, WrongType
from puzzles._core.outcomes import require_limit
from puzzles._tile.design.dead_dates import dead_dates
from puzzles._tile.design.pool import Sets
from puzzles._tile.design.set_tester import Found, SetTester
from puzzles._tile.design.specification import Specification, specification_for
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.selections import Selection

if TYPE_CHECKING:
    from puzzles._tile.design.set_files import SetFiles

SETS_PER_TASK = 64
SAMPLED_SETS = 20

Folder = str | os.PathLike[str] | None

_this_thread = local()  # A worker keeps its tester from task to task.


class Design(NamedTuple):
    """A set that solves every date. Its `hardest` date has the `fewest` solutions.

    `total` is over all dates, and `file` is its path, where files were asked for.
    """

    pieces: tuple[Shape, ...]
    fewest: int
    hardest: Selection
    total: int
    file: str | None


def design(
    challenge: Challenge,
    pool: Iterable[Collection[Cell]],
    *,
    flip: bool = True,
    distinct: bool = False,
    mirrors_differ: bool = False,
    unique: bool = False,
    limit: int | None = None,
    on_found: Callable[[Design], object] | None = None,
    out: Folder = None,
    jobs: int = 1,
    scheduler: str | None = None,
    control: Control | None = None,
) -> list[Design]:
    """The sets from `pool` that solve every real date on the map's board, or every selection if it
    is no calendar. The set whose hardest date has the most solutions comes first.

    `distinct` counts up to symmetry, and `unique` keeps the sets that then have just one solution.
    The search ends after `limit` sets, and tells `on_found` of each. With `out`, each is saved
    there when it is found, in the form of the challenge's own file, and the same call resumes.
    """
    from puzzles._tile.design.set_files import SetFiles  # Other commands start sooner without it.

    require_limit(limit)
    require_jobs(jobs)
    require_path(out, "a folder's path", optional=True)
    if not (on_found is None or callable(on_found)):
        raise WrongType("expected a function as on_found")
    control = control or Control()
    spec = specification_for(challenge, pool, flip, distinct, mirrors_differ, unique)
    spec = as_begun(spec, out)
    if not spec.sets.total or dead_dates(spec, control):
        return []
    search = Search(spec, SetFiles(spec, challenge), out, limit, on_found)
    search.run(jobs, scheduler, control)
    return search.ranking()


class Search:
    """What it has found, among the sets that it has `tried`, stays at hand if it is stopped."""

    def __init__(
        self,
        spec: Specification,
        files: "SetFiles",
        out: Folder,
        limit: int | None,
        on_found: Callable[[Design], object] | None,
    ) -> None:
        self._spec = spec
        self._files = files
        self._out = out
        self._limit = limit
        self._on_found = on_found
        self._designs: list[Design] = []
        self._waiting: dict[int, tuple[range, list[Found]]] = {}
        self.tried = 0

    def ranking(self) -> list[Design]:
        return sorted(self._designs, key=lambda d: (-d.fewest, -d.total, [*map(sorted, d.pieces)]))

    def run(self, jobs: int, scheduler: str | None, control: Control) -> None:
        from puzzles._jobs.farm import Farm  # Other commands start sooner without these.
        from puzzles._jobs.ledger import Ledger

        spec = self._spec
        total = spec.sets.total
        job = _job(spec)
        done = bytearray(ceil(total / SETS_PER_TASK))
        with ExitStack() as running:
            running.callback(vars(_this_thread).clear)
            ledger = running.enter_context(Ledger(self._out, "design", job))
            sets_each = 0 if self._limit else total // jobs
            work = partial(_try_sets, spec, str(job), sets_each)
            farm = running.enter_context(Farm(work, jobs, scheduler, control))
            is_sound = partial(_is_sound, spec, frozenset(spec.dates), done, control)
            for record in ledger.records({"task", "found"}, is_sound=is_sound):
                done[record["task"]] = True
                self._take(self._sets_of(record["task"]), record["found"])
            # On this thread, each set is a batch, so that it is shown as soon as it is found.
            step = SETS_PER_TASK if jobs > 1 or scheduler else 1
            of_task: list[Found] = []
            for batch, found in farm.run(self._batches(done, step)):
                of_task += found
                task = batch.start // SETS_PER_TASK
                if batch.stop == self._sets_of(task).stop:
                    ledger.add({"task": task, "found": of_task})
                    of_task = []
                self._take(batch, found)
                if self.is_full:
                    break
                control.poll(fraction=self.tried / total)

    @property
    def is_full(self) -> bool:
        return len(self._designs) == self._limit

    def _sets_of(self, task: int) -> range:
        return range(self._spec.sets.total)[task * SETS_PER_TASK : (task + 1) * SETS_PER_TASK]

    def _batches(self, done: bytearray, step: int) -> Iterator[range]:
        for task in (task for task, is_done in enumerate(done) if not is_done):
            sets = self._sets_of(task)
            for first in range(0, len(sets), step):
                if self.is_full:
                    return
                yield sets[first : first + step]

    def _take(self, batch: range, found: list[Found]) -> None:
        """Towards a limit, batches are taken in order, so that every run keeps the same sets."""
        turn = batch.start if self._limit else self.tried
        self._waiting[turn] = batch, found
        while self.tried in self._waiting and not self.is_full:
            batch, found = self._waiting.pop(self.tried)
            for number, fewest, hardest, total in found:
                self._keep(number, fewest, hardest, total)
                if self.is_full:
                    batch = range(batch.start, number + 1)
                    break
            self.tried += len(batch)

    def _keep(self, number: int, fewest: int, hardest: Selection, total: int) -> None:
        pieces = self._spec.sets[number]
        path = None if self._out is None else self._files.save(self._out, pieces, fewest)
        self._designs.append(Design(pieces, fewest, tuple(hardest), total, path))
        if self._on_found:
            self._on_found(self._designs[-1])


def as_begun(spec: Specification, out: Folder) -> Specification:
    """Release 1 numbered the sets with the misfits among them, so its ledgers go on that way."""
    from puzzles._jobs.ledger import ledger_path

    if out is None or not spec.misfits:
        return spec
    try:
        sets = Sets([*Counter(dict(spec.sets.stock)).elements(), *spec.misfits], spec.sets.area)
    except InputError:  # With too many sets, no such job was begun.
        return spec
    whole = spec._replace(sets=sets, misfits=())
    return whole if os.path.exists(ledger_path(out, "design", _job(whole))) else spec


def _job(spec: Specification) -> dict[str, object]:
    """It names the ledger, so it must never change."""
    from puzzles._tile.design.set_files import layout

    job = {"board": layout(spec.board), "stock": spec.sets.stock, "flip": spec.flip}
    rules = {at: True for at in ("distinct", "mirrors_differ", "unique") if getattr(spec, at)}
    return job | rules | {"sets_per_task": SETS_PER_TASK}


def failing_dates(spec: Specification, control: Control) -> tuple[Counter[Selection], int]:
    """How many sets of a sample fail on each date, and the size of the sample."""
    total, tester = spec.sets.total, SetTester(spec)
    sample = {(2 * n + 1) * total // (2 * SAMPLED_SETS) for n in range(SAMPLED_SETS)}
    failures = (date for number in sorted(sample) for date in tester.failures(number, control))
    return Counter(failures), len(sample)


def _try_sets(
    spec: Specification, job: str, sets_each: int, batch: range, control: Control
) -> list[Found]:
    if getattr(_this_thread, "job", None) != job:
        _this_thread.job = job
        _this_thread.tester = SetTester(spec, sets_each)
    tester: SetTester = _this_thread.tester
    return list(filter(None, (tester.result(number, control) for number in batch)))


def _is_sound(
    spec: Specification,
    dates: Collection[Selection],
    done: bytearray,
    control: Control,
    record: dict[str, Any],
) -> bool:
    """Whether a ledger's record could be a task's result. Each hardest date is counted again,
    which is a small part of the work that found it."""
    task, found = record["task"], record["found"]
    if type(task) is not int or task not in range(len(done)) or done[task]:
        return False
    if not isinstance(found, list):
        return False
    first = task * SETS_PER_TASK
    end = min(first + SETS_PER_TASK, spec.sets.total)
    for entry in found:
        match entry:
            case [int(number), int(fewest), list(date), int(total)] if (
                first <= number < end
                and 0 < fewest * len(dates) <= total
                and all(type(each) is int for each in date)
                and tuple(date) in dates
                and spec.solutions(number, tuple(date), control) == fewest
            ):
                first = number + 1
            case _:
                return False
    return True
