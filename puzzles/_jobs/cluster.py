"""Workers on a Dask cluster: reaching them, watching the scheduler, and stopping their work."""

import logging
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from urllib.parse import urlsplit

from puzzles._core.control import Control
from puzzles._core.errors import Cancelled, InputError, WorkersFailed, missing_extra, quote
from puzzles._jobs.dask_executor import DaskExecutor
from puzzles._jobs.workers import Workers
from puzzles._native import memory
from puzzles._version import VERSION

CONNECT_SECONDS = 10
_SECONDS_BETWEEN_LOOKS = 1.0
_USABLE_MEMORY = 0.7  # Dask pauses a worker at 0.8 of its limit, and ends it at 0.95.

_reached: set[str] = set()  # If one of these addresses fails, it was lost and not mistyped.


def _fingerprint() -> str:
    """The version does not change with every change to the code, and this does."""
    package = Path(__file__).parents[1]
    files = sorted(package.rglob("*.py"), key=lambda path: path.parts)
    source = b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in files)
    return f"{VERSION}+{sha256(source).hexdigest()[:10]}"


BUILD = _fingerprint()  # Taken now, as a worker keeps running its code when the files change.


@contextmanager
def cluster(address: str, control: Control) -> Iterator[Workers]:
    with ExitStack() as connection:
        client = _connect(address, connection)
        # Never few, so that workers which join later have something to do.
        window = max(32, 4 * _threads(client, address))
        _require_same_build(client, address)
        watch = Control(parent=control, on_progress=_watcher(client, address))
        yield Workers(DaskExecutor(client), window, watch, partial(_task_control, BUILD))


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
        raise _unreachable(address, error) from None
    # A client that could not start would wait, and then print a traceback, as it is collected.
    connect = type("Client", (distributed.Client,), {"__del__": lambda _: None})
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise _unreachable(address, error) from None
    except Exception as error:
        message = f"the scheduler at {address} may have another version of Dask ({error!r})"
        raise WorkersFailed(message) from None
    connection.callback(_close, client)
    _reached.add(address)
    return client


def _unreachable(address: str, error: Exception) -> Exception:
    if address in _reached:
        return _lost(address)
    return InputError(f"cannot use {quote(address)}: {error}", file="--scheduler")


def _lost(address: str) -> WorkersFailed:
    return WorkersFailed(f"the scheduler at {address} was lost")


def _require_same_build(client: Any, address: str) -> None:
    """Other code might not even unpack a task. Workers that join later are checked by each task."""
    ask = partial(client.run, resolve_name, f"{__name__}:BUILD", on_error="return")
    try:
        builds = client.sync(ask, callback_timeout=6 * CONNECT_SECONDS)
    except Exception:
        raise _lost(address) from None
    for worker, build in builds.items():
        if build != BUILD and not isinstance(build, OSError):  # That one has just left.
            raise _other_build(f"the worker at {worker}", BUILD)


def _other_build(worker: str, wanted: str) -> WorkersFailed:
    return WorkersFailed(
        f"{worker} does not have puzzles {wanted}: install the same on every machine, "
        "and restart the workers"
    )


def _close(client: Any) -> None:
    with suppress(OSError):  # A scheduler that is gone cannot say goodbye.
        client.close(timeout=2)


def _threads(client: Any, address: str) -> int:
    """How many tasks the workers can run at once."""
    try:
        return sum(client.sync(client.scheduler.ncores, callback_timeout=CONNECT_SECONDS).values())
    except Exception:
        raise _lost(address) from None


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


def _task_control(build: str) -> Control:
    """On a worker. Dask cannot stop a thread, but marks its task once no client wants it."""
    import distributed

    worker = distributed.get_worker()
    if build != BUILD:
        raise _other_build(f"the worker at {worker.address}", build)
    if limit := worker.memory_manager.memory_limit:
        memory.limit(int(_USABLE_MEMORY * limit - _memory_at_rest()) // worker.state.nthreads)
    task = worker.state.tasks[worker.get_current_task()]

    def stop_if_unwanted(_: Control) -> None:
        if task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            raise Cancelled("the search was cancelled")

    return Control(on_progress=stop_if_unwanted)


@cache
def _memory_at_rest() -> int:
    """What the worker's process held before its first task."""
    import distributed

    return int(distributed.get_worker().monitor.get_process_memory())
