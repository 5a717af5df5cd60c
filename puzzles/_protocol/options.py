"""How a puzzle declares command-line options, and the kinds of value that they take."""

import math
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from puzzles._core.errors import InputError, quote


class Option:
    """One argument, in argparse's terms. `verbs` limits a puzzle's option to some of its verbs."""

    def __init__(self, *flags: str, verbs: tuple[str, ...] = (), **keywords: Any) -> None:
        self.flags = flags
        self.verbs = verbs
        self.keywords = keywords


def whole_number(least: int, most: int = 2**63 - 1) -> Callable[[str], int]:
    def convert(text: str) -> int:
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"{quote(text)} is not a whole number from {least} to {most:,}")

    return convert


def seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{quote(text)} is not a positive number of seconds")


MAX_JOBS = 256
MAX_GENERATED = 100_000


def require_jobs(jobs: int) -> None:
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be 1 to {MAX_JOBS}, not {jobs}")


JSON = Option("--json", action="store_true", help="print one JSON object a line")
TIMEOUT = Option(
    "--timeout", type=seconds, metavar="S", help="give up after S seconds, for each file"
)
JOBS = Option(
    "--jobs", type=whole_number(1, MAX_JOBS), default=1, metavar="N", help="use N cores (default 1)"
)
SCHEDULER = Option(
    "--scheduler", metavar="ADDRESS", help="work on this Dask cluster, such as tcp://host:8786"
)
PICTURE = Option("--picture", metavar="OUT", help="also draw the result in OUT.svg or OUT.png")
SEED = Option(
    "--seed", type=whole_number(0), metavar="N", help="the same seed gives the same result"
)
