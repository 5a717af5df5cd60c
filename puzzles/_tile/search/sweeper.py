"""A sweep that is run a slice at a time, and that looks for a better plan if the work drags on."""

from collections.abc import Generator, Mapping
from itertools import islice
from typing import Self

from puzzles._core.control import Control
from puzzles._native import memory
from puzzles._native.tile import Sweep
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.plans import Plan, orders, orders_with_widths, part_by_part, pins
from puzzles._tile.search.race import MILLISECOND

_MEMO_ELEVENTHS, _DIAGRAM_ELEVENTHS = 8, 3  # Of the memory budget.
BESIDE_THE_BEAM = 0.5  # The share of the memo's bytes that leaves the beam its room.

_FIRST_SLICE, _LONGEST_SLICE = 3 * MILLISECOND, 200 * MILLISECOND
# The last few pieces are quicker to try again than to fetch from memory.
_PIECES_REDONE, _MOST_CELLS_REDONE = 3, 18
_BEFORE_TRIALS = 25 * MILLISECOND
_WORTH_TRIALS = 300 * MILLISECOND
_ORDERS_TRIED, _PINS_TRIED = 16, 4
_FEWEST_SAMPLES, _MOST_SAMPLES, _EFFORT_A_SAMPLE = 150, 4000, 200_000
_MERGING_LOST = 2.5  # A wider sweep merges fewer states: by its width to this power, roughly.
_FEWEST_KINDS_TRIED = 4  # With fewer, the merging of states decides, and a trial cannot see that.


def setting_up(cover: Cover) -> int:
    """The effort of making a sweep."""
    placements = len(cover.cells) * sum(len(kind.shapes) for kind in cover.kinds)
    return MILLISECOND // 2 + 60 * len(cover.cells) + placements


class Sweeper:
    """`sweep` and `plan` are those in use, and will not change once it `is_tried`.

    A `hasty` one has its first slice before it plans with care: most boards give up a solution
    sooner than that could pay. `memo_share` is its share of the memory for states.
    """

    def __init__(
        self,
        encoding: Encoding,
        control: Control,
        plan: Plan | None = None,
        *,
        limbs: int = 1,
        shared: bool = False,
        hasty: bool = False,
        memo_share: float = 1,
    ) -> None:
        self.encoding, self._control = encoding, control
        self._limbs, self._shared = limbs, shared
        self._memo_bytes = int(memory.budget() // 11 * _MEMO_ELEVENTHS * memo_share)
        cover = encoding.cover
        pieces = sum(kind.most for kind in cover.kinds) or 1
        area = sum(kind.most * kind.size for kind in cover.kinds)
        self._fewest_remembered = min(_MOST_CELLS_REDONE, _PIECES_REDONE * area // pieces) + 1
        self._pins: list[Plan] = []
        self._is_hasty = hasty
        self.plan = plan or (Plan(next(orders(cover))) if hasty else self._careful_plan())
        self.sweep = self._sweep_for(self.plan)
        self.is_tried = bool(plan) or len(cover.kinds) < _FEWEST_KINDS_TRIED
        self._spent = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.sweep.close()

    @property
    def slice(self) -> int:
        """The effort to allow the next call."""
        return min(_LONGEST_SLICE, max(_FIRST_SLICE, self._spent // 4))

    def is_due_to_split(self, patience: int) -> bool:
        """Whether its plan is final, and it has spent this much effort."""
        return self.is_tried and self._spent >= patience

    def rest(self) -> Generator[int, None, None]:
        """Accounts for a call that used up its slice, and perhaps changes the plan."""
        effort = self.slice
        self._spent += effort
        yield effort
        if self._is_hasty:
            self._is_hasty = False
            self._change_to(self._careful_plan())
        if not self.is_tried and self._spent >= _BEFORE_TRIALS:
            yield from self._improve_plan()
            self.is_tried = True

    def _improve_plan(self) -> Generator[int, None, None]:
        """The longer the work looks, the more samples the trials can afford."""
        cover, control = self.encoding.cover, self._control
        guess = self.sweep.estimate(control, _FEWEST_SAMPLES)
        if guess < _WORTH_TRIALS:
            return
        samples = int(min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, guess / _EFFORT_A_SAMPLE)))
        widths = {
            tuple(part_by_part(cover, order)): width
            for order, width in islice(orders_with_widths(cover), _ORDERS_TRIED)
        }
        rivals = [self.plan._replace(order=list(order)) for order in widths]
        leaders = (yield from self._ranked(rivals, widths, samples))[:3]
        repinned = [pin._replace(order=leaders[0][1].order) for pin in self._pins[1:]]
        finalists = [self.plan, *(plan for _, plan in leaders if plan != self.plan), *repinned]
        ranked = yield from self._ranked(finalists, widths, 3 * samples)
        (least, best), own = ranked[0], next(e for e, plan in ranked if plan is self.plan)
        # A change throws away what the sweep has learnt, so it must promise a clear gain.
        if least < 0.8 * own and own - least > 3 * self._spent:
            self._change_to(best)

    def _careful_plan(self) -> Plan:
        cover = self.encoding.cover
        self._pins = pins(cover, self.encoding.area_cells)[:_PINS_TRIED]
        return self._pins[0]._replace(order=part_by_part(cover, next(orders(cover))))

    def _change_to(self, plan: Plan) -> None:
        self.sweep.close()
        self.plan, self.sweep = plan, self._sweep_for(plan)

    def _ranked(
        self, plans: list[Plan], widths: Mapping[tuple[int, ...], float], samples: int
    ) -> Generator[int, None, list[tuple[float, Plan]]]:
        found = []
        for plan in plans:
            nodes = self._control.nodes
            with self._sweep_for(plan) as trial:
                handicap = widths[tuple(plan.order)] ** _MERGING_LOST
                found.append((handicap * trial.estimate(self._control, samples), plan))
            yield setting_up(self.encoding.cover) + 2 * (self._control.nodes - nodes)
        return sorted(found, key=lambda pair: pair[0])

    def _sweep_for(self, plan: Plan) -> Sweep:
        cells, numbers = self.encoding.cover.cells, self.encoding.cover.numbers
        images = [[numbers[symmetry.cells[at]] for at in cells] for symmetry in plan.symmetries]
        return Sweep(
            self.encoding.problem,
            plan.order,
            self._control,
            pinned=plan.pinned + self.encoding.areas if images else -1,
            symmetries=[range(len(cells)), *images] if images else [],
            fewest_remembered=self._fewest_remembered,
            memo_bytes=self._memo_bytes,
            diagram_bytes=memory.budget() // 11 * _DIAGRAM_ELEVENTHS,
            limbs=self._limbs,
            shared=self._shared,
            brief=self._is_hasty,
        )
