"""Whether a person can carry out some steps with the pieces of a solid.

Cubes slide along the three axes, alone or in groups, and are never turned among the others. Balls
nest, so they do not slide: a ball is lowered, and only while nothing that it carries is there yet.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from puzzles._tile.lattices.base import Cell, Lattice, Shape

Vector = tuple[int, int, int]

DOWN: Vector = (0, 0, -1)
IN_PLACE: Vector = (0, 0, 0)


class Step(NamedTuple):
    """Some `pieces` travel in a `direction`, while the `others` stay. Both are indexes.

    With a `distance` of 0 they come straight in from outside, and join the others. They are then a
    new piece, or a group that earlier steps have put together apart, or balls that are held
    together. A new piece stops at this `offset` from its final place. Otherwise they slide so many
    cells among the others.
    """

    pieces: tuple[int, ...]
    direction: Vector
    others: tuple[int, ...] = ()
    distance: int = 0
    offset: Vector = IN_PLACE


def under(lattice: Lattice, piece: Shape) -> Shape:
    """The cells that a piece rests on."""
    below = (near for cell in piece for near in lattice.neighbours(cell) if near[2] < cell[2])
    return frozenset(below) - piece


def shut_in_by(lattice: Lattice, piece: Shape) -> Shape:
    """The cells into which nothing can be lowered once the piece is there: all that is straight
    under a cube, and what carries a ball."""
    if not lattice.slides:
        return under(lattice, piece)
    return frozenset((x, y, lower) for x, y, z in piece for lower in range(z)) - piece


def move_in(
    lattice: Lattice, step: Step, places: dict[int, Shape], pieces: Sequence[Shape]
) -> None:
    """Moves the step's pieces in `places`, which has the cells of those that have been used."""
    x, y, z = step.direction
    for index in step.pieces:
        if index in places:
            shift = x * step.distance, y * step.distance, z * step.distance
            places[index] = frozenset(lattice.slid(places[index], shift))
        else:
            places[index] = frozenset(lattice.slid(pieces[index], step.offset))


def first_misstep(
    lattice: Lattice, pieces: Sequence[Shape], steps: Iterable[Step], laid: Collection[int] = ()
) -> str | None:
    """Why the steps do not end with the pieces in place, if they do not. Those `laid` are there."""
    places = {index: pieces[index] for index in laid}
    heaps = {frozenset(laid), frozenset[int]()}  # The pieces that are together.
    for number, step in enumerate(steps, 1):
        moving, staying = frozenset(step.pieces), frozenset(step.others)
        if not _has_its_heaps(lattice, step, heaps, places):
            return f"step {number} moves pieces that are not together"
        heaps -= {moving, staying}
        heaps |= {moving | staying, frozenset()}
        move_in(lattice, step, places, pieces)
        arrived = frozenset[Cell]().union(*(places[index] for index in moving))
        there = frozenset[Cell]().union(*(places[index] for index in staying))
        if _is_blocked(lattice, step, arrived, there):
            return f"a piece is in the way of step {number}"
    if heaps - {frozenset()} != ({frozenset(range(len(pieces)))} if pieces else set()):
        return "the steps do not put all the pieces together"
    if any(places[index] != cells for index, cells in enumerate(pieces)):
        return "a piece does not end in its place"
    return None


def require_sound_steps(
    lattice: Lattice, pieces: Sequence[Shape], steps: Iterable[Step], laid: Collection[int] = ()
) -> None:
    """Stands between the search for steps and whatever shows them."""
    if fault := first_misstep(lattice, pieces, steps, laid):
        raise RuntimeError(f"bug: the building steps break the rules: {fault}")


def _has_its_heaps(
    lattice: Lattice, step: Step, heaps: set[frozenset[int]], places: dict[int, Shape]
) -> bool:
    moving, staying = frozenset(step.pieces), frozenset(step.others)
    if not moving or moving & staying:
        return False
    if step.distance:
        return lattice.slides and moving | staying in heaps
    is_new = moving.isdisjoint(places) and (len(moving) == 1 or not lattice.slides)
    return staying in heaps and (is_new or moving in heaps)


def _is_blocked(lattice: Lattice, step: Step, arrived: Shape, there: Shape) -> bool:
    """Walks each cell back along the way that it came."""
    if not lattice.slides:
        return step.direction != DOWN or not arrived.isdisjoint(there | under(lattice, there))
    if sorted(map(abs, step.direction)) != [0, 0, 1] or step.distance < 0:
        return True
    back = tuple(-part for part in step.direction)
    way = list(arrived)
    for _ in range(1 + (step.distance or max(lattice.extent(arrived | there)))):
        if not there.isdisjoint(way):
            return True
        way = lattice.slid(way, back)
    return False
