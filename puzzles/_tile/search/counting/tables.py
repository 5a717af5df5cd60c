"""Two ways to count every choice of open cells with one sweep."""

from collections.abc import Sequence
from functools import partial
from itertools import islice, product
from math import prod

from puzzles._core.control import Control
from puzzles._jobs.farm import Farm
from puzzles._native.tile import Start
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.counting.parts import Part, count_on_threads, count_parts
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.plans import Plan, orders
from puzzles._tile.search.engines.sweeper import Sweeper
from puzzles._tile.search.race import finish, within

_BATCH = 256


def in_one_search(problem: Problem, jobs: int, patience: int, control: Control) -> list[int]:
    """For areas that are all among the cells, and that do not overlap."""
    areas, size = problem.areas, prod(map(len, problem.areas))
    if not can_add_up(problem, len(areas)):
        return [0] * size
    encoding = Encoding(problem.narrowed([len(areas)]), tallied=True)
    with Sweeper(encoding, control, shared=jobs > 1) as sweeper:
        counting = sweeper.until_done(lambda tables, effort: tables.count(control, effort))
        while finish(within(1, counting), control) is None:
            if sweeper.is_settled(patience):
                count_on_threads(sweeper, jobs, control)  # The tally finds their work in the memo.
                break
        threads = min(jobs, 2)  # Each takes up to three times the diagram's memory.
        tally = partial(sweeper.tables.tally, size, threads)
        with Farm(tally, threads, None, control, threads=True) as farm:
            counts = list(
                map(sum, zip(*(share for _, share in farm.run(range(threads))), strict=True))
            )
    # The tally has one placement of the pinned piece of each class. Symmetries give the rest.
    tables = [counts]
    for symmetry in sweeper.plan.symmetries:
        by_choice = dict(zip(product(*areas), counts, strict=True))
        moved = product(*([symmetry.cells[cell] for cell in area] for area in areas))
        tables.append(list(map(by_choice.__getitem__, moved)))
    return list(map(sum, zip(*tables, strict=True)))


def by_choice(problem: Problem, jobs: int, control: Control) -> list[int]:
    """One count for each choice. Choices that agree on their later cells come together, and share
    all the states beyond their last difference."""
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

    def count_batch(batch: list[int], own: Control) -> list[int]:
        starts = (Start([n for rank, n in enumerate(order) if mask >> rank & 1]) for mask in batch)
        return [count_parts(sweeper, [Part(start)], own)[0] for start in starts]

    with (
        Sweeper(encoding, control, Plan(order), 1 / 8, shared=jobs > 1) as sweeper,
        Farm(count_batch, jobs, None, control, threads=True) as farm,
    ):
        for batch, found in farm.run(wanted[n : n + _BATCH] for n in range(0, len(wanted), _BATCH)):
            counts.update(zip(batch, found, strict=True))
            control.poll(fraction=len(counts) / len(wanted))
    return [counts.get(mask, 0) for mask in masks]


def _endings(problem: Problem, order: Sequence[int]) -> int:
    """A measure of how many ways the open cells can fall in the later parts of an order."""
    ways = 1
    for start in (len(order) // 3, len(order) // 2):
        later = {problem.cells[number] for number in order[start:]}
        ways *= prod(len({at if at in later else None for at in area}) for area in problem.areas)
    return ways
