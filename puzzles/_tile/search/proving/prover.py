"""Tries each way of finding a proof, and has the rules check what it finds."""

from puzzles._core.control import Control
from puzzles._core.outcomes import require_sound
from puzzles._tile.rules.problem import Problem
from puzzles._tile.rules.proofs import Proof, proof_fault, sums_of
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.proving.bottlenecks import by_bottleneck
from puzzles._tile.search.proving.colourings import by_colouring
from puzzles._tile.search.proving.remainders import by_remainders
from puzzles._tile.search.proving.wording import worded
from puzzles._tile.search.race import Search, race


def prove(problem: Problem, control: Control) -> Search[Proof]:
    """For a narrowed problem. A named colouring reads best, so those all come first."""
    encoding = Encoding(problem)
    found = yield from by_colouring(encoding, control)
    if not found:
        harder = [(1.0, by_remainders(problem)), (1.0, by_bottleneck(encoding, control))]
        found = yield from race(harder)
    if not found:
        return None
    sums = sums_of(problem, found.weights)
    proof = worded(found, sums)
    require_sound(proof_fault(problem, proof, sums))
    return proof
