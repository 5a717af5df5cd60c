"""Tries each way of finding a proof, and has the rules check what it finds."""

from puzzles._core.control import Control
from puzzles._core.outcomes import require_sound
from puzzles._tile.rules.problem import Problem
from puzzles._tile.rules.proofs import Proof, proof_fault, sums_of
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.proving.bottlenecks import by_bottleneck
from puzzles._tile.search.proving.chequerboard import by_chequerboard
from puzzles._tile.search.proving.colourings import by_colouring
from puzzles._tile.search.proving.remainders import by_remainders
from puzzles._tile.search.proving.weighting import Weighting
from puzzles._tile.search.proving.wording import worded
from puzzles._tile.search.race import Search, race


def prove(problem: Problem, control: Control) -> Search[Proof]:
    """For a narrowed problem. A named colouring reads best, so those all come first."""
    found = by_chequerboard(problem) or (yield from _by_placements(Encoding(problem), control))
    return checked(problem, found) if found else None


def checked(problem: Problem, found: Weighting) -> Proof:
    """In words, once the rules have passed it."""
    sums = sums_of(problem, found.weights)
    proof = worded(found, sums)
    require_sound(proof_fault(problem, proof, sums))
    return proof


def _by_placements(encoding: Encoding, control: Control) -> Search[Weighting]:
    found = yield from by_colouring(encoding, control)
    if found:
        return found
    harder = by_remainders(encoding, control), by_bottleneck(encoding, control)
    return (yield from race((1, search) for search in harder))
