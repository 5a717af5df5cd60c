"""Long jobs on one core, several, or a Dask cluster. Tasks and results are plain data."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from puzzles._core.arguments import require_jobs
from puzzles._core.control import Control
from puzzles._core.errors import WorkersFailed

if TYPE_CHECKING:
    from puzzles._jobs.workers import Workers

T = TypeVar("T")
R = TypeVar("R")

POOL_RESTARTS = 3


class Farm(Generic[T, R]):
    """Runs `work(task, control)` for many tasks. The workers start with the first task.

    Work that polls its control ends when the block is left or this process dies, wherever it runs.
    Several jobs are processes, unless the work releases the GIL and asks for `threads`.
    """

    def __init__(
        self,
        work: Callable[[T, Control], R],
        jobs: int,
        scheduler: str | None,
        control: Control,
        *,
        threads: bool = False,
    ) -> None:
        require_jobs(jobs)
        self._work = work
        self._jobs = jobs
        self._scheduler = scheduler
        self._control = control
        self._threads = threads
        self._open = ExitStack()
        self._running: Workers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    @property
    def is_serial(self) -> bool:
        """Whether the tasks run one by one, on the caller's thread."""
        return self._jobs == 1 and self._scheduler is None

    def run(self, tasks: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Each task with its result, as they finish. A lost worker's tasks are done again."""
        if self.is_serial:
            own = Control(parent=self._control)  # A task's progress must not pass for the job's.
            yield from ((task, self._work(task, own)) for task in tasks)
            return
        from concurrent.futures import BrokenExecutor, CancelledError  # Slow to import.

        from puzzles._jobs.workers import as_finished

        numbered = enumerate(tasks)
        unfinished: dict[int, T] = {}

        def handed_out() -> Iterator[tuple[int, T]]:
            for number, task in chain(list(unfinished.items()), numbered):
                unfinished[number] = task
                yield number, task

        for _ in range(1 + POOL_RESTARTS):
            executor, window, watch, task_control = self._running = self._running or self._start()
            work = partial(_do, self._work, task_control)
            try:
                for (number, _), result in as_finished(executor, work, handed_out(), window, watch):
                    yield unfinished.pop(number), result
                return
            except BrokenExecutor:
                self._open.close()
                self._running = None
            except CancelledError:
                raise WorkersFailed("the scheduler was lost, or dropped the work") from None
            except getattr(sys.modules.get("distributed"), "KilledWorker", ()):
                break  # Dask gave up on a task, as each worker that took it died.
        or_lost = ", or their results cannot be fetched" if self._scheduler else ""
        raise WorkersFailed(f"the workers keep dying, perhaps for lack of memory{or_lost}")

    def _start(self) -> "Workers":
        from puzzles._jobs.workers import Workers, process_pool, thread_pool

        if self._scheduler is not None:
            from puzzles._jobs.cluster import cluster

            return self._open.enter_context(cluster(self._scheduler, self._control))
        if not self._threads:
            processes = self._open.enter_context(process_pool(self._jobs))
            return Workers(processes, 2 * self._jobs, self._control, Control)
        shared = Control(parent=self._control)
        threads = self._open.enter_context(thread_pool(self._jobs, shared))
        return Workers(threads, 4 * self._jobs, self._control, lambda: shared)


def in_order(
    work: Callable[[T, Control], R], tasks: Sequence[T], threads: int, control: Control
) -> Iterator[R]:
    """The tasks' results, each as soon as it and those before it have come."""
    early: dict[int, R] = {}
    due = 0
    farm = Farm[int, R](lambda at, own: work(tasks[at], own), threads, None, control, threads=True)
    with farm:
        for number, result in farm.run(range(len(tasks))):
            early[number] = result
            while due in early:
                control.poll(fraction=(due + 1) / len(tasks))
                yield early.pop(due)
                due += 1


def _do(work: Callable[[T, Control], R], control: Callable[[], Control], task: tuple[int, T]) -> R:
    return work(task[1], control())
