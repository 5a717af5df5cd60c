"""`puzzles date`: DatePuzzle's flags and console loop, and real dates."""

import re
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Iterator

from puzzles._core.errors import InputError, quote
from puzzles._core.files import STDIN, blaming
from puzzles._drawing.export import picture_format, save_or_warn
from puzzles._protocol.options import JSON, PICTURE, TIMEOUT, Option
from puzzles._protocol.puzzle import Command, Request
from puzzles._protocol.report import FAILURES, Console, Report, Status, failure_report
from puzzles._protocol.verbs import HINT, SOLVE
from puzzles._tile.calendar.dates import parse_date, selection_for, spell
from puzzles._tile.draw import draw, draw_piece, labels
from puzzles._tile.front.options import NO_FLIP, SUNDAY_FIRST
from puzzles._tile.front.puzzle import Tile
from puzzles._tile.front.verbs import VERIFY
from puzzles._tile.model import (
    OFF_BOARD,
    Challenge,
    Selection,
    Tiling,
    ranges_of,
    selection_of,
    tiling_of,
)

_LONGEST_LINE = 4096


def _run(arguments: Namespace, console: Console) -> int:
    try:
        return _Calendar(arguments, console).run()
    except InputError as error:
        return _show(failure_report(error, None), 0, arguments, console)


class _Calendar:
    def __init__(self, arguments: Namespace, console: Console) -> None:
        self.arguments = arguments
        self.console = console
        if arguments.picture is not None:
            picture_format(arguments.picture)
        self.challenge = Tile(sunday_first=arguments.sunday_first).load(arguments.map)
        self.verb = VERIFY if arguments.verify else HINT if arguments.hint else SOLVE

    def run(self) -> int:
        arguments, challenge = self.arguments, self.challenge
        if arguments.print_info and not arguments.json:
            _show_info(challenge, self.console)
        if arguments.verify and arguments.when:
            raise InputError("--verify checks every date, so it takes none")
        if arguments.when:
            day = parse_date(" ".join(arguments.when))
            with blaming(arguments.map):
                selection = selection_for(challenge, day)
            return self._answer(selection, caption=spell(day))
        if arguments.verify or not challenge.areas:
            return self._answer(None)
        self._answer_typed_lines()
        return 0

    def _answer_typed_lines(self) -> None:
        if not self.arguments.json:
            ranges = ranges_of(self.challenge)
            self.console.say(f"Type a number for each area, separated by spaces: {ranges}")
        for number, line in enumerate(_typed_lines(), 1):
            try:
                numbers = _numbers(line)
                selection = selection_of(self.challenge, numbers) if numbers else None
            except InputError as error:
                placed = InputError(error.message, number, error.column)
                _show(failure_report(placed, STDIN), 0, self.arguments, self.console)
                continue
            if selection:
                self._answer(selection, gap="\n")

    def _answer(self, selection: Selection | None, caption: str = "", gap: str = "") -> int:
        arguments, console = self.arguments, self.console
        puzzle = Tile(leave=selection, flip=arguments.flip)
        wants_drawing = console.colourful or arguments.picture is not None
        with console.watching(arguments.map, arguments.timeout) as control:
            try:
                request = Request(control, draw=wants_drawing)
                report = next(self.verb.run(puzzle, self.challenge, request))
            except FAILURES as error:
                report = failure_report(error, arguments.map)
        drawings = [drawing._replace(caption=caption) for drawing in report.drawings]
        report = report._replace(
            drawings=drawings, text=report.text + (gap if report.text.endswith("\n") else "")
        )
        report = report._replace(fields={"selection": selection, **report.fields})
        status = _show(report, control.elapsed, arguments, console)
        if arguments.picture:
            save_or_warn(arguments.picture, drawings, console.warn)
        return status


def _typed_lines() -> Iterator[str]:
    while sys.stdin and (line := sys.stdin.buffer.readline(_LONGEST_LINE)):
        yield line.decode("utf-8-sig", "replace")


def _numbers(line: str) -> list[int]:
    words = list(re.finditer(r"[^\s,]+", line))
    for word in words:
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", word[0]):
            raise InputError(f"{quote(word[0])} is not a number", 1, word.start() + 1)
    return [int(word[0]) for word in words]


def _show(report: Report, seconds: float, arguments: Namespace, console: Console) -> int:
    if arguments.json:
        console.record(arguments.map, report, seconds)
    else:
        console.show(report)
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
