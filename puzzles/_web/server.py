"""Listens on 127.0.0.1, and ends every search when it is told to stop."""

import os
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._play.shelf import Shelf
from puzzles._web.app import create_app
from puzzles._web.streams import TIME_LIMIT, Searches

HOST = "127.0.0.1"


class Server(uvicorn.Server):
    def __init__(self, port: int, folder: str | None, time_limit: float = TIME_LIMIT) -> None:
        try:
            self._listener = socket.create_server((HOST, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
            message = f"cannot listen on port {port}: {cause}; choose another with --port"
            raise InputError(message) from None
        # Accepted sockets inherit this. Without it, each small streamed line waits 40 ms.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = self._listener.getsockname()[1]
        self.address = f"http://{HOST}:{port}/"
        self._all_searches = Control()
        self._on_ready: Callable[[], object] = lambda: None
        app = create_app(port, Shelf(folder), Searches(self._all_searches, time_limit))
        config = uvicorn.Config(
            app, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=2
        )
        super().__init__(config)

    def serve_until_stopped(self, on_ready: Callable[[], object]) -> None:
        self._on_ready = on_ready
        with self._listener:
            self.run([self._listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._all_searches.stop()
        super().handle_exit(sig, frame)
