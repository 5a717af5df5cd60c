"""The engines that look for one solution. `planner.py` says which of them run."""

from collections.abc import Callable
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._native import memory
from puzzles._native.tile import Beam
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.sweeper import Sweeper, setting_up
from puzzles._tile.search.race import MILLISECOND, Search, Verdict


class Job(NamedTuple):
    """What an engine is given: a narrowed problem with cells, and a share of the memory budget."""

    encoding: Encoding
    control: Control
    memory: float = 0.5
    seed: int = 0

    @property
    def problem(self) -> Problem:
        return self.encoding.problem


Engine = Callable[[Job], Search[Verdict]]


def sweep(job: Job) -> Search[Verdict]:
    """It is complete, so in time it always gives a verdict."""
    yield setting_up(job.problem)
    with Sweeper(job.encoding, job.control, memory=job.memory, hasty=True) as sweeper:
        run = yield from sweeper.until_done(lambda tables, effort: tables.find(job.control, effort))
    return Verdict(job.encoding.solution(run) if run else None)


def beam(job: Job) -> Search[Verdict]:
    search, spent = Beam(job.encoding.native, job.seed, int(job.memory * memory.budget() / 2)), 0
    while True:
        run, effort = search.attempt(job.control, max(3 * MILLISECOND, spent // 3))
        if run is not None:
            return Verdict(job.encoding.solution(run))
        spent += effort
        yield effort
