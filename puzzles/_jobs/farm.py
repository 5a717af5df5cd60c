"""Long jobs on one core, several, or a Dask cluster. Tasks and results are plain data."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack
from functools import partial
from itertools import chain
from typing import Generic, Self, TypeVar

from puzzles._core.arguments import require_jobs
from puzzles._core.control import Control
from puzzles._core.errors import WorkersFailed
from puzzles._jobs.cluster import cluster, is_dead_worker
from puzzles._jobs.workers import Workers, as_finished, process_pool, thread_pool

T = TypeVar("T")
R = TypeVar("R")

POOL_RESTARTS = 3


class Farm(Generic[T, R]):
    """Runs `work(task, control)` for many tasks. The workers start with the first task.

    Work that polls its control ends when the block is left or this process dies, wherever it runs.
    """

    def __init__(
        self, work: Callable[[T, Control], R], jobs: int, scheduler: str | None, control: Control
    ) -> None:
        require_jobs(jobs)
        self._work = work
        self._jobs = jobs
        self._scheduler = scheduler
        self._control = control
        self._open = ExitStack()
        self._running: Workers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def run(self, tasks: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Each task with its result, as they finish. A lost worker's tasks are done again."""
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
            except Exception as error:
                if not is_dead_worker(error):
                    raise
                break
        raise WorkersFailed("the workers keep dying, perhaps for lack of memory")

    def _start(self) -> Workers:
        if self._scheduler is not None:
            return self._open.enter_context(cluster(self._scheduler, self._control))
        if self._jobs > 1:
            processes = self._open.enter_context(process_pool(self._jobs))
            return Workers(processes, 2 * self._jobs, self._control, Control)
        shared = Control(parent=self._control)
        thread = self._open.enter_context(thread_pool(1, shared))
        return Workers(thread, 2, self._control, lambda: shared)


def _do(work: Callable[[T, Control], R], control: Callable[[], Control], task: tuple[int, T]) -> R:
    return work(task[1], control())
