"""The steps that put one fit together: it is taken apart, and that is told backwards."""

from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.memo import memoised
from puzzles._native.assembly import Move, Stuck, comes_apart, take_apart
from puzzles._tile.lattices.base import Cell, Lattice, Shape
from puzzles._tile.rules.building import DOWN, IN_PLACE, Step, Vector, require_sound_steps
from puzzles._tile.search.building.lowering import Lowering


class Needs(IntEnum):
    """What it takes to build a fit, from the easiest."""

    LOWERING = 0  # Each piece goes straight down onto something that carries it.
    ONE_AT_A_TIME = 1
    GROUPS = 2
    SEVERAL_MOVES = 3
    LIFTING = 4  # A piece that is laid already has to come off for a while.
    UNSETTLED = 5
    LOCKED = 6


class Building(NamedTuple):
    """How a solid's pieces go together. `buildable` is None if that was not settled, and there are
    `steps` only if it is true."""

    buildable: bool | None
    steps: tuple[Step, ...] = ()


class Builder:
    """For the pieces of one board. Those that are `laid` are indexes of pieces that are there."""

    def __init__(self, lattice: Lattice, board: Iterable[Cell], control: Control) -> None:
        self.lowering = Lowering(lattice, board)
        self._lattice, self._control = lattice, control
        self._coordinates = memoised(_end_to_end)

    def building(self, pieces: Sequence[Shape], laid: Collection[int] = ()) -> Building:
        """Of all the pieces, checked by the rules. Those `laid` come first if they can."""
        found = self._after(pieces, laid) if laid else None
        if found is not None:
            first = self._from_nothing([pieces[index] for index in laid])
            if first.buildable:
                steps = (*_renumbered(first.steps, list(laid)), *found)
                require_sound_steps(self._lattice, pieces, steps)
                return Building(True, steps)
        building = self._from_nothing(pieces)
        if building.buildable:
            require_sound_steps(self._lattice, pieces, building.steps)
        return building

    def difficulty(self, pieces: Sequence[Shape], laid: Collection[int] = ()) -> tuple[Needs, int]:
        """A sort key. Its second part counts the pieces that do not just go down."""
        steps = self._after(pieces, laid) if laid else None
        if steps is None:
            building = self._from_nothing(pieces)
            if not building.buildable:
                return Needs.UNSETTLED if building.buildable is None else Needs.LOCKED, 0
            if laid:
                return Needs.LIFTING, _awkward_pieces(building.steps)
            steps = building.steps
        if any(step.distance for step in steps):
            return Needs.SEVERAL_MOVES, len(steps)
        if any(len(step.pieces) > 1 for step in steps):
            return Needs.GROUPS, _awkward_pieces(steps)
        awkward = _awkward_pieces(steps) + self.lowering.hanging(*_parted(pieces, laid))
        return Needs.ONE_AT_A_TIME if awkward else Needs.LOWERING, awkward

    def is_buildable(self, pieces: Sequence[Shape]) -> bool | None:
        """None if that was not settled. It is quick, as it makes no steps."""
        if not self._lattice.slides or len(pieces) < 2:
            return True
        return comes_apart(list(map(self._coordinates, pieces)), self._control)

    def _from_nothing(self, pieces: Sequence[Shape]) -> Building:
        if not self._lattice.slides or self.lowering.can_lower(pieces):
            return Building(True, _lowered(self.lowering.groups(pieces), ()))
        moves = take_apart(list(map(self._coordinates, pieces)), -1, self._control)
        if isinstance(moves, Stuck):
            return Building(None if moves is Stuck.UNSETTLED else False)
        return Building(True, _backwards(moves, len(pieces)))

    def _after(self, pieces: Sequence[Shape], laid: Collection[int]) -> tuple[Step, ...] | None:
        """The steps of the other pieces, unless one that is laid is in their way."""
        rest, there = _parted(pieces, laid)
        indexes = [index for index in range(len(pieces)) if index not in laid]
        if not self._lattice.slides or self.lowering.can_lower(rest, there):
            if any(self.lowering.covers(upper, lower) for upper in there for lower in rest):
                return None
            groups = [tuple(indexes[n] for n in group) for group in self.lowering.groups(rest)]
            return _lowered(groups, tuple(sorted(laid)))
        base = [*chain(*map(self._coordinates, there))]
        moves = take_apart([*map(self._coordinates, rest), base], len(rest), self._control)
        if isinstance(moves, Stuck):
            return None
        # The base is the last piece, and the first step would only set it down.
        return _renumbered(_backwards(moves, len(rest) + 1)[1:], indexes, tuple(laid))


def _end_to_end(piece: Shape) -> list[int]:
    return [*chain(*piece)]


def _parted(pieces: Sequence[Shape], laid: Collection[int]) -> tuple[list[Shape], list[Shape]]:
    rest = [piece for index, piece in enumerate(pieces) if index not in laid]
    return rest, [pieces[index] for index in laid]


def _awkward_pieces(steps: Iterable[Step]) -> int:
    return sum(len(step.pieces) for step in steps if len(step.pieces) > 1 or step.direction != DOWN)


def _lowered(groups: Iterable[tuple[int, ...]], there: tuple[int, ...]) -> tuple[Step, ...]:
    steps = []
    for group in groups:
        steps.append(Step(group, DOWN, there))
        there += group
    return tuple(steps)


def _backwards(moves: Sequence[Move], count: int) -> tuple[Step, ...]:
    """The last piece of each heap is set down first, and then every move is undone."""
    heaps = [tuple(range(count))]  # Still to be taken apart, the current one last.
    offsets = [IN_PLACE] * count
    steps: list[Step] = []
    for pieces, direction, distance in moves:
        others = tuple(index for index in heaps[-1] if index not in pieces)
        back = _times(direction, -1)
        if distance:
            steps.append(Step(pieces, back, others, distance))
            for index in pieces:
                offsets[index] = _plus(offsets[index], _times(direction, distance))
            continue
        heaps[-1] = others
        if len(pieces) > 1:
            steps.append(Step(pieces, back, others))
            heaps.append(pieces)
        else:
            steps.append(Step(pieces, back, others, offset=offsets[pieces[0]]))
        while heaps and len(heaps[-1]) == 1:
            last = heaps.pop()
            steps.append(Step(last, DOWN, offset=offsets[last[0]]))
    return tuple(reversed(steps))


def _renumbered(
    steps: Iterable[Step], indexes: Sequence[int], base: tuple[int, ...] = ()
) -> tuple[Step, ...]:
    """Steps on some of the pieces, in the indexes of all. One past those stands for the `base`."""

    def among_all(numbers: Iterable[int]) -> tuple[int, ...]:
        parts = ((indexes[number],) if number < len(indexes) else base for number in numbers)
        return tuple(chain(*parts))

    return tuple(
        step._replace(pieces=among_all(step.pieces), others=among_all(step.others))
        for step in steps
    )


def _times(vector: Vector, factor: int) -> Vector:
    x, y, z = vector
    return x * factor, y * factor, z * factor


def _plus(one: Vector, other: Vector) -> Vector:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]
