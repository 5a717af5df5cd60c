"""A Dask cluster for a test to use, on free ports of 127.0.0.1."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import distributed
import pytest

from tests.support import WINDOWS, running, wait_until

LOCAL = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")


@contextmanager
def local_cluster(workers, folder, *options):
    """Its address, the scheduler's process, and the workers' processes, each with one thread."""
    if WINDOWS and "WINEPREFIX" in os.environ:
        pytest.skip("under Wine, Dask waits for ever for a tick of the clock")
    note = folder / "scheduler.json"

    def start(program, *arguments):
        call = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOCAL, *arguments]
        return processes.enter_context(running(call, stderr=subprocess.DEVNULL))

    def address_if_ready():
        with suppress(OSError, ValueError):
            return json.loads(note.read_text())["address"]

    with ExitStack() as processes:
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", note)
        address = wait_until(address_if_ready)
        alone = "--no-nanny", "--nthreads", "1", "--local-directory", folder / "dask"
        started = [start("worker", address, *alone, *options) for _ in range(workers)]
        if workers:
            with distributed.Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=60)
        yield address, scheduler, started
