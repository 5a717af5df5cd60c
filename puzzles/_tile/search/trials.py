"""Looks for a better plan for a search that drags on, by sampling what each would take."""

from collections.abc import Callable, Generator, Iterable
from itertools import islice
from math import inf

from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.plans import (
    Plan,
    orders_with_widths,
    part_by_part,
    pins,
    scarce_plans,
    suits_scarcity,
)
from puzzles._tile.search.race import MILLISECOND

WORTH_TRIALS, LONGEST_WAIT = 300 * MILLISECOND, 5000 * MILLISECOND
SAMPLES = 150
MOST_FLAT_CELLS = 192  # On larger flat boards, even an estimate by scarcity is slow.

Estimator = Callable[[Plan, int], tuple[float, int]]
"""From a plan and a number of samples to the effort of a whole count, and that of the estimate."""

Review = Generator[int, None, tuple[Plan, float]]
"""It ends with the plan to go on with, and the effort by which to look again."""

Ranking = Generator[int, None, list[tuple[float, Plan]]]


class Trials:
    """An estimate is close for a search by scarcity. For a sweep it is only a ceiling, since it
    cannot see states merge: and the more copies and spare pieces, the more of them do."""

    def __init__(self, encoding: Encoding, estimate: Estimator, is_whole: bool) -> None:
        """`is_whole` is whether the search must run to its end, as a count does."""
        self._problem, self._areas, self._estimate = encoding.problem, encoding.areas, estimate
        self._is_outwaited = False
        is_cheap = is_whole and len(self._problem.cells) <= MOST_FLAT_CELLS
        is_worth_a_look = self._problem.lattice.can_tip or is_cheap
        self._may_be_scarce = is_worth_a_look and suits_scarcity(self._problem, self._areas)

    def review(self, plan: Plan, spent: int) -> Review:
        problem = self._problem
        if self._is_outwaited:
            return (yield from self._best_by_scarcity(plan, spent)), inf
        if not (self._may_be_scarce or self._has_rival_sweeps()):
            return plan, inf
        guess, effort = self._estimate(plan, SAMPLES)
        yield effort
        if guess < WORTH_TRIALS:
            return plan, inf
        if plan.by_scarcity and not self._has_many_copies():
            return (yield from self._best_by_scarcity(plan, spent)), inf
        swept, patience = plan, inf
        if plan.by_scarcity:
            order = part_by_part(problem, plan.order)
            swept = pins(problem)[0]._replace(order=order)
        if self._may_be_scarce:
            other, effort = self._estimate(
                swept if plan.by_scarcity else scarce_plans(problem)[0], SAMPLES // 3
            )
            yield effort
            scarce, guess = (guess, other) if plan.by_scarcity else (other, guess)
            patience, self._is_outwaited = self._patience(guess, scarce), True
            if patience < max(spent, scarce / 8 * plan.by_scarcity):
                return (yield from self._best_by_scarcity(plan, spent)), inf
        if self._has_rival_sweeps():
            is_exact = all(kind.least == kind.most for kind in problem.kinds)
            if (
                not is_exact
                and patience == inf
                and spent < (due := min(100 * effort, LONGEST_WAIT))
            ):
                self._is_outwaited = False
                return swept, due  # Merging may well finish it for less than the trials cost.
            samples = (
                int(min(4000, max(SAMPLES, min(guess, patience) / (20 * MILLISECOND))))
                if is_exact
                else SAMPLES
            )
            swept = yield from self._best_sweep(swept, samples, spent * (swept is plan))
        return swept, spent + patience

    def _has_rival_sweeps(self) -> bool:
        """With few kinds to keep count of, the merging of states decides, unseen by any trial."""
        kinds = self._problem.kinds
        return (
            len(kinds) >= 4
            and sum(kind.least > 0 or self._problem.can_run_out(kind) for kind in kinds) >= 3
        )

    def _has_many_copies(self) -> bool:
        kinds = self._problem.kinds
        return (
            sum(kind.most for kind in kinds) > 1.5 * len(kinds)
            or len(kinds) < 4
            or 2 * len(self._problem.cells) < sum(kind.most * kind.size for kind in kinds)
        )

    def _patience(self, swept: float, scarce: float) -> float:
        """How long the sweep gets, before the search by scarcity takes over."""
        is_solid, has_copies = self._problem.lattice.can_tip, self._has_many_copies()
        least_share = 0 if not has_copies else 1 / 30 if is_solid else 1 / 4
        patience = scarce * max(4 * scarce / max(swept, 1), least_share)
        return (
            patience
            if swept > (2 if is_solid else 6) * scarce and patience <= LONGEST_WAIT
            else inf
        )

    def _best_by_scarcity(self, plan: Plan, spent: int) -> Generator[int, None, Plan]:
        """Each round keeps the best third of the pins, while that costs little beside the work."""
        rivals = [plan if at == plan else at for at in scarce_plans(self._problem)[:16]]
        samples, own, cost = SAMPLES // 3, inf, 0
        while len(rivals) > 1:
            ranked = []
            for rival in rivals:
                guess, effort = self._estimate(rival, samples)
                ranked.append((guess, rival))
                own, cost = guess if rival is plan else own, cost + effort
                yield effort
            ranked.sort(key=lambda pair: pair[0])
            rivals, samples = [rival for _, rival in ranked[: len(ranked) // 3 + 1]], 3 * samples
            if 8 * cost > ranked[0][0] or len(ranked) <= 2:
                is_worth_it = ranked[0][0] < 0.85 * own and own - ranked[0][0] > 2 * spent
                return rivals[0] if is_worth_it else plan
        return rivals[0]

    def _best_sweep(self, plan: Plan, samples: int, spent: int) -> Generator[int, None, Plan]:
        problem = self._problem
        widths = {
            tuple(part_by_part(problem, order)): width
            for order, width in islice(orders_with_widths(problem), 16)
        }

        def ranked(plans: Iterable[Plan], samples: int) -> Ranking:
            found = []
            for each in plans:
                guess, effort = self._estimate(each, samples)
                # A wider sweep merges fewer states: by about this power of its width.
                found.append((guess * widths[tuple(each.order)] ** 2.5, each))
                yield effort
            return sorted(found, key=lambda pair: pair[0])

        leaders = (yield from ranked((plan._replace(order=list(at)) for at in widths), samples))[:3]
        repinned = [
            pin._replace(order=leaders[0][1].order) for pin in pins(problem, self._areas)[1:4]
        ]
        finalists = [plan, *(each for _, each in leaders if each != plan), *repinned]
        final = yield from ranked(finalists, 3 * samples)
        (least, best), own = final[0], next(guess for guess, each in final if each is plan)
        # A change throws away what the sweep has learnt, so it must promise a clear gain.
        return best if least < 0.8 * own and own - least > 3 * spent else plan
