"""Long jobs on one core, several, or a Dask cluster. Tasks and results are plain data."""

import socket
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from typing import Any, Generic, Self, TypeVar
from urllib.parse import urlsplit

from puzzles._core.control import Control
from puzzles._core.errors import InputError, SearchStopped, missing_extra, quote
from puzzles._jobs.workers import as_finished, process_pool, thread_pool
from puzzles._protocol.options import require_jobs

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 10
POOL_RESTARTS = 3


class Farm(Generic[T, R]):
    """Runs `work(task, control)` for many tasks. The workers start with the first task."""

    def __init__(
        self, work: Callable[[T, Control], R], jobs: int, scheduler: str | None, control: Control
    ) -> None:
        require_jobs(jobs)
        self._work = work
        self._jobs = jobs
        self._scheduler = scheduler
        self._control = control
        self._open = ExitStack()
        self._running: tuple[Executor, int, Control | None] | None = None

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
            executor, window, control = self._running = self._running or self._start()
            work = partial(_do, self._work, control)
            try:
                for (number, _), result in as_finished(
                    executor, work, handed_out(), window, self._control
                ):
                    yield unfinished.pop(number), result
                return
            except BrokenExecutor:
                self._open.close()
                self._running = None
        raise SearchStopped("the workers keep dying, perhaps for lack of memory")

    def _start(self) -> tuple[Executor, int, Control | None]:
        """An executor, how many tasks to keep in hand, and a control if workers can share one."""
        if self._scheduler is not None:
            return *self._open.enter_context(_cluster(self._scheduler)), None
        if self._jobs > 1:
            return self._open.enter_context(process_pool(self._jobs)), 2 * self._jobs, None
        shared = Control(parent=self._control)
        return self._open.enter_context(thread_pool(1, shared)), 2, shared


def _do(work: Callable[[T, Control], R], control: Control | None, task: tuple[int, T]) -> R:
    return work(task[1], control or Control())


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        import distributed
    except ImportError:
        raise missing_extra("--scheduler", "cluster") from None
    connect: Any = distributed.Client
    try:
        # Dask itself would keep trying for long, and again as Python exits.
        place = urlsplit(address if "://" in address else f"tcp://{address}")
        if not place.hostname or not place.port:
            raise ValueError("give a host and a port, such as tcp://host:8786")
        socket.create_connection((place.hostname, place.port), CONNECT_SECONDS).close()
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot use {quote(address)}: {error}", file="--scheduler") from None
    with client:
        # Never few, so that workers which join later have something to do.
        yield client.get_executor(pure=False), max(32, 4 * sum(client.nthreads().values()))
