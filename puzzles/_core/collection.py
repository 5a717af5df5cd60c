"""The challenges that ship in each puzzle's `collection` folder."""

import os
import re
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, cast

from puzzles._core.arguments import require_kind
from puzzles._core.errors import InputError, quote
from puzzles._core.files import STDIN, read_input
from puzzles._core.outcomes import Level

if TYPE_CHECKING:
    from importlib.machinery import SourceFileLoader


@cache
def collection(puzzle_name: str) -> tuple[str, ...]:
    """The names of the built-in challenges, easiest first."""
    from importlib.resources import files  # Slow to import, and reading one does without.

    folder = files(f"puzzles._{puzzle_name}") / "collection"
    levels = {str(level): rank for rank, level in enumerate(Level, 1)}
    names = (os.path.splitext(file.name)[0] for file in folder.iterdir() if file.name[0] != ".")
    return tuple(sorted(names, key=lambda name: (levels.get(name.split("-")[0], 0), name)))


def is_builtin(puzzle_name: str, file: str) -> bool:
    """Whether a FILE argument means a built-in challenge. A file wins over a name."""
    return file != STDIN and not os.path.isfile(file) and _data(puzzle_name, file) is not None


def read_named(puzzle_name: str, file: str) -> bytes:
    return read_builtin(puzzle_name, file) if is_builtin(puzzle_name, file) else read_input(file)


def read_builtin(puzzle_name: str, name: str) -> bytes:
    require_kind(name, str, "a name from builtin_names()")
    data = _data(puzzle_name, name)
    if data is None:
        raise InputError(f"{quote(name)} is not built in: see 'puzzles {puzzle_name} list'")
    return data


def _data(puzzle_name: str, name: str) -> bytes | None:
    """Files end in the puzzle's name, unless its package lists `SUFFIXES`."""
    if not re.fullmatch("[a-z0-9-]{1,64}", name.lower()):
        return None
    package = import_module(f"puzzles._{puzzle_name}")
    loader = cast("SourceFileLoader", package.__spec__ and package.__spec__.loader)
    stem = os.path.join(package.__path__[0], "collection", name.lower())
    for suffix in getattr(package, "SUFFIXES", [f".{puzzle_name}"]):
        with suppress(OSError):
            return loader.get_data(stem + suffix)
    return None
