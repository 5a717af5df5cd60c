"""Parts the picture of a solid into its layers, which stand side by side or one under another."""

from collections.abc import Sequence
from itertools import pairwise

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, Oddity, plural
from puzzles._tile.formats.sketches import Sketch, read_sketch
from puzzles._tile.lattices import Lattice
from puzzles._tile.model import MAX_GRID, MAX_SIDE
from puzzles._tile.tiling import LAYER_BREAK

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


def layers_of(picture: Picture, spacing: int, lattice: Lattice) -> list[list[Line]]:
    """The rows of each layer, from the bottom one up. A row keeps its indent."""
    if sum(text.count(LAYER_BREAK) + 1 for _, text in picture) > MAX_GRID:
        raise InputError(f"a picture has at most {MAX_GRID:,} cells", picture[0][0])
    layers: list[list[Line]] = []
    for block in blocks_of(picture, spacing):
        beside: dict[int, list[Line]] = {}
        for row, (number, text) in enumerate(block):
            column = 1
            for index, part in enumerate(text.split(LAYER_BREAK)):
                if part.strip():
                    beside.setdefault(index, []).append(line := Line(number, column, part.rstrip()))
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
    layers, sketch, sizes = layers_of(picture, spacing, lattice), Sketch(), []
    if sum(len("".join(row.text.split())) for rows in layers for row in rows) > MAX_GRID:
        raise InputError(f"a picture has at most {MAX_GRID:,} cells", picture[0][0])
    for layer, rows in enumerate(layers):
        for row in rows:
            if stray := row.text.translate(dict.fromkeys(b".#")).strip()[:1]:
                raise row.error(
                    f"a solid is drawn in . and #, not {quote(stray)}", row.text.index(stray)
                )
        flat = read_sketch([(row.number, row.text) for row in rows], "square", oddities)
        sizes.append((1 + max(x for x, _ in flat), len(rows)))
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
            raise rows[0].error(
                f"layer {layer + 1} has {plural(count, 'row')} of {columns}, and the first "
                f"{rows_wanted} of {wanted}: fill it up with {'#' if is_board else '.'}, so that "
                "it shows where its cubes lie" + "; for balls, write 'grid: ball'" * is_board
            )
    if not sketch:
        raise InputError("this picture has no cells", picture[0][0])
    return sketch


def _indent(rows: list[Line]) -> int:
    return min(len(row.text) - len(row.text.lstrip()) for row in rows)
