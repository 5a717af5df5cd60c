"""`puzzles tile design`, as argparse sees it. Its work is imported only when it runs."""

from argparse import Namespace

from puzzles._protocol.options import JOBS, JSON, PICTURE, SCHEDULER, TIMEOUT, Option
from puzzles._protocol.puzzle import Command
from puzzles._protocol.report import Console
from puzzles._protocol.values import whole_number
from puzzles._tile.commands.options import DISTINCT, MIRRORS_DIFFER, NO_FLIP


def _run(arguments: Namespace, console: Console) -> int:
    from puzzles._tile.commands.designing import run_design

    return run_design(arguments, console)


def _sizes(text: str) -> list[int]:
    return [whole_number(1, 10)(size) for size in text.split(",")]


DESIGN = Command(
    "design",
    "find sets of pieces that fill a board, on every date if it is a calendar",
    "a-puzzle-a-day --sizes 5,6 --jobs 2",
    (
        Option("map", metavar="MAP", help="the board: a file, or a name from the list command"),
        Option(
            "--sizes",
            type=_sizes,
            default=[],
            metavar="N,...",
            help="put every piece of these sizes in the pool",
        ),
        Option(
            "--pool",
            metavar="FILE",
            help="put this file's pieces in the pool (with neither: MAP's own, and the "
            "pentominoes, tetrahexes or hexiamonds)",
        ),
        Option(
            "--out",
            default="designs",
            metavar="DIR",
            help="where the files go (default designs); running again resumes",
        ),
        Option(
            "--limit", type=whole_number(1), metavar="N", help="stop once N sets have been found"
        ),
        DISTINCT,
        MIRRORS_DIFFER,
        Option(
            "--unique",
            action="store_true",
            help="keep the sets with exactly one solution, counted as by --distinct",
        ),
        PICTURE.but(help="draw the best sets in OUT.svg or OUT.png"),
        NO_FLIP,
        JOBS,
        SCHEDULER,
        TIMEOUT,
        JSON,
    ),
    _run,
)
