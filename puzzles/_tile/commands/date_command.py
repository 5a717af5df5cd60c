"""`puzzles date`: DatePuzzle's flags and console loop, and real dates."""

import os
import re
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from puzzles._core.errors import InputError, quote
from puzzles._core.files import STDIN, blaming
from puzzles._protocol.options import JSON, PICTURE, TIMEOUT, Option
from puzzles._protocol.output import Output, Result, load, timed
from puzzles._protocol.puzzle import Command, Request
from puzzles._protocol.report import Console, Report, Status, failure_report
from puzzles._protocol.verbs import HINT, LISTING_OPTIONS
from puzzles._tile.commands.options import DISTINCT, MIRRORS_DIFFER, NO_FLIP, SUNDAY_FIRST
from puzzles._tile.commands.puzzle import Tile
from puzzles._tile.commands.tiling_verbs import TILE_SOLVE, VERIFY
from puzzles._tile.formats.grid_writer import format_marks, format_with_labels
from puzzles._tile.formats.grids import parse_answer
from puzzles._tile.formats.map_writer import is_map
from puzzles._tile.model.calendar.dates import parse_date, printed_labels, selection_for, spell
from puzzles._tile.model.cell_labels import ranges_of
from puzzles._tile.model.challenge import Challenge, require_distinct, stock_of
from puzzles._tile.model.choices import Choice, is_number
from puzzles._tile.model.selections import Selection, selection_of, spell_selection
from puzzles._tile.model.tiling import OFF_BOARD, cells_by_label, pieces_of, tiling_of

_LONGEST_LINE = 4096
_SWITCHES = {"v": "--verify", "p": "--print-info"}


def _run(arguments: Namespace, console: Console) -> int:
    try:
        return _Calendar(arguments, console).run()
    except InputError as error:
        output = Output(Namespace(json=arguments.json, timeout=None), console)
        output.show(arguments.map, Result(failure_report(error, None)))
        return output.status


def _refuse_misuse(arguments: Namespace) -> None:
    if arguments.verify and arguments.when:
        raise InputError("--verify checks every date, so it takes none")
    if arguments.verify and arguments.hint:
        raise InputError("--verify checks every date, so it takes no --hint")
    if arguments.print_info and arguments.json:
        raise InputError("--print-info draws the pieces and the board, so it takes no --json")
    require_distinct(arguments.distinct, arguments.mirrors_differ)
    if (arguments.limit or arguments.distinct) and not arguments.all:
        raise InputError("--limit and --distinct need --all")
    if arguments.all and (arguments.verify or arguments.hint):
        raise InputError("--all lists solutions, so it takes no --verify or --hint")


class _Calendar:
    def __init__(self, arguments: Namespace, console: Console) -> None:
        self.arguments = arguments
        self.console = console
        self.output = Output(arguments, console)
        read = Tile(sunday_first=arguments.sunday_first).read
        self.challenge = load(read, Tile.name, arguments.map, console).challenge
        self.verb = TILE_SOLVE
        if arguments.verify:
            self.verb = VERIFY
        elif arguments.hint:
            self.verb = HINT
        if arguments.json:
            Tile.usage.import_lazy_modules()

    def run(self) -> int:
        arguments, challenge = self.arguments, self.challenge
        _refuse_misuse(arguments)
        if arguments.print_info:
            _show_info(challenge, self.console)
        if arguments.when:
            day = parse_date(" ".join(arguments.when), language=challenge.language)
            with blaming(arguments.map):
                selection = selection_for(challenge, day)
            self._answer(selection, spell(day))
        elif arguments.verify or not challenge.areas:
            self._answer(None)
        else:
            return self._answer_typed_lines()
        self.output.save_picture()
        return self.output.status

    def _answer_typed_lines(self) -> int:
        """Whoever types at a terminal has seen each failure, and wants each picture at once."""
        is_piped = not (sys.stdin and sys.stdin.isatty())
        if not self.arguments.json:
            ranges = ranges_of(self.challenge)
            what = "label" if self.challenge.labels else "number"
            self.console.say(f"Type a {what} for each area, separated by spaces: {ranges}")
        for number, line in enumerate(_typed_lines(), 1):
            try:
                choices = _choices(self.challenge, line)
                selection = selection_of(self.challenge, choices) if choices else None
            except InputError as error:
                placed = InputError(error.message, number, error.column)
                self.output.show(self.arguments.map, Result(failure_report(placed, STDIN)))
                continue
            if selection:
                self._answer(selection, spell_selection(self.challenge, selection), gap="\n")
                if not is_piped:
                    self.output.save_picture()
        if is_piped:
            self.output.save_picture()
        # That a date has no solution is an answer like any other, as it is in DatePuzzle.
        has_failed = self.output.status > Status.UNSOLVABLE.exit_code
        return self.output.status if is_piped and has_failed else 0

    def _answer(self, selection: Selection | None, caption: str = "", gap: str = "") -> None:
        arguments, file = self.arguments, self.arguments.map
        puzzle = Tile(
            leave=selection,
            flip=arguments.flip,
            distinct=arguments.distinct,
            mirrors_differ=arguments.mirrors_differ,
        )
        with self.console.watching(file, arguments.timeout) as control:
            request = Request(control, None, self.output.draws, arguments.all, arguments.limit)
            for report, seconds in timed(self.verb.run(puzzle, self.challenge, request), file):
                if "hint" in report.fields and report.status is Status.SOLVED:
                    board = self.challenge.name or os.path.splitext(os.path.basename(file))[0]
                    title = ", ".join(filter(None, (board, caption)))
                    report = _with_labels(self.challenge, report, title)
                ending = gap if report.text.endswith("\n") else ""
                shown = report._replace(
                    text=report.text.lstrip("\n") + ending if gap else report.text,
                    fields={"selection": selection, **report.fields},
                    drawings=[at._replace(caption=at.caption or caption) for at in report.drawings],
                )
                self.output.show(file, Result(shown, seconds))


