"""Looks for a better plan for a search that drags on, by sampling what each would take.

An estimate is close for a search by scarcity. For a sweep it is only a ceiling, since it cannot see
states merge: and the more copies and spare pieces there are, the more of them do.
"""

from collections.abc import Generator, Iterable
from itertools import islice
from math import inf
from typing import TypeVar

from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.engines.sweep import Sweep
from puzzles._tile.search.plans import (
    Plan,
    orders_with_widths,
    part_by_part,
    pins,
    scarce_plans,
    sweeping_plan,
)
from puzzles._tile.search.race import MILLISECOND, Search, within

R = TypeVar("R")

BEFORE_TRIALS = 25 * MILLISECOND
WORTH_TRIALS = 300 * MILLISECOND  # The least estimate for which another plan is looked for.
LONGEST_WAIT = 5000 * MILLISECOND  # For a sweep to finish by merging, before it is given up.
SAMPLES = 150


def to_the_end(sweep: Sweep, work: Search[R]) -> Search[R]:
    """Some work of the sweep, under a better plan if it drags on."""
    result = yield from until_plan_is_final(sweep, work)
    if result is None:
        result = yield from work
    return result


def until_plan_is_final(sweep: Sweep, work: Search[R]) -> Search[R]:
    """The work's result, or None once the sweep has the best plan that trials can find."""
    if sweep.is_plan_final:
        return None
    result = yield from within(BEFORE_TRIALS - sweep.spent, work)
    if result is None:
        sweep.plan_with_care()
        result = yield from _try_other_plans(sweep, work)
    sweep.is_plan_final = result is None
    return result


def _try_other_plans(sweep: Sweep, work: Search[R]) -> Search[R]:
    problem = sweep.encoding.problem
    if not (sweep.plan.by_scarcity or _has_rival_orders(problem)):
        return None
    guess, cost = sweep.estimate(sweep.plan, SAMPLES)
    yield cost
    if guess < WORTH_TRIALS:
        return None
    if sweep.plan.by_scarcity:
        return (yield from _try_plans_for_solid(sweep, work, guess))
    if not _uses_every_piece(problem):
        # Merging may well finish it for less than the trials cost.
        result = yield from within(min(100 * cost, LONGEST_WAIT) - sweep.spent, work)
        if result is not None:
            return result
    sweep.change_to((yield from _best_order(sweep, sweep.plan, guess)))
    return None


def _try_plans_for_solid(sweep: Sweep, work: Search[R], by_scarcity: float) -> Search[R]:
    """With many copies, a sweep may merge enough states to win. So it gets a chance first."""
    problem = sweep.encoding.problem
    if _has_many_copies(problem):
        plan = sweeping_plan(problem)
        swept, effort = sweep.estimate(plan, SAMPLES // 3)
        yield effort
        chance = _chance_for_sweep(swept, by_scarcity)
        if chance >= max(sweep.spent, by_scarcity / 8):
            if _has_rival_orders(problem):
                plan = yield from _best_order(sweep, plan, min(swept, chance))
            sweep.change_to(plan)
            if chance == inf:
                return None
            result = yield from within(chance, work)
            if result is not None:
                return result
    sweep.change_to((yield from _best_pin_by_scarcity(sweep)))
    return None


def _chance_for_sweep(swept: float, by_scarcity: float) -> float:
    """From the two estimates, the effort that a sweep gets before the other takes over."""
    chance = by_scarcity * max(4 * by_scarcity / max(swept, 1), 1 / 30)
    if swept <= 2 * by_scarcity or chance > LONGEST_WAIT:
        return inf
    return chance


def _uses_every_piece(problem: Problem) -> bool:
    return all(kind.least == kind.most for kind in problem.kinds)


def _has_rival_orders(problem: Problem) -> bool:
    """With few kinds to keep count of, the merging of states decides, unseen by any trial."""
    counted = [kind for kind in problem.kinds if kind.least > 0 or problem.can_run_out(kind)]
    return len(problem.kinds) >= 4 and len(counted) >= 3


def _has_many_copies(problem: Problem) -> bool:
    kinds = problem.kinds
    pieces = sum(kind.most for kind in kinds)
    area = sum(kind.most * kind.size for kind in kinds)
    return pieces > 1.5 * len(kinds) or len(kinds) < 4 or area > 2 * len(problem.cells)


def _best_pin_by_scarcity(sweep: Sweep) -> Generator[int, None, Plan]:
    """Each round keeps the best third of the pins, while that costs little beside the work."""
    own = sweep.plan
    rivals = [own if plan == own else plan for plan in scarce_plans(sweep.encoding.problem)[:16]]
    samples, own_guess, cost = SAMPLES // 3, inf, 0
    while len(rivals) > 1:
        ranked = []
        for rival in rivals:
            guess, effort = sweep.estimate(rival, samples)
            yield effort
            ranked.append((guess, rival))
            cost += effort
            if rival is own:
                own_guess = guess
        ranked.sort(key=lambda pair: pair[0])
        least, best = ranked[0]
        if 8 * cost > least or len(ranked) <= 2:
            is_worth_it = least < 0.85 * own_guess and own_guess - least > 2 * sweep.spent
            return best if is_worth_it else own
        rivals = [rival for _, rival in ranked[: len(ranked) // 3 + 1]]
        samples *= 3
    return rivals[0]


def _best_order(sweep: Sweep, plan: Plan, guess: float) -> Generator[int, None, Plan]:
    """The order of the cells, and then the piece to pin. The longer the work is guessed to take,
    the more samples it is worth."""
    problem, samples = sweep.encoding.problem, SAMPLES
    if _uses_every_piece(problem):
        samples = int(min(4000, max(SAMPLES, guess / (20 * MILLISECOND))))
    widths = {
        tuple(part_by_part(problem, order)): width
        for order, width in islice(orders_with_widths(problem), 16)
    }

    def ranked(
        plans: Iterable[Plan], samples: int
    ) -> Generator[int, None, list[tuple[float, Plan]]]:
        found = []
        for each in plans:
            guess, effort = sweep.estimate(each, samples)
            yield effort
            # A wider sweep merges fewer states: by about this power of its width.
            found.append((guess * widths[tuple(each.order)] ** 2.5, each))
        return sorted(found, key=lambda pair: pair[0])

    by_order = yield from ranked((plan._replace(order=list(order)) for order in widths), samples)
    leaders = [leader for _, leader in by_order[:3]]
    other_pins = pins(problem, sweep.encoding.areas)[1:4]
    finalists = [plan, *(leader for leader in leaders if leader != plan)]
    finalists += [pin._replace(order=leaders[0].order) for pin in other_pins]
    final = yield from ranked(finalists, 3 * samples)
    least, best = final[0]
    own_guess = next(guess for guess, each in final if each is plan)
    # A change throws away what the sweep has learnt, so it must promise a clear gain.
    lost = sweep.spent if plan is sweep.plan else 0
    return best if least < 0.8 * own_guess and own_guess - least > 3 * lost else plan
