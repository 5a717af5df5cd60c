"""Builds the parser for the one command that was asked for, from what its puzzle declares."""

from argparse import (
    SUPPRESS,
    Action,
    ArgumentError,
    ArgumentParser,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NoReturn

from puzzles._cli.batch import run_verb
from puzzles._cli.commands import shared_commands
from puzzles._core.text import printable
from puzzles._protocol.options import FILE_HELP, JOBS, JSON, TIMEOUT, Option
from puzzles._protocol.puzzle import Command, Puzzle, Verb
from puzzles._protocol.report import Console
from puzzles._version import VERSION


def top_parser(summaries: Mapping[str, str]) -> ArgumentParser:
    about = "Solve, check and make grid puzzles."
    parser = _menu("puzzles", about, summaries, "puzzles fillit solve expert-01")
    parser.add_argument("--version", action="version", version=f"puzzles {VERSION}")
    return parser


def puzzle_parser(
    kind: type[Puzzle[Any, Any]], summary: str, argv: list[str]
) -> tuple[ArgumentParser, list[str]]:
    """The parser for the verb that `argv` starts with, and the arguments left for it."""
    commands = [
        *(_as_command(kind, verb) for verb in kind.usage.verbs),
        *shared_commands(kind),
        *kind.usage.commands,
    ]
    prefix = f"puzzles {kind.name}"
    for command in commands:
        if argv[:1] == [command.name]:
            parser = command_parser(command, prefix)
            if command not in kind.usage.commands:
                _add_puzzle_options(parser, kind, command.name)
            return parser, command.respell(argv[1:])
    summaries = {command.name: command.help for command in commands}
    return _menu(
        prefix, _sentence(summary), summaries, f"{prefix} solve {commands[0].example}"
    ), argv


def command_parser(command: Command, prefix: str = "puzzles") -> ArgumentParser:
    call = f"{prefix} {command.name}"
    parser = _parser(call, _sentence(command.help), f"{call} {command.example}".rstrip())
    for option in command.options:
        parser.add_argument(*option.flags, **option.keywords)
    parser.set_defaults(run=command.run)
    return parser


def _add_puzzle_options(parser: ArgumentParser, kind: type[Puzzle[Any, Any]], verb: str) -> None:
    verbs = {verb, "generate"} if verb == "print" else {verb}  # It can make its own puzzles.
    for option in kind.usage.options:
        if verbs.intersection(option.verbs) or not (option.verbs or verb == "list"):
            # An option that is not given keeps the default of the puzzle's field.
            parser.add_argument(*option.flags, default=SUPPRESS, **option.keywords)


def _as_command(kind: type[Puzzle[Any, Any]], verb: Verb) -> Command:
    options = (*_inputs(kind, verb), JSON, TIMEOUT, *verb.options)
    run: Callable[[Namespace, Console], int] = partial(run_verb, kind, verb)
    return Command(verb.name, verb.help, kind.usage.examples[verb.name], options, run)


def _inputs(kind: type[Puzzle[Any, Any]], verb: Verb) -> Iterable[Option]:
    yield Option("files", nargs=1 if verb.answer else "+", metavar="FILE", help=FILE_HELP)
    if not verb.answer:
        yield JOBS
        return
    required = verb.answer == "required"
    yield Option(
        "answer",
        nargs=None if required and not kind.usage.answers_are_moves else "?",
        metavar="ANSWER" if required else "SO_FAR",
        help="a file in the form that solve prints, or -",
    )
    if kind.usage.answers_are_moves:
        yield Option("--moves", metavar="TEXT", help="the moves themselves, in place of a file")


def _menu(call: str, about: str, summaries: Mapping[str, str], example: str) -> ArgumentParser:
    listing = "\n".join(f"  {name:<10}{summary}" for name, summary in summaries.items())
    parser = _parser(call, f"{about}\n\ncommands:\n{listing}", example)
    parser.add_argument("command", nargs="?", choices=list(summaries), help=SUPPRESS)
    parser.usage = "%(prog)s COMMAND ..."
    parser.set_defaults(run=lambda *_: parser.exit(2, parser.format_help()))
    return parser


def _parser(call: str, about: str, example: str) -> ArgumentParser:
    # A fixed width spares argparse the import of shutil, which takes several milliseconds.
    layout = partial(RawDescriptionHelpFormatter, width=88, max_help_position=28)
    parser = _Parser(
        call,
        description=about,
        epilog=f"example:\n  {example}",
        formatter_class=layout,
        allow_abbrev=False,
    )
    parser.register("action", None, _StoreOnce)
    return parser


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # It may repeat the arguments.


class _StoreOnce(Action):
    """Stores a value. Left to itself, argparse lets a second one silently replace the first."""

    _is_given = False

    def __call__(
        self, _: ArgumentParser, namespace: Namespace, value: object, flag: str | None = None
    ) -> None:
        if flag and self._is_given and value != getattr(namespace, self.dest):
            raise ArgumentError(self, "it is given twice, with different values: give it once")
        self._is_given = True
        setattr(namespace, self.dest, value)


def _sentence(summary: str) -> str:
    return f"{summary[0].upper()}{summary[1:]}."
