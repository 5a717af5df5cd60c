"""Proofs that a board has no tiling, and how they are checked.

A proof gives each cell a whole number, its weight. Wherever a piece lies, its weights make one of a
few sums. If no choice of one sum for each piece makes the board's total, there is no tiling.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from puzzles._core.arguments import require_kind
from puzzles._core.cells import Cell, Shape
from puzzles._core.outcomes import Fault
from puzzles._tile.model import Challenge, moves_of, placed_cells, stock_of
from puzzles._tile.rules.poses import poses
from puzzles._tile.rules.scales import Scales
from puzzles._tile.selections import Leave, open_cells, selection_of

MAX_WEIGHT = 1000
_MOST_TOTALS = 1 << 18  # Past this many, only the least and the most are worked out.


class Proof(NamedTuple):
    """Why a board has no tiling. `reason` is the argument in words.

    `weights` has a number for each cell that is to be covered. With a `modulus` above 0, the
    pieces' total and the board's differ even in their remainders on division by it.
    """

    reason: str
    weights: Mapping[Cell, int]
    modulus: int = 0


class Sums(NamedTuple):
    """What one kind of piece can weigh, and how many of it a tiling has. A gap is a kind too."""

    values: frozenset[int]
    least: int
    most: int
    is_gap: bool = False


def check_proof(
    challenge: Challenge, proof: Proof, *, leave: Leave = None, flip: bool = True
) -> Fault | None:
    """None if the proof's weights show that there is no solution. No search is involved."""
    opened = open_cells(challenge, selection_of(challenge, leave))
    require_kind(proof, Proof, "a Proof, such as tile.proof gives")
    weights, modulus = dict(proof.weights), proof.modulus
    if weights.keys() != challenge.board.difference(opened, *placed_cells(challenge)):
        return Fault("weights", "the weights are not one for each cell that is to be covered")
    if not all(type(n) is int and abs(n) <= MAX_WEIGHT for n in (*weights.values(), modulus)):
        return Fault("weights", f"a weight or a modulus is a whole number up to {MAX_WEIGHT:,}")
    if can_make(sums_of(challenge, weights, flip), sum(weights.values()), abs(modulus)):
        return Fault("no_proof", "the pieces can make the board's total, so this proves nothing")
    return None


def sums_of(challenge: Challenge, weights: Mapping[Cell, int], flip: bool) -> list[Sums]:
    """For the pieces that are still to be laid on the cells that have weights."""
    lattice, moves = challenge.lattice, moves_of(challenge, flip)
    ranges: dict[frozenset[Shape], tuple[int, int, int]] = {}
    for cells, least, most, _, placed in stock_of(challenge):
        ways = frozenset(poses(lattice, cells, moves))
        _, fewest, limit = ranges.get(ways, (0, 0, 0))
        limit += len(weights) if most is None else most - len(placed)
        ranges[ways] = len(cells), fewest + max(0, least - len(placed)), limit
    scales = Scales(lattice, weights)
    scales.load(list(weights.values()))
    values = list(map(scales.sums, ranges))
    gaps = [(1, 0, len(weights))] * challenge.gaps
    values += [frozenset(weights.values())] * len(gaps)
    copies = usable_copies([*ranges.values(), *gaps], len(weights))
    return [
        Sums(found, least, most, is_gap=index == len(ranges))
        for index, (found, (least, most)) in enumerate(zip(values, copies, strict=True))
        if least or most
    ]


def usable_copies(kinds: Sequence[tuple[int, int, int]], area: int) -> list[tuple[int, int]]:
    """Narrows each (size, least, most) to the numbers of copies that leave the others, with their
    own least and most, the rest of the area. If the areas cannot add up, a least passes its most.
    """
    slack = area - sum(size * least for size, least, _ in kinds)
    surplus = sum(size * most for size, _, most in kinds) - area
    return [
        (max(least, most - surplus // size), min(most, least + slack // size))
        for size, least, most in kinds
    ]


def can_make(kinds: Iterable[Sums], total: int, modulus: int = 0) -> bool:
    """Whether some choice of sums may add up to the total, or with a modulus to its remainder."""
    kinds = list(kinds)
    if any(kind.least > kind.most or (kind.least and not kind.values) for kind in kinds):
        return False
    kinds = [kind for kind in kinds if kind.values]
    if not modulus:
        low, high = span_of(kinds)
        if not low <= total <= high or high - low > _MOST_TOTALS:
            return low <= total <= high
        modulus = high - low + 1  # Then no two totals have one remainder.
    return bool(remainders(kinds, modulus) >> total % modulus & 1)


def span_of(kinds: Iterable[Sums]) -> tuple[int, int]:
    """The least and the most that the pieces can weigh together."""
    low = high = 0
    for values, least, most, _ in kinds:
        low += min((copies * value for copies in (least, most) for value in values), default=0)
        high += max((copies * value for copies in (least, most) for value in values), default=0)
    return low, high


def remainders(kinds: Iterable[Sums], modulus: int) -> int:
    """A bit for each remainder that the pieces' total can have."""
    reached, every = 1, (1 << modulus) - 1
    for values, least, most, _ in kinds:
        steps = {value % modulus for value in values}
        for step in chain([steps] * least, [steps | {0}] * (most - least)):
            wide = 0
            for size in step:
                wide |= reached << size
            reached = (wide | wide >> modulus) & every
    return reached
