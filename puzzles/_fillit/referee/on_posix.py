"""A student's program as a process, on Linux and macOS. `on_windows` has the same names."""

import os
import selectors
import signal
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any

assert sys.platform != "win32"

NEWLINE = "\n"
ENVIRONMENT: dict[str, str] = {}


@contextmanager
def started(call: list[str], **settings: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Leaving the block kills the program, and every child that it leaves behind."""
    with subprocess.Popen(call, start_new_session=True, **settings) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def readable(pipes: Collection[int], seconds: float) -> list[int]:
    """The pipes that have data, or have ended, within this time."""
    with selectors.DefaultSelector() as selector:
        for pipe in pipes:
            selector.register(pipe, selectors.EVENT_READ)
        return [key.fd for key, _ in selector.select(seconds)]


def crash_of(status: int) -> str | None:
    return f"killed by signal {-status}: {signal.strsignal(-status)}" if status < 0 else None
