"""Takes pieces of cubes apart, in the terms of csrc/assembly/assembly.h."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

from puzzles._core.control import Control
from puzzles._native.bridge import ffi, lib, run_if_it_fits

MOST_POSITIONS = 300_000  # Of one search of slides: under a second, and 90 MB for a dozen pieces.

_DIRECTIONS = (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)
_USUAL_NUMBERS = 512


class Move(NamedTuple):
    """With a distance of 0, the pieces come off."""

    pieces: tuple[int, ...]
    direction: tuple[int, int, int]
    distance: int


class Stuck(Enum):
    LOCKED = "no slides take them apart"
    UNSETTLED = "there are too many positions to try"


def take_apart(pieces: Sequence[Sequence[int]], base: int, control: Control) -> list[Move] | Stuck:
    """A piece is the coordinates of its cubes, end to end. `base` is a piece's index, or -1."""
    room = _USUAL_NUMBERS
    while True:
        numbers = ffi.new("int[]", room)
        moves = ffi.new("struct assembly_moves *", (numbers, room))
        came_apart = _search(pieces, base, moves, control)
        if not came_apart:
            return Stuck.UNSETTLED if came_apart is None else Stuck.LOCKED
        if moves.count <= room:
            return _read_moves(ffi.unpack(numbers, moves.count))
        room = moves.count


def comes_apart(pieces: Sequence[Sequence[int]], control: Control) -> bool | None:
    """None if that was not settled."""
    return _search(pieces, -1, ffi.new("struct assembly_moves *"), control)


def _search(
    pieces: Sequence[Sequence[int]], base: int, moves: Any, control: Control
) -> bool | None:
    sizes, coordinates = [], list[int]()
    for piece in pieces:
        sizes.append(len(piece) // 3)
        coordinates += piece
    arrays = ffi.new("int[]", sizes), ffi.new("int[]", coordinates)
    problem = ffi.new("struct assembly_problem *", (len(pieces), *arrays, base, MOST_POSITIONS))
    return run_if_it_fits(lib.assembly_take_apart, problem, moves, control=control)


def _read_moves(numbers: Sequence[int]) -> list[Move]:
    moves, place = [], 0
    while place < len(numbers):
        direction, distance, count = numbers[place : place + 3]
        pieces = tuple(sorted(numbers[place + 3 : place + 3 + count]))
        moves.append(Move(pieces, _DIRECTIONS[direction], distance))
        place += 3 + count
    return moves
