"""Which engines look for one solution, and for how long. `counting/scheduler.py` counts."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack

from puzzles._core.control import Control
from puzzles._native.tile import Start
from puzzles._tile.lattices.base import Cell
from puzzles._tile.rules.obstacles import can_add_up, hollow, misfit
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.rules.proofs import Proof
from puzzles._tile.search.assignment import Assignment, Engine
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.beam import beam
from puzzles._tile.search.engines.scarcity import dead_nook
from puzzles._tile.search.engines.sweep import Sweep, setting_up
from puzzles._tile.search.plans import Plan, orders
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
from puzzles._tile.search.trials import to_the_end

_MOST_KINDS_FOR_SWEEP = 20  # With more, a sweep seldom ends.
_MOST_CELLS_SEARCHED_FIRST = 64
_LARGEST_BEAM_TREE = 4_000_000  # Nodes. The tree grows with the square of a piece's size.


def find(problem: Problem, control: Control, seed: int = 0) -> Solution | None:
    return verdict_on(problem, control, seed).solution


def verdict_on(problem: Problem, control: Control, seed: int = 0) -> Verdict:
    verdict = finish(settle(problem, control, seed=seed), control)
    assert verdict, "the sweep never withdraws"
    return verdict


def settle(
    problem: Problem, control: Control, memory: float = 0.5, seed: int = 0
) -> Search[Verdict]:
    """One solution, or that there is none. The sweep and the beam each get that much memory."""
    if not can_add_up(problem):
        return NO_SOLUTION
    if not problem.cells:
        return Verdict([])
    if proof := proof_at_sight(problem):
        return Verdict(None, proof)
    assignment = Assignment(Encoding(problem.narrowed()), control, memory, seed)
    kinds, sweeping = assignment.problem.kinds, by_sweep(assignment)
    if sum(kind.most > 0 for kind in kinds) <= _MOST_KINDS_FOR_SWEEP:
        # The sweep's first turn is all that most such boards need.
        if verdict := (yield from within(setting_up(assignment.problem) + 1, sweeping)):
            return verdict
        sweep_share, beam_share, proof_share = 0.75, 0.6, 0.25
    else:
        sweep_share, beam_share, proof_share = 0.1, 1, 0.08
    if misfit(problem) is not None:
        return NO_SOLUTION
    if [kind.size for kind in kinds] == [2]:  # For dominoes, the prover's matching is complete.
        proof_share = 4
    entries = [(sweep_share, sweeping), (proof_share, after(MILLISECOND, disproof(assignment)))]
    if sum(len(kind.shapes) * kind.size**2 for kind in kinds) <= _LARGEST_BEAM_TREE:
        # On a solid, the sweep's next turn is a long one, so the beam goes first.
        entries.insert(0 if problem.lattice.can_tip else 1, (beam_share, beam(assignment)))
        if problem.lattice.can_tip:  # On a solid, a beam's first lessons can lead it far astray.
            second = assignment._replace(seed=seed + 1, memory=memory / 4)
            entries.append((beam_share, after(100 * MILLISECOND, beam(second))))
    if problem.given and not problem.lattice.can_tip:  # Laid pieces make nooks.
        entries.append((2, dead_nook(assignment)))
    entries += [(2, engine(assignment)) for engine in _specialists(assignment.problem)]
    return (yield from race(entries))


def by_sweep(assignment: Assignment) -> Search[Verdict]:
    """It is complete, so in time it always gives a verdict."""
    yield setting_up(assignment.problem)
    with Sweep(assignment, starts_rough=True) as sweep:
        return (yield from to_the_end(sweep, sweep.finding()))


def proof_at_sight(problem: Problem) -> Proof | None:
    """The chequerboard's, where looking for it costs less than setting up a search."""
    if len(problem.cells) <= _MOST_CELLS_SEARCHED_FIRST:
        return None
    # Small boards start sooner without this, and solvable ones without the prover.
    from puzzles._tile.search.proving.chequerboard import by_chequerboard

    found = by_chequerboard(problem.narrowed())
    if not found:
        return None
    from puzzles._tile.search.proving.prover import checked

    return checked(problem, found)


def disproof(assignment: Assignment) -> Search[Verdict]:
    # Easy boards are done before they need it.
    from puzzles._tile.search.proving.prover import prove

    if hollow(assignment.problem) is not None:
        return NO_SOLUTION
    proof = yield from prove(assignment.problem, assignment.control)
    return Verdict(None, proof) if proof else None


def _specialists(problem: Problem) -> Iterator[Engine]:
    from puzzles._tile.search.engines import matching, skyline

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
        yield by_blocks


def by_blocks(assignment: Assignment) -> Search[Verdict]:
    from puzzles._tile.search.engines.blocks import from_blocks

    def settle_block(block: Problem) -> Search[Verdict]:
        if not can_add_up(block):
            return NO_SOLUTION
        small = Assignment(Encoding(block.narrowed()), assignment.control, memory=0.1)
        yield 30 * len(block.cells)
        return (yield from race([(1, by_sweep(small)), (0.3, after(MILLISECOND, beam(small)))]))

    return from_blocks(assignment.problem, settle_block)


def without_solution(
    whole: Problem, choices: Iterable[Sequence[Cell]], open_counts: Sequence[int], control: Control
) -> Iterator[bool]:
    """For each choice of open cells, whether the rest has no solution.

    One sweep serves them all, and keeps its dead ends. A choice that it does not settle at once
    gets a race of its own.
    """
    with ExitStack() as running:
        sweep = None
        for chosen in choices:
            run, taken = None, _free_numbers(whole, chosen)
            if 0 < len(taken) < len(whole.cells) and can_add_up(whole, len(taken)):
                if sweep is None:
                    encoding = Encoding(whole.narrowed(open_counts), left_open=max(open_counts))
                    plan = Plan(next(orders(whole)))
                    sweep = Sweep(Assignment(encoding, control, 0.1), plan, starts_rough=True)
                    running.enter_context(sweep)
                run = sweep.tables.find(control, sweep.turn, Start(taken))
            if run is None:
                yield find(whole.opening(chosen), control) is None
            else:
                yield not run


def _free_numbers(problem: Problem, cells: Sequence[Cell]) -> list[int]:
    """Nothing, unless all the cells are to be covered and have no clue."""
    if all(cell in problem.numbers and cell not in problem.clues for cell in cells):
        return list({problem.numbers[cell] for cell in cells})
    return []
