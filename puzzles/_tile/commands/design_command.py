"""`puzzles tile design`, as argparse sees it. Its work is imported only when it runs."""

from argparse import Namespace

from puzzles._protocol.options import JOBS, JSON, PICTURE, SCHEDULER, SEED, TIMEOUT, Option
from puzzles._protocol.puzzle import Command
from puzzles._protocol.report import Console
from puzzles._protocol.values import whole_number
from puzzles._tile.commands.options import DISTINCT, MIRRORS_DIFFER, NO_FLIP
from puzzles._tile.model.limits import MAX_CELLS, MAX_PIECES


def _run(arguments: Namespace, console: Console) -> int:
    from puzzles._tile.commands.designing import run_design

    return run_design(arguments, console)


def _sizes(text: str) -> list[int]:
    """As `4,6` or `9-12`."""
    sizes: list[int] = []
    for part in text.split(","):
        ends = part.split("-", 1) if part.find("-") > 0 else [part]
        numbers = [whole_number(1, MAX_CELLS)(end) for end in ends]
        sizes += range(min(numbers), max(numbers) + 1)
    return sizes


DESIGN = Command(
    "design",
    "find sets of pieces that fill a board, on every date if it is a calendar, or cut it up",
    "a-puzzle-a-day --sizes 5,6 --jobs 2",
    (
        Option(
            "map",
            metavar="MAP",
            help="the board: a file, a name from the list command, or a size such as 4x4x4",
        ),
        Option(
            "--pieces",
            type=whole_number(2, MAX_PIECES),
            metavar="N",
            help="cut the board into N pieces of a like size, in place of a pool",
        ),
        SEED.but(help="with --pieces: another seed gives other cuts (default 0)"),
        Option(
            "--sizes",
            type=_sizes,
            default=[],
            metavar="N,...",
            help="put every piece of these sizes in the pool; with --pieces, the least and most "
            "cells of a piece, such as 9-12",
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
            "--limit",
            type=whole_number(1),
            metavar="N",
            help="stop once N sets have been found (with --pieces and no --timeout: 10)",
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
