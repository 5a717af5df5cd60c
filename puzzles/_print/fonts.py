"""The fonts that go into a PDF, so that it needs none from the machine."""

import os
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from io import BytesIO
from itertools import groupby
from typing import TYPE_CHECKING, Any

from puzzles._core.errors import InputError, missing_extra
from puzzles._drawing.fonts import fonts_with, named, needs_glyph

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

_VIRAMA = 9  # Unicode's combining class for the sign that joins Indic consonants.
_MAX_FONT_BYTES = 64 << 20

FontPath = str | os.PathLike[str]


class Fonts:
    """Roboto and, for the letters that it lacks, the user's own font or an installed one."""

    def __init__(self, spare: FontPath | None = None, *, may_be_given: bool = True) -> None:
        self._may_be_given = may_be_given  # The page has no way to name a font.
        try:
            import font_roboto
            import reportlab  # noqa: F401
        except ImportError:
            raise missing_extra("PDF output", "pdf") from None
        files = font_roboto.font_files
        self._own = {False: _loaded(files["Roboto"]), True: _loaded(files["RobotoBold"])}
        self._given = [] if spare is None else [_users(spare)]
        self._found: list[TTFont] = []
        self._missing: dict[str, None] = {}
        self._seen: set[str] = set()

    def runs(self, text: str, is_bold: bool) -> list[tuple["TTFont", str]]:
        """The text in stretches of one font each. What no font has is kept for `require_all`."""
        own = self._own[is_bold]
        if text.isascii() and text.isprintable():
            return [(own, text)]
        letters = filter(needs_glyph, unicodedata.normalize("NFC", text))
        text = "".join(" " if char.isspace() else char for char in letters)
        self._seen.update(text)
        for font in (own, *self._given):
            if all(_has(font, char) for char in text):
                return [(font, text)]
        stretches = groupby(text, lambda char: self._font_for(char, own))
        return [(font, "".join(stretch)) for font, stretch in stretches]

    def require_all(self) -> None:
        """Refuses a document with a letter that could not be set."""
        if self._missing and not self._may_be_given:
            letters = named(list(self._missing))
            raise InputError(f"{letters} cannot be printed: leave that out of the title and names")
        refuse_letters(list(self._missing))

    def warnings(self) -> list[str]:
        return order_warnings(self._seen)

    def _font_for(self, char: str, own: "TTFont") -> "TTFont":
        may_look = may_look_for(char) and char not in self._missing
        for font in (own, *self._given, *(self._found if may_look else ())):
            if _has(font, char):
                return font
        for path in fonts_with(char) if may_look else ():
            with suppress(Exception):  # The library takes only TrueType outlines.
                if _has(font := _loaded(path), char):
                    self._found.append(font)
                    return font
        self._missing[char] = None
        return own


def refuse_letters(missing: Sequence[str]) -> None:
    if shaped := list(filter(_needs_shaping, missing)):
        raise InputError(
            f"{named(shaped)} cannot be set rightly, as text is set letter by letter from "
            "left to right: change the text, or give --font to have it set so"
        )
    if missing:
        raise InputError(
            f"no installed TrueType font has {named(missing)}: "
            "give one with --font, or change the text"
        )


def order_warnings(letters: Iterable[str]) -> list[str]:
    is_reversed = any(map(_runs_backwards, letters))
    return ["text that runs from right to left is printed from left to right"] * is_reversed


def may_look_for(char: str) -> bool:
    """Among the installed fonts."""
    return char.isprintable() and not _needs_shaping(char)


def _has(font: Any, char: str) -> bool:
    return char.isprintable() and bool(font.face.charToGlyph.get(ord(char)))


def _runs_backwards(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def _needs_shaping(char: str) -> bool:
    is_indic = unicodedata.category(char) == "Mc" or unicodedata.combining(char) == _VIRAMA
    return is_indic or _runs_backwards(char)


@cache
def _loaded(path: str) -> "TTFont":
    with open(path, "rb") as file:
        return _registered(file.read())


def font_bytes(path: FontPath) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(_MAX_FONT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", file=os.fspath(path)) from None
    if len(data) > _MAX_FONT_BYTES:
        raise InputError("a font has at most 64 MiB", file=os.fspath(path))
    return data


def _users(path: FontPath) -> "TTFont":
    data = font_bytes(path)
    try:
        return _registered(data)
    except Exception:  # A damaged file fails in the library in many ways.
        raise InputError("it is not a TrueType font (.ttf)", file=os.fspath(path)) from None


def _registered(data: bytes) -> "TTFont":
    from reportlab.pdfbase.pdfmetrics import getFont, registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    name = sha256(data).hexdigest()[:16]
    registerFont(TTFont(name, BytesIO(data)))
    font: TTFont = getFont(name)  # The library keeps the first font of a name.
    return font
