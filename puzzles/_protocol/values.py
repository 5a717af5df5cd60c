"""The kinds of value that options take, as argparse's `type`."""

import math
import re
from argparse import ArgumentTypeError
from collections.abc import Callable

from puzzles._core.errors import quote

_MILLIMETRES = {"": 1, "mm": 1, "cm": 10, "in": 25.4}
_LENGTH = r"\s*([0-9]*[.,]?[0-9]+)\s*(mm|cm|in|)\s*"
_SHEETS = {"a4": (297, 210), "a3": (420, 297), "a2": (594, 420), "letter": (279.4, 215.9)}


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


def millimetres(
    least: float, most: float, examples: str = "2.5cm or 1in"
) -> Callable[[str], float]:
    def convert(text: str) -> float:
        found = re.fullmatch(_LENGTH, text.lower())
        length = _in_millimetres(*found.groups()) if found else None
        if length is not None and least <= length <= most:
            return length
        raise ArgumentTypeError(
            f"{quote(text)} is not a length from {least:g}mm to {most:g}mm, such as {examples}"
        )

    return convert


def sheet_size(text: str) -> tuple[float, float]:
    """Width and height in millimetres. A unit at the end serves for both."""
    if paper := _SHEETS.get(text.strip().lower()):
        return paper
    if found := re.fullmatch(f"{_LENGTH}[x\u00d7*]{_LENGTH}", text.lower()):
        width, unit, height, last_unit = found.groups()
        return _in_millimetres(width, unit or last_unit), _in_millimetres(height, last_unit or unit)
    raise ArgumentTypeError(
        f"{quote(text)} is not a sheet's width and height, such as 300x200mm, 12x20in or a4"
    )


def _in_millimetres(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _MILLIMETRES[unit]
