"""Finds by linear algebra any weights under which the remainders cannot agree.

Wanted are weights that give every placement of a kind the same sum modulo m, or the sum 0 if the
number of its copies is not fixed.
"""

from puzzles._core.control import Control
from puzzles._native.tile import find_remainders
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.proving.weighting import Weighting
from puzzles._tile.search.race import Search

# Each prime's highest power that is tried, and the lower ones.
_POWERS = {16: (2, 4, 8), 9: (3,), 5: (), 7: (), 11: (), 13: ()}
_PERIODS = (4, 6, 8, 12)
_MOST_UNKNOWNS = 1000
_MOST_PLACEMENTS = 300_000
_MOST_COMPARED = 64


def by_remainders(encoding: Encoding, control: Control) -> Search[Weighting]:
    """Weights that repeat are tried first: they are quicker to find, and easier to read."""
    problem = encoding.problem
    shapes = sum(len(kind.shapes) for kind in problem.kinds if kind.most)
    if len(problem.cells) * shapes > _MOST_PLACEMENTS:
        return None
    side = max(problem.lattice.extent(problem.cells))
    for period in (*(period for period in _PERIODS if 2 * period <= side), side):
        spots = problem.lattice.repeating(problem.cells, period)
        numbers = {spot: number for number, spot in enumerate(dict.fromkeys(spots))}
        if len(numbers) > _MOST_UNKNOWNS:
            break
        found = yield from _by_least_modulus(encoding, [numbers[at] for at in spots], control)
        if found:
            return found
    return None


def _by_least_modulus(
    encoding: Encoding, unknown_of: list[int], control: Control
) -> Search[Weighting]:
    """A proof modulo 2, times 8, is one modulo 16. So where 16 gives none, nor does 2."""
    proofs: dict[int, Weighting] = {}
    for highest, lower in _POWERS.items():
        found = yield from _by_modulus(encoding, unknown_of, highest, control)
        if not found:
            continue
        for modulus in lower:
            simpler = yield from _by_modulus(encoding, unknown_of, modulus, control)
            if simpler:
                found = simpler
                break
        proofs[found.modulus] = found
    return proofs[min(proofs)] if proofs else None


def _by_modulus(
    encoding: Encoding, unknown_of: list[int], modulus: int, control: Control
) -> Search[Weighting]:
    """Cells with the same unknown get the same weight."""
    found, effort = find_remainders(encoding.native, unknown_of, modulus, control)
    yield 200 + len(unknown_of) + effort
    if not found:
        return None
    values = min(found[:_MOST_COMPARED], key=lambda each: (len(set(each)), -each.count(0)))
    weights = [values[unknown] for unknown in unknown_of]
    return Weighting(dict(zip(encoding.problem.cells, weights, strict=True)), modulus)
