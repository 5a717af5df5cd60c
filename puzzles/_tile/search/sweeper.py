"""A sweep that is run a slice at a time, and that looks for a better plan if the work drags on."""

from collections.abc import Generator
from itertools import islice
from typing import Self

from puzzles._core.control import Control
from puzzles._native.tile import Sweep
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.plans import Plan, orders, pins
from puzzles._tile.search.race import MILLISECOND

MEMO_BYTES = 512 << 20
DIAGRAM_BYTES = 192 << 20

_FIRST_SLICE, _LONGEST_SLICE = 3 * MILLISECOND, 200 * MILLISECOND
# After this much effort, each plan gets a trial with this many samples.
_TRIALS = ((60 * MILLISECOND, 200), (1500 * MILLISECOND, 4000))
_PINS_TRIED = 4
_FEWEST_KINDS_TRIED = 4  # With fewer, the merging of states decides, and a trial cannot see that.


class Sweeper:
    """`sweep` and `plan` are those in use. `memo_share` is its share of the memory for states."""

    def __init__(
        self,
        encoding: Encoding,
        control: Control,
        plan: Plan | None = None,
        *,
        limbs: int = 1,
        shared: bool = False,
        memo_share: float = 1,
    ) -> None:
        self.encoding, self._control = encoding, control
        self._limbs, self._shared, self._memo_bytes = limbs, shared, int(MEMO_BYTES * memo_share)
        cover = encoding.cover
        self._pins = [] if plan else pins(cover)[:_PINS_TRIED]
        self.plan = plan or self._pins[0]._replace(order=next(orders(cover)))
        self.sweep = self._sweep_for(self.plan)
        may_change = not plan and len(cover.kinds) >= _FEWEST_KINDS_TRIED
        self._trials = list(_TRIALS) if may_change else []
        self._spent = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.sweep.close()

    @property
    def slice(self) -> int:
        """The effort to allow the next call."""
        return min(_LONGEST_SLICE, max(_FIRST_SLICE, self._spent // 4))

    @property
    def is_tried(self) -> bool:
        """Whether the plan has had its first trial, if it is to have one."""
        return len(self._trials) < len(_TRIALS)

    def rest(self) -> Generator[int, None, None]:
        """Accounts for a call that used up its slice, and perhaps changes the plan."""
        effort = self.slice
        self._spent += effort
        yield effort
        if self._trials and self._spent >= self._trials[0][0]:
            yield from self.improve_plan()

    def improve_plan(self) -> Generator[int, None, None]:
        _, samples = self._trials.pop(0)
        cover = self.encoding.cover
        effort = 3 * MILLISECOND // 2 + samples * len(cover.cells) // 3
        best = self.plan
        # A change throws away what the sweep has learnt, so it must promise a clear gain.
        least = 0.7 * self.sweep.estimate(self._control, samples)
        for varied in ("order", "pin"):
            rivals = [pin._replace(order=best.order) for pin in self._pins]
            if varied == "order":
                rivals = [best._replace(order=order) for order in islice(orders(cover), 16)]
            for plan in rivals:
                if plan != self.plan:
                    with self._sweep_for(plan) as trial:
                        if (estimate := trial.estimate(self._control, samples)) < least:
                            best, least = plan, estimate
                    yield effort
        if best != self.plan:
            self.sweep.close()
            self.plan, self.sweep = best, self._sweep_for(best)

    def _sweep_for(self, plan: Plan) -> Sweep:
        cells, numbers = self.encoding.cover.cells, self.encoding.cover.numbers
        images = [[numbers[symmetry.cells[at]] for at in cells] for symmetry in plan.symmetries]
        return Sweep(
            self.encoding.problem,
            plan.order,
            self._control,
            pinned=plan.pinned,
            symmetries=[range(len(cells)), *images] if images else [],
            memo_bytes=self._memo_bytes,
            diagram_bytes=DIAGRAM_BYTES,
            limbs=self._limbs,
            shared=self._shared,
        )
