"""A solid as it stands on the table, seen from above one of its corners.

Rows run towards the viewer and layers upward. A camera that starts straight above the layers, where
it sees them as they are typed, and then only moves, can never show a mirror image.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

from puzzles._drawing.geometry import Frame
from puzzles._drawing.model import (
    Disc,
    Drawing,
    Mark,
    Paint,
    Point,
    Polygon,
    Square,
    Stroke,
    Text,
    colour_of,
    legible_on,
    rgb_of,
)
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell, Shape

SIDE_NAMES = "front", "right", "back", "left"  # Those that face each corner's camera.
CORNERS = len(SIDE_NAMES)
UNBUILT = Square("#dfe5ec")

Spot = tuple[float, float, float]

# Not 45 degrees, at which one cube would hide the next along a diagonal exactly.
_ASIDE = math.radians(30)
_ASIDE_ON_TRIANGLES = math.radians(14)  # At 30 degrees it would look along a row.
_ABOVE = math.radians(32)
_HIGH_ABOVE = math.radians(60)
_PALE = 215  # In each of red, green and blue.
_LINE = "#1f2733"
_BALL = 0.46  # Its radius.
_OUTLINE = 0.045  # The width of a line round a piece.
_JOINT = 0.012  # The width of one between two cubes of a piece.


class Camera:
    """At corner 0 it is in front and to the right. The solid turns clockwise to show the next.
    At no corner, it looks straight down. From high up, balls hide less of each other."""

    def __init__(
        self, corner: int | None = 0, is_high: bool = False, on_triangles: bool = False
    ) -> None:
        self.is_high = is_high
        aside = _ASIDE_ON_TRIANGLES if on_triangles else _ASIDE
        if corner is None:
            angle, above = 0.0, math.tau / 4
        else:
            angle = aside + corner * math.tau / CORNERS
            above = _HIGH_ABOVE if is_high else _ABOVE
        self._cos, self._sin = math.cos(angle), math.sin(angle)
        self._level, self._steep = math.cos(above), math.sin(above)

    def point(self, spot: Spot) -> Point:
        x, y, z = spot
        towards = x * self._sin + y * self._cos
        return x * self._cos - y * self._sin, towards * self._steep - z * self._level

    def nearness(self, spot: Spot) -> float:
        x, y, z = spot
        return (x * self._sin + y * self._cos) * self._level + z * self._steep


def perspective(
    lattice: Lattice,
    cells: Mapping[Cell, Square],
    corner: int | None = 0,
    floor: Shape = frozenset(),
    dots: Mapping[Cell, Paint] | None = None,
    names_side: bool = False,
    *,
    is_high: bool = False,
    is_tight: bool = False,
) -> Drawing:
    """Cells of one `group` are one piece. Under them lies the bottom layer of the board `floor`,
    and the frame has room for all that board, unless it `is_tight`.
    `dots` mark empty cells of it."""
    camera = Camera(corner, is_high, lattice.has_staggered_layers)
    spots = {cell: spot_of(lattice, cell) for cell in floor.union(cells)}
    marks: list[Mark] = []
    bottom = min((z for _, _, z in spots.values()), default=0)
    for x, y, z in sorted(spots[cell] for cell in floor if spots[cell][2] == bottom):
        tile = _HEXAGON_CORNERS if lattice.has_staggered_layers else _FACE_CORNERS
        corners = [camera.point((x + dx, y + dy, z - 0.5)) for dx, dy in tile]
        marks += Polygon(tuple(corners), "board"), Stroke((*corners, corners[0]), "faint", _JOINT)
    draw = _ball if lattice.has_balls else _cube
    framed = [
        spot for at, spot in spots.items() if not is_tight or at in cells or spot[2] == bottom
    ]
    points = list(map(camera.point, framed or [(0, 0, 0)]))
    if names_side and spots:
        name = _side_name(
            camera, corner or 0, [spot for spot in spots.values() if spot[2] == bottom]
        )
        marks.append(name)
        x, y = name.centre
        points.append((x, y - 0.5))
    for cell in sorted({*cells, *(dots or ())}, key=lambda at: (camera.nearness(spots[at]), at)):
        if cell in cells:
            marks += draw(lattice, cells, cell, camera)
        elif dots:
            radius = 0.05 if dots[cell] == "faint" else 0.13
            marks.append(Disc(camera.point(spots[cell]), radius, dots[cell]))
    xs, ys = zip(*points, strict=True)
    rim = 0.85 if floor or lattice.grid == "cube" else 0.55
    frame = Frame(
        min(xs) - rim, min(ys) - rim, max(xs) - min(xs) + 2 * rim, max(ys) - min(ys) + 2 * rim
    )
    return Drawing(math.ceil(frame.width), math.ceil(frame.height), {}, marks, shown=frame)


def _side_name(camera: Camera, corner: int, floor: list[Spot]) -> Text:
    """Of the side that faces the viewer. The layers' last rows are at the front."""
    dx, dy = ((0, 1), (1, 0), (0, -1), (-1, 0))[corner]
    xs, ys, zs = zip(*floor, strict=True)

    def beyond(values: tuple[float, ...], direction: int) -> float:
        least, most = min(values), max(values)
        return (least + most) / 2 + direction * ((most - least) / 2 + 1.45)

    spot = beyond(xs, dx), beyond(ys, dy), zs[0] - 0.5
    return Text(camera.point(spot), SIDE_NAMES[corner], "ink", 0.4)


