"""An answer that is a grid, typed as one or printed by `--json` as a list of rows."""

import re
from collections.abc import Callable
from typing import TypeVar

from puzzles._core.errors import InputError
from puzzles._core.text import decode

A = TypeVar("A")

_JSON_START = re.compile(r'\s*[{\[]\s*"')  # Neither a title in brackets, nor a cell like [Jan].


def read_grid_answer(source: str | bytes, read_rows: Callable[[str], A]) -> A:
    text = decode(source)
    if not _JSON_START.match(text):
        return read_rows(text)
    from puzzles._core.json import decode_answer  # msgspec is slow to import.

    rows = decode_answer(text, list[str])
    try:
        return read_rows("\n".join(rows))
    except InputError as error:  # Its place is in the grid, and not in the file.
        raise InputError(f"row {error.line or 1} of the answer: {error.message}") from None
