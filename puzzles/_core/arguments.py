"""Checks of what callers pass to the public functions."""

from puzzles._core.errors import InputError

MAX_JOBS = 256


def require_jobs(jobs: int) -> None:
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be 1 to {MAX_JOBS}, not {jobs}")
