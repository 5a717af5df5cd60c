"""A plain static host on a free port of 127.0.0.1, for the site's tests and its benchmark."""

import gzip
import mimetypes
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

SUB_PATH = "/someone/puzzles/"

gzipped = cache(gzip.compress)


def read_site(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


class Host(ThreadingHTTPServer):
    """It serves `files` under a sub-path, and adds each path that is asked for to `asked`.

    One that is not `generous` is the barest of hosts: it packs nothing, lets nothing be cached,
    and knows no type for WebAssembly.
    """

    request_queue_size = 64

    def __init__(self, files: Mapping[str, bytes], generous: bool) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.generous = files, generous
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.is_reachable = True
        self.asked: list[str] = []
        self.bytes_sent = 0


@contextmanager
def hosting(files: Mapping[str, bytes], *, generous: bool = False) -> Iterator[Host]:
    with Host(files, generous) as host:
        Thread(target=host.serve_forever, args=[0.05]).start()
        try:
            yield host
        finally:
            host.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: Host

    def do_GET(self) -> None:
        host = self.server
        if not host.is_reachable:
            return
        host.asked.append(path := urlsplit(self.path).path)
        name = path.removeprefix(SUB_PATH) or "index.html"
        with suppress(ConnectionError):
            if name in host.files:
                self._send(name, host.files[name])
            else:
                self.send_error(404)

    def _send(self, name: str, data: bytes) -> None:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        headers = {"Content-Type": kind, "Cache-Control": "no-store"}
        if self.server.generous:
            data = gzipped(data)
            headers |= {"Content-Encoding": "gzip", "Cache-Control": "max-age=600"}
        elif name.endswith(".wasm"):
            del headers["Content-Type"]
        self.send_response(200)
        for header, value in (headers | {"Content-Length": str(len(data))}).items():
            self.send_header(header, value)
        self.end_headers()
        self.server.bytes_sent += len(data)
        self.wfile.write(data)

    def log_message(self, *_: object) -> None:
        pass
