"""From a user's bytes to numbered lines."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

from puzzles._core.arguments import require_text
from puzzles._core.errors import InputError

C = TypeVar("C")

MAX_INPUT_BYTES = 1 << 20
MAX_LINES = 100_000


class Oddity(NamedTuple):
    """Something that a file was read in spite of, and that its user should hear of."""

    message: str
    line: int | None = None
    column: int | None = None

    def warning(self, file: str | None = None) -> str:
        return str(InputError(f"warning: {self.message}", self.line, self.column, file=file))


class Reading(NamedTuple, Generic[C]):
    challenge: C
    warnings: tuple[Oddity, ...] = ()


class Line(NamedTuple):
    """A line without the space around it. `column` is where `text` starts, from 1."""

    number: int
    column: int
    text: str

    def error(self, message: str, offset: int = 0) -> InputError:
        """An error at `text[offset]`."""
        return InputError(message, self.number, self.column + offset)

    def oddity(self, message: str, offset: int = 0) -> Oddity:
        return Oddity(message, self.number, self.column + offset)


@contextmanager
def placed_at(line: Line) -> Iterator[None]:
    """Blames this line for any InputError."""
    try:
        yield
    except InputError as error:
        error.line, error.column = line.number, line.column
        raise


def refuse_oversize(source: str | bytes) -> None:
    require_text(source)
    if len(source) > MAX_INPUT_BYTES:
        raise InputError(f"the input is over the limit of {MAX_INPUT_BYTES >> 20} MiB")


def decode(source: str | bytes) -> str:
    """The text without a BOM or a code fence, and with every line ending as a newline."""
    refuse_oversize(source)
    text = source if isinstance(source, str) else text_of(bytes(source))
    return _without_fence(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))


def text_of(data: bytes) -> str:
    """UTF-8, or the UTF-16 that a BOM announces."""
    if data.isascii():
        return data.decode()
    import webencodings  # Most files start sooner without it.

    try:
        return str(webencodings.decode(data, "utf-8", errors="strict")[0])
    except UnicodeDecodeError as error:
        line, column = place_of(error.object[: error.start].decode(error.encoding))
        raise InputError("this is not UTF-8 text: save the file as UTF-8", line, column) from None


def _without_fence(text: str) -> str:
    """Text copied from a chat or a README may have Markdown's ``` above and below it. Those lines
    are left empty, so that the others keep their numbers."""
    if "```" not in text:
        return text
    fences = list(re.finditer(r"(?m)^[ \t]*+`{3,}+ ?(?:[a-z]*+|JSON)[ \t]*+$", text))
    if len(fences) < 2:
        return text
    opening, closing = fences[:2]
    before, after = text[: opening.start()], text[closing.end() :]
    inside = text[opening.end() : closing.start()]
    if not before.strip() and not after.strip():
        return before + inside
    if "`" in inside or not inside.strip():  # These are rows of a picture that is drawn in `.
        return text
    message = "there is text outside this code fence: keep only what is between the ``` lines"
    raise InputError(message, *place_of(before))


def place_of(text_before: str) -> tuple[int, int]:
    """The line and column of the character that follows `text_before`."""
    return text_before.count("\n") + 1, len(text_before) - text_before.rfind("\n")


def content_lines(source: str | bytes) -> list[Line]:
    """The lines that are not blank."""
    lines = decode(source).removesuffix("\n").split("\n")
    if len(lines) > MAX_LINES:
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


def refuse_option_line(text: str, flag: str) -> None:
    """An option that is written at the top of a file would be skipped as its title."""
    name = "[-_ ]?".join(flag.removeprefix("--").split("-"))
    if found := re.match(rf"(?i)(\s*)(--{name}|{name} *[:=])", text):
        message = f"a file cannot set this: delete the line, and give the option {flag}"
        raise InputError(message, *place_of(found[1]))


def resembles(word: str, keywords: Iterable[str]) -> bool:
    """Whether the word is one of the keywords, or one with a slip in it."""
    from difflib import get_close_matches  # Only a file with a title gets here.

    return bool(get_close_matches(word.lower(), keywords, cutoff=0.72))


def printable(text: str) -> str:
    """Spells out control and format characters, so that a name from a file can neither drive the
    terminal nor reorder or hide text. The joiners that some scripts and emoji need are kept."""

    def spelled(found: re.Match[str]) -> str:
        char, before = found[0], text[found.start() - 1 : found.start()]
        is_joiner = char in "\u200c\u200d" and not before.isascii()
        is_hidden = unicodedata.category(char) in ("Cc", "Cf", "Zl", "Zp")
        return ascii(char)[1:-1] if is_hidden and not is_joiner else char

    return re.sub(r"[^\t\n -~]", spelled, text)


def shown_width(text: str) -> int:
    """In an editor's columns: a Chinese character takes two, and a combining accent none."""
    if text.isascii():
        return len(text)
    letters = (char for char in text if unicodedata.category(char) not in ("Mn", "Mc", "Me", "Cf"))
    emoji = text.count("\N{VARIATION SELECTOR-16}")  # It widens the sign before it.
    return emoji + sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in letters)


def listed(words: Sequence[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
