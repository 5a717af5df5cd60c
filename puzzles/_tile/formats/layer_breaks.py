"""What may stand between a solid's layers in place of `|`, as tables and spreadsheets have it."""

import re
from collections.abc import Iterator

from puzzles._core.text import Line
from puzzles._tile.model.tiling import LAYER_BREAK

_GAP = re.compile(r"\s+")
_BAR_OR_EMPTY_COLUMN = re.compile(r"\|(\s*+\|)?")


def without_empty_rows(lines: list[Line]) -> list[Line]:
    """A table's empty row parts layers, as a blank line does."""
    return [line for line in lines if line.text.replace(LAYER_BREAK, "").strip()]


def other_partings(lines: list[Line]) -> Iterator[list[Line]]:
    """The same rows with `|` where layers may have been meant to part. No label moves."""
    if lines and all(line.text.startswith(LAYER_BREAK) for line in lines):
        yield [_with_bars_between_cells(line) for line in lines]
    if any(LAYER_BREAK in line.text for line in lines):
        return
    for sign_of_a_break in (r"\t", r"\s\s", r"\s"):
        parted = [_with_breaks_in_gaps(line, sign_of_a_break) for line in lines]
        if parted != lines:
            yield parted


def _with_bars_between_cells(line: Line) -> Line:
    """Then only an empty column parts layers."""

    def respelled(bars: re.Match[str]) -> str:
        return (LAYER_BREAK if bars[1] else "").ljust(len(bars[0]))

    return line._replace(text=_BAR_OR_EMPTY_COLUMN.sub(respelled, line.text))


def _with_breaks_in_gaps(line: Line, sign_of_a_break: str) -> Line:
    def respelled(gap: re.Match[str]) -> str:
        return LAYER_BREAK.ljust(len(gap[0])) if re.search(sign_of_a_break, gap[0]) else gap[0]

    return line._replace(text=_GAP.sub(respelled, line.text))
