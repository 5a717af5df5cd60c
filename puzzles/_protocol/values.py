"""The kinds of value that options take, as argparse's `type`."""

import math
from argparse import ArgumentTypeError
from collections.abc import Callable

from puzzles._core.errors import quote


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
