"""`puzzles date`: DatePuzzle's flags and console loop, and real dates."""

import re
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Iterator

from puzzles.core._errors import InputError, quote
from puzzles.core._files import STDIN, blaming
from puzzles.core._options import JSON, PICTURE, TIMEOUT, Option
from puzzles.core._picture import picture_format, save_picture
from puzzles.core._puzzle import Command, Request, Verb
from puzzles.core._report import FAILURES, Console, Report, Status, failure_report
from puzzles.core._verbs import HINT, SOLVE
from puzzles.tile._calendar import parse_date, selection_for, spell
from puzzles.tile._draw import draw, draw_piece, labels
from puzzles.tile._model import OFF_BOARD, Challenge, Leave, Tiling, ranges_of, tiling_of
from puzzles.tile._options import NO_FLIP, SUNDAY_FIRST
from puzzles.tile._puzzle import Tile
from puzzles.tile._verbs import VERIFY

_LONGEST_LINE = 4096


def _run(arguments: Namespace, console: Console) -> int:
    when, wants_verify, wants_info = list(arguments.when), arguments.verify, arguments.print_info
    if arguments.picture is not None:
        picture_format(arguments.picture)
    challenge = Tile(sunday_first=arguments.sunday_first).load(arguments.map)
    for warning in challenge._warnings:
        console.warn(f"{arguments.map}:{warning}")
    if wants_info and not arguments.json:
        _show_info(challenge, console)
    if wants_verify and when:
        raise InputError("--verify checks every date, so it takes none")
    if wants_verify:
        return _answer(VERIFY, challenge, None, "", arguments, console)
    verb = HINT if arguments.hint else SOLVE
    if when:
        day = parse_date(" ".join(when))
        with blaming(arguments.map):
            selection = selection_for(challenge, day)
        return _answer(verb, challenge, selection, spell(day), arguments, console)
    if not challenge.areas:
        return _answer(verb, challenge, None, "", arguments, console)
    if not arguments.json:
        console.say(f"Type a number for each area, separated by spaces: {ranges_of(challenge)}")
    for number, line in enumerate(_typed_lines(), 1):
        words = line.replace(",", " ").split()
        if bad := next(
            (word for word in words if not re.fullmatch(r"[+-]?[0-9]{1,18}", word)), None
        ):
            console.warn(f"{STDIN}:{number}:{line.find(bad) + 1}: {quote(bad)} is not a number")
        elif words:
            _answer(verb, challenge, [int(word) for word in words], "", arguments, console, number)
    return 0


def _typed_lines() -> Iterator[str]:
    while sys.stdin and (line := sys.stdin.buffer.readline(_LONGEST_LINE)):
        yield line.decode("utf-8-sig", "replace")


def _answer(
    verb: Verb,
    challenge: Challenge,
    leave: Leave,
    caption: str,
    arguments: Namespace,
    console: Console,
    typed_line: int | None = None,
) -> int:
    puzzle = Tile(leave=leave, flip=arguments.flip)
    wants_drawing = console.colourful or arguments.picture is not None
    with console.watching(arguments.map, arguments.timeout) as control:
        try:
            report = next(verb.run(puzzle, challenge, Request(control, draw=wants_drawing)))
        except InputError as error:
            placed = InputError(error.message, typed_line, file=STDIN) if typed_line else error
            report = failure_report(placed, arguments.map)
        except FAILURES as error:
            report = failure_report(error, arguments.map)
    drawings = [drawing._replace(caption=caption) for drawing in report.drawings]
    if arguments.json:
        head = {"file": arguments.map, "status": report.status, "seconds": control.elapsed}
        console.json({**head, **({"selection": leave} if leave else {}), **report.fields})
    else:
        gap = "\n" if typed_line and report.status is Status.SOLVED else ""
        console.show(report._replace(drawings=drawings, text=report.text + gap))
    if drawings and arguments.picture:
        save_picture(arguments.picture, *drawings)
    return report.status.exit_code


def _show_info(challenge: Challenge, console: Console) -> None:
    pieces = [draw_piece(challenge, index) for index in range(len(challenge.pieces))]
    plain = (
        "\n".join(
            " ".join(
                piece.squares[x, y].label if (x, y) in piece.squares else "."
                for x in range(piece.width)
            )
            for y in range(piece.height)
        )
        for piece in pieces
    )
    console.show(Report(Status.SOLVED, "Pieces:\n" + "\n\n".join(plain) + "\n\n", drawings=pieces))
    printed = labels(challenge)
    rows = (
        tuple(
            label if label == OFF_BOARD else printed.get((x, y), label)
            for x, label in enumerate(row)
        )
        for y, row in enumerate(tiling_of(challenge, (), {}).rows)
    )
    board = draw(challenge)._replace(caption="Board")
    console.show(Report(Status.SOLVED, f"Board:\n{Tiling(tuple(rows))}\n\n", drawings=[board]))


def _switch(short: str, name: str, help: str) -> tuple[Option, ...]:
    """A flag, and DatePuzzle's other spellings of it: --name=true and --name=false."""
    dest = name.removeprefix("--").replace("-", "_")
    spellings = (
        Option(
            *(f"{flag}={word}" for flag in (short, name) for word in (value, value.title())),
            dest=dest,
            action=f"store_{value}",
            default=False,
            help=SUPPRESS,
        )
        for value in ("true", "false")
    )
    return Option(short, name, action="store_true", help=help), *spellings


COMMAND = Command(
    "date",
    "solve a calendar puzzle for a day, or for each line of numbers that you type",
    "today --map a-puzzle-a-day",
    (
        Option("when", nargs="*", metavar="WHEN", help="today, tomorrow, 2026-12-25 or Dec 25"),
        Option(
            "-m",
            "--map",
            default="datepuzzle",
            help="a map file, or a name from 'puzzles tile list' (default datepuzzle)",
        ),
        *_switch("-v", "--verify", "check that every selection has a solution"),
        *_switch("-p", "--print-info", "show the pieces and the board"),
        Option("--hint", action="store_true", help="show only the first piece of a solution"),
        SUNDAY_FIRST,
        NO_FLIP,
        JSON,
        TIMEOUT,
        PICTURE,
    ),
    _run,
)
