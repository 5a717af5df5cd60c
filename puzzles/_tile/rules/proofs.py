"""Proofs that a board has no tiling, and how they are checked.

A proof gives each cell a whole number, its weight. Wherever a piece lies, its weights make one of a
few sums. If no choice of one sum for each piece makes the board's total, there is no tiling.
"""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from puzzles._core.arguments import require_kind
from puzzles._core.outcomes import Fault
from puzzles._tile.lattices.base import Cell
from puzzles._tile.rules.bitboard import Bitboard
from puzzles._tile.rules.problem import Problem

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


def proof_fault(problem: Problem, proof: Proof, sums: list[Sums] | None = None) -> Fault | None:
    """None if the weights show that there is no solution. `sums` are `sums_of` them, if known."""
    require_kind(proof, Proof, "a Proof, such as tile.proof gives")
    weights = dict(proof.weights)
    modulus = proof.modulus
    if weights.keys() != problem.numbers.keys():
        return Fault("weights", "the weights are not one for each cell that is to be covered")
    numbers = [*weights.values(), modulus]
    if set(map(type, numbers)) != {int} or max(map(abs, set(numbers))) > MAX_WEIGHT:
        return Fault("weights", f"a weight or a modulus is a whole number up to {MAX_WEIGHT:,}")
    if can_make(sums or sums_of(problem, weights), sum(weights.values()), abs(modulus)):
        return Fault("no_proof", "the pieces can make the board's total, so this proves nothing")
    return None


def sums_of(problem: Problem, weights: Mapping[Cell, int]) -> list[Sums]:
    board = Bitboard(problem, [weights[at] for at in problem.cells]) if problem.cells else None
    return [
        Sums(board.sums(kind) if board else frozenset(), kind.least, kind.most, kind.is_gap)
        for kind in problem.narrowed().kinds
        if kind.least or kind.most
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
        if values:
            lightest, heaviest = min(values), max(values)
            low += lightest * (most if lightest < 0 else least)
            high += heaviest * (most if heaviest > 0 else least)
    return low, high


def remainders(kinds: Iterable[Sums], modulus: int) -> int:
    """A bit for each remainder that the pieces' total can have."""
    reached = 1
    every = (1 << modulus) - 1
    for values, least, most, _ in kinds:
        steps = {value % modulus for value in values}
        for step in chain([steps] * least, [steps | {0}] * (most - least)):
            wide = 0
            for size in step:
                wide |= reached << size
            reached = (wide | wide >> modulus) & every
    return reached
