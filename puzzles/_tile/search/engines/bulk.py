"""The count in bulk, which is the quickest where many kinds have few pieces each."""

from puzzles._native.memory import budget
from puzzles._native.tile import Bulk, Outgrown, Progress
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.plans import Plan
from puzzles._tile.search.race import MILLISECOND, Search

FEWEST_KINDS = 6  # That can run out. With fewer, too few states share a ragged edge.
TURN = 5 * MILLISECOND


def suits_bulk(problem: Problem, plan: Plan) -> bool:
    scarce_kinds = [kind for kind in problem.kinds if kind.most and problem.can_run_out(kind)]
    return len(scarce_kinds) >= FEWEST_KINDS and not plan.by_scarcity


def count_in_bulk(sweep: Sweep, memory: float) -> Search[int]:
    """It works from the sweep's placements. It withdraws if they do not suit it, or if that share
    of the memory is too little."""
    if not suits_bulk(sweep.encoding.problem, sweep.plan):
        return None
    result = yield from count_or_outgrow(sweep, memory)
    return None if isinstance(result, Outgrown) else result


def count_or_outgrow(sweep: Sweep, memory: float) -> Search[int | Outgrown]:
    bulk = Bulk(sweep.tables, int(memory * budget()), sweep.control)
    while True:
        progress = bulk.count(sweep.control, TURN)
        if not isinstance(progress, Progress):
            return progress
        if progress.total is not None:
            return progress.total
        yield progress.effort
