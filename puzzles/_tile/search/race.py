"""Lets several ways of settling a puzzle take turns, since none is best on every board.

A contender is a generator. It yields the effort of each step, in the units of csrc/tile/tile.h, and
returns a verdict, or None if it gives up. Effort does not depend on the clock, so the same
contender wins on every run.
"""

from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from typing import TypeVar

from puzzles._core.control import Control

V = TypeVar("V")

Contender = Generator[int, None, V | None]

MILLISECOND = 10_000  # Of effort, roughly.


def race(entries: Iterable[tuple[float, Contender[V]]]) -> Contender[V]:
    """The first verdict. Each entry has a share of the effort, and a contender."""
    with ExitStack() as running:
        shares = {running.enter_context(closing(each)): share for share, each in entries}
        spent = dict.fromkeys(shares, 0.0)
        while spent:
            contender = min(spent, key=spent.__getitem__)
            try:
                effort = next(contender)
            except StopIteration as end:
                verdict: V | None = end.value
                if verdict is not None:
                    return verdict
                del spent[contender]
            else:
                spent[contender] += effort / shares[contender]
                yield effort
    return None


def after(effort: int, contender: Contender[V]) -> Contender[V]:
    """The contender, which sits out as if it had spent this effort already."""
    yield effort
    return (yield from contender)


def within(effort: float, contender: Contender[V]) -> Contender[V]:
    """The contender, which gives up once it has spent this effort."""
    with closing(contender):
        try:
            while effort > 0:
                effort -= (step := next(contender))
                yield step
        except StopIteration as end:
            verdict: V | None = end.value
            return verdict
    return None


def finish(contender: Generator[int, None, V], control: Control) -> V:
    with closing(contender):
        try:
            while True:
                next(contender)
                control.poll()
        except StopIteration as end:
            verdict: V = end.value
            return verdict
