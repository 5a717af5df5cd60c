"""Whether placements solve a problem."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from puzzles._core.memo import memoised
from puzzles._tile.lattices.base import Shape
from puzzles._tile.rules.poses import poses
from puzzles._tile.rules.problem import KindPlacement, Problem

_FIELD = 16  # Bits for the copies of one kind.


class Breach(NamedTuple):
    """A rule that is broken, with the kind and the cells at fault where it has any."""

    rule: Literal["shape", "clue", "overlap", "too_many", "uncovered", "missing"]
    kind: int = -1
    cells: Shape = frozenset()


class Judge:
    """It looks at a placement once, and gives it a code: a number with a bit for each of its cells
    and, well above those, a 1 in a field that counts its kind.

    If codes add up as a solution's did, they are of the same pieces, and so have one bit for each
    cell. Their sum has as many, so none overlap: that would carry, and lose a bit.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._first_field = len(problem.cells) + _FIELD
        self._code = memoised(self._code_of)
        self._solved: set[int] = set()

    def breach(self, placements: Sequence[KindPlacement], finished: bool = True) -> Breach | None:
        """The first one. Unless they are to be `finished`, cells and pieces may be left."""
        codes = list(map(self._code, placements))
        if all(codes) and sum(codes) in self._solved:
            return None
        kinds, cells = self._problem.kinds, self._problem.cells
        free = (1 << len(cells)) - 1
        used = [0] * len(kinds)
        for (index, covered), code in zip(placements, codes, strict=True):
            if (code & free).bit_count() < len(covered):
                return Breach("overlap" if code else "shape", index, covered)
            if not self._problem.suits_clues(kinds[index], covered):
                return Breach("clue", index, covered)
            free &= ~code
            used[index] += 1
        for index, kind in enumerate(kinds):
            if used[index] > kind.most:
                return Breach("too_many", index)
        if not finished:
            return None
        if free:
            uncovered = frozenset(cell for n, cell in enumerate(cells) if free >> n & 1)
            return Breach("uncovered", cells=uncovered)
        for index, kind in enumerate(kinds):
            if used[index] < kind.least:
                return Breach("missing", index)
        if not self._problem.clues:
            self._solved.add(sum(codes))
        return None

    def _code_of(self, placement: KindPlacement) -> int:
        """0 if it is off the cells, or no pose of its kind."""
        problem = self._problem
        index, cells = placement
        kind = problem.kinds[index]
        numbers = problem.numbers
        ways = poses(problem.lattice, kind.piece, "turn" if kind.is_gap else problem.moves)
        if not numbers.keys() >= cells or problem.lattice.normalised(cells) not in ways:
            return 0
        return sum([1 << numbers[cell] for cell in cells], 1 << self._first_field + _FIELD * index)


def require_solution(judge: Judge, solution: Sequence[KindPlacement]) -> None:
    """Stands between a search and whatever relies on it."""
    if breach := judge.breach(solution):
        raise RuntimeError(f"bug: the solver's answer breaks the rules: {breach.rule}")
