"""A puzzle's file, in either form: a map, or a picture. Its content says which."""

import re
from functools import lru_cache

from puzzles._core.collection import collection, read_builtin
from puzzles._core.errors import InputError
from puzzles._core.text import Reading, decode
from puzzles._tile import MAP_SUFFIX, PICTURE_SUFFIX
from puzzles._tile.formats import map_reader
from puzzles._tile.formats.map_writer import is_map, write_map
from puzzles._tile.model.challenge import Challenge, require_challenge

_MAP_LINE = re.compile(r"(?im)^[^\S\n]*(?:end[^\S\n]*(?:pieces?|placed|map)|\d+ *, *\d+)[^\S\n]*$")
_PICTURE_LINE = re.compile(
    r"(?im)^[^\S\n]*(?:(?:board|pieces?|grid)\b[^:\n]{0,60}:|[.#^]{2}|board\b[ =]+\d+ *x)"
)


def is_picture(text: str) -> bool:
    if _MAP_LINE.search(text) and not re.search(r"(?im)^[^\S\n]*board *:", text):
        return False
    return bool(_PICTURE_LINE.search(text)) and not re.search(r"(?im)^[^\S\n]*end +piece", text)


def suffix_for(text: str) -> str:
    return PICTURE_SUFFIX if is_picture(text) else MAP_SUFFIX


def read(
    source: str | bytes, *, needs_board: bool = True, needs_pieces: bool = True
) -> Reading[Challenge]:
    """A picture file may lack what is not needed."""
    text = decode(source)
    if not is_picture(text):
        return map_reader.read(text)
    from puzzles._tile.formats.picture_reader import read_picture  # Maps start sooner without it.

    return read_picture(text, builtin_if_any, needs_board=needs_board, needs_pieces=needs_pieces)


def parse(source: str | bytes) -> Challenge:
    """Reads a map file or a picture file."""
    return read(source).challenge


def format(challenge: Challenge) -> str:
    """A map file if that can say it all, or else a picture file."""
    require_challenge(challenge)
    return write_map(challenge) if is_map(challenge) else format_picture(challenge)


def format_picture(challenge: Challenge) -> str:
    """A picture file."""
    from puzzles._tile.formats.picture_writer import write_picture

    require_challenge(challenge)
    return write_picture(challenge)


def builtin_names() -> list[str]:
    return list(collection("tile"))


def builtin(name: str) -> Challenge:
    return parse(read_builtin("tile", name))


@lru_cache(maxsize=8)
def builtin_if_any(name: str) -> Challenge | None:
    try:
        return builtin(name)
    except InputError:
        return None
