"""Runs work on a thread, and streams its progress and then its result as lines of JSON."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request
from starlette.responses import StreamingResponse

from puzzles._core.control import Control
from puzzles._play.wire import Work, failure_line, last_line, progress_line
from puzzles._web.turns import MAX_RUNNING, MAX_WAITING, Turns

_PROGRESS_INTERVAL = 0.25
_THREADS_FOR_CHEAP_REQUESTS = 16


class Searches:
    """Each piece of work has `time_limit` seconds, and stops when `parent` does."""

    def __init__(self, parent: Control, time_limit: float) -> None:
        self._parent = parent
        self._time_limit = time_limit
        self._turns = Turns()
        self._threads = ThreadPoolExecutor(MAX_RUNNING + MAX_WAITING + _THREADS_FOR_CHEAP_REQUESTS)

    def stream(self, request: Request, work: Work) -> StreamingResponse:
        return StreamingResponse(self._lines(request, work), media_type="application/x-ndjson")

    async def _lines(self, request: Request, work: Work) -> AsyncIterator[bytes]:
        control = Control(self._time_limit, parent=self._parent)
        try:
            ending = asyncio.wrap_future(self._threads.submit(self._in_turn, work, control))
            while True:
                await asyncio.wait([ending], timeout=_PROGRESS_INTERVAL)
                if ending.done():
                    yield ending.result()
                    return
                if await request.is_disconnected():
                    return
                yield progress_line(control)
        except RuntimeError as error:  # No thread could start.
            yield failure_line(error)
        finally:
            control.stop()

    def _in_turn(self, work: Work, limit: Control) -> bytes:
        with self._turns.taken_when_due(limit) as control:
            return last_line(work, control)