def _with_labels(challenge: Challenge, hint: Report, title: str) -> Report:
    """A hint under a title, on the board as it is printed, and with its piece beside the words."""
    position = parse_answer(challenge, hint.text)
    laid = pieces_of(position)
    details: Any = hint.fields["hint"]
    piece = {at: label for label, cells, _ in laid for at in cells if at in details["cells"]}
    label = "".join(set(piece.values()))
    shape = dict.fromkeys(challenge.lattice.normalised(piece or [(0, 0)]), label)
    rows = format_marks(challenge.lattice, shape, " ").split("\n")
    width = max(map(len, rows)) + 3
    beside = zip_longest(rows, hint.note.splitlines(), fillvalue="")
    rows = [(row.ljust(width) + words).rstrip() for row, words in beside]
    return hint._replace(
        text=f"{title}\n{format_with_labels(challenge, position)}",
        note="\n".join(rows) if piece else hint.note,
        drawings=[at._replace(caption=title) for at in hint.drawings],
    )


def _typed_lines() -> Iterator[str]:
    """Each line as soon as it is typed. In UTF-16, a newline has two bytes."""
    import webencodings  # A date on the command line starts sooner without it.

    chunks = iter(lambda: sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b"", b"")
    decoder, begun = webencodings.IncrementalDecoder("utf-8"), ""
    for chunk in chunks:
        # The decoder holds back its first bytes until it has enough to tell a BOM.
        padding = b"" if decoder.encoding or len(chunk) > 2 or not chunk.isascii() else b"  "
        *lines, begun = (begun + decoder.decode(padding + chunk)).split("\n")
        yield from lines
        if len(begun) >= _LONGEST_LINE:
            yield begun
            begun = ""
    yield begun + decoder.decode(b"", final=True)


def _choices(challenge: Challenge, line: str) -> list[Choice]:
    """Numbers or, on a board that has them, labels."""
    words = list(re.finditer(r"[^\s,]+", line))
    for word in words:
        if not challenge.labels and not is_number(word[0]):
            raise InputError(f"{quote(word[0])} is not a number", 1, word.start() + 1)
    return [word[0] for word in words]


def _show_info(challenge: Challenge, console: Console) -> None:
    # Solving a date starts sooner without these.
    from puzzles._tile.drawing.boards import draw, draw_piece
    from puzzles._tile.drawing.colours import colour_of_copy
    from puzzles._tile.formats.piece_lists import spell_copies

    lattice = challenge.lattice
    pieces = []
    plain = []
    for index, piece in enumerate(stock_of(challenge)):
        copies = "" if is_map(challenge) else spell_copies(piece).strip()
        drawing = draw_piece(challenge, piece.shape, piece.name, colour_of_copy(index, piece))
        pieces.append(drawing._replace(caption=copies))
        grid = format_marks(
            lattice, dict.fromkeys(lattice.normalised(piece.cells), piece.name), "."
        )
        plain.append(f"{copies}\n{grid}" if copies else grid)
    console.show(Report(Status.SOLVED, "Pieces:\n" + "\n\n".join(plain) + "\n\n", drawings=pieces))
    printed, blank = printed_labels(challenge), cells_by_label(tiling_of(challenge)).items()
    marks = {
        at: printed.get(at, label)
        for label, cells in blank
        for at in cells
        if at in challenge.board
    }
    if lattice.facings == 1:
        marks |= dict.fromkeys(filter(lattice.has, challenge.invalid), OFF_BOARD)
    board = draw(challenge)._replace(caption="Board")
    text = format_marks(lattice, marks, OFF_BOARD)
    console.show(Report(Status.SOLVED, f"Board:\n{text}\n\n", drawings=[board]))


def _switch(short: str, help: str) -> tuple[Option, ...]:
    name = _SWITCHES[short]
    dest = name.removeprefix("--").replace("-", "_")
    off = Option(f"--no{name[1:]}", dest=dest, action="store_false", default=False, help=SUPPRESS)
    return Option(f"-{short}", name, action="store_true", help=help), off


def _respell(argv: list[str]) -> list[str]:
    """DatePuzzle lets true or false follow a switch, in any case: `-v true`, `--verify=FALSE`."""
    words: list[str] = []
    for word in argv:
        flag, _, value = word.partition("=")
        if _last_switch(flag) and value.lower() in ("true", "false"):
            words.append(flag)
            word = value
        switch = _last_switch(words[-1]) if words else None
        if not switch or word.lower() not in ("true", "false"):
            words.append(word)
        elif word.lower() == "false":
            words.append(f"--no{switch[1:]}")
    return words


def _last_switch(word: str) -> str | None:
    if re.fullmatch("-[vp]+", word):
        return _SWITCHES[word[-1]]
    return word if word in _SWITCHES.values() else None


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
            help="a map or picture file, or a name from 'puzzles tile list' (default datepuzzle)",
        ),
        *_switch("v", "check that every selection has a solution"),
        *_switch("p", "show the pieces and the board"),
        Option("--hint", action="store_true", help="show only the first piece of a solution"),
        *LISTING_OPTIONS,
        DISTINCT,
        MIRRORS_DIFFER,
        SUNDAY_FIRST,
        NO_FLIP,
        JSON,
        TIMEOUT,
        PICTURE,
    ),
    _run,
    _respell,
)
