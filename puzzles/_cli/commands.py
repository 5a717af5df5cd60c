"""The commands that every puzzle has besides its verbs: generate, print and list."""

from argparse import Namespace
from functools import partial
from typing import Any

from puzzles._cli.print_options import print_command
from puzzles._core.collection import collection
from puzzles._core.errors import InputError
from puzzles._core.files import create_all
from puzzles._core.outcomes import Level
from puzzles._protocol.options import (
    JOBS,
    JSON,
    LEVEL,
    MAX_GENERATED,
    SCHEDULER,
    SEED,
    TIMEOUT,
    Option,
)
from puzzles._protocol.puzzle import Command, FileMaker, Puzzle
from puzzles._protocol.report import Console
from puzzles._protocol.values import whole_number

_GENERATE_OPTIONS = (
    SEED,
    LEVEL,
    Option(
        "--count",
        type=whole_number(1, MAX_GENERATED),
        default=1,
        metavar="K",
        help="make K puzzles",
    ),
    Option("--out", metavar="DIR", help="write one file a puzzle; running again resumes"),
    JOBS,
    SCHEDULER,
    TIMEOUT,
    JSON,
)
_TEST_SET = Option(
    "--test-set",
    metavar="DIR",
    help="write graded good files and bad ones, each with its expected output",
)


def shared_commands(kind: type[Puzzle[Any, Any]]) -> list[Command]:
    example = "--seed 7 --level expert --count 10 --out new"
    options = (*_GENERATE_OPTIONS, _TEST_SET) if kind.usage.test_set else _GENERATE_OPTIONS
    return [
        Command("generate", "make new puzzles", example, options, partial(_generate, kind)),
        print_command(kind),
        Command("list", "show the built-in puzzles", "", (JSON,), partial(_list, kind)),
    ]


def _list(kind: type[Puzzle[Any, Any]], arguments: Namespace, console: Console) -> int:
    puzzle = kind()
    names = collection(kind.name)
    width = max(map(len, names))
    for name in names:
        fields = {"name": name, "summary": puzzle.summary(puzzle.builtin(name))}
        if name in kind.about.descriptions:
            fields["description"] = kind.about.descriptions[name]
        if arguments.json:
            console.json(fields)
        else:
            console.say(f"{name:<{width}}  {fields.get('description', fields['summary'])}")
    return 0


def _generate(kind: type[Puzzle[Any, Any]], arguments: Namespace, console: Console) -> int:
    from puzzles._jobs.folder import Folder  # Other commands start sooner without these.
    from puzzles._jobs.series import series

    level = Level(arguments.level or Level.INTERMEDIATE)
    puzzle = kind.configured(vars(arguments) | {"level": level}, console)
    if arguments.level:
        puzzle.require_level()
    if kind.usage.test_set and arguments.test_set is not None:
        others = arguments.level, arguments.out, arguments.scheduler
        if puzzle.job_options() or any(others) or arguments.count > 1 or arguments.jobs > 1:
            raise InputError("--test-set chooses its own files: add only --seed, --timeout, --json")
        return _write_test_set(kind.usage.test_set, arguments, console)
    count, workers = arguments.count, (arguments.jobs, arguments.scheduler)
    with (
        Folder(arguments.out, puzzle, arguments.seed) as folder,
        console.watching("generating", arguments.timeout) as control,
    ):
        if arguments.seed is None and not arguments.json:
            console.warn(f"seed {folder.seed}")
        texts = series(puzzle, folder.seed, count, *workers, control, folder.earlier, folder.ledger)
        for number, text in enumerate(texts, 1):
            path = folder.save(text)
            if arguments.json:
                origin = {"seed": folder.seed, "number": number}
                console.json({"file": path, **origin, "challenge": text})
            else:
                console.say(path or (f"==> {number} <==\n{text}" if count > 1 else text))
    return 0


def _write_test_set(make: FileMaker, arguments: Namespace, console: Console) -> int:
    folder, seed = arguments.test_set, arguments.seed or 0
    with console.watching("generating", arguments.timeout) as control:
        files = {name: text.encode() for name, text in make(seed, control)}
    create_all(folder, files)
    if arguments.json:
        console.json({"folder": folder, "seed": seed, "files": list(files)})
    else:
        console.say(f"{len(files)} files are in {folder}")
    return 0
