"""The challenges that ship in each puzzle's `collection` folder."""

import os
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from puzzles._core.errors import InputError, quote
from puzzles._core.files import STDIN, read_input
from puzzles._core.outcomes import Level

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable


@cache
def collection(puzzle_name: str) -> Mapping[str, "Traversable"]:
    """The file of each built-in challenge by its name, easiest first."""
    from importlib.resources import files  # Slow to import, and a user's own file does without.

    folder = files(f"puzzles._{puzzle_name}") / "collection"
    levels = {str(level): rank for rank, level in enumerate(Level, 1)}
    found = {os.path.splitext(file.name)[0]: file for file in folder.iterdir()}
    names = sorted(found, key=lambda name: (levels.get(name.split("-")[0], 0), name))
    return {name: found[name] for name in names if name[0] != "."}


def is_builtin(puzzle_name: str, file: str) -> bool:
    """Whether a FILE argument means a built-in challenge. A file wins over a name."""
    return file != STDIN and not os.path.isfile(file) and file.lower() in collection(puzzle_name)


def read_named(puzzle_name: str, file: str) -> bytes:
    return read_builtin(puzzle_name, file) if is_builtin(puzzle_name, file) else read_input(file)


def read_builtin(puzzle_name: str, name: str) -> bytes:
    file = collection(puzzle_name).get(name.lower())
    if file is None:
        raise InputError(f"{quote(name)} is not built in: see 'puzzles {puzzle_name} list'")
    return file.read_bytes()
