"""`puzzles PUZZLE print` as a function."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.errors import WrongType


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
