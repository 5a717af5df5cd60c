"""How firmly the pieces of one fit of cubes hold each other."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._native.assembly import Stuck, take_apart
from puzzles._tile.lattices.base import Shape


class Interlock(NamedTuple):
    """`free` pieces can be pulled straight off at the start, alone or in a group of up to half of
    all, and there are so many such `pulls`. The first part comes off with move number `level`, and
    `moves` take it all apart."""

    free: int
    pulls: int
    level: int
    moves: int

    @property
    def looseness(self) -> tuple[int, ...]:
        """A sort key."""
        return self.free, -self.level, self.pulls, -self.moves


def interlock(
    pieces: Sequence[Shape], control: Control, rival: Interlock | None = None
) -> Interlock | None:
    """None unless they are known to come apart, and are no looser than a `rival`."""
    groups = list(_loose_groups(pieces))
    free = len(set[int]().union(*groups))
    if rival and (free, len(groups)) > (rival.free, rival.pulls):
        return None
    moves = take_apart([[*chain(*piece)] for piece in pieces], -1, control)
    if isinstance(moves, Stuck):
        return None
    level = next(number for number, move in enumerate(moves, 1) if not move.distance)
    found = Interlock(free, len(groups), level, len(moves))
    return None if rival and found.looseness > rival.looseness else found


def _loose_groups(pieces: Sequence[Shape]) -> Iterator[set[int]]:
    """For each piece and direction, those that it drags along, if they are the smaller side."""
    for in_the_way in _obstacles(pieces):
        for piece in range(len(pieces)):
            group, reached = {piece}, [piece]
            for member in reached:
                reached += in_the_way[member] - group
                group |= in_the_way[member]
            if 2 * len(group) <= len(pieces):
                yield group


def _obstacles(pieces: Sequence[Shape]) -> Iterator[list[set[int]]]:
    """For each of the six directions, the pieces that each piece would run into."""
    for axis in range(3):
        forwards = [set[int]() for _ in pieces]
        backwards = [set[int]() for _ in pieces]
        in_lines = sorted(
            [
                (cube[axis - 1], cube[axis - 2], cube[axis], index)
                for index, piece in enumerate(pieces)
                for cube in piece
            ]
        )
        for (u, v, _, behind), (next_u, next_v, _, ahead) in pairwise(in_lines):
            if behind != ahead and u == next_u and v == next_v:
                forwards[behind].add(ahead)
                backwards[ahead].add(behind)
        yield forwards
        yield backwards
