"""What worker processes need from the operating system, where Windows differs from the rest."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    MOST_WORKERS_A_POOL = 61  # With its own three, the most handles that one thread can wait for.

    def most_open_files() -> int:
        return 8192

    @contextmanager
    def ctrl_c_held() -> Iterator[None]:
        """Windows cannot hold it back, so a worker hears it until it has started."""
        yield

else:
    MOST_WORKERS_A_POOL = sys.maxsize

    def most_open_files() -> int:
        return os.sysconf("SC_OPEN_MAX")

    @contextmanager
    def ctrl_c_held() -> Iterator[None]:
        """Until the block is left, and for good in the processes that start inside it."""
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
