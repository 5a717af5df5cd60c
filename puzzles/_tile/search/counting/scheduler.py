"""Which engines count a problem's solutions, in which order, and for how long."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Problem
from puzzles._tile.rules.proofs import Proof
from puzzles._tile.search.assignment import LITTLE_MEMORY, MOST_MEMORY, Assignment
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.bulk import count_in_bulk, suits_bulk
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.planner import disproof, proof_at_sight
from puzzles._tile.search.race import MILLISECOND, Search, Verdict, beside, finish, within
from puzzles._tile.search.trials import to_the_end, until_plan_is_final

SWEEP_BESIDE_BULK = 0.6  # Its share of the effort, where it may reach a limit first.
SWEEP_BESIDE_PROOF = 4
BEFORE_PARTS = 200 * MILLISECOND  # On one thread, parts bring only a measure of progress.


class Finisher(NamedTuple):
    """Two ways to do a long count in parts, under the sweep's plan. The first may give up."""

    in_bulk: Callable[[Sweep], int | None]
    by_sweep: Callable[[Sweep], int]


class Total(NamedTuple):
    """Where there are no solutions, there may be a proof."""

    solutions: int
    proof: Proof | None = None


def count(
    problem: Problem,
    control: Control,
    limit: int | None = None,
    jobs: int = 1,
    finisher: Finisher | None = None,
) -> Total:
    """The number of solutions, or `limit` if there are that many. Each step is taken only if those
    before it gave no total, and a `finisher` takes the last two in place of the threads."""
    if not can_add_up(problem):
        return Total(0)
    if not problem.cells:
        return Total(1)
    if proof := proof_at_sight(problem):
        return Total(0, proof)
    assignment = Assignment(Encoding(problem.narrowed()), control, memory=1)
    with Sweep(assignment, shared=jobs > 1, starts_rough=limit is not None) as sweep:
        counting = sweep.counting(limit)

        def bulk(memory: float) -> Search[int]:
            sweep.plan_with_care()
            search = count_in_bulk(sweep, memory)
            return beside(search, SWEEP_BESIDE_BULK, counting) if limit else search

        # 1. Most counts are over in the sweep's first turn.
        total = finish(within(1, counting), control)
        # 2. The count in bulk wins wherever it fits. In little memory, it soon knows if it does.
        if total is None:
            total = finish(bulk(LITTLE_MEMORY), control)
        # 3. Until a first solution is met, a proof that there is none is worth a share.
        if total is None:
            finding = to_the_end(sweep, sweep.finding())
            verdict = finish(_beside_proof(finding, assignment), control)
            if verdict and verdict.solution is None:
                return Total(0, verdict.proof)
        # 4. The count is a long one, so it pays to try other plans.
        if total is None:
            total = finish(until_plan_is_final(sweep, counting), control)
        # 5. The count in bulk again, under the best plan and in most of the memory.
        finisher = finisher or Finisher(partial(_in_bulk, jobs), partial(_by_sweep, jobs, counting))
        if total is None and suits_bulk(assignment.problem, sweep.plan):
            sweep.resize(LITTLE_MEMORY)
            total = finish(bulk(MOST_MEMORY), control) if limit else finisher.in_bulk(sweep)
            if total is None:
                sweep.resize(assignment.memory)
        # 6. The sweep alone. As in bulk, only a count without a limit can be cut into parts.
        if total is None and limit:
            total = finish(counting, control)
        if total is None:
            total = finisher.by_sweep(sweep)
    return Total(min(total, limit) if limit else total)


def count_within(problem: Problem, limit: int, effort: int, control: Control) -> int | None:
    """As `count` with a limit, or None if that takes more than this effort."""
    if not can_add_up(problem):
        return 0
    if not problem.cells:
        return 1
    assignment = Assignment(Encoding(problem.narrowed()), control, memory=LITTLE_MEMORY)
    with Sweep(assignment, starts_rough=True) as sweep:
        total = finish(within(effort, sweep.counting(limit)), control)
    return None if total is None else min(total, limit)


def _beside_proof(finding: Search[Verdict], assignment: Assignment) -> Search[Verdict]:
    """The first verdict, or None once the prover gives up. Most boards need only the first turn."""
    verdict = yield from within(1, finding)
    return verdict or (yield from beside(disproof(assignment), SWEEP_BESIDE_PROOF, finding))


def _in_bulk(jobs: int, sweep: Sweep) -> int | None:
    from puzzles._jobs.farm import Farm  # Short counts start sooner without these.
    from puzzles._tile.search.counting.bulk_parts import count_in_parts, count_part

    work = partial(count_part, sweep.encoding.problem)
    with Farm(work, jobs, None, sweep.control, threads=True) as farm:
        return count_in_parts(sweep.plan, farm.run, farm.is_serial, sweep.control)


def _by_sweep(jobs: int, counting: Search[int], sweep: Sweep) -> int:
    from puzzles._tile.search.counting.parts import count_on_threads  # Slow to import.

    total = None
    if jobs == 1:
        total = finish(within(BEFORE_PARTS - sweep.spent, counting), sweep.control)
    while total is None:
        total = count_on_threads(sweep, jobs)
        if total is None:
            sweep.widen_counters()
    return total
