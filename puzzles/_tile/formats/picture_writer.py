"""Writes picture files."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby, product

from puzzles._core.cells import extent
from puzzles._core.errors import InputError
from puzzles._core.text import shown_width
from puzzles._tile.formats.piece_lists import spell_copies
from puzzles._tile.formats.sketches import DOWN, UP
from puzzles._tile.lattices import SQUARES, Lattice
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.lattices.boxes import box_around, pyramid_cells
from puzzles._tile.lattices.carrying import carried_over
from puzzles._tile.lattices.shapes import is_connected
from puzzles._tile.lattices.solid import Balls
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.cell_labels import open_labels
from puzzles._tile.model.challenge import (
    CALENDAR_SIZES,
    Area,
    Challenge,
    label_of,
    placed_cells,
    stock_of,
)
from puzzles._tile.model.limits import MAX_GRID
from puzzles._tile.model.piece_names import soma_pieces
from puzzles._tile.model.polyforms import named_on
from puzzles._tile.model.tiling import LAYER_BREAK, OPEN, Grids, tiling_of
from puzzles._tile.rules.problem import Copies

_COLOURS_IN_A_LINE = 6


def write_picture(challenge: Challenge) -> str:
    is_narrow = challenge.width < 3 and challenge.height > 1
    if challenge.grid == "hex" and is_narrow and printed_labels(challenge):
        # The reader takes the spacing of hexagons from words that stand side by side.
        margin = product(range(challenge.width, 3), range(challenge.height))
        challenge = replace(challenge, width=3, invalid=challenge.invalid | set(margin))
    settings = {
        "name": " ".join(challenge.name.split()),
        "language": challenge.language,
        "grid": "" if challenge.grid == "square" else challenge.grid,
        "moves": "" if challenge.moves == challenge.lattice.usual_moves else challenge.moves,
        "gaps": "yes" if challenge.gaps else "",
    }
    lines = [f"{key}: {value}" for key, value in settings.items() if value]
    labels, listed = _labels(challenge)
    labels |= {cell: OPEN + text for cell, text in open_labels(challenge).items()}
    lines += _board(challenge, labels)
    lines += (f"area {area.name}: {' '.join(labels[at] for at in area.cells)}" for area in listed)
    lines += _pieces(challenge)
    colours = [f"{piece.name} {piece.colour}" for piece in stock_of(challenge) if piece.colour]
    for start in range(0, len(colours), _COLOURS_IN_A_LINE):
        lines.append("colours: " + ", ".join(colours[start : start + _COLOURS_IN_A_LINE]))
    if placed_cells(challenge):
        lines += "placed:", str(tiling_of(challenge))
    if challenge.clues:
        clues = ((name, [cell]) for cell, name in challenge.clues)
        lines += "clues:", str(Grids(challenge).with_marks(clues))
    return "\n".join([*lines, ""])


def picture_losses(challenge: Challenge) -> list[str]:
    """What a picture of a map leaves out."""
    labels, listed = _labels(challenge)
    losses = [
        f"the numbers of area {area.name}: there its cells count from 1"
        for area in challenge.areas
        if area.first != 1 and (area not in listed or labels[area.cells[0]] != str(area.first))
    ]
    if challenge.sunday_first and not listed:
        losses.append("that Sunday is weekday 1: there it is 7, and dates work as before")
    return [f"a picture file cannot hold {loss}" for loss in losses]


def _labels(challenge: Challenge) -> tuple[dict[Cell, str], list[Area]]:
    """What to print on the cells, and the areas that need a line of their own."""
    areas, labels = challenge.areas, printed_labels(challenge)
    cells = [cell for area in areas for cell in area.cells]
    if not challenge.invalid.isdisjoint(cells) or len({area.name for area in areas}) < len(areas):
        raise InputError("a picture file cannot hold an area off the board, or two of one name")
    dates = [area for area in areas if len(area.cells) == CALENDAR_SIZES.get(area.name)]
    if len(set(cells)) < len(cells) or not {"month", "day"} <= {area.name for area in dates}:
        dates = []
    listed = [area for area in areas if area not in dates]
    if not challenge.labels and (len(areas) > 1 or len(set(cells)) < len(cells)):
        for index, area in enumerate(listed):  # Numbers alone would repeat from area to area.
            stem = f"{chr(ord('a') + index % 26) * (1 + index // 26)}"
            labels.update({cell: f"{stem}{n}" for n, cell in enumerate(area.cells, 1)})
    return labels, listed


def _board(challenge: Challenge, labels: Mapping[Cell, str]) -> list[str]:
    lattice, width, height = challenge.lattice, challenge.width, challenge.height
    if not challenge.board:
        return []
    if lattice.dimensions == 3:
        return _solid_board(challenge)
    if lattice == SQUARES and not challenge.invalid and not labels:
        return [f"board: {width}x{height}"]
    marks = {cell: _sign(lattice, cell, ".") for cell in challenge.board}
    if labels and lattice.facings == 1:
        marks |= labels
    elif labels:
        marks |= {at: UP + text if marks[at] == UP else text for at, text in labels.items()}
    rows, columns = {y for _, y in marks}, {x for x, _ in marks}
    is_tight = len(rows) == height and {0, width - 1} <= columns
    if lattice == SQUARES or labels or not is_tight:
        marks |= dict.fromkeys(filter(lattice.has, challenge.invalid - marks.keys()), "#")
    longest = max(map(shown_width, marks.values()))
    if not labels:
        pitch = 1
    elif lattice.grid == "hex":
        pitch = longest // 2 + 1
    else:
        pitch = longest + 1
    return ["board:", *_rows(marks, pitch)]


def _solid_board(challenge: Challenge) -> list[str]:
    lattice = challenge.lattice
    size = width, height, depth = challenge.width, challenge.height, challenge.depth
    could_be_pyramid = lattice.has_balls and width == height == depth
    is_pyramid = could_be_pyramid and challenge.board == set(pyramid_cells(lattice, width))
    if lattice.parity:  # A size alone cannot say that balls lean this way.
        if is_pyramid and width > 1:
            return ["board:", str(Grids(challenge).with_marks(()))]
    elif not challenge.invalid:
        return [f"board: {width}x{height}x{depth}"]
    elif is_pyramid:
        return [f"board: {'tetrahedron' if lattice.has_staggered_layers else 'pyramid'} {width}"]
    return ["board:", *_layers(lattice, challenge.board, size, ".", "#")]


def _layers(
    lattice: Lattice, cells: Shape, size: tuple[int, int, int], sign: str, none: str
) -> list[str]:
    width, height, depth = size
    if lattice.has_staggered_layers:
        height = max(height, 2)  # It takes two rows to show which way they lean.
    lines = []
    for y, indent in enumerate(lattice.indents(height)):
        rows = []
        for z in range(depth):
            signs = [sign if lattice.typed_at(x, y, z) in cells else none for x in range(width)]
            if lattice.has_staggered_layers:
                rows.append((" " * indent + " ".join(signs)).ljust(2 * width + height - 2))
            else:
                rows.append("".join(signs))
        lines.append(f" {LAYER_BREAK} ".join(rows).rstrip())
    return lines


def _listed_pieces(challenge: Challenge) -> list[Copies]:
    """A map's pieces are optional, but those that just fill the board read better as needed."""
    stock = stock_of(challenge)
    names = [piece.name for piece in stock]
    are_lettered = names == list(map(label_of, range(len(names))))
    if are_lettered or any(isinstance(piece, Copies) for piece in challenge.pieces):
        names = [""] * len(names)
    in_areas = [cell for area in challenge.areas for cell in area.cells]
    areas_overlap = len(set(in_areas)) < len(in_areas)
    filled = sum(len(piece.cells) for piece in stock) + len(challenge.areas)
    is_exact = filled == len(challenge.board) and not (challenge.gaps or areas_overlap)
    least = 1 if is_exact else 0
    return [
        piece if isinstance(piece, Copies) else Copies(piece.cells, least, name=name)
        for piece, name in zip(challenge.pieces, names, strict=True)
    ]


