"""The count in bulk, which is the quickest where many kinds have few pieces each."""

from puzzles._native.memory import budget
from puzzles._native.tile import Bulk, Tables
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.race import MILLISECOND, Search

FEWEST_KINDS = 6  # That can run out. With fewer, too few states share a ragged edge.
TURN = 5 * MILLISECOND


def count_in_bulk(assignment: Assignment, tables: Tables) -> Search[int]:
    """`tables` has the placements, in the order of a plan. It withdraws if they do not suit it, or
    if its share of the memory is too little."""
    problem, control = assignment.problem, assignment.control
    scarce_kinds = [kind for kind in problem.kinds if kind.most and problem.can_run_out(kind)]
    if len(scarce_kinds) < FEWEST_KINDS:
        return None
    bulk = Bulk(tables, int(assignment.memory * budget()), control)
    while progress := bulk.count(control, TURN):
        if progress.total is not None:
            return progress.total
        yield progress.effort
    return None
