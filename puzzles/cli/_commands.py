"""The commands that every puzzle has and that take no FILE: list and generate."""

import os
from argparse import Namespace
from functools import partial
from typing import Any

from puzzles.core._collection import collection
from puzzles.core._options import JOBS, JSON, SEED, Option, whole_number
from puzzles.core._outcomes import Level
from puzzles.core._puzzle import Command, Puzzle
from puzzles.core._report import Console

_GENERATE_OPTIONS = (
    SEED,
    Option(
        "--level",
        type=str.lower,
        choices=[str(level) for level in Level],
        default=Level.INTERMEDIATE,
        help="how hard (default intermediate)",
    ),
    Option("--count", type=whole_number(1, 10**6), default=1, metavar="K", help="make K puzzles"),
    Option("--out", metavar="DIR", help="write one file a puzzle; running again resumes"),
    JOBS,
    JSON,
)


def shared_commands(kind: type[Puzzle[Any, Any]]) -> list[Command]:
    example = "--seed 7 --level expert --count 10 --out new"
    return [
        Command(
            "generate", "make new puzzles", example, _GENERATE_OPTIONS, partial(_generate, kind)
        ),
        Command("list", "show the built-in puzzles", "", (JSON,), partial(_list, kind)),
    ]


def _list(kind: type[Puzzle[Any, Any]], arguments: Namespace, console: Console) -> int:
    puzzle = kind.configured({})
    paths = collection(kind.name)
    width = max(map(len, paths))
    for name, path in paths.items():
        summary = puzzle.summary(puzzle.load(path))
        if arguments.json:
            console.json({"name": name, "summary": summary})
        else:
            console.say(f"{name:<{width}}  {summary}")
    return 0


def _generate(kind: type[Puzzle[Any, Any]], arguments: Namespace, console: Console) -> int:
    puzzle = kind.configured(vars(arguments) | {"level": Level(arguments.level)})
    with console.watching("generating") as control:
        console.say(puzzle.format(puzzle.generate(arguments.seed or os.getpid(), control)))
    return 0
