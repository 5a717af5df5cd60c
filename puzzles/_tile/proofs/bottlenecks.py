"""Weights for a board that not even fractions of pieces can tile, as where a narrow passage lets
too few through."""

from math import gcd

from puzzles._core.control import Control
from puzzles._native.tile import relax
from puzzles._tile.proofs.colourings import Weighting
from puzzles._tile.rules.proofs import Sums, can_make, weighings
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.race import Contender

_ROUNDS = (60, 240, 1000, 4000, 16_000)
_SCALES = (1, 2, 3, 4, 6, 8, 12, 20, 50, 150, 480)  # The largest weight, the simplest first.
_PERFECT = 1e-4  # An excess below this is a perfect tiling, badly rounded.


def by_bottleneck(cover: Cover, control: Control) -> Contender[Weighting]:
    problem = Encoding(cover).problem
    kinds = [kind for kind in cover.kinds if kind.most]
    cells_tried = len(cover.cells) * sum(len(kind.shapes) * kind.size for kind in kinds)
    last_miss = float("inf")
    for rounds in _ROUNDS:
        yield rounds * cells_tried // 40  # Paid in advance, as it can be a long step.
        excess = relax(problem, rounds, control)
        largest, miss = max(map(abs, excess)), sum(value * value for value in excess)
        if largest < _PERFECT:
            break
        # While the fit still improves fast, the excess says little about the board.
        for scale in _SCALES if miss > last_miss / 2 else ():
            rounded = [round(scale * value / largest) for value in excess]
            signs = [int(value < 0) for value in excess] if scale == 1 else rounded
            for numbers in (signs, _from_zero([-n for n in rounded]), rounded)[scale > 1 :]:
                weights = dict(zip(cover.cells, numbers, strict=True))
                sums = [
                    Sums(weighings(cover.lattice, weights, kind.shapes), kind.least, kind.most)
                    for kind in kinds
                ]
                if not can_make(sums, sum(numbers)):
                    return Weighting(weights)
                yield cells_tried
        last_miss = miss
    return None


def _from_zero(numbers: list[int]) -> list[int]:
    """Two values become 0 and 1, which is a colouring."""
    least = min(numbers)
    divisor = gcd(*(number - least for number in numbers)) or 1
    return [(number - least) // divisor for number in numbers]
