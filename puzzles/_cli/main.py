"""The entry point: finds the command, runs it, and turns every way of ending into a status."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module

from puzzles._cli.arguments import command_parser, puzzle_parser, top_parser
from puzzles._cli.terminal import Terminal
from puzzles._protocol.report import Status, failure_report
from puzzles._registry import PUZZLES, puzzle_type

if sys.platform == "win32":
    from puzzles._cli import windows

# Commands that stand beside the puzzles: the module that holds COMMAND, and a summary.
COMMANDS = {
    "date": ("puzzles._tile.commands.date_command", "solve a calendar puzzle for a day"),
    "play": ("puzzles._web.command", "play, edit and solve every puzzle in your browser"),
}

INTERRUPTED = 130
BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv`, it is the whole process. Then it spares the garbage collector what lasts
    until the exit anyway: searching that would take a fifth of a short command's time."""
    if argv is not None:
        return _run(list(argv), _parse)
    try:
        return _run(sys.argv[1:], _parse_uncollected)
    finally:
        gc.freeze()


def _parse_uncollected(argv: list[str]) -> Namespace:
    """Parsing imports the command's modules, and makes next to no garbage."""
    gc.disable()
    try:
        return _parse(argv)
    finally:
        gc.freeze()
        gc.enable()


def _run(words: list[str], parse: Callable[[list[str]], Namespace]) -> int:
    if sys.platform == "win32":
        windows.use_utf_8()
        words = windows.with_wildcards_expanded(words)
    terminal = Terminal()
    arguments = Namespace()
    try:
        arguments = parse(words)
        status: int = arguments.run(arguments, terminal)
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes stdout as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and windows.is_closed_pipe(error)
        ):
            return BROKEN_PIPE
        terminal.warn(f"{error.filename or 'puzzles'}: {error.strerror or error}")
        return Status.INVALID.exit_code
    except Exception as error:
        report = failure_report(error, None)
        if report.status is Status.FAILED and getattr(arguments, "json", False):
            with suppress(OSError):
                terminal.json({"file": None, "status": report.status, **report.fields})
        terminal.warn(report.note)
        return report.status.exit_code


def _parse(argv: list[str]) -> Namespace:
    name = argv[0].lower() if argv else ""
    if name in PUZZLES:
        parser, rest = puzzle_parser(puzzle_type(name), PUZZLES[name], argv[1:])
    elif name in COMMANDS:
        command = import_module(COMMANDS[name][0]).COMMAND
        parser, rest = command_parser(command), command.respell(argv[1:])
    else:
        summaries = PUZZLES | {name: summary for name, (_, summary) in COMMANDS.items()}
        parser, rest = top_parser(summaries), argv
    if any(word.startswith("-") for word in rest):
        return parser.parse_intermixed_args(rest)
    return parser.parse_args(rest)  # The same where there are no options, and quicker to start.
