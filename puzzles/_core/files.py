"""Reading and writing users' files."""

import os
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from puzzles._core.errors import InputError
from puzzles._core.text import MAX_INPUT_BYTES

STDIN = "-"
# Windows cannot replace a file that is open, as a virus scanner keeps a new one for a moment.
_PAUSES_FOR_OPEN_FILES = (0.01, 0.05, 0.2, 0.5) if sys.platform == "win32" else ()


def read_input(path: str) -> bytes:
    """A file or, for `-`, standard input. Reads just enough past the limit to be refused."""
    try:
        if path == STDIN:
            return sys.stdin.buffer.read(MAX_INPUT_BYTES + 1) if sys.stdin else b""
        with open(path, "rb") as file:
            return file.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        cause = "Is a directory" if os.path.isdir(path) else error.strerror  # Not so on Windows.
        raise InputError(f"cannot read it: {cause}", file=path) from None


def refuse_stdin_twice(paths: Sequence[str | None]) -> None:
    if paths.count(STDIN) > 1:
        raise InputError("standard input can be read only once: give - for one file at most")


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Names `file` in any InputError that does not name one yet."""
    try:
        yield
    except InputError as error:
        error.file = error.file or file
        raise


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Reports a failure to write as bad input that names `path`."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", file=os.fspath(path)) from None


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """The file ends up whole or as it was, whatever fails."""
    with writing(path):
        if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device must stay one.
            with open(path, "wb") as file:
                file.write(data)
            return
        target = os.path.realpath(path)
        with _draft_for(target, data) as draft:
            _replace(draft, target)


def create_atomically(path: str, data: bytes) -> bool:
    """Writes a new file, or says that the name is taken. Of several processes, one gets it."""
    if os.path.lexists(path):
        return False
    with writing(path), _draft_for(path, data) as draft, suppress(FileExistsError):
        try:
            os.link(draft, path)
        except OSError:  # FAT has no links, so there the file is empty for a moment.
            open(path, "xb").close()
            _replace(draft, path)
        return True
    return False


def create_all(folder: str, files: Mapping[str, bytes]) -> None:
    """Writes the files that the folder lacks, or none if one would replace a different file."""
    with writing(folder):
        os.makedirs(folder, exist_ok=True)
    paths = {os.path.join(folder, name): data for name, data in files.items()}
    for path in sorted(paths, key=os.path.lexists, reverse=True):
        if not create_atomically(path, paths[path]) and not holds(path, paths[path]):
            raise InputError("a different file has this name: choose another folder", file=path)


def holds(path: str, data: bytes) -> bool:
    """Whether `path` is a readable, plain file with exactly these bytes."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.read(len(data) + 1) == data
    return False


def _replace(draft: str, target: str) -> None:
    for pause in _PAUSES_FOR_OPEN_FILES:
        with suppress(PermissionError):
            os.replace(draft, target)
            return
        time.sleep(pause)
    try:
        os.replace(draft, target)
    except PermissionError as error:
        if _PAUSES_FOR_OPEN_FILES:
            error.strerror = "it is read-only, or open in another program"
        raise


@contextmanager
def _draft_for(path: str, data: bytes) -> Iterator[str]:
    """A hidden file beside `path`, with the data safely on disk."""
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".{name[:100]}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(FileNotFoundError, PermissionError):
            os.unlink(draft)
