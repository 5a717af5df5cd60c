"""Counts that are cut into tasks, for a cluster to share and a ledger to record.

A record belongs to the count of one cover, and has its `name`. The first holds the plan and the
parts. Each later one holds a task's counts, and is named after that first record, as counts add up
only under one plan. A record whose `seal` does not fit it is passed over, and its work done again.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import product
from math import prod
from typing import Any

from puzzles._core.cells import Shape
from puzzles._core.control import Control
from puzzles._core.errors import NodeLimitReached
from puzzles._jobs.farm import Farm
from puzzles._jobs.ledger import Ledger, digest
from puzzles._native.tile import Start
from puzzles._tile.model import Area
from puzzles._tile.search.counting import count_cover
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.kept_sweep import count_parts
from puzzles._tile.search.plans import Plan
from puzzles._tile.search.sharing import Part, on_threads, split
from puzzles._tile.search.sweeper import Sweeper
from puzzles._tile.search.symmetry import symmetries
from puzzles._tile.search.tables import Crew, count_table

# Each task takes parts from all over the search, which evens the tasks and so the time left.
_MOST_TASKS, _PARTS_WANTED = 256, 2048
_FEWEST_TABLE_TASKS = 32  # A table with fewer selections has each of them cut up.
_PLAN = {"name", "order", "pinned", "motions", "parts", "seal"}
_TASK = {"name", "task", "counts", "seal"}
_NODES_UNCUT = 20_000_000  # A table that takes no more is many times quicker in one search.

_Work = Callable[[Control], list[int]]


@contextmanager
def long_crew(
    whole: Cover,
    areas: Sequence[Area],
    jobs: int,
    scheduler: str | None,
    out: str | os.PathLike[str] | None,
    control: Control,
) -> Iterator[Crew]:
    job = {"cover": _name(whole, [area.cells for area in areas])}
    with Ledger(out, "count", job) as ledger, Farm(_do, 1, scheduler, control) as farm:
        list(farm.run([]))  # A wrong address is reported even if the count turns out to be short.
        yield _LongCrew(jobs, None if scheduler is None else farm, ledger)


class _LongCrew(Crew):
    def __init__(
        self, jobs: int, farm: Farm[tuple[int, _Work], tuple[int, list[int]]] | None, ledger: Ledger
    ) -> None:
        super().__init__(jobs)
        self._farm, self._ledger = farm, ledger
        self._plans: dict[str, Mapping[str, Any]] = {}
        self._done: dict[str, dict[int, list[int]]] = {}
        for record in ledger.records(_PLAN, _TASK):
            if record != _sealed(record):
                continue
            if "task" in record:
                self._done.setdefault(record["name"], {})[record["task"]] = record["counts"]
            else:
                self._plans[record["name"]] = record

    def count(self, cover: Cover, control: Control, limit: int | None = None) -> int:
        name = _name(cover)

        def plan_and_count(sweeper: Sweeper, control: Control) -> int:
            parts, plan = split(sweeper, _PARTS_WANTED, control), sweeper.plan
            sweeper.sweep.close()  # The tasks need the memory.
            self._plans[name] = _sealed(
                {
                    "name": name,
                    "order": list(plan.order),
                    "pinned": plan.pinned,
                    "motions": [symmetry.motion for symmetry in plan.symmetries],
                    "parts": [[*part.start, part.stands_for] for part in parts],
                }
            )
            self._ledger.add(self._plans[name])
            return self.count(cover, control)

        if not (record := self._plans.get(name)):
            return count_cover(cover, control, finisher=plan_and_count)
        group = symmetries(cover.lattice, cover.cells)
        kept = [symmetry for symmetry in group if symmetry.motion in record["motions"]]
        plan = Plan(record["order"], record["pinned"], kept)
        parts = [Part(Start(taken, used), times) for taken, used, times in record["parts"]]
        shares = (parts[first::_MOST_TASKS] for first in range(min(len(parts), _MOST_TASKS)))
        tasks = [partial(count_parts, cover, plan, share) for share in shares]
        return sum(self._run(record["seal"], tasks, control))

    def table(
        self, whole: Cover, areas: Sequence[Area], invalid: Shape, control: Control
    ) -> list[int]:
        settled = len(areas)
        while prod(len(area.cells) for area in areas[: settled - 1]) >= _FEWEST_TABLE_TASKS:
            settled -= 1
        every = product(*(area.cells for area in areas[:settled]))
        choices = [frozenset(cells) - invalid for cells in every]
        if len(choices) < _FEWEST_TABLE_TASKS:
            return [
                self.count(whole.without(opened), control._part(index, len(choices)))
                if whole.numbers.keys() >= opened
                else 0
                for index, opened in enumerate(choices)
            ]
        rest = areas[settled:]
        tasks = [partial(count_table, whole, opened, rest, invalid, 1) for opened in choices]
        name = _name(whole, [area.cells for area in areas], sorted(invalid), settled)
        if name not in self._done:
            with suppress(NodeLimitReached):  # If the limit is the caller's, the tasks meet it too.
                brief = Control(max_nodes=_NODES_UNCUT, parent=control)
                return super().table(whole, areas, invalid, brief)
        return self._run(name, tasks, control)

    def _run(self, name: str, tasks: Sequence[_Work], control: Control) -> list[int]:
        """The counts of all the tasks, in order."""
        done = self._done.setdefault(name, {})
        control.poll(fraction=len(done) / (len(tasks) or 1))
        waiting = [task for task in enumerate(tasks) if task[0] not in done]
        for number, counts in self._results(waiting, control):
            self._ledger.add(_sealed({"name": name, "task": number, "counts": counts}))
            done[number] = counts
            control.poll(fraction=len(done) / len(tasks))
        return [count for number in range(len(tasks)) for count in done[number]]

    def _results(
        self, tasks: Iterable[tuple[int, _Work]], control: Control
    ) -> Iterator[tuple[int, list[int]]]:
        if self._farm:
            return (result for _, result in self._farm.run(tasks))
        return on_threads(_do, tasks, self.jobs, control)


def _do(task: tuple[int, _Work], control: Control) -> tuple[int, list[int]]:
    return task[0], task[1](control)


def _sealed(record: Mapping[str, Any]) -> dict[str, Any]:
    fields = {key: value for key, value in record.items() if key != "seal"}
    return fields | {"seal": digest(json.dumps(fields, sort_keys=True))}


def _name(cover: Cover, *more: object) -> str:
    """Ledgers hold these names, so they must never change."""
    kinds = [(sorted(map(sorted, kind.shapes)), kind.least, kind.most) for kind in cover.kinds]
    return digest(repr((cover.lattice.grid, cover.cells, kinds, more)))
