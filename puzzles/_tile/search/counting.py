"""The number of solutions of one cover."""

from collections.abc import Callable, Generator

from puzzles._core.control import Control
from puzzles._native.tile import UNLIMITED
from puzzles._tile.search.areas import can_add_up
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.finding import disproof
from puzzles._tile.search.race import MILLISECOND, Contender, after, finish, race
from puzzles._tile.search.sweeper import Sweeper

_SHORT_COUNT = 5 * MILLISECOND

Finisher = Callable[[Sweeper, Control], int]
"""Takes over a count that proves long, to share it out."""


def count_cover(
    cover: Cover,
    control: Control,
    limit: int | None = None,
    finisher: Finisher | None = None,
    *,
    shared: bool = False,
    patience: int = 0,
) -> int:
    """The number of solutions, or `limit` if there are that many. A `finisher` takes over once the
    count has spent the effort `patience`."""
    if not can_add_up(cover):
        return 0
    if not cover.cells:
        return 1
    encoding, limbs = Encoding(cover.narrowed()), 1
    while True:
        try:
            with Sweeper(
                encoding, control, limbs=limbs, shared=shared, hasty=bool(limit)
            ) as sweeper:
                counting = _count(sweeper, control, limit)
                otherwise = after(
                    _SHORT_COUNT, _zero_or_finished(sweeper, control, finisher, patience)
                )
                return finish(race([(1, counting), (0.25, otherwise)]), control) or 0
        except OverflowError:
            limbs = 2 * limbs + 1


def _count(sweeper: Sweeper, control: Control, limit: int | None) -> Generator[int, None, int]:
    enough = limit if limit and limit < UNLIMITED else 0
    while True:
        total = sweeper.sweep.count(control, enough=enough, effort=sweeper.slice)
        if sweeper.sweep.found >= enough > 0:
            return enough
        if not sweeper.sweep.paused:
            return min(total, limit or total)
        yield from sweeper.rest()


def _zero_or_finished(
    sweeper: Sweeper, control: Control, finisher: Finisher | None, patience: int
) -> Contender[int]:
    """A finisher never hands back, so it waits until no proof and no better plan is to come."""
    zero = yield from _zero(sweeper, control)
    if zero is not None or not finisher:
        return zero
    while not sweeper.is_due_to_split(patience):
        yield MILLISECOND
    return finisher(sweeper, control)


def _zero(sweeper: Sweeper, control: Control) -> Contender[int]:
    """0, if there is a proof of it. It gives up as soon as the sweep meets a solution."""
    proving = disproof(sweeper.encoding.cover, control)
    while not sweeper.sweep.found:
        try:
            yield next(proving)
        except StopIteration as end:
            return 0 if end.value else None
    return None
