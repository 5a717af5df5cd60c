"""Reads balls that lie in triangles. Each layer is drawn as hexagons are, in staggered rows."""

from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from puzzles._core.text import Line
from puzzles._tile.formats.sketches import Mark, Sketch, signs_in
from puzzles._tile.lattices.solid import BallsOnTriangles

Layers = Sequence[Sequence[Line]]

_NEAR = 1e-6
_LATTICES = BallsOnTriangles(0), BallsOnTriangles(1)


class _Ball(NamedTuple):
    """`across` counts half balls from the first mark of the layer's first row."""

    across: int
    row: int
    mark: Mark


def are_staggered(layers: Layers) -> bool:
    """Whether a layer has rows whose marks stand between those of the row above."""
    return any(len(rows) > 1 and _staggered(rows, _half_ball([rows])) for rows in layers)


def are_triangles(layers: Layers) -> bool:
    """Whether the rows have the lengths of a tetrahedron's, however they are indented."""
    sides = [len(rows) for rows in layers]
    is_tapering = sorted(sides) in (sides, sides[::-1]) and len(set(sides)) == len(sides)
    has_every_size = max(sides) - min(sides) + 1 == len(sides) > 1
    return is_tapering and has_every_size and all(map(_triangle, layers))


def read_staggered(
    layers: Layers, usual: BallsOnTriangles, is_board: bool
) -> tuple[Sketch, BallsOnTriangles]:
    """The marks, and the way that they are stacked: the `usual` one for a piece of one layer.

    Layers are centred over each other, if all can be. Otherwise a layer's first mark rests in the
    hollow next to the first mark of the layer below.
    """
    balls = _balls_of(layers)
    if len(layers) == 1 and not is_board:
        return _stacked(balls, usual), usual
    leans_left = any(ball.row == 1 and ball.across < 0 for ball in balls[0])
    in_order = _LATTICES[::-1] if leans_left else _LATTICES
    for lattice in in_order:
        if centred := _centred(balls, lattice):
            return centred, lattice
    lattice = max(in_order, key=lambda way: _resting(_stacked(balls, way), way))
    return _stacked(balls, lattice), lattice


def _balls_of(layers: Layers) -> list[list[_Ball]]:
    half_ball = _half_ball(layers)
    found = []
    for rows in layers:
        balls = _staggered(rows, half_ball)
        if balls is None and are_triangles(layers):
            balls = _triangle(rows)
        if balls is None:
            raise rows[-1].error(
                "balls that lie in triangles stand two characters apart, and each row is shifted "
                "by one: indent this layer's rows so"
            )
        found.append(balls)
    return found


def _marks(rows: Sequence[Line]) -> list[list[Mark]]:
    """With their columns in the file, where a layer may stand beside another."""
    return [
        [mark._replace(column=mark.column + row.column - 1) for mark in signs_in(row)]
        for row in rows
    ]


def _half_ball(layers: Layers) -> float:
    """In characters. Only layers of several rows show it, and otherwise a row's marks touch."""
    tall = [rows for rows in layers if len(rows) > 1]
    distances = []
    for rows in tall or layers:
        lefts = [mark.left for row in rows for mark in signs_in(row)]
        distances += [left - lefts[0] for left in lefts]
    step = gcd(*distances) or 1
    return step if tall else step / 2


def _staggered(rows: Sequence[Line], half_ball: float) -> list[_Ball] | None:
    marks = _marks(rows)
    first = marks[0][0].left
    balls = []
    for y, row in enumerate(marks):
        for mark in row:
            across = (mark.left - first) / half_ball
            if (across + y) % 2:
                return None
            balls.append(_Ball(round(across), y, mark))
    return balls


def _triangle(rows: Sequence[Line]) -> list[_Ball] | None:
    """Rows that each have one mark more than the last, or one fewer, centred."""
    marks = _marks(rows)
    lengths = [len(row) for row in marks]
    if list(range(1, len(rows) + 1)) not in (lengths, lengths[::-1]):
        return None
    return [
        _Ball(2 * column + lengths[0] - len(row), y, mark)
        for y, row in enumerate(marks)
        for column, mark in enumerate(row)
    ]


def _layer(balls: list[_Ball], layer: int, lattice: BallsOnTriangles) -> Sketch:
    return {lattice.in_layer(ball.across, ball.row, layer): ball.mark for ball in balls}


def _stacked(layers: list[list[_Ball]], lattice: BallsOnTriangles) -> Sketch:
    sketch = Sketch()
    for z, balls in enumerate(layers):
        sketch |= _layer(balls, z, lattice)
    return _at_origin(sketch, lattice)


def _centred(layers: list[list[_Ball]], lattice: BallsOnTriangles) -> Sketch | None:
    sketch = _layer(layers[0], 0, lattice)
    wanted = _middle(sketch, lattice)
    for z, balls in enumerate(layers[1:], 1):
        layer = _layer(balls, z, lattice)
        shift = wanted - _middle(layer, lattice)
        step = lattice.cell_at(shift, 0)
        across, _ = lattice.spot(step)
        if abs(across - shift) > _NEAR:
            return None
        sketch.update(zip(lattice.slid(layer, step), layer.values(), strict=True))
    return _at_origin(sketch, lattice)


def _middle(sketch: Sketch, lattice: BallsOnTriangles) -> complex:
    return sum(across for across, _ in map(lattice.spot, sketch)) / len(sketch)


def _at_origin(sketch: Sketch, lattice: BallsOnTriangles) -> Sketch:
    step = lattice.step(lattice.corner(sketch), (0, 0, 0))
    return dict(zip(lattice.slid(sketch, step), sketch.values(), strict=True))


def _resting(sketch: Sketch, lattice: BallsOnTriangles) -> int:
    """How many marks have all three of those under them."""
    under = ([near for near in lattice.neighbours(cell) if near[2] < cell[2]] for cell in sketch)
    return len([cells for cells in under if all(cell in sketch for cell in cells)])
