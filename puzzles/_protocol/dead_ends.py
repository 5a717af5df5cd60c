"""Which of a player's moves to blame for a dead end, where moves may be undone in any order."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

K = TypeVar("K")
V = TypeVar("V")

_MOST_CONFLICTS, _MOST_BLAMED = 200, 12  # Past these, a good answer has to do for the best.
MAYBE_FEWER = "fewer may do, as the search for the fewest was cut short"


class Blame(NamedTuple, Generic[K]):
    """Moves to take back. Unless they are known to be the fewest, some of them could stay."""

    moves: list[K]
    is_fewest: bool = True


def culprits(moves: Mapping[K, V], is_solvable: Callable[[dict[K, V]], bool | None]) -> Blame[K]:
    """The fewest moves to take back so that the rest can be finished. `moves` are in the order in
    which they were made, and the later are blamed sooner.

    The challenge must be solvable with none of the moves, and not with all of them. A conflict is
    a set of moves that cannot all stay. The fewest that break up every known conflict are tried,
    and if the rest still fails, it holds another. Once `is_solvable` cannot tell and gives None,
    the moves are put back one by one. That may blame too many, but never leaves a dead end.
    """
    keys, known = list(moves), dict[frozenset[int], bool | None]()

    def works(kept: Sequence[int]) -> bool | None:
        key = frozenset(kept)
        if key not in known:
            known[key] = not kept or is_solvable({keys[n]: moves[keys[n]] for n in sorted(kept)})
        return known[key]

    def conflict_in(kept: list[int], suspects: list[int]) -> list[int]:
        """As few of the suspects as still fail beside those `kept`, found by halves."""
        if works(kept) is False:
            return []
        if len(suspects) == 1 or None in known.values():
            return suspects
        early, late = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        needed = conflict_in(kept + early, late)
        return conflict_in(kept + needed, early) + needed

    def put_back(order: list[int]) -> list[int]:
        """Those that cannot be, when the moves are put back in this order."""
        kept: list[int] = []
        for move in order:
            if works([*kept, move]):
                kept.append(move)
        return [move for move in order if move not in kept]

    conflicts, blamed, size, is_fewest = list[list[int]](), list[int](), 0, True
    known[frozenset(range(len(keys)))] = False
    while True:
        rest = [n for n in range(len(keys)) if n not in blamed]
        if works(rest):
            break
        conflicts.append(conflict_in([], rest))
        if None in known.values():
            blamed, is_fewest = put_back([*rest, *blamed]), False
            break
        if len(conflicts) > _MOST_CONFLICTS or size > _MOST_BLAMED:
            blamed.append(conflicts[-1][-1])
            is_fewest = False
            continue
        while (found := _breaking_up(sorted(conflicts, key=len), size)) is None:
            size += 1
        blamed = found
    return Blame([keys[n] for n in sorted(blamed)], is_fewest or len(blamed) == 1)


def _breaking_up(conflicts: list[list[int]], size: int) -> list[int] | None:
    """At most `size` moves, among which is one of each conflict."""
    apart, met = 0, set[int]()
    for conflict in conflicts:  # Those with no move in common take one each.
        if met.isdisjoint(conflict):
            apart += 1
            met.update(conflict)
    if not conflicts:
        return []
    if apart > size:
        return None
    for move in reversed(conflicts[0]):
        rest = _breaking_up([each for each in conflicts if move not in each], size - 1)
        if rest is not None:
            return [move, *rest]
    return None
