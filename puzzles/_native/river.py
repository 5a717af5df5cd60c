"""The River Crossing search. A board is its size, pegs, planks, hiker and held length, or 0."""

from collections.abc import Collection
from itertools import chain
from typing import Any

from puzzles._core.control import Control
from puzzles._native.bridge import ffi, lib, run_if_it_fits

Plank = tuple[int, int]
Setup = tuple[tuple[int, int], Collection[int], Collection[Plank], int, int]

MEMORY_LIMIT_MB = 256
ACTIONS: int = lib.RIVER_ACTIONS
_USUAL_STEPS = 4096


def shortest(
    board: Setup,
    finish: int,
    by_steps: bool,
    control: Control | None,
    *,
    must_know_several: bool = False,
    only_guided: bool = False,
) -> tuple[list[int], bool] | None:
    """The steps and `several`, as in river.h."""
    found, room = ffi.new("struct river_solution *", [MEMORY_LIMIT_MB << 20]), _USUAL_STEPS
    found.must_know_several, found.only_guided = must_know_several, only_guided
    while True:
        found.room, found.steps = room, (steps := ffi.new("uint16_t[]", room))
        is_solved = _search(lib.river_solve, board, finish, by_steps, found, control=control)
        if is_solved is None:
            limit = f"{found.most_states:,} states, about {MEMORY_LIMIT_MB} MB"
            raise MemoryError(f"the search passed its limit of {limit}")
        if not is_solved:
            return None
        if found.count <= room:
            return ffi.unpack(steps, found.count), found.several
        room = found.count


def hardest(
    board: Setup, most_layouts: int, most_moves: int, control: Control
) -> tuple[tuple[Plank, ...], int, int, int] | frozenset[int]:
    """The planks, start, finish and moves of the hardest crossing.

    If there is none, it is the pegs with which to try again, which may be none either.
    """
    found = ffi.new("struct river_crossing *")
    if not _search(lib.river_hardest, board, most_layouts, most_moves, found, control=control):
        visited = found.pegs
        return frozenset([peg for peg in board[1] if visited >> peg & 1] if visited else ())
    ends = iter(ffi.unpack(found.ends, 2 * len(board[2])))
    return tuple(zip(ends, ends, strict=True)), found.start, found.finish, found.moves


def _search(search: Any, board: Setup, *arguments: object, control: Control | None) -> bool | None:
    """None if it outgrew its table of states."""
    size, pegs, planks, hiker, held = board
    arrays = ffi.new("uint16_t[]", [*pegs]), ffi.new("uint16_t[]", [*chain(*planks)])
    whole = ffi.new("struct river_board *", (*size, hiker, held, len(pegs), len(planks), *arrays))
    return run_if_it_fits(search, whole, *arguments, control=control)
