"""Counts that are cut into tasks, for a cluster to share and a ledger to record.

A record belongs to the count of one problem, and has its `name`. The first holds the plan and the
parts; if it has `scarce`, the search is by scarcity, and that is its pinned cell or -1. Each
later one holds a task's counts so far, with any `parts` that it has left, and is named after that
first record, as counts add up only under one plan. In a count in bulk, each part has one record
instead, named after its plan, with its `solutions` or the stretches of its `halves`. A record whose
`seal` does not fit it is passed over, and its work done again.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import product
from math import prod
from typing import Any, NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import NodeLimitReached
from puzzles._jobs.farm import Farm
from puzzles._jobs.ledger import Ledger, digest
from puzzles._native.tile import Start
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.shapes import symmetries
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.counting import tables
from puzzles._tile.search.counting.bulk_parts import Outcome, Outcomes, count_in_parts, count_part
from puzzles._tile.search.counting.kept_sweep import KeptSweep
from puzzles._tile.search.counting.parts import Part, count_parts, split
from puzzles._tile.search.counting.scheduler import Finisher, Total, count
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.plans import Plan, Stretch
from puzzles._tile.search.race import MILLISECOND

# Each task takes parts from all over the search, which evens the tasks and so the time left.
_MOST_TASKS, _PARTS_WANTED = 256, 2048
_BETWEEN_RECORDS = 5000 * MILLISECOND
_FEWEST_TABLE_TASKS = 32  # A table with fewer selections has each of them cut up.
# Tasks share no states, so a table is several times quicker in one search. It gets that for about
# as long as a kill may lose.
_NODES_UNCUT = 200_000_000
_PLAN = {"name", "order", "pinned", "motions", "parts", "seal"}
_TASK = {"name", "task", "counts", "seal"}
_IN_BULK = {"name", "solutions", "halves", "seal"}


class Progress(NamedTuple):
    """Of one task. Only one with a single count can have parts `left`."""

    counts: list[int]
    left: list[Part]


Work = Callable[[list[Part], KeptSweep, Control], Progress]
Task = tuple[int, Callable[[KeptSweep, Control], Any]]  # With its number.


def job_of(problem: Problem) -> dict[str, str]:
    """What names its ledger."""
    return {"cover": _name(problem, list(problem.areas))}


def task_farm(jobs: int, scheduler: str | None, control: Control) -> Farm[Task, Any]:
    work = _on_a_worker if scheduler else partial(_do, KeptSweep())
    return Farm(work, jobs, scheduler, control, threads=True)


class LongCount:
    """`off_board` are the other cells of the board's rectangle, which a table's name includes."""

    def __init__(
        self, ledger: Ledger, farm: Farm[Task, Any], jobs: int, off_board: list[Cell]
    ) -> None:
        self._ledger, self._farm, self._jobs, self._off_board = ledger, farm, jobs, off_board
        self._plans: dict[str, Mapping[str, Any]] = {}
        self._progress: dict[str, dict[int, Progress]] = {}
        self._in_bulk: dict[str, Mapping[str, Any]] = {}
        list(farm.run([]))  # A wrong address is reported even if the count turns out to be short.
        shapes = _PLAN, _PLAN | {"scarce"}, _TASK, _TASK | {"parts"}, _IN_BULK
        for record in ledger.records(*shapes):
            if record != _sealed(record):
                continue
            if "task" in record:
                progress = Progress(record["counts"], _read_parts(record.get("parts", ())))
                self._progress.setdefault(record["name"], {})[record["task"]] = progress
            elif "halves" in record:
                self._in_bulk[record["name"]] = record
            else:
                self._plans[record["name"]] = record

    def count(self, problem: Problem, control: Control) -> Total:
        if _name(problem) in self._plans and not problem.blocked:
            return Total(self._as_planned(problem, control))
        finisher = Finisher(self._count_in_bulk, partial(self._plan_and_count, problem))
        return count(problem, control, finisher=finisher)

    def table(self, problem: Problem, control: Control) -> list[int]:
        areas, settled = problem.areas, len(problem.areas)
        while prod(map(len, areas[: settled - 1])) >= _FEWEST_TABLE_TASKS:
            settled -= 1
        choices = list(product(*areas[:settled]))
        if len(choices) < _FEWEST_TABLE_TASKS:
            return [
                self.count(problem.opening(chosen), control._part(index, len(choices))).solutions
                for index, chosen in enumerate(choices)
            ]
        name = _name(problem, list(areas), self._off_board, settled)
        if name not in self._progress:
            with suppress(NodeLimitReached):  # If the limit is the caller's, the tasks meet it too.
                brief = Control(max_nodes=_NODES_UNCUT, parent=control)
                return tables.table(problem, brief, self._jobs)
        return self._run(name, [(partial(_table_task, problem, at), []) for at in choices], control)

    def _count_in_bulk(self, sweep: Sweep) -> int | None:
        problem = sweep.encoding.problem

        def outcomes(parts: list[Plan]) -> Outcomes:
            names = [_name_of_part(problem, part) for part in parts]
            tasks: list[Task] = []
            for number, part in enumerate(parts):
                if names[number] in self._in_bulk:
                    yield part, _read_outcome(part, self._in_bulk[names[number]])
                else:
                    tasks.append((number, partial(_bulk_task, problem, part)))
            for (number, _), outcome in self._farm.run(tasks):
                if outcome is not None:
                    halves = [half.stretches[-1] for half in outcome.halves]
                    self._record(names[number], solutions=outcome.solutions, halves=halves)
                yield parts[number], outcome

        return count_in_parts(sweep.plan, outcomes, self._farm.is_serial, sweep.control)

    def _plan_and_count(self, problem: Problem, sweep: Sweep) -> int:
        name, parts = _name(problem), split(sweep, _PARTS_WANTED, sweep.control)
        sweep.tables.close()  # The tasks need the memory.
        self._plans[name] = self._record(
            name, **_plan_fields(problem, sweep.plan), parts=_part_fields(parts)
        )
        return self._as_planned(problem, sweep.control)

    def _as_planned(self, problem: Problem, control: Control) -> int:
        record = self._plans[_name(problem)]
        work = partial(_sweep_task, problem, _read_plan(problem, record))
        parts = _read_parts(record["parts"])
        shares = (parts[first::_MOST_TASKS] for first in range(min(len(parts), _MOST_TASKS)))
        return sum(self._run(record["seal"], [(work, share) for share in shares], control))

    def _run(self, name: str, tasks: list[tuple[Work, list[Part]]], control: Control) -> list[int]:
        """The counts of all the tasks, in order."""
        progress = self._progress.setdefault(name, {})
        while waiting := _unfinished(tasks, progress):
            done = len(tasks) - len(waiting)
            control.poll(fraction=done / len(tasks))
            for (number, _), (counts, left) in self._farm.run(waiting):
                if number in progress:
                    counts[0] += progress[number].counts[0]
                rest = {"parts": _part_fields(left)} if left else {}
                self._record(name, task=number, counts=counts, **rest)
                progress[number] = Progress(counts, left)
                if not left:
                    done += 1
                control.poll(fraction=done / len(tasks))
        return [count for number in range(len(tasks)) for count in progress[number].counts]

    def _record(self, name: str, **fields: object) -> dict[str, Any]:
        record = _sealed({"name": name, **fields})
        self._ledger.add(record)
        return record


def _unfinished(tasks: list[tuple[Work, list[Part]]], progress: dict[int, Progress]) -> list[Task]:
    waiting: list[Task] = []
    for number, (work, parts) in enumerate(tasks):
        if number not in progress:
            waiting.append((number, partial(work, parts)))
        elif progress[number].left:
            waiting.append((number, partial(work, progress[number].left)))
    return waiting


_WORKERS_SWEEP = KeptSweep(idle_seconds=5)  # A worker is not told that a job has ended.


def _on_a_worker(task: Task, control: Control) -> Any:
    return _do(_WORKERS_SWEEP, task, control)


def _do(kept: KeptSweep, task: Task, control: Control) -> Any:
    _, work = task
    return work(kept, control)


def _bulk_task(problem: Problem, part: Plan, kept: KeptSweep, control: Control) -> Outcome | None:
    kept.let_go()  # An earlier count may have filled it, and there is no room for both.
    return count_part(problem, part, control)


def _sweep_task(
    problem: Problem, plan: Plan, parts: list[Part], kept: KeptSweep, control: Control
) -> Progress:
    work = partial(count_parts, parts=parts, control=control, effort=_BETWEEN_RECORDS)
    total, left = kept.run(problem, plan, work, control)
    return Progress([total], left)


def _table_task(
    problem: Problem, chosen: tuple[Cell, ...], _parts: object, _kept: object, control: Control
) -> Progress:
    return Progress(tables.table(problem.opening(chosen), control), [])


def _plan_fields(problem: Problem, plan: Plan) -> dict[str, object]:
    motions = [symmetry.motion for symmetry in plan.symmetries]
    fields: dict[str, object] = {
        "order": list(plan.order),
        "pinned": plan.pinned,
        "motions": motions,
    }
    if plan.by_scarcity:
        fields["scarce"] = problem.numbers.get(plan.pinned_cell or (), -1)
    return fields


def _read_plan(problem: Problem, record: Mapping[str, Any]) -> Plan:
    group = symmetries(problem.lattice, problem.cells)
    kept = [symmetry for symmetry in group if symmetry.motion in record["motions"]]
    cell = problem.cells[record["scarce"]] if record.get("scarce", -1) >= 0 else None
    return Plan(record["order"], record["pinned"], kept, cell, "scarce" in record)


def _read_outcome(part: Plan, record: Mapping[str, Any]) -> Outcome:
    return Outcome(record["solutions"], [part.within(Stretch(*each)) for each in record["halves"]])


def _part_fields(parts: Iterable[Part]) -> list[list[object]]:
    return [[*part.start, part.stands_for] for part in parts]


def _read_parts(listed: Iterable[Any]) -> list[Part]:
    return [Part(Start(taken, used), times) for taken, used, times in listed]


def _sealed(record: Mapping[str, Any]) -> dict[str, Any]:
    fields = {key: value for key, value in record.items() if key != "seal"}
    return fields | {"seal": digest(json.dumps(fields, sort_keys=True))}


def _name_of_part(problem: Problem, part: Plan) -> str:
    return _name(problem, json.dumps([_plan_fields(problem, part), part.stretches]))


def _name(problem: Problem, *more: object) -> str:
    """Ledgers hold these names, so they must never change."""
    kinds = [(sorted(map(sorted, kind.shapes)), kind.least, kind.most) for kind in problem.kinds]
    if problem.clues:
        more += ([sorted(kind.clues) for kind in problem.kinds],)
    return digest(repr((problem.lattice.grid, problem.cells, kinds, more)))
