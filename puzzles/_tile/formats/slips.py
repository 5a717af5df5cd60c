"""Refuses pictures that can be read, but that most likely mean something else."""

import re
from collections.abc import Sequence

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, plural
from puzzles._tile.formats.sketches import Mark, Sketch
from puzzles._tile.formats.solid_sketches import NO_SOLID_GRID, blocks_of, spacing_of
from puzzles._tile.lattices import Grid
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.tiling import LAYER_BREAK

_LIKE_NO_CELL = r"(?i)[-_x/\\~=\u00d7\u2010-\u2015\u2715-\u2718]+"
_HOW_TO_DRAW_A_SOLID = (
    "a solid is drawn layer by layer under 'grid: cube', with . for a cube and # for none: part "
    "the layers with | or with blank lines, or write its size, such as 'board: 3x3x3'"
)


def refuse_layers(picture: Sequence[tuple[int, str]], advice: str = "") -> None:
    """Blank lines mean nothing on a flat board, but they also part the layers of a solid."""
    if not picture:
        return
    blocks = blocks_of(picture, spacing_of([number for number, _ in picture]))
    sizes = [(len(rows), max(len("".join(text.split())) for _, text in rows)) for rows in blocks]
    if len(sizes) > 1 and (_are_layers(sizes) or _are_layers(sizes[::-1])):
        raise InputError(
            f"these {len(blocks)} blocks look like layers: add the line 'grid: cube' or "
            f"'grid: ball' for a solid, or 'grid: square' if they lie flat as one{advice}",
            blocks[1][0][0],
        )


def _are_layers(sizes: list[tuple[int, int]]) -> bool:
    """Each is a block's rows and columns. Only the top layer may be a single row."""
    heights = [height for height, _ in sizes]
    if min(heights[:-1]) < 2 or heights != sorted(heights, reverse=True):
        return False
    (rows, columns), (next_rows, next_columns) = sizes[:2]
    return len(sizes) > 2 or rows == next_rows or rows - next_rows == columns - next_columns <= 2


def refuse_heights(rows: Sequence[Line]) -> None:
    """Where the grid is not of cubes, they would pass for labels or for other marks."""
    text = " ".join(row.text for row in rows)
    is_spaced = any(len(row.text.split()) > 1 for row in rows)
    has_long_numbers = is_spaced and re.search("[0-9]{2}", text)
    if re.fullmatch(r"[-0-9.#,\s]+", text) and re.search("[2-9]", text) and not has_long_numbers:
        raise rows[0].error(
            "these digits look like the heights of stacks of cubes: for those, write 'grid: cube'"
        )


def refuse_slashes(rows: Sequence[Line]) -> None:
    """Lists of Soma figures part the layers with a slash."""
    if rows and all(re.fullmatch(r"[-.#*/01xXoO\s]+", at.text) and "/" in at.text for at in rows):
        raise rows[0].error(
            f"these slashes seem to part layers, but {_HOW_TO_DRAW_A_SOLID}",
            rows[0].text.index("/"),
        )


def refuse_rules(rows: Sequence[Line]) -> None:
    """A line between layers would pass for a row in other marks."""
    for row in rows[1:]:
        if re.fullmatch(r"[-=_]{2,}|[-\u2013\u2014]*[\u2013\u2014]-*", row.text):
            raise row.error(_HOW_TO_DRAW_A_SOLID)


def refuse_long_dashes(rows: Sequence[Line]) -> None:
    """Autocorrect makes one of two hyphens, which shifts the rest of the row."""
    longest = max(len(row.text) for row in rows)
    for row in rows:
        dash = re.search(r"[\u2013\u2014]\S", row.text)
        if dash and len(row.text) < longest:
            raise row.error(
                "this dash may stand for one place or two: write . for each cell and # for none",
                dash.start(),
            )


def refuse_inverted(challenge: Challenge, sketch: Sketch, board: Line) -> None:
    """Pieces are drawn in #, so people draw boards in it too."""
    stock, cells = stock_of(challenge), len(challenge.board) - len(challenge.areas)
    signs = len(sketch) - len(challenge.board)
    area = sum(len(piece.cells) * piece.least for piece in stock)
    is_fixed = all(piece.least == piece.most for piece in stock)
    misfits = area > cells or (area < cells and is_fixed and not challenge.gaps)
    if misfits and area == signs > 0 and challenge.grid != "triangle":
        raise board.error(
            f"the pieces have {plural(area, 'cell')}, which suits the board's # and not its "
            f"{cells:,} dots: on a board, . is a cell and # is none"
        )


def refuse_marks_for_no_cell(challenge: Challenge, sketch: Sketch) -> None:
    """A label that is in no area is a cell to cover, but people type X or -- where there is none.

    In a calendar such a sign is a cell only if the pieces need it. Any other label is one unless
    the pieces suit the board without it, and not with it.
    """
    in_areas = {cell for area in challenge.areas for cell in area.cells}
    marks: dict[str, list[Mark]] = {}
    for cell, text in challenge.labels:
        if cell not in in_areas:
            marks.setdefault("-" if _is_sign(text) else text.casefold(), []).append(sketch[cell])
    cells = len(challenge.board) - len(challenge.areas)
    fits = could_fill(challenge, cells)
    is_calendar = has_days(challenge)
    suspects = [
        alike for text, alike in marks.items() if is_calendar or text == "-" or len(alike) > 1
    ]
    if is_calendar:
        suspects.append([mark for alike in marks.values() for mark in alike])
    doubtful = [each for each in suspects if not fits and could_fill(challenge, cells - len(each))]
    if (
        is_calendar
        and "-" in marks
        and (not fits or could_fill(challenge, cells - len(marks["-"])))
    ):
        doubtful = [marks["-"]]
    if doubtful:
        first = min(doubtful[0], key=lambda mark: (mark.line, mark.column))
        raise first.error(
            f"{quote(first.text)} may mean that there is no cell: write # for none, "
            "or . for a cell to cover"
        )


def has_days(challenge: Challenge) -> bool:
    return any(area.name == "day" for area in challenge.areas)


def _is_sign(label: str) -> bool:
    return bool(re.fullmatch(_LIKE_NO_CELL, label))


def could_fill(challenge: Challenge, cells: int) -> bool:
    """Whether so many cells lie between the least and the most that the pieces have."""
    stock = stock_of(challenge)
    least = sum(len(piece.cells) * piece.least for piece in stock)
    most = sum(len(piece.cells) * (cells if piece.most is None else piece.most) for piece in stock)
    return least <= cells and (cells <= most or challenge.gaps)


def refuse_layer_breaks(rows: Sequence[Line]) -> None:
    if all(LAYER_BREAK in row.text.strip(LAYER_BREAK) for row in rows):
        raise rows[0].error(
            NO_SOLID_GRID,
            rows[0].text.index(LAYER_BREAK),
        )


def refuse_other_grid(sketch: Sketch, grid: Grid) -> None:
    first = next(iter(sketch.values()))
    if grid != "triangle" and all(set(mark.text.lower()) <= set("^v#") for mark in sketch.values()):
        if any(mark.text.strip("#") for mark in sketch.values()):
            raise first.error("these are triangles: add the line 'grid: triangle'")
    elif grid == "triangle" and all(mark.text in ".#" for mark in sketch.values()):
        raise first.error("triangles are drawn in ^ and v")
