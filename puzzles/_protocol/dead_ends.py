"""Which of a player's moves to blame for a dead end, where moves may be undone in any order."""

from collections.abc import Callable, Mapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def culprits(moves: Mapping[K, V], is_solvable: Callable[[dict[K, V]], bool]) -> list[K]:
    """The moves to take back so that the rest can be finished: one alone, if that is enough.

    The challenge must be solvable with none of the moves, and not with all of them.
    """
    for suspect in reversed(list(moves)):
        if is_solvable({key: move for key, move in moves.items() if key != suspect}):
            return [suspect]
    kept: dict[K, V] = {}
    for key, move in moves.items():
        if is_solvable(kept | {key: move}):
            kept[key] = move
    return [key for key in moves if key not in kept]
