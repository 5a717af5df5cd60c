"""Parts the picture of a solid into its layers, which stand side by side or one under another."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, Oddity, plural
from puzzles._tile.formats.sketches import Mark, Sketch, is_block, read_sketch
from puzzles._tile.formats.staggered_balls import are_staggered, are_triangles, read_staggered
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.shapes import is_connected
from puzzles._tile.lattices.solid import Balls, BallsOnTriangles
from puzzles._tile.model.limits import MAX_GRID, MAX_SIDE
from puzzles._tile.model.tiling import LAYER_BREAK

Picture = Sequence[tuple[int, str]]  # Lines that are not blank, with their numbers.

NO_SOLID_GRID = (
    f"{LAYER_BREAK} parts the layers of a solid: add the line 'grid: cube' or 'grid: ball'"
)
_NEAR = 1e-6
_STRAY = re.compile(r"[^.#\s]")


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
    if spacing == 1:
        return 1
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
) -> tuple[Sketch, Lattice]:
    """The marks, and the lattice that they are drawn on: balls may lie in squares or triangles."""
    layers = layers_of(picture, spacing, lattice)
    if not layers:
        raise InputError("this picture has no cells", picture[0][0])
    if sum(len("".join(row.text.split())) for rows in layers for row in rows) > MAX_GRID:
        raise InputError(f"a picture has at most {MAX_GRID:,} cells", picture[0][0])
    for row in chain(*layers):
        if stray := _STRAY.search(row.text):
            raise row.error(f"a solid is drawn in . and #, not {quote(stray[0])}", stray.start())
    if _lie_in_triangles(layers, lattice, is_board):
        usual = lattice if isinstance(lattice, BallsOnTriangles) else BallsOnTriangles()
        sketch, lattice = read_staggered(layers, usual, is_board)
    else:
        if lattice.has_balls:
            lattice = Balls()
        sketch = _in_squares(layers, lattice, oddities, is_board)
    if is_board and lattice.has_balls:
        _refuse_misplaced_pyramid(sketch, lattice, picture[0][0])
    return sketch, lattice


def _lie_in_triangles(layers: list[list[Line]], lattice: Lattice, is_board: bool) -> bool:
    """A piece in plain rows has right angles, whatever the board is."""
    if not lattice.has_balls:
        return False
    if is_board and lattice.has_staggered_layers:
        return True
    if are_staggered(layers):
        return True
    if are_triangles(layers) and not is_board:
        raise layers[0][0].error(
            "do these balls lie in triangles or in squares? For triangles, shift each row by half "
            "a ball; for squares, fill the rows up with ."
        )
    return are_triangles(layers)


def _in_squares(
    layers: list[list[Line]], lattice: Lattice, oddities: list[Oddity], is_board: bool
) -> Sketch:
    """Each layer's first row and column are over those of the layer below."""
    if _are_equal_blocks(layers):
        return {
            lattice.typed_at(x, y, layer): Mark(sign, number, column + left, left)
            for layer, rows in enumerate(layers)
            for y, (number, column, text) in enumerate(rows)
            for x, (left, sign) in enumerate(enumerate(text.lstrip(), text.count(" ")))
        }
    sketch = Sketch()
    sizes = []
    is_unspaced = any(re.search("[.#]{2}", row.text) for row in chain(*layers))
    for layer, rows in enumerate(layers):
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
    return sketch


def _are_equal_blocks(layers: list[list[Line]]) -> bool:
    """Such a picture can mean only one thing."""
    sizes = {(len(rows), len(rows[0].text.lstrip())) for rows in layers}
    if len(sizes) > 1 or len(layers[0]) > MAX_SIDE:
        return False
    return all(is_block([row.text for row in rows]) for rows in layers)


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


def _refuse_misplaced_pyramid(sketch: Sketch, lattice: Lattice, line: int) -> None:
    """Typed from the top down it stands on its tip, and centred by # it leans."""
    layers: dict[float, list[complex]] = {}
    for cell, mark in sketch.items():
        if mark.text == ".":
            across, height = lattice.spot(cell)
            layers.setdefault(height, []).append(across)
    balls = frozenset(cell for cell, mark in sketch.items() if mark.text == ".")
    if len(layers) < 3 or not is_connected(lattice, balls):
        return
    sizes = [len(spots) for spots in layers.values()]
    sides = range(1, len(sizes) + 1)
    if lattice.has_staggered_layers:
        name, from_the_top = "tetrahedron", [side * (side + 1) // 2 for side in sides]
    else:
        name, from_the_top = "pyramid", [side * side for side in sides]
    if from_the_top not in (sizes, sizes[::-1]):
        return
    first, *others = (sum(spots) / len(spots) for spots in layers.values())
    if any(abs(middle - first) > _NEAR for middle in others):
        trouble = "leans"
    elif sizes == from_the_top and lattice.has_staggered_layers:
        trouble = "stands on its tip"
    else:
        return
    raise InputError(
        f"this {name} {trouble}: write 'board: {name} {len(sizes)}', or draw its bottom layer "
        "first, and each layer from its top left ball with no # before it",
        line,
    )


def _indent(rows: list[Line]) -> int:
    return min(len(row.text) - len(row.text.lstrip()) for row in rows)
