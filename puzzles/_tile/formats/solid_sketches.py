"""Parts the picture of a solid into its layers, which stand side by side or one under another."""

import re
from collections.abc import Sequence
from itertools import pairwise

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, Oddity, plural
from puzzles._tile.formats.sketches import Sketch, is_staggered, read_sketch
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.limits import MAX_GRID, MAX_SIDE
from puzzles._tile.model.tiling import LAYER_BREAK

Picture = Sequence[tuple[int, str]]  # Lines that are not blank, with their numbers.


def spacing_of(numbers: Sequence[int]) -> int:
    """How far apart these lines are at the least: 2 in a file that is double-spaced."""
    return min((below - above for above, below in pairwise(numbers)), default=1)


def blocks_of(picture: Picture, spacing: int) -> list[Picture]:
    """What blank lines part."""
    starts = [
        n for n in range(len(picture)) if not n or picture[n][0] - picture[n - 1][0] > spacing
    ]
    return [picture[start:end] for start, end in pairwise([*starts, len(picture)])]


def _own_spacing(picture: Picture) -> int:
    """A picture may be double-spaced in a file that is not. Wider gaps then part equal layers."""
    spacing = spacing_of([number for number, _ in picture])
    heights = [len(block) for block in blocks_of(picture, spacing)]
    return spacing if len(heights) > 1 and _are_even(heights) and heights[0] > 1 else 1


def _are_even(heights: list[int]) -> bool:
    return _steps(heights) in ({0}, {1})


def _steps(heights: list[int]) -> set[int]:
    return {above - below for above, below in pairwise(heights)}


def layers_of(picture: Picture, spacing: int, lattice: Lattice) -> list[list[Line]]:
    """The rows of each layer, from the bottom one up. A row keeps its indent."""
    if sum(text.count(LAYER_BREAK) + 1 for _, text in picture) > MAX_GRID:
        raise InputError(f"a picture has at most {MAX_GRID:,} cells", picture[0][0])
    layers: list[list[Line]] = []
    for block in blocks_of(picture, max(spacing, _own_spacing(picture))):
        beside: dict[int, list[Line]] = {}
        for row, (number, text) in enumerate(block):
            column = 1
            for index, part in enumerate(text.split(LAYER_BREAK)):
                if part.strip():
                    line = Line(number, column, part.rstrip())
                    beside.setdefault(index, []).append(line)
                    if lattice.grid == "cube" and len(beside[index]) <= row:
                        raise line.error("this layer lacks a row above this one: draw it in full")
                column += len(part) + 1
        for before, index in pairwise(sorted(beside)):
            if index > before + 1:
                raise beside[index][0].error(
                    f"the layer before this one is empty: one {LAYER_BREAK} parts layers"
                )
        layers += (beside[index] for index in sorted(beside))
    if len(layers) > MAX_SIDE:
        raise layers[-1][0].error(f"a solid has at most {MAX_SIDE:,} layers")
    return layers


def read_solid(
    picture: Picture, spacing: int, lattice: Lattice, oddities: list[Oddity], is_board: bool
) -> Sketch:
    """Each layer's first row and column are over those of the layer below."""
    layers = layers_of(picture, spacing, lattice)
    sketch = Sketch()
    sizes = []
    if sum(len("".join(row.text.split())) for rows in layers for row in rows) > MAX_GRID:
        raise InputError(f"a picture has at most {MAX_GRID:,} cells", picture[0][0])
    if lattice.grid == "ball":
        _refuse_triangular_layers(layers, is_board)
    is_unspaced = any(re.search("[.#]{2}", text) for _, text in picture)
    for layer, rows in enumerate(layers):
        for row in rows:
            if stray := row.text.translate(dict.fromkeys(b".#")).strip()[:1]:
                raise row.error(
                    f"a solid is drawn in . and #, not {quote(stray)}", row.text.index(stray)
                )
        flat = read_sketch([(row.number, row.text) for row in rows], "square", oddities)
        sizes.append((1 + max(x for x, _ in flat), len(rows)))
        if is_board or len(layers) == 1 or is_unspaced:
            _refuse_blank_column(rows, is_unspaced, is_board)
        for (x, y), mark in flat.items():
            placed = mark._replace(column=mark.column + rows[y].column - 1)
            sketch[lattice.typed_at(x, y, layer)] = placed
        is_moved = rows[0].column == 1 and _indent(rows) != _indent(layers[0])
        if (
            lattice.grid == "cube"
            and sizes[-1] != sizes[0]
            and (is_board or is_moved or _indent(rows) > 1 + _indent(layers[0]))
        ):
            (columns, count), (wanted, rows_wanted) = sizes[-1], sizes[0]
            advice = "; for balls, write 'grid: ball'" if is_board else ""
            raise rows[0].error(
                f"layer {layer + 1} has {plural(count, 'row')} of {columns}, and the first "
                f"{rows_wanted} of {wanted}: fill it up with {'#' if is_board else '.'}, so that "
                f"it shows where its cubes lie{advice}"
            )
    if not sketch:
        raise InputError("this picture has no cells", picture[0][0])
    if is_board and lattice.grid == "ball":
        _refuse_leaning_pyramid(sketch, picture[0][0])
    return sketch


def _refuse_triangular_layers(layers: list[list[Line]], is_board: bool) -> None:
    """Read in square rows, they would be another solid."""
    lengths = [sorted(len("".join(row.text.split())) for row in rows) for rows in layers]
    are_triangles = all(each == list(range(1, len(each) + 1)) for each in lengths)
    sides = [len(rows) for rows in layers]
    is_pyramid = are_triangles and (_steps(sides) == {1} or _steps(sides) == {-1})
    for rows in layers:
        if is_pyramid or is_staggered([(row.number, row.text) for row in rows]):
            raise rows[0].error(
                "balls that lie in triangles, as in a triangular pyramid, cannot be read. If these "
                "lie in squares, line up the rows and fill them up with "
                + ("#" if is_board else ".")
            )


def _refuse_blank_column(rows: list[Line], is_unspaced: bool, is_board: bool) -> None:
    """Spaces down a whole layer may part two layers, or stand for no cell, or for nothing."""
    used = sorted({x for row in rows for x, char in enumerate(row.text) if char in ".#"})
    steps = [after - before for before, after in pairwise(used)]
    usual = 1 if is_unspaced else min(steps, default=1)
    for before, step in zip(used, steps, strict=False):
        if step > usual:
            raise rows[0].error(
                f"spaces run down this layer: write {LAYER_BREAK} between layers, "
                f"and {'#' if is_board else '.'} where there is no cell",
                before + 1,
            )


def _refuse_leaning_pyramid(sketch: Sketch, line: int) -> None:
    """The layers of a pyramid, typed from the top down or centred by #, are not over each other."""
    layers: dict[int, list[Cell]] = {}
    for cell in (cell for cell, mark in sketch.items() if mark.text == "."):
        layers.setdefault(cell[2], []).append(cell)
    sizes = [len(cells) for cells in layers.values()]
    squares = [side * side for side in range(1, len(sizes) + 1)]
    middles = {
        tuple(sum(cell[axis] for cell in cells) / len(cells) for axis in (0, 1))
        for cells in layers.values()
    }
    if len(sizes) > 2 and squares in (sizes, sizes[::-1]) and len(middles) > 1:
        raise InputError(
            f"this pyramid leans: write 'board: pyramid {len(sizes)}', or draw its bottom layer "
            "first, and each layer from its top left ball with no # before it",
            line,
        )


def _indent(rows: list[Line]) -> int:
    return min(len(row.text) - len(row.text.lstrip()) for row in rows)
