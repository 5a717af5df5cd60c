"""Servers for a test to talk to. Each listens on a free port of 127.0.0.1."""

import json
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from threading import Event, Thread
from urllib.parse import urlsplit

from puzzles._web.server import Server
from tests.support import command


@contextmanager
def play_process(*arguments, env=None):
    """`puzzles play` as a process, and the address that it printed."""
    line = command("play", "--port", 0, *arguments)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, text=True, env=env, **pipes) as process:
        try:
            yield process, process.stdout.readline().split()[2]
        finally:
            process.kill()


@contextmanager
def serving(folder=None, **options):
    """A server in this process."""
    server, ready = Server(0, folder, **options), Event()
    thread = Thread(target=server.serve_until_stopped, args=[ready.set])
    thread.start()
    try:
        assert ready.wait(30)
        yield server
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def server_thread(folder=None, **options):
    """The address of a server in this process."""
    with serving(folder, **options) as server:
        yield server.address


@contextmanager
def request(address, path, body=None, headers=None):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=30)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        with connection.getresponse() as response:
            yield response
    finally:
        connection.close()


def asking(address, game, **question):
    return request(address, f"/api/games/{game}?{urlsplit(address).query}", json.dumps(question))


def ask(address, game, **question):
    """The last line of the answer."""
    with asking(address, game, **question) as response:
        return json.loads(response.read().splitlines()[-1])


def move(position, action, **gesture):
    return {"type": "move", "position": position, "gesture": {"action": action, **gesture}}
