"""Workers on a Dask cluster: reaching them, watching the scheduler, and stopping their work."""

import logging
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from puzzles._core.control import Control
from puzzles._core.errors import Cancelled, InputError, WorkersFailed, missing_extra, quote
from puzzles._jobs.workers import Workers
from puzzles._version import VERSION

CONNECT_SECONDS = 10
_SECONDS_BETWEEN_LOOKS = 1.0


@contextmanager
def cluster(address: str, control: Control) -> Iterator[Workers]:
    with ExitStack() as connection:
        client = _connect(address, connection)
        # Never few, so that workers which join later have something to do.
        window = max(32, 4 * _threads(client, address))
        watch = Control(parent=control, on_progress=_watcher(client, address))
        executor = client.get_executor(pure=False)
        yield Workers(executor, window, watch, partial(_task_control, VERSION))


def _connect(address: str, connection: ExitStack) -> Any:
    try:
        import distributed
    except ImportError:
        raise missing_extra("--scheduler", "cluster") from None
    # Dask logs tracebacks of the failures that we report in a sentence.
    for log in map(logging.getLogger, ("distributed", "distributed.client")):
        connection.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL + 1)
    try:
        # Dask itself would keep trying for long, and again as Python exits.
        place = urlsplit(address if "://" in address else f"tcp://{address}")
        if not place.hostname or not place.port:
            raise ValueError("give a host and a port, such as tcp://host:8786")
        socket.create_connection((place.hostname, place.port), CONNECT_SECONDS).close()
    except (OSError, ValueError) as error:
        raise InputError(f"cannot use {quote(address)}: {error}", file="--scheduler") from None
    # A client that could not start would wait, and then print a traceback, as it is collected.
    connect = type("Client", (distributed.Client,), {"__del__": lambda _: None})
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot use {quote(address)}: {error}", file="--scheduler") from None
    except Exception as error:
        message = f"the scheduler at {address} may have another version of Dask ({error!r})"
        raise WorkersFailed(message) from None
    connection.callback(_close, client)
    return client


def _close(client: Any) -> None:
    with suppress(OSError):  # A scheduler that is gone cannot say goodbye.
        client.close(timeout=2)


def _threads(client: Any, address: str) -> int:
    """How many tasks the workers can run at once."""
    try:
        return sum(client.sync(client.scheduler.ncores, callback_timeout=CONNECT_SECONDS).values())
    except Exception:
        raise WorkersFailed(f"the scheduler at {address} was lost") from None


def _watcher(client: Any, address: str) -> Callable[[Control], None]:
    """Notices a lost scheduler, and says so when there are no workers."""
    next_look, had_workers = 0.0, True

    def look(_: Control) -> None:
        nonlocal next_look, had_workers
        if time.monotonic() < next_look:
            return
        has_workers = _threads(client, address) > 0
        if had_workers and not has_workers:
            logging.getLogger("puzzles").warning("waiting for a worker to join %s", address)
        next_look, had_workers = time.monotonic() + _SECONDS_BETWEEN_LOOKS, has_workers

    return look


def _task_control(version: str) -> Control:
    """On a worker. Dask cannot stop a thread, but marks its task once no client wants it."""
    import distributed

    if version != VERSION:
        raise WorkersFailed(f"a worker has puzzles {VERSION}, and this machine has {version}")
    worker = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def stop_if_unwanted(_: Control) -> None:
        if task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            raise Cancelled("the search was cancelled")

    return Control(on_progress=stop_if_unwanted)
