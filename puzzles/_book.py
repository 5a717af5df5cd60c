"""`puzzles PUZZLE print` as functions."""

import os
import warnings
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from puzzles._core.arguments import require_kind, require_path, require_type
from puzzles._core.control import Control
from puzzles._core.errors import InputError, WrongType

if TYPE_CHECKING:
    from puzzles._protocol.puzzle import Puzzle


def book_pdf(
    puzzle: str,
    challenges: Iterable[Any] | Mapping[str, Any],
    *,
    title: str | None = None,
    paper: str = "a4",
    per_page: int | None = None,
    answers: bool = True,
    hints: bool = False,
    worksheets: bool = False,
    font: str | os.PathLike[str] | None = None,
    control: Control | None = None,
    **options: Any,
) -> bytes:
    """A title, the rules, a card for each challenge, and the answers. Needs the `pdf` extra.

    `hints` adds a first hint for each card, and `worksheets` leaves out the title and the rules.
    A mapping gives each card a name. `options` are the puzzle's rules, such as `leave` or `flip`.
    A challenge with no solution is an InputError, and a letter that no font has is a UserWarning.
    So is a challenge that repeats an earlier one, even turned or mirrored: it is left out.
    """
    from puzzles._print.book import Settings, make_book
    from puzzles._print.entries import Subject
    from puzzles._print.fonts import Fonts
    from puzzles._print.sources import Source
    from puzzles._protocol.options import MAX_PRINTED
    from puzzles._registry import configured_puzzle

    rules = configured_puzzle(puzzle, options)
    require_kind(challenges, Iterable, "a list of challenges")
    if isinstance(challenges, str | bytes):
        raise WrongType("expected a list of challenges, not text: parse makes one from text")
    require_path(font, "the path of a font", optional=True)
    require_kind(control, Control | None, "a Control")
    if isinstance(challenges, Mapping):
        named = ((str(name), challenge) for name, challenge in challenges.items())
    else:
        named = ((f"puzzle {number}", challenge) for number, challenge in enumerate(challenges, 1))
    settings, fonts = Settings(title, paper, per_page, answers, hints, worksheets), Fonts(font)
    subjects = [Subject(name, rules, each) for name, each in islice(named, MAX_PRINTED + 1)]
    for subject in subjects:
        require_type(subject.challenge, rules.about.challenge_type)

    def fail(name: str, error: Exception) -> NoReturn:
        raise error

    sources = [Source(subject.name, subject.source) for subject in subjects]
    printout = make_book(sources, settings, fonts, control or Control(), fail, whole=True)
    assert printout, "a failure is raised"
    for note in printout.warnings:
        warnings.warn(note, stacklevel=2)
    return printout.data


def leaflet_pdf(
    puzzle: str,
    challenge: Any,
    dates: str | int,
    *,
    hints: bool = False,
    title: str | None = None,
    paper: str = "a4",
    font: str | os.PathLike[str] | None = None,
    control: Control | None = None,
    **options: Any,
) -> bytes:
    """A page for each month, with a calendar's answer for each day. Needs the `pdf` extra.

    `dates` is a year, or text such as `2027-03` or `2027-03-15..2027-04-30`. With `hints`, a day
    has just one piece. Days with no solution are marked, and give a UserWarning.
    """
    from puzzles._print.book import Settings
    from puzzles._print.entries import Subject
    from puzzles._print.fonts import Fonts
    from puzzles._print.leaflet import make_leaflet
    from puzzles._registry import configured_puzzle

    rules, control = configured_puzzle(puzzle, options), control or Control()
    require_type(challenge, rules.about.challenge_type)
    require_kind(dates, str | int, "a year, or dates as text")
    require_path(font, "the path of a font", optional=True)
    subject = Subject("", rules, challenge)
    settings = Settings(title, paper)
    printout, _ = make_leaflet(subject, str(dates), hints, settings, Fonts(font), control)
    for note in printout.warnings:
        warnings.warn(note, stacklevel=2)
    return printout.data


def cut_out(
    puzzle: str,
    challenge: Any,
    form: Literal["pdf", "svg"] = "pdf",
    *,
    cell: float = 20,
    kerf: float = 0,
    clearance: float = 0.3,
    title: str = "",
    paper: str = "a4",
    font: str | os.PathLike[str] | None = None,
    control: Control | None = None,
) -> bytes:
    """A tiling's base, frame and pieces at true size. Lengths are in millimetres.

    `kerf` is the width of the cut, and `clearance` the gap between the pieces and the frame.
    PDF needs the `pdf` extra. SVG is one sheet for a laser cutter, and needs that or `cut`.
    """
    sizes = cell, kerf, clearance
    return _cut(puzzle, challenge, form, sizes, None, title, paper, font, control)[0]


def cut_sheets(
    puzzle: str,
    challenge: Any,
    sheet: tuple[float, float],
    *,
    cell: float = 20,
    kerf: float = 0,
    clearance: float = 0.3,
    title: str = "",
    font: str | os.PathLike[str] | None = None,
    control: Control | None = None,
) -> list[bytes]:
    """`cut_out` as SVG files, one for each sheet of this width and height."""
    match sheet:
        case [int() | float(), int() | float()]:
            sizes = cell, kerf, clearance
            return _cut(puzzle, challenge, "svg", sizes, sheet, title, "a4", font, control)
    raise WrongType("expected a sheet's width and height, as two numbers of millimetres")


def cut_out_stl(
    puzzle: str,
    challenge: Any,
    *,
    cell: float = 20,
    clearance: float = 0.15,
    control: Control | None = None,
) -> bytes:
    """Binary STL for a 3D printer: pieces of cubes, or flat pieces and their tray.

    Lengths are in millimetres. Each face that another part can touch moves in by `clearance`.
    """
    from puzzles._print import cut_stl
    from puzzles._print.parts import Sizes

    models = _with_parts(puzzle, challenge).parts_to_print(challenge)
    printout, _ = cut_stl.cut_out_stl(models, Sizes(cell, 0, clearance), control or Control())
    for note in printout.warnings:
        warnings.warn(note, stacklevel=2)
    return printout.data


def _with_parts(puzzle: str, challenge: Any) -> "Puzzle[Any, Any]":
    from puzzles._registry import configured_puzzle

    rules = configured_puzzle(puzzle, {})
    if not rules.about.has_parts_to_cut:
        raise InputError(f"{puzzle} has no parts to cut out")
    require_type(challenge, rules.about.challenge_type)
    return rules


def _cut(
    puzzle: str,
    challenge: Any,
    form: str,
    sizes: tuple[float, float, float],
    sheet: tuple[float, float] | None,
    title: str,
    paper: str,
    font: str | os.PathLike[str] | None,
    control: Control | None,
) -> list[bytes]:
    from puzzles._print.book import Settings
    from puzzles._print.cut_out import make_cut_out
    from puzzles._print.parts import Sizes

    rules, control = _with_parts(puzzle, challenge), control or Control()
    require_path(font, "the path of a font", optional=True)
    drawings, settings = rules.parts_to_cut(challenge), Settings(title, paper)
    printout, _ = make_cut_out(drawings, form, Sizes(*sizes), sheet, settings, font, control)
    for note in printout.warnings:
        warnings.warn(note, stacklevel=3)
    return [printout.data, *printout.further_files]
