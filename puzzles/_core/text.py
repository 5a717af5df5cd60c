"""From a user's bytes to numbered lines."""

import re
from collections.abc import Callable
from typing import NamedTuple

from puzzles._core.errors import InputError

MAX_INPUT_BYTES = 1 << 20
MAX_LINES = 100_000


class Line(NamedTuple):
    """A line without the space around it. `column` is where `text` starts, from 1."""

    number: int
    column: int
    text: str

    def error(self, message: str, offset: int = 0) -> InputError:
        """An error at `text[offset]`."""
        return InputError(message, self.number, self.column + offset)


def refuse_oversize(source: str | bytes) -> None:
    if len(source) > MAX_INPUT_BYTES:
        raise InputError(f"the input is over the limit of {MAX_INPUT_BYTES >> 20} MiB")


def decode(source: str | bytes) -> str:
    """The text without a BOM, and with every line ending as a newline."""
    refuse_oversize(source)
    try:
        text = source if isinstance(source, str) else source.decode()
    except UnicodeDecodeError as error:
        line, column = place_of(source[: error.start].decode())  # type: ignore[union-attr]
        raise InputError("this is not UTF-8 text: save the file as UTF-8", line, column) from None
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def place_of(text_before: str) -> tuple[int, int]:
    """The line and column of the character that follows `text_before`."""
    return text_before.count("\n") + 1, len(text_before) - text_before.rfind("\n")


def content_lines(source: str | bytes) -> list[Line]:
    """The lines that are not blank."""
    lines = decode(source).split("\n")
    if len(lines) - (not lines[-1]) > MAX_LINES:
        raise InputError(f"the input is over the limit of {MAX_LINES:,} lines", MAX_LINES + 1)
    return [
        Line(number, len(raw) - len(raw.lstrip()) + 1, text)
        for number, raw in enumerate(lines, 1)
        if (text := raw.strip())
    ]


def without_title(lines: list[Line], is_content: Callable[[str], object]) -> list[Line]:
    """Drops a first line that has a word in it and that the format could not mean."""
    if (
        len(lines) > 1
        and not is_content(lines[0].text)
        and re.search(r"[^\W\d_]{2}", lines[0].text)
    ):
        return lines[1:]
    return lines


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
