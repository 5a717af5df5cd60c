"""Weights for a board that not even fractions of pieces can tile, as where a narrow passage lets
too few through."""

from collections.abc import Iterator
from math import gcd

from puzzles._core.control import Control
from puzzles._native.tile import Problem, match, relax
from puzzles._tile.proofs.colourings import Weighting, is_proof, weighing_effort
from puzzles._tile.rules.scales import Scales
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.race import Contender

_ROUNDS = (60, 240, 1000, 4000, 16_000)
_SCALES = (1, 2, 3, 4, 6, 8, 12, 20, 50, 150, 480)  # The largest weight, the simplest first.
_PERFECT = 1e-4  # An excess below this is a perfect tiling, badly rounded.


def by_bottleneck(cover: Cover, control: Control) -> Contender[Weighting]:
    problem, scales = Encoding(cover).problem, Scales(cover.lattice, cover.cells)
    one_round = len(cover.cells) * sum(len(k.shapes) * k.size for k in cover.kinds if k.most) // 20
    if cover.is_of_pairs and is_proof(cover, scales, dark := _crowding(cover, problem, control)):
        return Weighting(dict(zip(cover.cells, dark, strict=True)))
    last_miss = 0.0
    for rounds in _ROUNDS:
        yield rounds * one_round  # Paid in advance, as it can be a long step.
        excess = relax(problem, rounds, control)
        if max(map(abs, excess)) < _PERFECT:
            break
        miss = sum(value * value for value in excess)
        # While the fit still improves fast, the excess says little about the board.
        for weights in _roundings(excess) if miss > last_miss / 2 else ():
            if is_proof(cover, scales, weights):
                return Weighting(dict(zip(cover.cells, weights, strict=True)))
            yield max(map(abs, weights)).bit_length() * weighing_effort(cover)
        last_miss = miss
    return None


def _crowding(cover: Cover, problem: Problem, control: Control) -> list[int]:
    """A chequerboard with its colours swapped on the cells that dominoes cannot pair off. No domino
    then covers two dark cells, and yet more than half are dark."""
    pairs = zip(cover.cells, match(problem, control)[1], strict=True)
    swapped = [(cover.lattice.colour(cell) > 0) == is_crowded for cell, is_crowded in pairs]
    dark = 2 * sum(swapped) > len(swapped)
    return [int(colour == dark) for colour in swapped]


def _roundings(excess: list[float]) -> Iterator[list[int]]:
    """Whole numbers that are large where cells go short, the simplest first."""
    largest = max(map(abs, excess))
    for share in (0, 0.5, -0.5):
        yield [int(value < -share * largest) for value in excess]
    for scale in _SCALES:
        rounded = [round(-scale * value / largest) for value in excess]
        yield _from_zero(rounded)
        yield rounded


def _from_zero(numbers: list[int]) -> list[int]:
    """Two values become 0 and 1, which is a colouring."""
    least = min(numbers)
    divisor = gcd(*(number - least for number in numbers)) or 1
    return [(number - least) // divisor for number in numbers]
