"""The picture of one token."""

import math
from collections.abc import Mapping

from puzzles._core.cells import TURNS, Cell
from puzzles._drawing.marks import dashes
from puzzles._drawing.model import Disc, Mark, Paint, Point, Polygon, Stroke, Text
from puzzles._laser.model import Kind, Token

COLOURS: Mapping[Kind, Paint] = {
    Kind.LASER: "#f2918a",
    Kind.TARGET_MIRROR: "#c3a3ee",
    Kind.BEAM_SPLITTER: "#8ad6a3",
    Kind.DOUBLE_MIRROR: "#8dbcf5",
    Kind.CHECKPOINT: "#f7d672",
    Kind.CELL_BLOCKER: "#8a94a3",
}
GLOW = "#ffd21f"
_DARK, _WHITE = "#27303f", "#ffffff"
_EDGE = "#6b7585"  # Without colour, only this tells a token from its cell.

# Marks are about the token's centre, in cells, as it faces north.
_TILE = ((-0.33, -0.33), (0.33, -0.33), (0.33, 0.33), (-0.33, 0.33), (-0.33, -0.33))
_DIAGONAL = ((-0.27, -0.27), (0.27, 0.27))
_TARGET = (0, -0.28)
_ICONS: Mapping[Kind, tuple[Mark, ...]] = {
    Kind.LASER: (
        Polygon(((-0.19, 0.02), (-0.07, -0.36), (0.07, -0.36), (0.19, 0.02)), _DARK),
        Disc((0, 0.07), 0.2, _DARK),
        Disc((0, 0.07), 0.08, "beam"),
    ),
    Kind.TARGET_MIRROR: (
        Polygon(((-0.28, -0.3), (0.3, -0.3), (0.3, 0.28)), _DARK),
        Stroke(_DIAGONAL, _DARK, 0.11),
        Stroke(_DIAGONAL, _WHITE, 0.06),
    ),
    Kind.BEAM_SPLITTER: (
        Stroke(_DIAGONAL, _WHITE, 0.1),
        *dashes(*_DIAGONAL, _DARK, 0.035),
        *(Disc((along, along), 0.06, _DARK) for along in (-0.27, 0.27)),
    ),
    Kind.DOUBLE_MIRROR: (Stroke(_DIAGONAL, _DARK, 0.15), Stroke(_DIAGONAL, _WHITE, 0.06)),
    Kind.CHECKPOINT: tuple(Stroke(((x, -0.22), (x, 0.22)), _DARK, 0.14) for x in (-0.23, 0.23)),
    Kind.CELL_BLOCKER: (Disc((0, 0), 0.25, _DARK), Disc((0, 0), 0.17, COLOURS[Kind.CELL_BLOCKER])),
}
_PADLOCK: tuple[Mark, ...] = (
    Stroke(((-0.027, 0), (-0.027, -0.04), (0, -0.058), (0.027, -0.04), (0.027, 0)), _WHITE, 0.018),
    Polygon(((-0.048, -0.012), (0.048, -0.012), (0.048, 0.058), (-0.048, 0.058)), _WHITE),
)


def draw_token(token: Token, centre: Point = (0.5, 0.5), *, lit: bool = False) -> list[Mark]:
    """The marks for a token that fills the cell about `centre`."""
    colour = COLOURS[token.kind]
    body: list[Mark] = [Stroke(_TILE, _EDGE, 0.16), Polygon(_TILE, colour)]
    body += [Stroke(_TILE, colour, 0.13), *_ICONS[token.kind]]
    if token.kind is Kind.TARGET_MIRROR:
        body += _target(lit)
    if token.must_light:
        body.append(_star((-0.22, 0.22)))
    if token.is_unturned:
        body += [Disc((0, 0), 0.2, _DARK), Disc((0, 0), 0.175, _WHITE)]
        body.append(Text((0, 0), "?", _DARK, 0.28))
    return [_placed(mark, token.facing or 0, centre) for mark in body]


def draw_badge(given: Token, cell: Cell) -> list[Mark]:
    """In a given token's corner: a padlock, or a ? where its facing is the player's to choose."""
    sign = [Text((0, 0), "?", _WHITE, 0.16)] if given.is_unturned else _PADLOCK
    corner = cell[0] + 0.86, cell[1] + 0.86
    return [_placed(mark, 0, corner) for mark in (Disc((0, 0), 0.105, "solid"), *sign)]


def _target(lit: bool) -> list[Mark]:
    halo = [Disc(_TARGET, 0.21, GLOW)] if lit else []
    ring = Disc(_TARGET, 0.15, _DARK), Disc(_TARGET, 0.125, _WHITE)
    return [*halo, *ring, Disc(_TARGET, 0.075, "beam" if lit else _DARK)]


def _star(centre: Point) -> Polygon:
    spokes = ((0.065 if tip % 2 else 0.15, tip * math.pi / 5) for tip in range(10))
    x, y = centre
    return Polygon(tuple((x + r * math.sin(a), y - r * math.cos(a)) for r, a in spokes), _DARK)


def _placed(mark: Mark, quarter_turns: int, centre: Point) -> Mark:
    (a, b), (c, d) = TURNS[quarter_turns](1, 0), TURNS[quarter_turns](0, 1)

    def place(point: Point) -> Point:
        x, y = point
        return centre[0] + a * x + c * y, centre[1] + b * x + d * y

    if isinstance(mark, Stroke | Polygon):
        return mark._replace(points=tuple(map(place, mark.points)))
    return mark._replace(centre=place(mark.centre))
