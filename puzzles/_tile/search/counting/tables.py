"""The count for each choice of open cells. The choices share their work wherever they can."""

from collections.abc import Sequence
from functools import partial
from itertools import islice, product
from math import prod

from puzzles._core.control import Control
from puzzles._jobs.farm import Farm
from puzzles._native.tile import MAX_TALLIED_AREAS, Start
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.counting import scheduler
from puzzles._tile.search.counting.parts import Part, count_on_threads, count_parts
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.plans import Plan, orders
from puzzles._tile.search.race import finish, within
from puzzles._tile.search.trials import until_plan_is_final

_BATCH = 256
_MOST_CELLS_BY_CHOICE = 64  # On a larger board, choices share few states.


def table(problem: Problem, control: Control, jobs: int = 1) -> list[int]:
    """The last area changes fastest."""
    areas = problem.areas
    if problem.blocked:
        return [0] * prod(map(len, areas))
    if not areas:
        return [scheduler.count(problem, control, jobs=jobs).solutions]
    listed = [cell for area in areas for cell in area]
    are_apart = len(problem.numbers.keys() & listed) == len(listed)
    counts = None
    if are_apart and len(areas) <= MAX_TALLIED_AREAS:
        counts = _in_one_search(problem, jobs, control)
    elif 0 < len(problem.cells) <= _MOST_CELLS_BY_CHOICE:
        counts = _by_choice(problem, jobs, control)
    if counts is None:  # Settling an area makes the searches smaller.
        counts = []
        for index, cell in enumerate(areas[0]):
            part = control._part(index, len(areas[0]))
            part.poll()
            counts += table(problem.opening([cell]), part, jobs)
    return counts


def _in_one_search(problem: Problem, jobs: int, control: Control) -> list[int] | None:
    """For areas that are all among the cells, and do not overlap. None if the sweep overflows."""
    areas, size = problem.areas, prod(map(len, problem.areas))
    if not can_add_up(problem, len(areas)):
        return [0] * size
    encoding = Encoding(problem.narrowed([len(areas)]), tallied=True)
    with Sweep(Assignment(encoding, control, memory=1), shared=jobs > 1) as sweep:
        if not _fill_diagram(sweep, jobs):
            return None
        counts = _tally(sweep, size, jobs)
    if counts is None:
        return None
    # The tally has one placement of the pinned piece of each class. Symmetries give the rest.
    totals = list(counts)
    for symmetry in sweep.plan.symmetries:
        by_choice = dict(zip(product(*areas), counts, strict=True))
        moved = product(*([symmetry.cells[cell] for cell in area] for area in areas))
        for place, choice in enumerate(moved):
            totals[place] += by_choice[choice]
    return totals


def _fill_diagram(sweep: Sweep, jobs: int) -> bool:
    """False if the sweep overflows."""
    filling, control = sweep.filling_diagram(), sweep.control
    fits = finish(until_plan_is_final(sweep, filling), control)
    if fits is None and jobs == 1:
        fits = finish(within(scheduler.BEFORE_PARTS - sweep.spent, filling), control)
    if fits is None:  # The tally finds the work of the parts in the memo.
        fits = count_on_threads(sweep, jobs) is not None
    return fits


def _tally(sweep: Sweep, size: int, jobs: int) -> list[int] | None:
    threads, shares = min(jobs, 2), []  # Each takes up to three times the diagram's memory.
    tally = partial(sweep.tables.tally, size, threads)
    with Farm(tally, threads, None, sweep.control, threads=True) as farm:
        for _, share in farm.run(range(threads)):
            if share is None:
                return None
            shares.append(share)
    return [sum(counts) for counts in zip(*shares, strict=True)]


def _by_choice(problem: Problem, jobs: int, control: Control) -> list[int] | None:
    """One count for each choice, or None if the sweep overflows. Choices that agree on their later
    cells come together, and share all the states beyond their last difference."""
    order = min(islice(orders(problem), 4), key=partial(_endings, problem))
    blocked = 1 << len(order)
    bits = {cell: blocked for piece in problem.given for cell in piece}
    bits |= {problem.cells[number]: 1 << rank for rank, number in enumerate(order)}
    bits |= dict.fromkeys(problem.clues, blocked)
    options = ([bits.get(cell, 0) for cell in area] for area in problem.areas)
    masks = [sum(set(chosen)) for chosen in product(*options)]
    wanted = [m for m in sorted(set(masks)) if m < blocked and can_add_up(problem, m.bit_count())]
    if not wanted:
        return [0] * len(masks)
    sizes, counts = sorted({mask.bit_count() for mask in wanted}), dict[int, int]()
    encoding = Encoding(problem.narrowed(sizes), left_open=sizes[-1])

    def count_batch(batch: list[int], own: Control) -> dict[int, int] | None:
        found = {}
        for mask in batch:
            taken = [number for rank, number in enumerate(order) if mask >> rank & 1]
            share = count_parts(sweep, [Part(Start(taken))], own)
            if share is None:
                return None
            found[mask] = share.solutions
        return found

    with (
        Sweep(Assignment(encoding, control, 1 / 8), Plan(order), shared=jobs > 1) as sweep,
        Farm(count_batch, jobs, None, control, threads=True) as farm,
    ):
        for _, found in farm.run(wanted[n : n + _BATCH] for n in range(0, len(wanted), _BATCH)):
            if found is None:
                return None
            counts |= found
            control.poll(fraction=len(counts) / len(wanted))
    return [counts.get(mask, 0) for mask in masks]


def _endings(problem: Problem, order: Sequence[int]) -> int:
    """A measure of how many ways the open cells can fall in the later parts of an order."""
    ways = 1
    for start in (len(order) // 3, len(order) // 2):
        later = {problem.cells[number] for number in order[start:]}
        ways *= prod(len({at if at in later else None for at in area}) for area in problem.areas)
    return ways
