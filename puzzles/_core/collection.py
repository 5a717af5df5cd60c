"""The challenges that ship in each puzzle's `collection` folder."""

import os

from puzzles._core.errors import InputError, quote
from puzzles._core.files import read_input
from puzzles._core.outcomes import Level


def collection(puzzle_name: str) -> dict[str, str]:
    """The path of each built-in challenge by its name, easiest first."""
    folder = os.path.join(
        os.path.dirname(os.path.dirname(__file__)), f"_{puzzle_name}", "collection"
    )
    levels = {str(level): rank for rank, level in enumerate(Level, 1)}
    files = {os.path.splitext(file)[0]: file for file in os.listdir(folder) if file[0] != "."}
    names = sorted(files, key=lambda name: (levels.get(name.split("-")[0], 0), name))
    return {name: os.path.join(folder, files[name]) for name in names}


def is_builtin(puzzle_name: str, file: str) -> bool:
    """Whether a FILE argument means a built-in challenge. A file wins over a name."""
    return not os.path.isfile(file) and file.lower() in collection(puzzle_name)


def read_named(puzzle_name: str, file: str) -> bytes:
    return read_builtin(puzzle_name, file) if is_builtin(puzzle_name, file) else read_input(file)


def read_builtin(puzzle_name: str, name: str) -> bytes:
    path = collection(puzzle_name).get(name.lower())
    if path is None:
        raise InputError(f"{quote(name)} is not built in: see 'puzzles {puzzle_name} list'")
    return read_input(path)
