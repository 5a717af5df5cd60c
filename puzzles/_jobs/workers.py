"""Running tasks on threads, processes or a cluster, through `concurrent.futures`."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from puzzles._core.control import Control
from puzzles._core.errors import WorkersFailed
from puzzles._jobs.system import MOST_WORKERS_A_POOL, ctrl_c_held, most_open_files

T = TypeVar("T")
R = TypeVar("R")

POLL_SECONDS = 0.02
_FILES_A_POOL = 16  # Open pipes, with some to spare.


class Workers(NamedTuple):
    """Somewhere to run tasks, of which `window` should be in hand at a time."""

    executor: Executor
    window: int
    watch: Control  # To poll while waiting for results.
    task_control: Callable[[], Control]  # Called where a task runs.


@contextmanager
def thread_pool(jobs: int, tasks_control: Control) -> Iterator[Executor]:
    """Leaving the block stops `tasks_control`, which the tasks must obey."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield pool
    finally:
        tasks_control.stop()
        pool.shutdown(cancel_futures=True)


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """Workers end at once when the block is left, or when this process is killed."""
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = _DeafPool(min(jobs, MOST_WORKERS_A_POOL), context, _tie_to_parent, (lifeline,))
    try:
        yield pool
    finally:
        held_end.close()
        with suppress(RuntimeError):  # The pool's own thread may never have started.
            pool.shutdown(cancel_futures=True)
        lifeline.close()


class _DeafPool(ProcessPoolExecutor):
    """Workers start inside `submit` with Ctrl-C blocked, so only this process ever answers it."""

    def submit(self, work: Callable[..., R], /, *arguments: Any, **keywords: Any) -> Future[R]:
        with ctrl_c_held():
            return super().submit(work, *arguments, **keywords)


def _tie_to_parent(lifeline: Any) -> None:
    def exit_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_when_cut, daemon=True).start()


class _Lanes(Executor):
    """A pool of one process for each task in hand, as a death fails every task of its pool."""

    def __init__(self, pools: ExitStack) -> None:
        self._pools = pools
        self._last_task: dict[Executor, Future[Any]] = {}

    def submit(self, work: Callable[..., R], /, *arguments: Any, **keywords: Any) -> Future[R]:
        idle = next((lane for lane, task in self._last_task.items() if task.done()), None)
        lane = idle or self._pools.enter_context(process_pool(1))
        self._last_task.pop(lane, None)
        try:
            self._last_task[lane] = task = lane.submit(work, *arguments, **keywords)
        except BrokenExecutor:
            if not idle:
                raise
            return self.submit(work, *arguments, **keywords)
        return task


@contextmanager
def separate_processes() -> Iterator[Executor]:
    """Like `process_pool`, but a process that dies takes only its own task with it."""
    with ExitStack() as pools:
        yield _Lanes(pools)


def most_separate_processes() -> int:
    return max(1, most_open_files() // _FILES_A_POOL)


def as_finished(
    executor: Executor, work: Callable[[T], R], tasks: Iterable[T], window: int, control: Control
) -> Iterator[tuple[T, R]]:
    """Each task with its result, as they finish. At most `window` are in hand at a time."""
    with closing(as_settled(executor, work, tasks, window, control)) as settled:
        for task, future in settled:
            yield task, future.result()


def as_settled(
    executor: Executor, work: Callable[[T], R], tasks: Iterable[T], window: int, control: Control
) -> Generator[tuple[T, Future[R]], None, None]:
    """Like `as_finished`, but with each task's future, which may hold an exception."""
    waiting = iter(tasks)
    running: dict[Future[R], T] = {}
    try:
        while True:
            for task in islice(waiting, window - len(running)):
                running[future := _submit(executor, work, task)] = task
                if future.done():  # Perhaps it could not start, and then nor could the next.
                    break
            if not running:
                return
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future
            control.poll()
    finally:
        for future in running:
            future.cancel()


def _submit(executor: Executor, work: Callable[[T], R], task: T) -> Future[R]:
    refused: Future[R] = Future()
    try:
        return executor.submit(work, task)
    except BrokenExecutor as error:
        refused.set_exception(error)
    except (RuntimeError, OSError) as error:
        refused.set_exception(WorkersFailed(f"a worker cannot start ({error}): try fewer jobs"))
    return refused


def in_order(numbered: Iterable[tuple[int, R]]) -> Iterator[R]:
    """The results numbered 0, 1, 2 and so on, each as soon as those before it have come."""
    early: dict[int, R] = {}
    due = 0
    for number, result in numbered:
        early[number] = result
        while due in early:
            yield early.pop(due)
            due += 1
