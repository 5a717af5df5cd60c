"""A picture for each step of building a solid: the new piece as it is held, and its way in."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzles._drawing.geometry import Frame
from puzzles._drawing.marks import arrow
from puzzles._drawing.model import (
    Drawing,
    Inset,
    Mark,
    Point,
    Square,
    Stroke,
    mixed,
    rgb_of,
)
from puzzles._tile.drawing.solids.perspective import (
    CORNERS,
    SIDE_NAMES,
    Camera,
    perspective,
    spot_of,
)
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.model.construction import is_apart, manner_of
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.rules.building import Step, move_in

MOST_STEPS = 64
MOST_CELLS_DRAWN = 24_000  # In all the steps, so that a vast solid's take under a second.

_HELD_SCALE = 1.2
_ARROW_LENGTH, _ARROW_WIDTH = 1.1, 0.13
_FADED = 0.85  # How far the earlier pieces' colours go towards white,
_WHITE, _GREY = (255, 255, 255), (140, 146, 156)  # or towards grey, to set off a pale piece.
_PALE = 190  # In each of red, green and blue.
_GOOD_ENOUGH = 0.76  # A view is kept while it shows this share of what the best one shows.


class _Scene(NamedTuple):
    """What there is to see after a step. The `floor` is the board, if all lies in place on it."""

    moving: dict[Cell, Square]
    staying: dict[Cell, Square]
    floor: Shape


class StepPictures:
    """`looks` has a square for each piece, and `steps` may begin after some that are given."""

    def __init__(
        self,
        lattice: Lattice,
        board: Shape,
        pieces: Sequence[LaidPiece],
        looks: Sequence[Square],
        steps: Sequence[Step],
    ) -> None:
        self._lattice, self._board, self._steps = lattice, board, steps
        self._pieces, self._looks = pieces, looks

    def every(self) -> list[Drawing]:
        """With their captions; or none, if they would be too many to draw."""
        steps = len(self._steps)
        if steps > MOST_STEPS or steps * len(self._board) > MOST_CELLS_DRAWN:
            return []
        pictures = []
        for number, (step, scene) in enumerate(zip(self._steps, self._scenes(), strict=True), 1):
            corner = self._best_corner(step, scene)
            caption = f"{number}. {self._caption(step, corner)}"
            pictures.append(self._picture(step, scene, corner)._replace(caption=caption))
        return pictures

    def one(self, index: int, turns: int = 0) -> Drawing:
        """Seen from so many corners further round than the best, and with that side named."""
        step, scene = self._steps[index], next(islice(self._scenes(), index, None))
        corner = (self._best_corner(step, scene) + turns) % CORNERS
        return self._picture(step, scene, corner, names_side=True)

    def _scenes(self) -> Iterator[_Scene]:
        final = [piece.cells for piece in self._pieces]
        places = {index: final[index] for index in self._steps[0].others} if self._steps else {}
        for step in self._steps:
            move_in(self._lattice, step, places, final)
            moving = {at: self._look(index) for index in step.pieces for at in places[index]}
            is_pale = any(min(rgb_of(self._looks[index].fill)) > _PALE for index in step.pieces)
            towards = _GREY if is_pale else _WHITE
            faded = {index: _faded(self._look(index), towards) for index in step.others}
            staying = {at: faded[index] for index in step.others for at in places[index]}
            in_place = all(places[index] == final[index] for index in (*step.pieces, *step.others))
            is_on_board = in_place and not is_apart(step, self._steps)
            yield _Scene(moving, staying, self._board if is_on_board else frozenset())

    def _look(self, index: int) -> Square:
        return Square(self._looks[index].fill, "", str(index))

    def _caption(self, step: Step, corner: int) -> str:
        names = " + ".join(self._looks[index].label for index in step.pieces)
        aside = "apart from the rest" if is_apart(step, self._steps) else ""
        view = f"seen from the {SIDE_NAMES[corner]}" if corner else ""
        return ", ".join(filter(None, (names, aside, manner_of(step), view)))

    def _camera(self, corner: int) -> Camera:
        return Camera(corner, not self._lattice.slides, self._lattice.has_staggered_layers)

    def _best_corner(self, step: Step, scene: _Scene) -> int:
        """The first from which the piece shows well, both in its place and in the hand."""
        moving = [spot_of(self._lattice, cell) for cell in scene.moving]
        everything = moving + [spot_of(self._lattice, cell) for cell in scene.staying]
        scores = []
        for corner in range(CORNERS):
            camera = self._camera(corner)
            score = _shown(camera, moving, everything) + _shown(camera, moving, moving)
            comes_from_behind = not step.direction[2] and camera.nearness(step.direction) > 0
            scores.append(score / 2 if comes_from_behind and not step.distance else score)
        return next(at for at in range(CORNERS) if scores[at] >= _GOOD_ENOUGH * max(scores))

    def _picture(self, step: Step, scene: _Scene, corner: int, names_side: bool = False) -> Drawing:
        lattice, camera = self._lattice, self._camera(corner)
        built = perspective(
            lattice,
            scene.staying | scene.moving,
            corner,
            scene.floor,
            names_side=names_side,
            is_high=camera.is_high,
            is_tight=True,
        )
        x, y = camera.point(step.direction)
        way = x / math.hypot(x, y), y / math.hypot(x, y)
        tip = _point_of_entry(lattice, camera, step, scene)
        tail = tip[0] - _ARROW_LENGTH * way[0], tip[1] - _ARROW_LENGTH * way[1]
        if step.distance:
            return _together(built, [], tail, tip)
        held = perspective(lattice, scene.moving, corner, is_high=camera.is_high)
        centre, tail = _clear_of(built.frame, held.frame, tail, way)
        return _together(built, [Inset(centre, held, _HELD_SCALE)], tail, tip)


def _faded(look: Square, towards: tuple[int, ...]) -> Square:
    return look._replace(fill=mixed(rgb_of(look.fill), towards, _FADED))


def _shown(camera: Camera, wanted: Sequence[Cell], others: Sequence[Cell]) -> float:
    """Roughly how many of the wanted spots can be seen among the others."""
    seen = [(camera.nearness(spot), camera.point(spot)) for spot in others]
    total = 0.0
    for spot in wanted:
        depth, point = camera.nearness(spot), camera.point(spot)
        nearer = (math.dist(point, other) for nearness, other in seen if nearness > depth + 0.01)
        total += math.prod(min(1, distance / 0.95) for distance in nearer)
    return total


def _point_of_entry(lattice: Lattice, camera: Camera, step: Step, scene: _Scene) -> Point:
    """On the side of the piece that goes in last."""
    spots = [spot_of(lattice, cell) for cell in sorted(scene.moving)]
    middle = [sum(values) / len(spots) for values in zip(*spots, strict=True)]

    def earliness(spot: Cell) -> tuple[float, float]:
        along = sum(value * part for value, part in zip(spot, step.direction, strict=True))
        return round(along, 3), math.dist(spot, middle) - 0.3 * camera.nearness(spot)

    x, y, z = min(spots, key=earliness)
    dx, dy, dz = step.direction
    return camera.point((x - 0.5 * dx, y - 0.5 * dy, z - 0.5 * dz))


def _clear_of(built: Frame, held: Frame, tail: Point, way: Point) -> tuple[Point, Point]:
    """The held piece's centre, as near as it can be without overlap, and the arrow's tail then."""
    half_width, half_height = _HELD_SCALE * held.width / 2, _HELD_SCALE * held.height / 2
    reach = min(half_width / (abs(way[0]) or 1e-9), half_height / (abs(way[1]) or 1e-9))
    while True:
        x, y = tail[0] - reach * way[0], tail[1] - reach * way[1]
        across = abs(x - built.left - built.width / 2) - half_width - built.width / 2
        down = abs(y - built.top - built.height / 2) - half_height - built.height / 2
        if max(across, down) > -0.3:  # Frames have a rim.
            return (x, y), tail
        tail = tail[0] - 0.1 * way[0], tail[1] - 0.1 * way[1]


def _together(built: Drawing, held: Sequence[Inset], tail: Point, tip: Point) -> Drawing:
    left, top, width, height = built.frame
    xs, ys = [left, left + width, tail[0]], [top, top + height, tail[1]]
    for (x, y), piece, scale in held:
        xs += x - scale * piece.frame.width / 2, x + scale * piece.frame.width / 2
        ys += y - scale * piece.frame.height / 2, y + scale * piece.frame.height / 2
    short_of_tip = (tail[0] + 3 * tip[0]) / 4, (tail[1] + 3 * tip[1]) / 4
    halo = Stroke((tail, short_of_tip), "paper", 2 * _ARROW_WIDTH)
    marks: list[Mark] = [*built.marks, *held, halo, *arrow(tail, tip, _ARROW_WIDTH)]
    frame = Frame(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return Drawing(math.ceil(frame.width), math.ceil(frame.height), {}, marks, shown=frame)
