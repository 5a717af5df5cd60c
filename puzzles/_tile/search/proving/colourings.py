"""The textbook proofs: a chequerboard, stripes or dots, whose dark cells weigh 1."""

from collections.abc import Iterator, Sequence
from itertools import product

from puzzles._core.control import Control
from puzzles._native.tile import weigh
from puzzles._tile.rules.problem import Problem
from puzzles._tile.rules.proofs import Sums, can_make, span_of
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.proving.chequerboard import CHEQUERBOARD, dark_cells
from puzzles._tile.search.proving.weighting import Weighting
from puzzles._tile.search.race import Search

_LONGEST_PERIOD = 16
_MANY_SUMS = 32


def by_colouring(encoding: Encoding, control: Control) -> Search[Weighting]:
    tried = set()
    for pattern, is_dark in _colourings(encoding.problem):
        weights = bytes(is_dark)
        if weights in tried:
            continue
        tried.add(weights)
        found = yield from weighed(encoding, weights, control)
        if found:
            return found._replace(pattern=pattern)
    return None


def weighed(encoding: Encoding, weights: Sequence[int], control: Control) -> Search[Weighting]:
    """The weights, if the pieces cannot make their total."""
    kinds, cells = encoding.problem.kinds, encoding.problem.cells
    values = weigh(encoding.native, weights, [kind.size for kind in kinds], control)
    sums = [Sums(own, k.least, k.most) for own, k in zip(values, kinds, strict=True) if k.most]
    if _rule_out(sums, sum(weights)):
        return Weighting(dict(zip(cells, weights, strict=True)))
    cells_of_shapes = sum(len(kind.shapes) * kind.size for kind in kinds)
    effort = 300 + len(cells) * (400 + cells_of_shapes) // 100 + 60 * len(kinds)
    yield effort
    return None


def _rule_out(sums: list[Sums], total: int) -> bool:
    """With many sums, the pieces make nearly every total in their span, and to check is slow."""
    low, high = span_of(sums)
    if low <= total <= high and any(len(kind.values) > _MANY_SUMS for kind in sums):
        return False
    return not can_make(sums, total)


def _colourings(problem: Problem) -> Iterator[tuple[str, list[bool]]]:
    """Each with whether every cell is dark, the simplest first."""
    lattice = problem.lattice
    if is_dark := dark_cells(problem):
        yield CHEQUERBOARD, is_dark
    places = list(map(lattice.box_place, problem.cells))
    slopes = [at for at in product((0, 1, -1), repeat=lattice.dimensions) if at > (0,) * len(at)]
    lines = {slope: lattice.measure(places, slope) for slope in slopes}
    longest = max([4, *(max(lattice.extent(kind.shapes[0])) for kind in problem.kinds)])
    for period in range(2, min(longest, _LONGEST_PERIOD) + 1):
        for slope, numbers in lines.items():
            name = "in diagonal stripes" if sum(map(abs, slope)) > 1 else "in stripes"
            for shift in range(period):
                yield name, [number % period == shift for number in numbers]
    for period in (2, 3, 4):
        spots = lattice.repeating(places, period)
        for dot in product(range(period), repeat=lattice.dimensions):
            yield "in dots", [spot == dot for spot in spots]
