"""The command `print`, as argparse sees it. Its work is imported only when it runs."""

from argparse import Namespace
from functools import partial
from typing import Any

from puzzles._protocol.options import (
    FILE_HELP,
    JOBS,
    JSON,
    LARGEST_CELL,
    LEVEL,
    MAX_PER_PAGE,
    MAX_PRINTED,
    PAPERS,
    SEED,
    SMALLEST_CELL,
    TIMEOUT,
    Option,
)
from puzzles._protocol.puzzle import Command, Puzzle
from puzzles._protocol.report import Console
from puzzles._protocol.values import millimetres, sheet_size, whole_number

_OPTIONS = (
    Option("files", nargs="*", metavar="FILE", help=FILE_HELP),
    Option("--out", required=True, metavar="OUT.pdf", help="the file to write"),
    Option("--title", metavar="TEXT", help="in place of the puzzle's name"),
    Option("--paper", type=str.lower, choices=list(PAPERS), default="a4", help="default a4"),
    Option(
        "--per-page",
        type=whole_number(1, MAX_PER_PAGE),
        metavar="N",
        help="cards on a page (default: as many as read well, up to 6)",
    ),
    Option("--no-answers", action="store_true", help="leave out the answers"),
    Option(
        "--hints",
        action="store_true",
        help="add a first hint for each puzzle; a calendar's leaflet gets one piece for each day",
    ),
    Option("--worksheets", action="store_true", help="leave out the title page and the rules"),
    Option("--font", metavar="FILE.ttf", help="for letters that are not Latin, Greek or Cyrillic"),
    Option(
        "--count",
        type=whole_number(1, MAX_PRINTED),
        metavar="N",
        help="make N new puzzles, in place of files",
    ),
    LEVEL,
    Option(
        "--up-to",
        type=str.lower,
        choices=LEVEL.keywords["choices"],
        help="rise to this level, from --level or else from beginner",
    ),
    SEED,
    JOBS.but(help="make the puzzles on N cores (default 1)"),
    TIMEOUT.but(help="give up after S seconds of generating, or of printing"),
    JSON,
)
_CUT_OUT_OPTIONS = (
    Option(
        "--cut-out",
        action="store_true",
        help="a tray and its pieces at true size, in OUT.pdf, in OUT.svg for a laser cutter, "
        "or in OUT.stl for a 3D printer, which also takes cubes",
    ),
    Option(
        "--cell",
        type=millimetres(SMALLEST_CELL, LARGEST_CELL),
        metavar="SIZE",
        help="the width of a cut-out's cell, such as 20mm (the default), 2.5cm or 1in",
    ),
    Option(
        "--kerf",
        type=millimetres(0, LARGEST_CELL, "0.2mm"),
        metavar="SIZE",
        help="the width of the cut, such as 0.2mm, so that parts come out true (default 0)",
    ),
    Option(
        "--clearance",
        type=millimetres(0, LARGEST_CELL, "0.5mm"),
        metavar="SIZE",
        help="the gap between the pieces and the frame, on every side (default 0.3mm); in an .stl, "
        "how far each face moves in (default 0.15mm)",
    ),
    Option(
        "--sheet",
        type=sheet_size,
        metavar="WxH",
        help="the material, such as 300x200mm or a3; several sheets go to OUT-1.svg and so on",
    ),
)
_LEAFLET_OPTIONS = (
    Option(
        "--dates",
        metavar="WHEN",
        help="a leaflet of a calendar's answers, for 2027, 2027-03 or 2027-03-15..2027-04-30",
    ),
)


def print_command(kind: type[Puzzle[Any, Any]]) -> Command:
    options: tuple[Option, ...] = _OPTIONS
    if kind.about.has_parts_to_cut:
        options += _CUT_OUT_OPTIONS
    if kind.about.has_calendars:
        options += _LEAFLET_OPTIONS
    example = "--count 12 --level beginner --seed 7 --out book.pdf"
    summary = "make a PDF book of puzzles, with the rules and the answers"
    return Command("print", summary, example, options, partial(_run, kind))


def _run(kind: type[Puzzle[Any, Any]], arguments: Namespace, console: Console) -> int:
    from puzzles._cli.printing import run_print

    return run_print(kind, arguments, console)
