"""Grids and lists of folds as text."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from puzzles._core.collection import collection, read_builtin
from puzzles._core.errors import InputError, quote
from puzzles._core.text import (
    Line,
    Oddity,
    Reading,
    content_lines,
    decode,
    plural,
    refuse_option_line,
    without_title,
)
from puzzles._fold.model import EMPTY, FOLD_FORM, FOLDS, HOLE, MAX_SIDE, Challenge, Folds, as_folds

# Anything between the marks of a JSON list or a Python tuple.
_TOKEN = re.compile(r"""[^\s,;'"()\[\]]+""")
_SMALL_WORD = re.compile("[a-z]{3}")
# Such as "A right", "fold b up" or "A rihgt, B dwon".
_SPELLED_OUT = re.compile(
    r"(?i:\b[a-z]\W*(?:up|down|left|right|north|east|south|west)\b|^(?:[a-z]\W+[udlr]\w*\b\W*)+$)"
)


def parse(source: str | bytes) -> Challenge:
    """Reads a grid. Spaces are cells, unless it has dots and they only pad or part its cells."""
    return read(source).challenge


def read(source: str | bytes) -> Reading[Challenge]:
    text = decode(source)
    refuse_option_line(text, "--fewest")
    lines = _grid_lines(text)
    if rows := _without_spacing(lines):
        _refuse_mixed_case(lines)
        return Reading(Challenge(row.upper() for row in rows))
    for line in lines:
        _refuse_strays(line)
    _refuse_unclear_spaces(lines)
    _refuse_uneven_rows(lines)
    _refuse_mixed_case(lines)
    return Reading(Challenge(line.text.upper() for line in lines), _stray_spaces(lines))


def format(challenge: Challenge) -> str:
    """The grid with '.' for empty cells, which no editor strips."""
    return f"{challenge}\n"


def parse_answer(challenge: Challenge, source: str | bytes) -> Folds:
    """Reads folds such as `BL BU`, or what `solve --json` prints. `check` judges them."""
    text = decode(source)
    if text.lstrip().startswith("{"):
        from puzzles._core.json import decode_answer  # msgspec is slow to import.

        return as_folds(decode_answer(text, list[str]))
    folds = []
    for line in without_title(content_lines(text), _could_be_folds):
        for token in _TOKEN.finditer(line.text):
            if not token[0].isascii() or token[0].upper() not in FOLDS:
                raise line.error(f"{quote(token[0])} is not a fold: {FOLD_FORM}", token.start())
            folds.append(token[0].upper())
    return tuple(folds)


def format_answer(challenge: Challenge, answer: Iterable[str]) -> str:
    return " ".join(as_folds(answer)) + "\n"


def builtin_names() -> list[str]:
    return list(collection("fold"))


def builtin(name: str) -> Challenge:
    return parse(read_builtin("fold", name))


def _grid_lines(text: str) -> list[Line]:
    """The rows, without the empty lines around them or a title above them."""
    first, _, rest = text.lstrip("\n").partition("\n")
    grid = rest if _is_title(first, rest.lstrip("\n")) else text
    grid = grid.lstrip("\n")
    start = text.count("\n", 0, len(text) - len(grid)) + 1
    if not grid:
        raise InputError("there is no grid", 1)
    rows = grid.rstrip("\n").split("\n", MAX_SIDE)
    lines = [Line(number, 1, row) for number, row in enumerate(rows, start)]
    if len(lines) > MAX_SIDE:
        raise lines[MAX_SIDE].error(f"a grid has at most {MAX_SIDE} rows")
    return lines


def _is_title(first: str, rest: str) -> bool:
    """Letters are tiles, so a title must differ from the rows both in length and in its writing."""
    if not rest or not _SMALL_WORD.search(first) or len(first) == len(rest.partition("\n")[0]):
        return False
    if " " not in first and first.count(EMPTY) + first.count(HOLE) > 1:  # A row with a slip in it.
        return False
    return bool(re.search(r"[^a-z.#\s]", first) or re.search("[A-Z]", rest))


def _has_dots(lines: list[Line]) -> bool:
    return any(EMPTY in line.text for line in lines)


def _without_spacing(lines: list[Line]) -> list[str] | None:
    """The rows of a dotted grid whose white space is only around it, or between all its cells."""
    if not _has_dots(lines):
        return None
    rows = [line.text.rstrip() for line in lines]
    rows = "\n".join(rows).strip("\n").split("\n")
    indent = min(len(row) - len(row.lstrip()) for row in rows)
    rows = [row[indent:] for row in rows]
    if all(re.fullmatch(r"\S(\s+\S)*", row) for row in rows):
        if not _have_equal_gaps(rows):
            return None
        rows = ["".join(row.split()) for row in rows]
    is_clean = all(re.fullmatch("[A-Za-z.#]+", row) and len(row) == len(rows[0]) for row in rows)
    return rows if is_clean and len(rows[0]) <= MAX_SIDE else None


def _have_equal_gaps(rows: list[str]) -> bool:
    """Otherwise a wide gap may be an empty cell."""
    return len({gap for row in rows for gap in re.findall(r"\s+", row)}) <= 1


def _refuse_unclear_spaces(lines: list[Line]) -> None:
    """Among dots, a space is surely a cell only if other cells are in its row and its column."""
    spaced = [line for line in lines if " " in line.text]
    if not spaced or not _has_dots(lines):
        return
    rows = [line.text for line in lines]
    columns = ["".join(column) for column in zip_longest(*rows, fillvalue=" ")]
    if len(set(map(len, rows))) > 1 or any(strip.isspace() for strip in rows + columns):
        message = (
            "a space in a grid with dots may be a cell or a gap: remove the spaces, "
            "write '.' for each empty cell, and make the rows equally long"
        )
        raise spaced[0].error(message, spaced[0].text.index(" "))


def _refuse_strays(line: Line) -> None:
    if stray := re.search(r"[^A-Za-z.# ]", line.text):
        what = "a tab" if stray[0] == "\t" else quote(stray[0])
        message = f"{what} is not a cell: use a letter for a tile, '.' if empty, '#' for a hole"
        raise line.error(message, stray.start())
    if len(line.text) > MAX_SIDE:
        raise line.error(f"a grid has at most {MAX_SIDE} columns", MAX_SIDE)


def _refuse_uneven_rows(lines: list[Line]) -> None:
    first = lines[0]
    for line in lines:
        if len(line.text) != len(first.text):
            cells = plural(len(line.text), "cell") if line.text else "no cells"
            message = (
                f"the rows are of unequal length: this one has {cells}, and line {first.number} "
                f"has {len(first.text)}. Spaces are cells, and editors strip trailing spaces: "
                "write '.' for an empty cell"
            )
            raise line.error(message, min(len(line.text), len(first.text)))


def _refuse_mixed_case(lines: list[Line]) -> None:
    """With both cases, 'a' might be the colour A, another colour, or part of a title."""
    if not any(re.search("[A-Z]", line.text) for line in lines):
        return
    for line in lines:
        if small := re.search("[a-z]", line.text):
            message = (
                f"{quote(small[0])} is a small letter in a grid with capitals: "
                "write every colour as a capital, and remove any title"
            )
            raise line.error(message, small.start())


def _stray_spaces(lines: list[Line]) -> tuple[Oddity, ...]:
    """Spaces that their writer may not have meant as cells."""
    for end, line in (("first", lines[0]), ("last", lines[-1])):
        if line.text.isspace():
            return (line.oddity(f"the {end} row is only spaces; each space is an empty cell"),)
    if _has_dots(lines):
        for line in lines:
            if " " in line.text:
                message = "the grid has both '.' and spaces; each space is an empty cell"
                return (line.oddity(message, line.text.index(" ")),)
    return ()


def _could_be_folds(text: str) -> bool:
    """Folds with a slip in them must be refused, not skipped as a title."""
    if _SPELLED_OUT.search(text[:200]):
        return True
    return not _SMALL_WORD.search(text) or any(
        re.fullmatch("(?:[A-Z][UDLR])+", token) for token in _TOKEN.findall(text.upper())
    )
