"""`puzzles play`."""

import os
from argparse import Namespace

from puzzles._core.errors import InputError
from puzzles._protocol.options import Option
from puzzles._protocol.puzzle import Command
from puzzles._protocol.report import Console
from puzzles._protocol.values import whole_number

DEFAULT_PORT = 8642  # Fixed, since a browser keeps positions by address.


def _play(arguments: Namespace, console: Console) -> int:
    # The server is slow to import, and --help does not need it.
    import webbrowser
    from threading import Thread

    from puzzles._web.server import Server

    if arguments.challenges is not None and not os.path.isdir(arguments.challenges):
        raise InputError("this is not a folder", file=arguments.challenges)
    server = Server(arguments.port, arguments.challenges)

    def announce() -> None:
        console.say(f"Playing at {server.address} (Ctrl-C to stop)")
        if not arguments.no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()

    server.serve_until_stopped(announce)
    return 0


COMMAND = Command(
    "play",
    "play, edit and solve every puzzle in your browser",
    "--challenges my-cards",
    (
        Option(
            "--port",
            type=whole_number(0, 65535),
            default=DEFAULT_PORT,
            metavar="N",
            help=f"listen on this port of 127.0.0.1 (default {DEFAULT_PORT}; 0 for any free one)",
        ),
        Option("--no-browser", action="store_true", help="only print the address"),
        Option("--challenges", metavar="DIR", help="add the challenges in DIR to the collections"),
    ),
    _play,
)
