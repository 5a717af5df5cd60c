"""The kinds of value that options take, as argparse's `type`."""

import math
import re
from argparse import ArgumentTypeError
from collections.abc import Callable

from puzzles._core.errors import quote

_MILLIMETRES = {"": 1, "mm": 1, "cm": 10, "in": 25.4}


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


def millimetres(least: float, most: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        found = re.fullmatch(r"\s*([0-9]*[.,]?[0-9]+)\s*(mm|cm|in|)\s*", text.lower())
        length = float(found[1].replace(",", ".")) * _MILLIMETRES[found[2]] if found else 0
        if least <= length <= most:
            return length
        raise ArgumentTypeError(
            f"{quote(text)} is not a length from {least:g}mm to {most:g}mm, such as 2.5cm or 1in"
        )

    return convert
