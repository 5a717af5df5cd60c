"""The referee's two doors: the function, and `puzzles fillit referee`.

Each imports the referee only when it is used, so that solving starts sooner.
"""

import os
from argparse import ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from puzzles._core.arguments import require_path
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._fillit.model import MAX_PIECES
from puzzles._protocol.options import JOBS, JSON, SEED, Option
from puzzles._protocol.puzzle import Command
from puzzles._protocol.report import Console
from puzzles._protocol.values import seconds, whole_number

if TYPE_CHECKING:
    from puzzles._fillit.referee.verdicts import Verdict

DEFAULT_TIMEOUT = 1.0


def referee(
    program: str | os.PathLike[str],
    *,
    seed: int = 0,
    max_pieces: int = MAX_PIECES,
    timeout: float = DEFAULT_TIMEOUT,
    strict: bool = False,
    control: Control | None = None,
) -> "Verdict":
    """Runs `program FILE` on bad files, then on ever larger good ones, `timeout` seconds each.

    With `strict`, a forbidden function and a missing usage line are findings, and not notes.
    """
    from puzzles._fillit.front.referee_notes import strictly
    from puzzles._fillit.referee.match import Match

    require_path(program, "a program's path")
    if not 1 <= max_pieces <= MAX_PIECES:
        raise InputError(f"max_pieces must be 1 to {MAX_PIECES}, not {max_pieces}")
    if not timeout > 0:
        raise InputError(f"the timeout must be above 0, not {timeout}")
    verdict = Match(os.fspath(program), max_pieces, timeout, control or Control()).judge(seed)
    return strictly(verdict) if strict else verdict


def _run(arguments: Namespace, console: Console) -> int:
    from puzzles._fillit.front.referee_run import judge_class, judge_one

    return (judge_one if len(arguments.programs) == 1 else judge_class)(arguments, console)


def _csv_path(path: str) -> str:
    """With any name allowed, `--csv */fillit` would write over the first program."""
    if not path.lower().endswith(".csv"):
        raise ArgumentTypeError("name a file that ends in .csv, such as marks.csv")
    if os.path.isdir(path):
        raise ArgumentTypeError(f"{path} is a folder")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise ArgumentTypeError(f"there is no folder {os.path.dirname(path)}")
    return path


REFEREE = Command(
    "referee",
    "test your own fillit program against this one",
    "./my_fillit --max-pieces 10",
    (
        Option(
            "programs",
            nargs="+",
            metavar="PROGRAM",
            help="the program to test; several give a table, and a report for each. To have leaks "
            "found, build it with -g -fsanitize=address. It runs without your "
            "environment in a scratch folder, but that is no sandbox: it can read and change "
            "your files. For code that you do not trust, run the referee in a container: docker "
            'run --rm --network none -v "$PWD:/class:ro" -w /class IMAGE puzzles fillit referee '
            "./fillit --out /tmp/failures, where IMAGE has this project installed",
        ),
        SEED,
        Option(
            "--max-pieces",
            type=whole_number(1, MAX_PIECES),
            default=MAX_PIECES,
            metavar="N",
            help=f"the largest good file to try (default {MAX_PIECES})",
        ),
        Option(
            "--timeout",
            type=seconds,
            default=DEFAULT_TIMEOUT,
            metavar="S",
            help=f"the time allowed for each file (default {DEFAULT_TIMEOUT:g})",
        ),
        Option(
            "--out",
            default="fillit-failures",
            metavar="DIR",
            help="where failing files are saved, and tried first by the next run (default "
            "fillit-failures)",
        ),
        Option(
            "--strict",
            action="store_true",
            help="make faults of a missing usage line and of calls outside the seven allowed "
            "functions",
        ),
        Option("--csv", type=_csv_path, metavar="OUT.csv", help="also write the table as CSV"),
        JOBS,
        JSON,
    ),
    _run,
)