def _pieces(challenge: Challenge) -> Iterator[str]:
    lattice = challenge.lattice
    stock = _listed_pieces(challenge)
    plain = [piece._replace(placed=(), colour="") for piece in stock]
    soma = [Copies(cells, name=name) for name, cells in soma_pieces().items()]
    if challenge.grid == "cube" and plain == soma:
        yield "pieces: soma"
        return

    def is_standard(piece: Copies) -> bool:
        return piece.name == piece.name.upper() and named_on(lattice, piece.name) == piece.cells

    for standard, group in groupby(stock, is_standard):
        if standard:
            yield "pieces: " + " ".join(piece.name + spell_copies(piece) for piece in group)
            continue
        for piece in group:
            copies = spell_copies(piece)
            if not copies and re.fullmatch(r"(?i)x\d+|any", piece.name):
                copies = " x1"  # Otherwise its name would be read as its copies.
            yield f"piece {piece.name}".rstrip() + f"{copies}:"
            yield from piece_rows(lattice, frozenset(piece.cells))


def piece_rows(lattice: Lattice, cells: Shape) -> list[str]:
    cells = lattice.normalised(cells)
    if lattice.has_staggered_layers:
        return _rows_of_balls_on_triangles(lattice, cells)
    if lattice.dimensions == 3:
        return _layers(lattice, cells, box_around(lattice, cells), "#", ".")
    marks = {cell: _sign(lattice, cell, "#") for cell in cells}
    width, height = extent(cells)
    if lattice != SQUARES and len({y for _, y in cells}) == height:
        return _rows(marks, 1)
    columns = range(width if lattice == SQUARES else width + 1)
    blank = ["".join("." if lattice.has((x, y)) else " " for x in columns) for y in (0, 1)]
    is_vast = width * height > MAX_GRID  # So many dots could not be read back, so rows end early.
    bare = [row[: row.index(".") + 1] if is_vast else row.rstrip() for row in blank]
    rows = (bare * height)[:height]
    for (x, y), sign in marks.items():
        rows[y] = (rows[y] + blank[y % 2][len(rows[y]) : x])[:x] + sign + rows[y][x + 1 :]
    return rows


def _rows_of_balls_on_triangles(lattice: Lattice, cells: Shape) -> list[str]:
    """A flat piece has plain rows if it has right angles, and else staggered ones."""
    in_squares = carried_over(cells, lattice, Balls())
    if in_squares and not any(z for _, _, z in in_squares):
        return piece_rows(Balls(), in_squares)
    size = _, height, depth = box_around(lattice, cells)
    if depth > 1 or not is_connected(lattice, cells):
        return _layers(lattice, cells, size, "#", ".")
    indents = lattice.indents(height)
    places = [(2 * x + indents[y], y) for x, y, _ in cells]
    left = min(x for x, _ in places)
    return _rows({(x - left, y): "#" for x, y in places}, 1)


def _sign(lattice: Lattice, cell: Cell, plain: str) -> str:
    if lattice.facings == 1:
        return plain
    return DOWN if lattice.facing(cell) else UP


def _rows(marks: Mapping[Cell, str], pitch: int) -> list[str]:
    rows = [""] * extent(marks)[1]
    for (x, y), text in sorted(marks.items()):
        rows[y] += " " * (x * pitch - shown_width(rows[y])) + text
    return rows
