"""The beam search, which finds one solution of a board with many different pieces."""

from puzzles._native.memory import budget
from puzzles._native.tile import Beam
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.race import MILLISECOND, Search, Verdict


def beam(assignment: Assignment) -> Search[Verdict]:
    """It never ends without a solution, since its failures prove nothing."""
    encoding, control, memory, seed = assignment
    search, spent = Beam(encoding.native, seed, int(memory * budget() / 2)), 0
    while True:
        run, effort = search.attempt(control, max(3 * MILLISECOND, spent // 3))
        if run is not None:
            return Verdict(encoding.solution(run))
        spent += effort
        yield effort
