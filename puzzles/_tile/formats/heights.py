"""Reads a solid of cubes that is drawn from above, with a number for the height of each stack."""

import re
from collections.abc import Sequence

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, Oddity
from puzzles._tile.formats.sketches import Sketch, read_sketch
from puzzles._tile.formats.solid_sketches import Picture, blocks_of, spacing_of
from puzzles._tile.model.limits import MAX_CELLS

_NO_STACK = ".#-"


def are_heights(rows: Sequence[Line]) -> bool:
    """A board in just two marks, such as 1 and 0, is left to the reading that suits the pieces."""
    text = " ".join(row.text for row in rows)
    if not re.fullmatch(r"[-0-9.#,\s]+", text):
        return False
    marks = set(re.findall(r"[^,\s]", text))
    return not marks.isdisjoint("23456789") or ("1" in marks and len(marks) > 2)


def read_heights(picture: Picture, oddities: list[Oddity]) -> Sketch:
    """A mark for each cube. Every stack stands on the table."""
    blocks = blocks_of(picture, spacing_of([number for number, _ in picture]))
    if len(blocks) > 1:
        first_line, _ = blocks[1][0]
        raise InputError(
            "a map of heights is one block of rows: take out the blank line, "
            "or draw the layers in . and #",
            first_line,
        )
    lines = [(number, _without_commas(text)) for number, text in picture if text.strip(", \t")]
    if _has_long_numbers(lines):
        stacks = read_sketch(lines, "square", oddities)
    else:
        stacks = _digits(lines, oddities)
    heights = {}
    for place, mark in stacks.items():
        if mark.text.isdecimal():
            heights[place] = int(mark.text)
        elif mark.text.strip(_NO_STACK):
            raise mark.error("a height is a whole number, and 0 is no stack")
    if not 1 <= sum(heights.values()) <= MAX_CELLS:
        raise InputError(f"a board has 1 to {MAX_CELLS:,} cells", lines[0][0])
    return {
        (x, y, z): stacks[x, y]._replace(text=".")
        for (x, y), height in heights.items()
        for z in range(height)
    }


def _without_commas(row: str) -> str:
    """A spreadsheet's empty field is no stack."""
    return re.sub(r"(^|,)\s*(?=,)", r"\g<0>0", row).replace(",", " ")


def _has_long_numbers(lines: Picture) -> bool:
    """As in `9 10 9`; but `33 33` over `33333` has a digit for each stack, and a hole."""
    rows = [text.split() for _, text in lines]
    longest = max((word for row in rows for word in row), key=len)
    if len(longest) != 2 or all(len(row) == 1 for row in rows):
        return False
    for (number, _), row in zip(lines, rows, strict=True):
        if len(row) == 1:
            raise InputError(
                f"{quote(longest)} may be one height or two: put spaces between all the heights, "
                "and fill this row up with 0",
                number,
            )
    return True


def _digits(lines: Picture, oddities: list[Oddity]) -> Sketch:
    """They take their places as the signs of any other picture do."""
    texts = dict(lines)
    as_signs = [(number, re.sub(r"\S", ".", text)) for number, text in lines]
    return {
        place: mark._replace(text=texts[mark.line][mark.column - 1])
        for place, mark in read_sketch(as_signs, "square", oddities).items()
    }
