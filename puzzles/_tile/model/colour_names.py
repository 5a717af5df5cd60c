"""The colours that a piece can have: by the names that people use, or as `#rrggbb`."""

import re
from functools import lru_cache
from typing import NamedTuple

from puzzles._core.errors import InputError, quote
from puzzles._drawing.model import Paint, mixed

_PLAIN = {
    "red": "#f26d65",
    "blue": "#6aa5f0",
    "yellow": "#f9d94e",
    "green": "#6cc987",
    "purple": "#b98aea",
    "orange": "#fba550",
    "cyan": "#6fd3d6",
    "pink": "#f7a9d4",
    "lime": "#bcd65c",
    "violet": "#a99cf5",
    "brown": "#c49a6c",
    "teal": "#4fb5ad",
    "white": "#f6f2e8",
    "grey": "#b5bcc6",
    "gray": "#b5bcc6",
    "black": "#3a414d",
    "magenta": "#e877dd",
    "mint": "#9be8cd",
    "olive": "#a3ab4a",
    "peach": "#fcc9a6",
    "turquoise": "#52d6c8",
    "aqua": "#7fe3ea",
    "navy": "#283f80",
    "indigo": "#4b43a8",
    "maroon": "#80293a",
    "crimson": "#c9304c",
    "salmon": "#fa9b88",
    "coral": "#fb8a6b",
    "lavender": "#d3c6f5",
    "lilac": "#d5b3ea",
    "beige": "#e8dcc0",
    "cream": "#fbf1d0",
    "tan": "#d9bc92",
    "gold": "#e8bd3a",
    "silver": "#cfd4da",
}
_OF_TWO_WORDS = {
    "light blue": "#b0dcf7",
    "light green": "#b6e8b0",
    "dark blue": "#2f55a8",
    "dark green": "#2c7048",
    "dark red": "#9c2f35",
    "sky blue": "#8fd0f7",
    "navy blue": _PLAIN["navy"],
    "royal blue": "#3f66d9",
    "olive green": _PLAIN["olive"],
    "lime green": _PLAIN["lime"],
    "mint green": _PLAIN["mint"],
    "hot pink": "#f763b0",
}
_WHITE = (255, 255, 255)
_BLACK = (0, 0, 0)
# What a word before a colour mixes into it, and how much.
_SHADES = {
    "light": (_WHITE, 0.45),
    "pale": (_WHITE, 0.5),
    "bright": (_WHITE, 0.0),
    "dark": (_BLACK, 0.4),
    "deep": (_BLACK, 0.3),
}

HOW_TO_WRITE = "a name such as orange or light blue, or #rrggbb"


class Colour(NamedTuple):
    """`name` is as we write it, such as `light blue` or `#ff8800`."""

    name: str
    paint: Paint

    @property
    def is_a_word(self) -> bool:
        return not self.name.startswith("#")


@lru_cache(maxsize=1024)
def colour_named(text: str) -> Colour | None:
    """In any letter case. The words of a name may be run together, or joined by - or _."""
    text = text.strip().lower()
    if re.fullmatch("#[0-9a-f]{3}", text):
        text = "#" + "".join(2 * digit for digit in text[1:])
    if re.fullmatch("#[0-9a-f]{6}", text):
        return Colour(text, text)
    letters = re.sub(r"[\s_-]", "", text)
    if letters in _PLAIN:
        return Colour(letters, _PLAIN[letters])
    for name, paint in _OF_TWO_WORDS.items():
        if letters == name.replace(" ", ""):
            return Colour(name, paint)
    for shade, (towards, share) in _SHADES.items():
        hue = letters.removeprefix(shade)
        if hue in _PLAIN:
            plain = tuple(bytes.fromhex(_PLAIN[hue][1:]))
            return Colour(f"{shade} {hue}", mixed(plain, towards, share))
    return None


def checked_colour(text: str) -> str:
    """As we write it. Nothing is no colour."""
    if not text:
        return ""
    colour = colour_named(text)
    if colour is None:
        raise InputError(f"{quote(text)} is no colour: write {HOW_TO_WRITE}")
    return colour.name


def colour_in_label(label: str) -> Colour | None:
    """Of a label such as `red`, `light-blue` or `red2`."""
    return colour_named("".join(filter(str.isalpha, label)))
