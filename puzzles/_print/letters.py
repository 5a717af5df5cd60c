"""Text as outlines, for a machine that has no fonts."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple

from puzzles._core.errors import InputError, missing_extra
from puzzles._drawing.fonts import fonts_with, needs_glyph
from puzzles._drawing.model import Text
from puzzles._print.fonts import FontPath, font_bytes, may_look_for, order_warnings, refuse_letters
from puzzles._print.ink import Placing
from puzzles._print.offsets import Loops, merged
from puzzles._print.pdf import MIDDLE

_STEPS = 6  # Straight lines for one curve.


class _Glyph(NamedTuple):
    """For a size of 1, from the left end of the baseline."""

    loops: Loops
    width: float


class Letters:
    """Roboto and, for the letters that it lacks, the user's own font or an installed one."""

    def __init__(self, spare: FontPath | None = None) -> None:
        try:
            import font_roboto
            import fontTools  # noqa: F401
        except ImportError:
            raise missing_extra("A file for a cutter", "cut") from None
        self._fonts = [
            _opened(path) for path in (font_roboto.font_files["RobotoBold"], spare) if path
        ]
        self._glyphs: dict[str, _Glyph | None] = {}

    def outlines(self, text: Text) -> Loops:
        """What no font has is kept for `require_all`."""
        chars = filter(needs_glyph, unicodedata.normalize("NFC", text.text))
        glyphs = list(filter(None, map(self._glyph, chars)))
        left = text.centre[0] - text.size * sum(glyph.width for glyph in glyphs) / 2
        loops: Loops = []
        for glyph in glyphs:
            loops += Placing(left, text.centre[1] + MIDDLE * text.size, text.size).lines(
                glyph.loops
            )
            left += text.size * glyph.width
        return merged(loops)

    def require_all(self) -> None:
        refuse_letters([char for char, glyph in self._glyphs.items() if not glyph])

    def warnings(self) -> list[str]:
        return order_warnings(self._glyphs)

    def _glyph(self, char: str) -> _Glyph | None:
        if char not in self._glyphs:
            self._glyphs[char] = next(self._candidates(char), None)
        return self._glyphs[char]

    def _candidates(self, char: str) -> Iterator[_Glyph]:
        for font in self._fonts:
            with suppress(Exception):  # It lacks the letter, or is damaged there.
                yield _traced(font, char)
        for path in fonts_with(char) if may_look_for(char) else ():
            with suppress(Exception):  # Some fonts have only pictures.
                yield _traced(_opened(path), char)


def _opened(path: FontPath) -> Any:
    from fontTools.ttLib import TTFont

    data = font_bytes(path)
    try:
        font = TTFont(BytesIO(data), fontNumber=0, lazy=True)
        font.getGlyphSet()
    except Exception:  # A damaged file fails in the library in many ways.
        raise InputError("it is not a font (.ttf or .otf)", file=os.fspath(path)) from None
    return font


def _traced(font: Any, char: str) -> _Glyph:
    from fontTools.misc.bezierTools import segmentPointAtT
    from fontTools.pens.basePen import BasePen

    loops: Loops = []

    class Tracer(BasePen):  # type: ignore[misc]
        def _moveTo(self, point: Any) -> None:
            loops.append([point])

        def _lineTo(self, point: Any) -> None:
            loops[-1].append(point)

        def _curveToOne(self, *points: Any) -> None:
            curve = loops[-1][-1], *points
            loops[-1] += [segmentPointAtT(curve, n / _STEPS) for n in range(1, _STEPS + 1)]

    glyphs, em = font.getGlyphSet(), font["head"].unitsPerEm
    glyph = glyphs[font.getBestCmap()[ord(char)]]
    glyph.draw(Tracer(glyphs))
    if not (loops or char.isspace()):
        raise LookupError(char)
    return _Glyph([[(x / em, -y / em) for x, y in loop] for loop in loops], glyph.width / em)
