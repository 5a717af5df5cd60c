"""Where the beam goes, on any position, finished or not."""

from collections import deque
from collections.abc import Mapping
from typing import Literal, NamedTuple

from puzzles._core.cells import Cell, neighbours
from puzzles._laser.model import Facing, Kind, Position, Token, is_on_grid

Ending = Literal["target", "muzzle", "dead_side", "edge", "unturned"]

_N, _E, _S, _W = Facing
# What a token that faces north does to a beam going north, east, south and west.
_FACING_NORTH: Mapping[Kind, tuple[tuple[Facing, ...] | Ending, ...]] = {
    Kind.LASER: ("dead_side", "dead_side", "muzzle", "dead_side"),
    Kind.TARGET_MIRROR: ((_W,), (_S,), "target", "dead_side"),
    Kind.BEAM_SPLITTER: ((_N, _W), (_E, _S), (_S, _E), (_W, _N)),
    Kind.DOUBLE_MIRROR: ((_W,), (_S,), (_E,), (_N,)),
    Kind.CHECKPOINT: ((_N,), "dead_side", (_S,), "dead_side"),
}


class Step(NamedTuple):
    """A beam leaves `cell` going `way`. `ending` is what stops it in the next cell, or None."""

    cell: Cell
    way: Facing
    ending: Ending | None

    @property
    def next_cell(self) -> Cell:
        """Off the grid when the ending is "edge"."""
        return neighbours(self.cell)[self.way]


class Beam(NamedTuple):
    """Every step, nearest the laser first; the targets that are lit; the tokens that are used."""

    steps: tuple[Step, ...]
    lit: frozenset[Cell]
    used: frozenset[Cell]

    @property
    def lost(self) -> tuple[Step, ...]:
        """The steps that leave the grid or hit a dead side."""
        return tuple(step for step in self.steps if step.ending in ("edge", "dead_side"))


def trace(position: Position) -> Beam:
    """Fires every laser that has a facing. A beam stops at a "?" token."""
    tokens = position.tokens()
    waiting = deque(
        (cell, token.facing)
        for cell, token in tokens.items()
        if token.kind is Kind.LASER and token.facing is not None
    )
    steps: dict[tuple[Cell, Facing], Step] = {}
    lit, used = set(), set()
    while waiting:
        cell, way = waiting.popleft()
        if (cell, way) in steps:
            continue
        ahead = neighbours(cell)[way]
        effect = effect_of(tokens.get(ahead), way) if is_on_grid(ahead) else "edge"
        if isinstance(effect, tuple):
            waiting.extend((ahead, onward) for onward in effect)
        steps[cell, way] = Step(cell, way, None if isinstance(effect, tuple) else effect)
        if effect == "target":
            lit.add(ahead)
        if ahead in tokens and effect not in ("dead_side", "unturned"):
            used.add(ahead)
    return Beam(tuple(steps.values()), frozenset(lit), frozenset(used))


def effect_of(token: Token | None, way: Facing) -> tuple[Facing, ...] | Ending:
    """The ways that a beam goes on from a cell, or why it does not."""
    if token is None or token.kind is Kind.CELL_BLOCKER:
        return (way,)
    if token.facing is None:
        return "unturned"
    effect = _FACING_NORTH[token.kind][way.turned(-token.facing)]
    if isinstance(effect, str):
        return effect
    return tuple(onward.turned(token.facing) for onward in effect)
