"""Running tasks on threads, processes or a cluster, through `concurrent.futures`."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, TypeVar

from puzzles._core.control import Control

T = TypeVar("T")
R = TypeVar("R")

POLL_SECONDS = 0.02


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
    pool = _DeafPool(jobs, context, _tie_to_parent, (lifeline,))
    try:
        yield pool
    finally:
        held_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


class _DeafPool(ProcessPoolExecutor):
    """Workers start inside `submit` with Ctrl-C blocked, so only this process ever answers it."""

    def submit(self, work: Callable[..., R], /, *arguments: Any, **keywords: Any) -> Future[R]:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(work, *arguments, **keywords)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _tie_to_parent(lifeline: Connection) -> None:
    def exit_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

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
                running[executor.submit(work, task)] = task
            if not running:
                return
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
            control.poll()
    finally:
        for future in running:
            future.cancel()


def in_order(numbered: Iterable[tuple[int, R]]) -> Iterator[R]:
    """The results numbered 0, 1, 2 and so on, each as soon as those before it have come."""
    early: dict[int, R] = {}
    due = 0
    for number, result in numbered:
        early[number] = result
        while due in early:
            yield early.pop(due)
            due += 1
