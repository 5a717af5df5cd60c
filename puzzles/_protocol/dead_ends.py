"""Which of a player's moves to blame for a dead end, where moves may be undone in any order."""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Generic, NamedTuple, TypeVar

K = TypeVar("K")
V = TypeVar("V")

_MOST_CONFLICTS, _MOST_BLAMED = 200, 12  # Past these, a good answer has to do for the best.
MAYBE_FEWER = "fewer may do, but it would take too long to find out"


class Blame(NamedTuple, Generic[K]):
    """Moves to take back. Unless they are known to be the fewest, some of them could stay."""

    moves: list[K]
    is_fewest: bool = True


def culprits(
    moves: Mapping[K, V],
    is_solvable: Callable[[dict[K, V]], bool | None],
    *,
    at_a_glance: Callable[[dict[K, V]], bool | None] | None = None,
    must_hurry: Callable[[], bool] = lambda: False,
) -> Blame[K]:
    """The fewest moves to take back so that the rest can be finished. `moves` are in the order in
    which they were made, and the later are blamed sooner.

    The challenge must not be solvable with all of the moves, and is taken to be with none. A
    conflict is a set of moves that cannot all stay. The fewest that break up every known conflict
    are tried, and if the rest still fails, it holds another. Conflicts are narrowed down by
    `at_a_glance` alone, if there is such a quicker `is_solvable`, which often cannot tell.

    Once `is_solvable` cannot tell and gives None, or it `must_hurry`, the moves are put back one by
    one. That may blame too many, but never leaves a dead end.
    """
    keys, known = list(moves), dict[frozenset[int], bool | None]()
    conflicts: list[list[int]] = []

    def chosen(kept: Collection[int]) -> dict[K, V]:
        return {keys[n]: moves[keys[n]] for n in sorted(kept)}

    @cache
    def glance(kept: frozenset[int]) -> bool | None:
        if not kept:
            return True
        if any(map(kept.issuperset, conflicts)):
            return False
        return at_a_glance(chosen(kept)) if at_a_glance else None

    def works(kept: Collection[int]) -> bool | None:
        key = frozenset(kept)
        if key not in known:
            seen = glance(key)
            known[key] = is_solvable(chosen(key)) if seen is None else seen
        return known[key]

    def fails(kept: Collection[int]) -> bool:
        return (glance(frozenset(kept)) if at_a_glance else works(kept)) is False

    def conflict_in(kept: list[int], suspects: list[int]) -> list[int]:
        """As few of the suspects as still fail beside those `kept`, found by halves."""
        if fails(kept):
            return []
        if len(suspects) == 1 or None in known.values() or must_hurry():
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

    blamed, size, is_fewest = list[int](), 0, True
    known[frozenset(range(len(keys)))] = False
    while True:
        rest = [n for n in range(len(keys)) if n not in blamed]
        if works(rest):
            break
        if None not in known.values():
            conflicts.append(conflict_in([], rest))
        if None in known.values() or must_hurry():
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
