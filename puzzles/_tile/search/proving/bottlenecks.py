"""Weights for a board that not even fractions of pieces can tile, as where a narrow passage lets
too few through."""

from collections.abc import Iterator
from math import gcd

from puzzles._core.control import Control
from puzzles._native.tile import relax
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.matching import paired_off
from puzzles._tile.search.proving.colourings import weighed
from puzzles._tile.search.proving.weighting import Weighting
from puzzles._tile.search.race import Search

_ROUNDS = (60, 240, 1000, 4000, 16_000)
_SCALES = (1, 2, 3, 4, 6, 8, 12, 20, 50, 150, 480)  # The largest weight, the simplest first.
_PERFECT = 1e-4  # An excess below this is a perfect tiling, badly rounded.


def by_bottleneck(encoding: Encoding, control: Control) -> Search[Weighting]:
    problem = encoding.problem
    if [kind.size for kind in problem.kinds] == [2]:
        # On a chequerboard with its colours swapped on the cells that cannot be paired off, no
        # domino covers two dark cells, and yet more than half are dark.
        _, crowded = yield from paired_off(problem)
        swapped = [(problem.lattice.colour(at) > 0) == (at in crowded) for at in problem.cells]
        dark = 2 * swapped.count(True) > len(swapped)
        weights = [1 if colour == dark else 0 for colour in swapped]
        found = yield from weighed(encoding, weights, control)
        if found:
            return found
    last_miss = 0.0
    one_round = len(problem.cells) * sum(len(k.shapes) * k.size for k in problem.kinds if k.most)
    for rounds in _ROUNDS:
        yield rounds * one_round // 20  # Paid in advance, as it can be a long step.
        excess = relax(encoding.native, rounds, control)
        if max(map(abs, excess)) < _PERFECT:
            break
        miss = sum(value * value for value in excess)
        # While the fit still improves fast, the excess says little about the board.
        if miss > last_miss / 2:
            for weights in _roundings(excess):
                found = yield from weighed(encoding, weights, control)
                if found:
                    return found
        last_miss = miss
    return None


def _roundings(excess: list[float]) -> Iterator[list[int]]:
    """Whole numbers that are large where cells go short, the simplest first."""
    largest = max(map(abs, excess))
    for share in (0, 0.5, -0.5):
        yield [1 if value < -share * largest else 0 for value in excess]
    for scale in _SCALES:
        rounded = [round(-scale * value / largest) for value in excess]
        yield _from_zero(rounded)
        yield rounded


def _from_zero(numbers: list[int]) -> list[int]:
    """Two values become 0 and 1, which is a colouring."""
    least = min(numbers)
    divisor = gcd(*(number - least for number in numbers)) or 1
    return [(number - least) // divisor for number in numbers]
