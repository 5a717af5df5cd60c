"""Listens on 127.0.0.1 and perhaps on the local network. Ends every search when told to stop."""

import errno
import socket
from collections.abc import Callable
from contextlib import ExitStack
from types import FrameType

import uvicorn

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._play.shelf import Shelf
from puzzles._play.wire import TIME_LIMIT
from puzzles._web.app import create_app
from puzzles._web.guard import SECRET_PARAMETER, Guard, Keys
from puzzles._web.network import LOCAL
from puzzles._web.streams import Searches

_CAUSES = {errno.EADDRINUSE: "address already in use", errno.EACCES: "permission denied"}


class Server(uvicorn.Server):
    """`address` is the link for this machine. With `lan`, there is a `lan_link` for others.

    With that or a folder, the links carry a secret, and `browser_link` a key that works once.
    """

    def __init__(
        self, port: int, folder: str | None, time_limit: float = TIME_LIMIT, lan: str | None = None
    ) -> None:
        hosts = [LOCAL, lan] if lan else [LOCAL]
        self._listeners: list[socket.socket] = []
        with ExitStack() as opened:
            for host in hosts:
                self._listeners.append(opened.enter_context(_listen(host, port)))
                port = self._listeners[0].getsockname()[1]
            self._opened = opened.pop_all()
        keys = Keys() if lan or folder is not None else None
        self.address = _link(LOCAL, port, keys.secret if keys else None)
        self.browser_link = _link(LOCAL, port, keys.for_one_use if keys else None)
        self.lan_link = _link(lan, port, keys.secret) if lan and keys else None
        self._all_searches = Control()
        self._on_ready: Callable[[], object] = lambda: None
        app = create_app(Shelf(folder), Searches(self._all_searches, time_limit))
        config = uvicorn.Config(
            Guard(app, hosts, port, keys),
            log_level="error",
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def serve_until_stopped(self, on_ready: Callable[[], object]) -> None:
        self._on_ready = on_ready
        with self._opened:
            self.run(self._listeners)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._all_searches.stop()
        super().handle_exit(sig, frame)


def _link(host: str, port: int, key: str | None) -> str:
    query = f"?{SECRET_PARAMETER}={key}" if key else ""
    return f"http://{host}:{port}/{query}"


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        if error.errno not in _CAUSES:
            raise InputError(f"cannot listen on {host}: {error.strerror}") from None
        message = f"cannot listen on port {port}: {_CAUSES[error.errno]}"
        raise InputError(f"{message}; choose another with --port") from None
    # Accepted sockets inherit this. Without it, each small streamed line waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
