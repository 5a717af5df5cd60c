"""Runs `print`: a book of files or of new puzzles, a calendar's leaflet, or parts to cut out."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from puzzles._core.control import Control
from puzzles._core.errors import InputError, SearchStopped
from puzzles._core.files import blaming, refuse_stdin_twice, write_atomically
from puzzles._core.outcomes import Level
from puzzles._core.text import Oddity, plural
from puzzles._jobs.series import Answers, TooFew, drawn_seed, series
from puzzles._print.book import Printout, Settings, make_book, require_count
from puzzles._print.cut_out import make_cut_out
from puzzles._print.cut_stl import USUAL_CLEARANCE, cut_out_stl
from puzzles._print.entries import NoSolution, Subject
from puzzles._print.fonts import Fonts
from puzzles._print.leaflet import make_leaflet
from puzzles._print.parts import Sizes
from puzzles._print.sources import Source, rising_shares, too_few
from puzzles._protocol.card import briefly
from puzzles._protocol.output import load
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.report import Console, Status, failure_report

_SIZES = ("cell", "kerf", "clearance")


def run_print(kind: type[Puzzle[Any, Any]], arguments: Namespace, console: Console) -> int:
    _refuse_misuse(kind, vars(arguments))
    level = Level(arguments.level or Level.INTERMEDIATE)
    puzzle = kind.configured(vars(arguments) | {"level": level}, console)
    if arguments.up_to:
        for rising in _counts_by_level(arguments):
            replace(puzzle, level=rising).require_level()
    elif arguments.level:
        puzzle.require_level()
    job = _Job(puzzle, arguments, console)
    if getattr(arguments, "dates", None) is not None:
        printout = job.leaflet()
    elif getattr(arguments, "cut_out", False):
        printout = job.cut_out()
    else:
        printout = job.book()
    if printout is None:
        console.warn(f"{arguments.out}: not written")
        return job.status
    _save(printout, job.fields, arguments, console)
    return 0


def _save(
    printout: Printout, fields: dict[str, Any], arguments: Namespace, console: Console
) -> None:
    """Writes its files, and says what they hold."""
    out = arguments.out
    contents = printout.data, *printout.further_files
    names = _sheet_names(out, len(contents), console) if printout.further_files else [out]
    for name, data in zip(names, contents, strict=True):
        write_atomically(name, data)
    for warning in printout.warnings:
        console.warn(Oddity(warning).warning(out))
    if arguments.json:
        if getattr(arguments, "sheet", None):
            fields = fields | {"files": names}
        console.json({"file": names[0], "status": Status.SOLVED, "pages": printout.pages, **fields})
    elif _form(out) == "stl":
        console.say(f"{out}: {plural(fields['parts'], 'part')}")
    else:
        pages = plural(printout.pages // len(names), "page")
        console.say("\n".join(f"{name}: {pages}" for name in names))


def _counts_by_level(arguments: Namespace) -> dict[Level, int]:
    first = Level(arguments.level or Level.BEGINNER)
    return rising_shares(first, Level(arguments.up_to), arguments.count)


def _sheet_names(out: str, sheets: int, console: Console) -> list[str]:
    stem, suffix = os.path.splitext(out)
    *names, after = (f"{stem}-{number}{suffix}" for number in range(1, sheets + 2))
    for stale in filter(os.path.exists, (out, after)):
        console.warn(Oddity("this is an older file, and none of the sheets").warning(stale))
    return names


def _refuse_misuse(kind: type[Puzzle[Any, Any]], given: dict[str, Any]) -> None:
    """Before any work, so that none is wasted."""

    def refuse(flags: list[str], why: str) -> None:
        for flag in flags:
            value = given.get(flag[2:].replace("-", "_"))
            if value is not None and value is not False:
                raise InputError(f"{flag} {why}")

    files, out, suffixes = given["files"], given["out"], [".pdf"]
    if given.get("count"):
        refuse(["--leave"], "is for files: each new puzzle has a selection of its own")
    for_books = ["--count", "--per-page", "--no-answers", "--worksheets"]
    if given.get("dates") is not None:
        refuse([*for_books, "--cut-out", "--leave"], "does not go with --dates")
        if len(files) != 1:
            raise InputError("--dates takes one FILE")
    if given.get("cut_out"):
        refuse([*for_books, "--hints"], "is for a book, and not for --cut-out")
        if len(files) != 1:
            raise InputError("--cut-out takes one FILE")
        suffixes += [".svg", ".stl"]
        if _form(out) == "stl":
            refuse(["--sheet", "--font", "--title"], "does not go with an .stl")
    else:
        refuse(["--cell", "--kerf", "--clearance", "--sheet"], "needs --cut-out")
    if not given["count"]:
        own = [option.flags[0] for option in kind.usage.options if option.verbs == ("generate",)]
        for_new = ["--level", "--up-to", "--seed", *own]
        refuse(for_new, "is for new puzzles: give --count N in place of files")
    if bool(files) == bool(given["count"]):
        raise InputError("give either files or names to print, or --count N for new puzzles")
    refuse_stdin_twice(files)
    require_count(given["count"] or len(files))
    if _form(out) == "stl" and kind.about.has_parts_to_cut and not given["cut_out"]:
        raise InputError("an .stl needs --cut-out", file=out)
    if os.path.splitext(out)[1].lower() not in suffixes:
        raise InputError(f"its name must end in {' or '.join(suffixes)}", file=out)
    if not os.path.isdir(os.path.dirname(out) or "."):
        raise InputError("cannot write it: its folder does not exist", file=out)


class _RestWouldFail(Exception):
    """Ends a book after a failure that has been reported."""


class _Job:
    """Gives None in place of a printout if a file failed, and keeps the worst exit status."""

    def __init__(self, puzzle: Puzzle[Any, Any], arguments: Namespace, console: Console) -> None:
        self._puzzle, self._arguments, self._console = puzzle, arguments, console
        self.status = 0
        self.fields: dict[str, Any] = {}

    def book(self) -> Printout | None:
        arguments = self._arguments
        settings = Settings(
            arguments.title,
            arguments.paper,
            arguments.per_page,
            answers=not arguments.no_answers,
            hints=arguments.hints,
            worksheets=arguments.worksheets,
        )
        fonts = Fonts(arguments.font)
        made = dict(self._generated()) if arguments.count else {}

        def subject(file: str, control: Control) -> Subject:
            return Subject(_stem(file), self._puzzle, made[file] if made else self._load(file))

        def fail(file: str, error: Exception) -> None:
            self._report(file, error, control.elapsed)
            if made or isinstance(error, SearchStopped):
                raise _RestWouldFail

        sources = [Source(file, partial(subject, file)) for file in arguments.files or made]
        book = None
        watching = self._console.watching("printing", arguments.timeout)
        with watching as control, suppress(_RestWouldFail):
            book = make_book(sources, settings, fonts, control, fail, whole=True)
        if book is None:
            return None
        self.fields["puzzles"] = book.cards
        if made and book.cards < arguments.count:
            return book._replace(warnings=[too_few(book.cards, arguments.count), *book.warnings])
        return book

    def leaflet(self) -> Printout | None:
        arguments, fonts = self._arguments, Fonts(self._arguments.font)
        (file,), dates, hints = arguments.files, arguments.dates, arguments.hints
        with self._console.watching("printing", arguments.timeout) as control:
            try:
                subject = Subject(_stem(file), self._puzzle, self._load(file))
                settings = Settings(arguments.title, arguments.paper)
                printout, days = make_leaflet(subject, dates, hints, settings, fonts, control)
            except Exception as error:
                self._report(file, error, control.elapsed)
                return None
        self.fields["days"] = days
        return printout

    def cut_out(self) -> Printout | None:
        with self._console.watching("printing", self._arguments.timeout) as control:
            return self._cut_out(control)

    def _cut_out(self, control: Control) -> Printout | None:
        arguments, puzzle = self._arguments, self._puzzle
        file, given = arguments.files[0], vars(arguments)
        form, sheet, font = _form(arguments.out), arguments.sheet, arguments.font
        lengths = {name: given[name] for name in _SIZES if given[name] is not None}
        if form == "stl":
            lengths.setdefault("clearance", USUAL_CLEARANCE)
        sizes = Sizes(**lengths)
        settings = Settings(arguments.title or _stem(file), arguments.paper)
        try:
            challenge = self._load(file)
            with blaming(file):
                if form == "stl":
                    printout, parts = cut_out_stl(puzzle.parts_to_print(challenge), sizes, control)
                else:
                    printout, parts = make_cut_out(
                        puzzle.parts_to_cut(challenge), form, sizes, sheet, settings, font, control
                    )
            # Some are made to have no solution, so this is no reason to refuse.
            fails = briefly(lambda brief: puzzle.any_solution(challenge, brief) is None, control)
        except Exception as error:
            self._report(file, error, control.elapsed)
            return None
        if fails:
            self._console.warn(Oddity("it has no solution").warning(file))
        self.fields["parts"] = parts
        return printout

    def _load(self, file: str) -> Any:
        return load(self._puzzle.read, self._puzzle.name, file, self._console).challenge

    def _generated(self) -> Iterator[tuple[str, Any]]:
        arguments, seed = self._arguments, self._arguments.seed
        if seed is None:
            seed = drawn_seed()
            if not arguments.json:
                self._console.warn(f"seed {seed}")
        self.fields["seed"] = seed
        with self._console.watching("generating", arguments.timeout) as control:
            for number, text in enumerate(self._texts(seed, control), 1):
                yield f"puzzle {number}", self._puzzle.parse(text)

    def _texts(self, seed: int, control: Control) -> Iterator[str]:
        arguments = self._arguments
        counts = {self._puzzle.level: arguments.count}
        if arguments.up_to:
            counts = _counts_by_level(arguments)
        answers = Answers(must_differ=bool(arguments.up_to))
        for index, (level, count) in enumerate(counts.items()):
            puzzle, share = replace(self._puzzle, level=level), control._part(index, len(counts))
            with suppress(TooFew):  # The book has those that were found, and a warning.
                yield from series(puzzle, seed, count, arguments.jobs, None, share, answers=answers)

    def _report(self, file: str, error: Exception, seconds: float) -> None:
        if isinstance(error, InputError) and error.file == _stem(file):
            error.file = file  # An entry knows only its short name.
        report = failure_report(error, file)
        if isinstance(error, NoSolution):
            report = report._replace(status=Status.UNSOLVABLE)
        self.status = max(self.status, report.status.exit_code)
        if self._arguments.json:
            self._console.record(file, report, seconds)
        else:
            self._console.warn(report.note)


def _form(file: str) -> str:
    return os.path.splitext(file)[1][1:].lower()


def _stem(file: str) -> str:
    return os.path.splitext(os.path.basename(file))[0]
