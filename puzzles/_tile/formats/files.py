"""Writes map files, and reads and writes grids of labels."""

import re
from collections.abc import Iterable, Iterator

from puzzles._core.cells import Cell, reading_order
from puzzles._core.collection import collection, read_builtin
from puzzles._core.errors import InputError, quote
from puzzles._core.text import content_lines, plural, without_title
from puzzles._tile.formats.map_reader import parse
from puzzles._tile.model import OFF_BOARD, OPEN, UNCOVERED, Challenge, Tiling, label_of

_LABEL = r"[A-Za-z]{1,3}|[*#.]"


def format(challenge: Challenge) -> str:
    lines = [f"{challenge.width},{challenge.height}", "map"]
    if challenge.sunday_first and any(area.name == "weekday" for area in challenge.areas):
        lines.append("sunday first")
    if challenge.invalid:
        lines += ["invalid", *_runs(sorted(challenge.invalid, key=reading_order)), "end invalid"]
    for area in challenge.areas:
        lines += [f"{area.name} {area.first}", *_runs(area.cells), f"end {area.name}"]
    lines += ["end map", "pieces"]
    for piece in challenge.pieces:
        keyword = "placed" if piece.placed else "piece"
        lines += [keyword, *_runs(sorted(piece.cells, key=reading_order)), f"end {keyword}"]
    return "\n".join([*lines, "end pieces", ""])


def parse_answer(challenge: Challenge, source: str | bytes) -> Tiling:
    """Reads a grid the size of the map. Where every label is one character, spaces are optional."""
    lines = content_lines(source)
    if len(lines) == challenge.height + 1:
        lines = without_title(lines, lambda text: _could_be_a_row(challenge, text))
    if len(lines) != challenge.height:
        message = f"the grid has {plural(len(lines), 'row')}, and the map {challenge.height}"
        raise InputError(
            message, lines[min(len(lines) - 1, challenge.height)].number if lines else 1
        )
    rows = []
    for line in lines:
        unspaced = challenge.width > 1 and len(line.text.split()) == 1
        labels = list(re.finditer(r"\S" if unspaced else r"\S+", line.text))
        if len(labels) != challenge.width:
            raise line.error(f"the row has {plural(len(labels), 'cell')}, not {challenge.width}")
        for label in labels:
            if not re.fullmatch(_LABEL, label[0]):
                raise line.error(f"{quote(label[0])} is not a piece, *, # or .", label.start())
        rows.append(tuple(label[0].upper() for label in labels))
    return Tiling(tuple(rows))


def format_answer(challenge: Challenge, answer: Tiling) -> str:
    return f"{answer}\n"


def builtin_names() -> list[str]:
    return list(collection("tile"))


def builtin(name: str) -> Challenge:
    return parse(read_builtin("tile", name))


def _could_be_a_row(challenge: Challenge, text: str) -> bool:
    """A row too many must be refused, not skipped as a title."""
    known = {*map(label_of, range(len(challenge.pieces))), OPEN, OFF_BOARD, UNCOVERED}
    words = text.upper().split()
    return text.isupper() or known.issuperset(words if len(words) > 1 else words[0])


def _runs(cells: Iterable[Cell]) -> Iterator[str]:
    """The cells in their order, with each stretch along a row as one rectangle."""
    runs: list[list[Cell]] = []
    for x, y in cells:
        if runs and runs[-1][-1] == (x - 1, y):
            runs[-1][1:] = [(x, y)]
        else:
            runs.append([(x, y)])
    return ("-".join(f"{x},{y}" for x, y in run) for run in runs)
