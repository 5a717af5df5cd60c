"""Lists and counts only the solutions that can be built. A turn or a mirror image of one can be
built too, so each family of them is tried once."""

from collections.abc import Iterator
from fractions import Fraction

from puzzles._core.control import Control
from puzzles._core.errors import SearchStopped
from puzzles._native.assembly import MOST_POSITIONS
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.building.builder import Builder
from puzzles._tile.search.classes import class_sizer
from puzzles._tile.search.listing import Family, families


def buildable_solutions(problem: Problem, control: Control) -> Iterator[Solution]:
    for family in _buildable_families(problem, control):
        yield from family.solutions()


def count_buildable(
    problem: Problem, distinct: bool, mirrors: bool, limit: int | None, control: Control
) -> int:
    """With `distinct`, each solution adds its share of its class. It may stop at `limit`."""
    class_size = class_sizer(problem, mirrors) if distinct else None
    total = Fraction(0)
    for family in _buildable_families(problem, control):
        total += Fraction(family.size, class_size(family.first) if class_size else 1)
        if limit and total >= limit:
            return limit
    return int(total)


def _buildable_families(problem: Problem, control: Control) -> Iterator[Family]:
    builder = Builder(problem.lattice, problem.cells_and_given, control)
    for family in families(problem, control):
        is_buildable = builder.is_buildable([*problem.given, *problem.pieces_in(family.first)])
        if is_buildable is None:
            raise SearchStopped(
                f"the pieces of one solution can slide into over {MOST_POSITIONS:,} positions, "
                "which is too many to tell whether it can be built"
            )
        if is_buildable:
            yield family
