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

    from puzzles._web.network import lan_address
    from puzzles._web.server import Server

    if arguments.challenges is not None and not os.path.isdir(arguments.challenges):
        raise InputError("this is not a folder", file=arguments.challenges)
    lan = None if arguments.lan is None else lan_address(arguments.lan)
    server = Server(arguments.port, arguments.challenges, lan=lan)

    def announce() -> None:
        console.say(f"Playing at {server.address} (Ctrl-C to stop)")
        if lan and server.lan_link:
            _invite(lan, server.lan_link, console)
        if not arguments.no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[server.browser_link], daemon=True).start()

    server.serve_until_stopped(announce)
    return 0


def _invite(address: str, link: str, console: Console) -> None:
    from puzzles._web.network import private_addresses
    from puzzles._web.qr_code import qr_report

    console.say(f"On a phone on the same network, scan the code or open {link}")
    console.show(qr_report(link))
    console.say("Whoever has the link can play. The connection is not encrypted.")
    private = private_addresses()
    if address not in private:
        console.warn(f"warning: {address} is not on a private network")
    if others := [f"--lan {other}" for other in private if other != address]:
        console.say(f"If the phone gets no answer, try {' or '.join(others)}")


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
            help=f"listen on this port (default {DEFAULT_PORT}; 0 for any free one)",
        ),
        Option(
            "--lan",
            nargs="?",
            const="",
            metavar="ADDRESS",
            help="also serve phones on the local network, behind a secret link with a QR code; "
            "ADDRESS is this machine's, if the one found is not the right one",
        ),
        Option("--no-browser", action="store_true", help="only print the address"),
        Option(
            "--challenges",
            metavar="DIR",
            help="add the challenges in DIR to the collections, behind a secret link",
        ),
    ),
    _play,
)
