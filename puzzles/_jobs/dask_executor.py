"""A Dask client as an executor.

Dask's own takes a result for an exception if its worker dies just after handing it over, and never
settles a future whose result it failed to fetch.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from functools import partial
from typing import Any, TypeVar

R = TypeVar("R")


class DaskExecutor(Executor):
    """A future raises CancelledError if the scheduler dropped its task or was lost, and
    BrokenExecutor if its result could not be fetched. Cancelling it cancels the task."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, work: Callable[..., R], /, *arguments: Any, **keywords: Any) -> Future[R]:
        try:
            remote = self._client.submit(partial(work, *arguments, **keywords), pure=False)
        except Exception:
            if self._client.status != "running":
                raise CancelledError from None
            raise
        local = Future[R]()
        local.add_done_callback(partial(_pass_on_cancellation, remote))
        self._client.loop.add_callback(self._settle, remote, local)
        return local

    async def _settle(self, remote: Any, local: Future[R]) -> None:
        """On the client's event loop, so that a result being made again delays no other."""
        try:
            result = await self._client.gather(remote, asynchronous=True)
        except (Exception, asyncio.CancelledError) as error:
            settle = partial(local.set_exception, _failure(remote.status, error))
        else:
            settle = partial(local.set_result, result)
        if local.set_running_or_notify_cancel():
            settle()


def _failure(status: str, error: BaseException) -> BaseException:
    if status == "error":  # The task's own exception.
        return error
    if status == "cancelled":
        return CancelledError()
    return BrokenExecutor(f"a result could not be fetched ({error!r})")


def _pass_on_cancellation(remote: Any, local: Future[Any]) -> None:
    if local.cancelled() and remote.status != "cancelled":
        remote.cancel()
