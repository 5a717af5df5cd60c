"""Running tasks on threads, processes or a cluster, through `concurrent.futures`."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from puzzles._core.control import Control
from puzzles._core.errors import WorkersFailed

T = TypeVar("T")
R = TypeVar("R")

POLL_SECONDS = 0.02
_MOST_ON_WINDOWS = 61  # With its own three, the most handles that one thread can wait for.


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
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    pool = _DeafPool(jobs, context, _tie_to_parent, (lifeline,))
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
        with ExitStack() as afterwards:
            if sys.platform != "win32":  # There a worker hears it until it has started.
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            return super().submit(work, *arguments, **keywords)


def _tie_to_parent(lifeline: Any) -> None:
    def exit_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_when_cut, daemon=True).start()


def as_finished(
    executor: Executor, work: Callable[[T], R], tasks: Iterable[T], window: int, control: Control
) -> Iterator[tuple[T, R]]:
    """Each task with its result, as they finish. At most `window` are in hand at a time."""
    waiting = iter(tasks)
    running: dict[Future[R], T] = {}
    try:
        while True:
            for task in islice(waiting, window - len(running)):
                running[_submit(executor, work, task)] = task
            if not running:
                return
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
            control.poll()
    finally:
        for future in running:
            future.cancel()


def _submit(executor: Executor, work: Callable[[T], R], task: T) -> Future[R]:
    try:
        return executor.submit(work, task)
    except BrokenExecutor:
        raise
    except (RuntimeError, OSError) as error:
        raise WorkersFailed(f"a worker cannot start ({error}): try fewer jobs") from None
