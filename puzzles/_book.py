"""`puzzles PUZZLE print` as functions."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from puzzles._core.arguments import require_kind, require_type
from puzzles._core.control import Control
from puzzles._core.errors import InputError, WrongType, quote


def book_pdf(
    puzzle: str,
    challenges: Iterable[Any] | Mapping[str, Any],
    *,
    title: str | None = None,
    paper: str = "a4",
    per_page: int | None = None,
    answers: bool = True,
    font: str | os.PathLike[str] | None = None,
    control: Control | None = None,
    **options: Any,
) -> bytes:
    """A title, the rules, a card for each challenge, and the answers. Needs the `pdf` extra.

    A mapping gives each card a name. `options` are the puzzle's rules, such as `leave` or `flip`.
    A challenge with no solution is an InputError, and a letter that no font has is a UserWarning.
    """
    from puzzles._print import book
    from puzzles._registry import configured_puzzle

    rules = configured_puzzle(puzzle, options)
    require_kind(challenges, Iterable, "a list of challenges")
    if isinstance(challenges, str | bytes):
        raise WrongType("expected a list of challenges, not text: parse makes one from text")
    require_kind(font, str | os.PathLike | None, "the path of a font")
    require_kind(control, Control | None, "a Control")
    if isinstance(challenges, Mapping):
        named = ((str(name), challenge) for name, challenge in challenges.items())
    else:
        named = ((f"puzzle {number}", challenge) for number, challenge in enumerate(challenges, 1))
    notes: list[str] = []
    data = book.book_pdf(
        rules,
        named,
        title=title,
        paper=paper,
        per_page=per_page,
        answers=answers,
        font=font,
        control=control,
        warn=notes.append,
    )
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return data


def cut_out(
    puzzle: str,
    challenge: Any,
    form: Literal["pdf", "svg"] = "pdf",
    *,
    cell: float = 20,
    title: str = "",
    paper: str = "a4",
    font: str | os.PathLike[str] | None = None,
    control: Control | None = None,
) -> bytes:
    """A tiling's board and pieces at true size, with cells of `cell` millimetres.

    PDF needs the `pdf` extra. SVG has the outlines for a laser cutter.
    """
    from puzzles._print.book import Settings
    from puzzles._print.cut_pdf import cut_out_pdf
    from puzzles._print.cut_svg import cut_out_svg
    from puzzles._print.fonts import Fonts
    from puzzles._print.parts import parts_from
    from puzzles._protocol.options import LARGEST_CELL, SMALLEST_CELL
    from puzzles._registry import configured_puzzle

    rules, control = configured_puzzle(puzzle, {}), control or Control()
    if not rules.about.has_parts_to_cut:
        raise InputError(f"{puzzle} has no parts to cut out")
    require_type(challenge, rules.about.challenge_type)
    require_kind(cell, int | float, "a cell's width as a number of millimetres")
    require_kind(font, str | os.PathLike | None, "the path of a font")
    if not SMALLEST_CELL <= cell <= LARGEST_CELL:
        raise InputError(f"a cell is {SMALLEST_CELL} to {LARGEST_CELL} mm wide, not {cell:g}")
    if form not in ("pdf", "svg"):
        raise InputError(f"a cut-out is a pdf or an svg, not {quote(str(form))}")
    settings, parts = (
        Settings(title, paper),
        parts_from(rules.parts_to_cut(challenge), cell, control),
    )
    if form == "svg":
        return cut_out_svg(parts, title)
    printout = cut_out_pdf(parts, cell, settings, Fonts(font), control)
    for note in printout.warnings:
        warnings.warn(note, stacklevel=2)
    return printout.data
