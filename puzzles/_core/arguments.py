"""Checks of what callers pass to the public functions."""

import os
from types import UnionType

from puzzles._core.errors import InputError, WrongType, quote

MAX_JOBS = 256


def require_jobs(jobs: int) -> None:
    require_kind(jobs, int, "a whole number of jobs")
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be 1 to {MAX_JOBS}, not {jobs}")


def require_type(value: object, wanted: type, reader: str = "parse") -> None:
    """`reader` is the function that makes a `wanted` from text."""
    if not isinstance(value, wanted):
        kinds = [kind.__name__ for kind in (wanted, type(value))]
        other = "another puzzle's " if kinds[0] == kinds[1] else ""
        raise WrongType(
            f"expected a {kinds[0]}, not {other}{kinds[1]}: {reader} makes one from text"
        )


def require_kind(value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        raise WrongType(f"expected {wanted}, not {type(value).__name__}")


def require_path(path: str | os.PathLike[str] | None, wanted: str, optional: bool = False) -> None:
    """Python raises a bare ValueError for a path that no system could have."""
    if path is None and optional:
        return
    if not isinstance(path, str | os.PathLike):
        raise WrongType(f"expected {wanted}, not {type(path).__name__}")
    try:
        is_possible = b"\0" not in os.fsencode(path)
    except UnicodeEncodeError:
        is_possible = False
    if not is_possible:
        raise InputError(f"{quote(os.fsdecode(path))} has a character that no path can have")


def require_text(source: object) -> None:
    if not isinstance(source, str | bytes | bytearray):
        raise WrongType(
            f"expected text or bytes, not {type(source).__name__}: "
            "for a file, pass Path(file).read_bytes()"
        )
