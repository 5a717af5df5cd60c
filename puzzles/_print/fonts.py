"""The fonts that go into a PDF, so that it needs none from the machine."""

import os
import unicodedata
from functools import cache
from hashlib import sha256
from io import BytesIO
from typing import TYPE_CHECKING, Any

from puzzles._core.errors import InputError, missing_extra

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

STAND_IN = "?"
_MAX_FONT_BYTES = 64 << 20

FontPath = str | os.PathLike[str]


class Fonts:
    """Roboto and, for a text that it cannot show, the user's own font."""

    def __init__(self, spare: FontPath | None = None) -> None:
        try:
            import font_roboto
            import reportlab  # noqa: F401
        except ImportError:
            raise missing_extra("PDF output", "pdf") from None
        files = font_roboto.font_files
        self._own = {False: _shipped(files["Roboto"]), True: _shipped(files["RobotoBold"])}
        self._spares = [] if spare is None else [_users(spare)]
        self._missing: dict[str, None] = {}
        self._runs_backwards = False

    def set(self, text: str, is_bold: bool) -> tuple["TTFont", str]:
        """The font that shows most of the text, and the text with stand-ins for the rest."""
        font = self._own[is_bold]
        if text.isascii() and text.isprintable():
            return font, text
        text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
        font = min([font, *self._spares], key=lambda each: len(_lacking(each, text)))
        lacking = _lacking(font, text)
        self._missing.update(dict.fromkeys(lacking))
        directions = {unicodedata.bidirectional(char) for char in text if char not in lacking}
        self._runs_backwards |= not directions.isdisjoint(("R", "AL"))
        return font, "".join(STAND_IN if char in lacking else char for char in text)

    def warnings(self) -> list[str]:
        notes = []
        if missing := list(self._missing):
            shown = ", ".join(map(repr, missing[:10])) + ", ..." * (len(missing) > 10)
            notes.append(f"no font has {shown}, so {STAND_IN} is printed: give one with --font")
        if self._runs_backwards:
            notes.append("text that runs from right to left is printed from left to right")
        return notes


def _lacking(font: Any, text: str) -> list[str]:
    known = font.face.charToGlyph
    return [char for char in text if not char.isprintable() or not known.get(ord(char))]


@cache
def _shipped(path: str) -> "TTFont":
    with open(path, "rb") as file:
        return _registered(file.read())


def _users(path: FontPath) -> "TTFont":
    try:
        with open(path, "rb") as file:
            data = file.read(_MAX_FONT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", file=os.fspath(path)) from None
    if len(data) > _MAX_FONT_BYTES:
        raise InputError("a font has at most 64 MiB", file=os.fspath(path))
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
