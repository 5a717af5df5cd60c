"""The challenges in the user's own folder."""

from pathlib import Path
from typing import Any

from puzzles._core.errors import InputError, quote
from puzzles._core.files import blaming, read_input
from puzzles._protocol.puzzle import Puzzle

_SHARED_SUFFIXES = (".json", ".txt")  # Such a file belongs to any puzzle that can read it.


class Shelf:
    def __init__(self, folder: str | None) -> None:
        self._folder = None if folder is None else Path(folder).resolve()

    def names(self, puzzle: Puzzle[Any, Any]) -> list[str]:
        return [
            name
            for name, path in self._files().items()
            if (suffix := path.suffix.lower()) in puzzle.about.suffixes
            or (suffix in _SHARED_SUFFIXES and _can_read(puzzle, path))
        ]

    def read(self, name: str) -> bytes:
        """A name is looked up among the folder's files, and never used as a path."""
        path = self._files().get(name)
        if path is None:
            raise InputError(f"{quote(name)} is not in the folder of challenges")
        with blaming(name):
            return read_input(str(path))

    def _files(self) -> dict[str, Path]:
        """The plain files in the folder, without links that lead out of it."""
        folder = self._folder
        if folder is None:
            return {}
        try:
            paths = sorted(folder.iterdir())
            return {
                path.name: path
                for path in paths
                if path.name.isprintable()
                and path.is_file()
                and path.resolve().is_relative_to(folder)
            }
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", file=str(folder)) from None


def _can_read(puzzle: Puzzle[Any, Any], path: Path) -> bool:
    try:
        puzzle.parse(read_input(str(path)))
    except InputError:
        return False
    return True
