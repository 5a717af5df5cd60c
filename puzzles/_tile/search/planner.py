"""Which engines work on a problem, and for how long: to find, to count, and for a table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from math import prod

from puzzles._core.control import Control
from puzzles._native.memory import budget
from puzzles._native.tile import MAX_TALLIED_AREAS, UNLIMITED, Start
from puzzles._tile.lattices.base import Cell
from puzzles._tile.rules.obstacles import can_add_up, hollow, misfit
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.finding import Engine, Job, beam, sweep
from puzzles._tile.search.engines.plans import Plan, orders
from puzzles._tile.search.engines.sweeper import Sweeper, setting_up
from puzzles._tile.search.race import (
    MILLISECOND,
    NO_SOLUTION,
    Search,
    Verdict,
    after,
    finish,
    race,
    within,
)

BEFORE_PROVING = 2 * MILLISECOND  # A count that ends sooner never looks for a proof.
FEWEST_KINDS_IN_BULK = 6  # With fewer, too few states share a ragged edge.
MANY_SYMMETRIES = 15  # Then a piece on the pinned cell mostly leaves the board symmetric still.
BEFORE_PARTS = 200 * MILLISECOND  # On one thread, parts bring only a measure of progress.

Finisher = Callable[[Sweeper, Control], int]
"""Takes over a count that proves long."""


def find(problem: Problem, control: Control, seed: int = 0) -> Solution | None:
    verdict = finish(settle(problem, control, seed=seed), control)
    assert verdict, "the sweep never withdraws"
    return verdict.solution


def settle(
    problem: Problem, control: Control, memory: float = 0.5, seed: int = 0
) -> Search[Verdict]:
    """One solution, or that there is none. The sweep and the beam each get that much memory."""
    if not can_add_up(problem):
        return NO_SOLUTION
    if not problem.cells:
        return Verdict([])
    job = Job(Encoding(problem.narrowed()), control, memory, seed)
    sweeping = sweep(job)
    # With many kinds a sweep seldom ends. With few, its first step is all that most boards need.
    has_few_kinds = sum(kind.most > 0 for kind in job.problem.kinds) <= 20
    if has_few_kinds and (verdict := (yield from within(setting_up(job.problem) + 1, sweeping))):
        return verdict
    if misfit(problem) is not None:
        return NO_SOLUTION
    sweep_share, beam_share, proof_share = (0.75, 0.6, 0.25) if has_few_kinds else (0.1, 1, 0.08)
    if [kind.size for kind in job.problem.kinds] == [2]:  # Then the prover's matching is complete.
        proof_share = 4
    entries = [(sweep_share, sweeping), (proof_share, after(MILLISECOND, disproof(job)))]
    if sum(len(kind.shapes) * kind.size**2 for kind in job.problem.kinds) <= 4_000_000:
        entries.insert(1, (beam_share, beam(job)))  # Its tree grows with a piece's size squared.
        if problem.lattice.can_tip:  # On a solid, a beam's first lessons can lead it far astray.
            second = job._replace(seed=job.seed + 1, memory=job.memory / 4)
            entries.append((beam_share, after(100 * MILLISECOND, beam(second))))
    return (yield from race(entries + [(2, engine(job)) for engine in _specialists(job.problem)]))


def disproof(job: Job) -> Search[Verdict]:
    # Easy boards are done before they need it.
    from puzzles._tile.search.proving.prover import prove

    is_ruled_out = hollow(job.problem) is not None or (yield from prove(job.problem, job.control))
    return NO_SOLUTION if is_ruled_out else None


def _specialists(problem: Problem) -> Iterator[Engine]:
    from puzzles._tile.search.engines import blocks, matching, skyline

    sizes = [kind.size for kind in problem.kinds]
    if problem.clues:
        return
    if sizes == [2]:
        yield matching.matching
        return
    if len(sizes) > 1 and skyline.is_all_rectangles(problem):
        yield skyline.skyline
    is_flat = problem.lattice.dimensions == 2
    if is_flat and len(sizes) <= 6 and len(problem.cells) >= 40 * max(sizes):
        yield lambda job: blocks.from_blocks(job.problem, lambda part: _block(part, job.control))


def _block(problem: Problem, control: Control) -> Search[Verdict]:
    """A small part of a large board."""
    if not can_add_up(problem):
        return NO_SOLUTION
    job = Job(Encoding(problem.narrowed()), control, memory=0.1)
    yield 30 * len(problem.cells)
    return (yield from race([(1, sweep(job)), (0.3, after(MILLISECOND, beam(job)))]))


def without_solution(
    whole: Problem, choices: Iterable[Sequence[Cell]], open_counts: Sequence[int], control: Control
) -> Iterator[bool]:
    """For each choice of open cells, whether the rest has no solution.

    One sweep serves them all, and keeps its dead ends. A choice that it does not settle at once
    gets a race of its own.
    """
    with ExitStack() as running:
        sweeper = None
        for chosen in choices:
            taken, run = (
                {-1 if at in whole.clues else whole.numbers.get(at, -1) for at in chosen},
                None,
            )
            if (
                -1 not in taken
                and 0 < len(taken) < len(whole.cells)
                and can_add_up(whole, len(taken))
            ):
                if sweeper is None:
                    encoding = Encoding(whole.narrowed(open_counts), left_open=max(open_counts))
                    sweeper = Sweeper(encoding, control, Plan(next(orders(whole))), 0.1, hasty=True)
                    running.enter_context(sweeper)
                run = sweeper.tables.find(control, sweeper.slice, Start(list(taken)))
            yield find(whole.opening(chosen), control) is None if run is None else not run


def count(
    problem: Problem,
    control: Control,
    limit: int | None = None,
    jobs: int = 1,
    finisher: Finisher | None = None,
) -> int:
    """The number of solutions, or `limit` if there are that many.

    The sweep counts, while a proof of none is looked for. With no limit, a count in bulk is tried:
    at once in little memory, and in all of it once plans are compared. What is still too large is
    cut into parts, for the threads or a `finisher`.
    """
    if not can_add_up(problem):
        return 0
    if not problem.cells:
        return 1
    job, limbs = Job(Encoding(problem.narrowed()), control), 1
    enough = limit if limit and limit < UNLIMITED else 0

    def in_bulk(sweeper: Sweeper, share: float) -> int | None:
        counted = sum(kind.most > 0 and problem.can_run_out(kind) for kind in job.problem.kinds)
        with suppress(OverflowError):
            if counted >= FEWEST_KINDS_IN_BULK:
                return sweeper.tables.count_in_bulk(control, int(share * budget()))
        return None

    def otherwise(sweeper: Sweeper) -> Search[int]:
        if not limit and (total := in_bulk(sweeper, 0.04)) is not None:
            return total
        proving = disproof(job)
        while not sweeper.tables.has_found and proving.gi_frame:  # type: ignore[attr-defined]
            if (yield from within(1, proving)):
                return 0
        if limit:
            return None
        while not sweeper.has_compared_plans:
            yield MILLISECOND
        if (total := in_bulk(sweeper, 0.8)) is not None:
            return total
        while not sweeper.is_settled(0 if jobs > 1 or finisher else BEFORE_PARTS):
            yield MILLISECOND
        from puzzles._tile.search.counting.parts import count_on_threads

        if finisher:
            return finisher(sweeper, control)
        if len(sweeper.plan.symmetries) >= MANY_SYMMETRIES and sweeper.plan.pinned_cell:
            return _count_by_first_piece(sweeper, control, jobs)
        return count_on_threads(sweeper, jobs, control)

    while True:
        with (
            suppress(OverflowError),
            Sweeper(
                job.encoding, control, limbs=limbs, shared=jobs > 1, hasty=bool(limit)
            ) as sweeper,
        ):
            counting = sweeper.until_done(
                lambda tables, effort: tables.count(control, effort, enough=enough)
            )
            total = finish(
                race([(1, counting), (0.25, after(BEFORE_PROVING, otherwise(sweeper)))]), control
            )
            assert total is not None, "the sweep never withdraws"
            return min(total, limit or total)
        limbs = 3 if limbs == 1 else max(2 * limbs + 1, len(problem.cells) // 32 | 1)


def _count_by_first_piece(sweeper: Sweeper, control: Control, jobs: int) -> int:
    """Each way to cover the pinned cell is a problem of its own, which can use its own symmetry."""
    problem, plan, total = sweeper.encoding.problem, sweeper.plan, 0
    sweeper.tables.close()
    classes = {
        frozenset({cells, *(each.image(cells) for each in plan.symmetries)}): (index, cells)
        for index, kind in enumerate(problem.kinds)
        for cells in problem.placements(kind)
        if kind.most and plan.pinned_cell in cells
    }
    for done, (alike, first) in enumerate(classes.items()):
        total += len(alike) * count(
            problem.after([first]), control._part(done, len(classes)), jobs=jobs
        )
    return total


def table(problem: Problem, control: Control, jobs: int = 1) -> list[int]:
    """The count for each choice in the areas; the last area changes fastest."""
    from puzzles._tile.search.counting import tables

    areas, listed = problem.areas, [cell for area in problem.areas for cell in area]
    if problem.blocked:
        return [0] * prod(map(len, areas))
    if not areas:
        return [count(problem, control, jobs=jobs)]
    with suppress(OverflowError):  # Then settling an area makes the searches smaller.
        if len(problem.numbers.keys() & listed) == len(listed) and len(areas) <= MAX_TALLIED_AREAS:
            return tables.in_one_search(problem, jobs, 0 if jobs > 1 else BEFORE_PARTS, control)
        if 0 < len(problem.cells) <= 64:  # On a larger board, choices share few states.
            return tables.by_choice(problem, jobs, control)
    counts: list[int] = []
    for index, cell in enumerate(areas[0]):
        part = control._part(index, len(areas[0]))
        part.poll()
        counts += table(problem.opening([cell]), part, jobs)
    return counts
