"""Finds installed fonts for the letters that our own font lacks."""

import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from puzzles._core.errors import missing_extra

_MOST_NAMED = 10
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)


def fonts_with(letter: str) -> Iterator[str]:
    """The files, with the plain and upright ones first."""
    return (path for path in installed_fonts() if ord(letter) in letters_of(path))


def needs_glyph(char: str) -> bool:
    """Joiners and the like only steer their neighbours."""
    return unicodedata.category(char) != "Cf" and ord(char) not in _VARIATION_SELECTORS


def named(letters: Sequence[str]) -> str:
    """With their numbers, since the terminal may lack them too."""
    names = [f"{char!r} (U+{ord(char):04X})" for char in letters[:_MOST_NAMED]]
    return ", ".join(names) + f" and {len(letters) - len(names):,} more" * (
        len(letters) > len(names)
    )


@cache
def installed_fonts() -> list[str]:
    files = (path for folder in _folders() for path in Path(os.path.expanduser(folder)).rglob("*"))
    fonts = [path for path in files if path.suffix.lower() in (".ttf", ".ttc", ".otf", ".otc")]

    def oddness(path: Path) -> tuple[bool, int, Path]:
        name = path.stem.lower()
        styles = ("bold", "italic", "oblique", "light", "thin", "mono", "condensed")
        return any(style in name for style in styles), "sans" not in name, path

    # macOS has a font that shows a box for every letter.
    return [str(path) for path in sorted(fonts, key=oddness) if "LastResort" not in path.name]


@cache
def letters_of(path: str) -> frozenset[int]:
    """Of a collection, those of its first font. A file that cannot be read has none."""
    try:
        from fontTools.ttLib import TTFont
    except ImportError:
        raise missing_extra("Looking for fonts", "png") from None
    try:
        with open(path, "rb") as file, TTFont(file, fontNumber=0, lazy=True) as font:
            # Made-up names spare the library from reading the real ones.
            font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
            return frozenset(font.getBestCmap() or ())
    except Exception:  # A damaged file fails in the library in many ways.
        return frozenset()


def _folders() -> list[str]:
    if sys.platform == "win32":
        places = {"WINDIR": "Fonts", "LOCALAPPDATA": "Microsoft/Windows/Fonts"}
        return [os.path.join(os.environ[at], places[at]) for at in places if at in os.environ]
    if sys.platform == "darwin":
        return ["~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]
    shared = [os.getenv("XDG_DATA_HOME") or "~/.local/share", "/usr/local/share", "/usr/share"]
    shared += filter(None, os.getenv("XDG_DATA_DIRS", "").split(":"))
    return ["~/.fonts", *(os.path.join(folder, "fonts") for folder in dict.fromkeys(shared))]