def spot_of(lattice: Lattice, cell: Cell) -> Spot:
    across, height = lattice.spot(cell)
    return across.real, across.imag, height


_FACE_CORNERS = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
_HEXAGON_CORNERS = [
    (math.sin(math.tau * n / 6) / math.sqrt(3), -math.cos(math.tau * n / 6) / math.sqrt(3))
    for n in range(6)
]
_LIGHT_BY_FACE = {(1, 0, 0): 0.72, (0, 1, 0): 0.86, (0, 0, 1): 1}


def _cube(
    lattice: Lattice, cells: Mapping[Cell, Square], cell: Cell, camera: Camera
) -> Iterator[Mark]:
    """The faces that can be seen. A line is thin where the same piece goes on flat beyond it."""
    fill, label, group = cells[cell]
    for axis, (outward, light) in enumerate(_LIGHT_BY_FACE.items()):
        sign = 1 if camera.nearness(outward) > 0 else -1
        facing = tuple(sign * part for part in outward)
        if _moved(cell, facing) in cells:
            continue
        offsets = [(*pair[:axis], sign / 2, *pair[axis:]) for pair in _FACE_CORNERS]
        corners = [camera.point(_moved(cell, offset)) for offset in offsets]
        yield Polygon(tuple(corners), _shaded(fill, light))
        outline = list(zip(offsets, corners, strict=True))
        for (one, start), (other, end) in pairwise([*outline, outline[0]]):
            beside = _moved(
                cell, [round(a + b) - out for a, b, out in zip(one, other, facing, strict=True)]
            )
            goes_on = (
                beside in cells
                and cells[beside].group == group
                and _moved(beside, facing) not in cells
            )
            yield Stroke((start, end), _LINE, _JOINT if goes_on else _OUTLINE)
        if label:
            middle = camera.point(_moved(cell, [part / 2 for part in facing]))
            yield Text(middle, label, legible_on(colour_of(fill)), min(0.3, 0.6 / len(label)))


def _ball(
    lattice: Lattice, cells: Mapping[Cell, Square], cell: Cell, camera: Camera
) -> Iterator[Mark]:
    """With a stub towards each ball of the same piece that lies behind it."""
    fill, label, group = cells[cell]
    spot = spot_of(lattice, cell)
    x, y = centre = camera.point(spot)
    behind = []
    for near in lattice.neighbours(cell):
        if near in cells and group is not None and cells[near].group == group:
            there = spot_of(lattice, near)
            if (camera.nearness(there), near) < (camera.nearness(spot), cell):
                behind.append(camera.point(there))
    ends = [((x + 3 * u) / 4, (y + 3 * v) / 4) for u, v in behind]
    yield Disc(centre, _BALL + _OUTLINE / 1.5, _LINE)
    yield from (Stroke((centre, end), _shaded(fill, 0.86), 0.3) for end in ends)
    yield Disc(centre, _BALL, _shaded(fill, 0.86))
    yield Disc((x - 0.05, y - 0.06), _BALL - 0.09, colour_of(fill))
    if label:
        yield Text((x, y - 0.08), label, legible_on(colour_of(fill)), min(0.36, 0.9 / len(label)))


def _moved(cell: Cell, step: "tuple[float, ...] | list[float]") -> Spot:
    return cell[0] + step[0], cell[1] + step[1], cell[2] + step[2]


def _shaded(paint: Paint, light: float) -> Paint:
    """A pale colour is shaded less, so that it stays in the background."""
    values = rgb_of(paint)
    if min(values) >= _PALE:
        light = (1 + light) / 2
    return "#" + bytes(round(light * value) for value in values).hex()
