"""Makes a command line on Windows behave as it does elsewhere."""

import errno
import glob
import io
import os
import sys


def use_utf_8() -> None:
    """A console takes any character, but a file or a pipe would get the local code page and CRLF,
    which our own readers refuse."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
            stream.reconfigure(encoding=encoding, newline="\n")


def with_wildcards_expanded(words: list[str]) -> list[str]:
    """The shells leave `*.fold` to the program. A word that matches no file stays as it is."""
    return [name for word in words for name in _matches(word) or [word]]


def is_closed_pipe(error: OSError) -> bool:
    return error.errno == errno.EINVAL and error.filename is None


def _matches(word: str) -> list[str]:
    if "*" not in word and "?" not in word:
        return []
    return sorted(glob.glob(word.replace("[", "[[]")))
