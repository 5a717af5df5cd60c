"""Which of a player's moves to blame for a dead end, where moves may be undone in any order."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

_MOST_CONFLICTS, _MOST_BLAMED = 200, 12  # Past these, a good answer has to do for the best.


def culprits(moves: Mapping[K, V], is_solvable: Callable[[dict[K, V]], bool | None]) -> list[K]:
    """The fewest moves to take back so that the rest can be finished; the later, the better.

    The challenge must be solvable with none of the moves, and not with all of them. A conflict is
    a set of moves that cannot all stay. The fewest that break up every known conflict are tried,
    and if the rest still fails, it holds another. Once `is_solvable` cannot tell and gives None,
    the moves are put back one by one. That may blame too many, but never leaves a dead end.
    """
    keys, known = list(moves), dict[frozenset[int], bool | None]()

    def works(kept: Sequence[int]) -> bool | None:
        if (key := frozenset(kept)) not in known:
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

    conflicts, blamed, size = list[list[int]](), list[int](), 0
    known[frozenset(range(len(keys)))] = False
    while not works(rest := [n for n in range(len(keys)) if n not in blamed]):
        conflicts.append(conflict_in([], rest))
        if None in known.values():
            kept: list[int] = []
            for move in [*rest, *blamed]:
                kept += [move] * bool(works([*kept, move]))
            return [key for n, key in enumerate(keys) if n not in kept]
        if len(conflicts) > _MOST_CONFLICTS or size > _MOST_BLAMED:
            blamed.append(conflicts[-1][-1])
            continue
        while (found := _breaking_up(sorted(conflicts, key=len), size)) is None:
            size += 1
        blamed = found
    return [keys[n] for n in sorted(blamed)]


def _breaking_up(conflicts: list[list[int]], size: int) -> list[int] | None:
    """At most `size` moves, among which is one of each conflict."""
    apart, met = 0, set[int]()
    for conflict in conflicts:  # Those with no move in common take one each.
        if met.isdisjoint(conflict):
            apart += 1
            met.update(conflict)
    if not conflicts or apart > size:
        return None if conflicts else []
    for move in reversed(conflicts[0]):
        rest = _breaking_up([each for each in conflicts if move not in each], size - 1)
        if rest is not None:
            return [move, *rest]
    return None
