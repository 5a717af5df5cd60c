"""Divides a sweep into parts, for threads to share."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from puzzles._core.control import Control
from puzzles._native.tile import Run, Start
from puzzles._tile.search.sweeper import Sweeper

T = TypeVar("T")
R = TypeVar("R")

PARTS_FOR_THREADS = 256
_DEEPEST_SPLIT = 64


class Part(NamedTuple):
    """The solutions that begin in one way, and how many ways that one stands for."""

    start: Start
    stands_for: int


def split(sweeper: Sweeper, wanted: int, control: Control) -> list[Part]:
    """About `wanted` parts, or a few times as many, whose counts add up to the whole."""
    runs: list[Run] = []
    for depth in range(1, _DEEPEST_SPLIT + 1):
        runs = []
        while batch := sweeper.sweep.runs(
            control, wanted=256, after=runs[-1] if runs else None, depth=depth
        ):
            runs += batch
        if len(runs) >= wanted // 2 or all(len(run) < depth for run in runs):
            break
    return [_part(sweeper, run) for run in runs]


def count_part(sweeper: Sweeper, part: Part, control: Control) -> int:
    is_whole = len(part.start.taken) == len(sweeper.encoding.cover.cells)
    return part.stands_for * (1 if is_whole else sweeper.sweep.count(control, part.start))


def count_on_threads(sweeper: Sweeper, jobs: int, control: Control) -> int:
    """The threads share the sweep's memo, so this also does the work of a later tally."""
    parts, total = split(sweeper, max(PARTS_FOR_THREADS, 8 * jobs), control), 0
    counts = on_threads(lambda part, own: count_part(sweeper, part, own), parts, jobs, control)
    for done, count in enumerate(counts, 1):
        total += count
        control.poll(fraction=done / len(parts))
    return total


def on_threads(
    work: Callable[[T, Control], R], tasks: Iterable[T], jobs: int, control: Control
) -> Iterator[R]:
    """The results, as they come."""
    team = Control(parent=control)  # It keeps a task's progress from passing for the job's.
    if jobs == 1:
        yield from (work(task, team) for task in tasks)
        return
    from puzzles._jobs.workers import as_finished, thread_pool  # Slow to import.

    with thread_pool(jobs, team) as pool:
        finished = as_finished(pool, lambda task: work(task, team), tasks, 4 * jobs, control)
        yield from (result for _, result in finished)


def _part(sweeper: Sweeper, run: Run) -> Part:
    encoding, plan = sweeper.encoding, sweeper.plan
    pieces, stands_for = encoding.solution(run), 1
    for kind, cells in pieces:
        if kind == plan.pinned >= 0:
            stands_for = len({cells, *(symmetry.image(cells) for symmetry in plan.symmetries)})
    taken = sorted(encoding.cover.numbers[cell] for _, cells in pieces for cell in cells)
    return Part(Start(taken, [kind + encoding.areas for kind, _ in pieces]), stands_for)
