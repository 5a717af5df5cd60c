"""Runs work on a thread, and streams its progress and then its result as lines of JSON."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor

import msgspec
from starlette.requests import Request
from starlette.responses import StreamingResponse

from puzzles._core.control import Control
from puzzles._drawing.svg import board
from puzzles._protocol.game import Refusal
from puzzles._protocol.report import failure_report
from puzzles._protocol.view import Picture, pattern_of
from puzzles._web.turns import MAX_RUNNING, MAX_WAITING, Turns

TIME_LIMIT = 60.0
_PROGRESS_INTERVAL = 0.25
_THREADS_FOR_CHEAP_REQUESTS = 16

Work = Callable[[Control], object]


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
            last_line = asyncio.wrap_future(self._threads.submit(self._in_turn, work, control))
            while True:
                await asyncio.wait([last_line], timeout=_PROGRESS_INTERVAL)
                if last_line.done():
                    yield last_line.result()
                    return
                if await request.is_disconnected():
                    return
                effort = {"seconds": control.elapsed, "nodes": control.nodes}
                yield _line(progress=effort | {"fraction": control.fraction})
        except RuntimeError as error:  # No thread could start.
            yield _failure_line(error)
        finally:
            control.stop()

    def _in_turn(self, work: Work, limit: Control) -> bytes:
        with self._turns.taken_when_due(limit) as control:
            return _last_line(work, control)


def _last_line(work: Work, control: Control) -> bytes:
    try:
        return _line(result=work(control))
    except Refusal as refusal:
        return _line(error=str(refusal))
    except Exception as error:
        return _failure_line(error)


def _failure_line(error: Exception) -> bytes:
    return _line(error=failure_report(error, None).note)


def _line(**fields: object) -> bytes:
    return msgspec.json.encode(fields, enc_hook=_encode_picture) + b"\n"


def _encode_picture(picture: Picture) -> dict[str, object]:
    drawing = picture.drawing
    _, _, width, height = drawing.frame
    return {"svg": board(drawing), "width": width, "height": height, "pattern": pattern_of(drawing)}
