"""Lets several engines take turns, since none is best on every board.

An engine at work is a generator. To say "not yet" it yields the effort of its last step, in the
units of csrc/tile/tile.h. It returns its result, or None to withdraw: it does not suit the problem,
or has nothing more to offer. Effort does not depend on the clock, so the same engine wins on every
run.
"""

from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from typing import NamedTuple, TypeVar

from puzzles._core.control import Control
from puzzles._tile.rules.problem import Solution
from puzzles._tile.rules.proofs import Proof

R = TypeVar("R")

Search = Generator[int, None, R | None]

MILLISECOND = 10_000  # Of effort, roughly.


class Verdict(NamedTuple):
    """Where there is no solution, there may be a proof. Without one, every way was tried."""

    solution: Solution | None
    proof: Proof | None = None


NO_SOLUTION = Verdict(None)


def race(entries: Iterable[tuple[float, Search[R]]]) -> Search[R]:
    """The first result. Each entry has a share of the effort, and a search."""
    with ExitStack() as running:
        shares = {running.enter_context(closing(each)): share for share, each in entries}
        spent = dict.fromkeys(shares, 0.0)
        while spent:
            search = min(spent, key=spent.__getitem__)
            try:
                effort = next(search)
            except StopIteration as end:
                result: R | None = end.value
                if result is not None:
                    return result
                del spent[search]
            else:
                spent[search] += effort / shares[search]
                yield effort
    return None


def beside(leader: Search[R], share: float, other: Search[R]) -> Search[R]:
    """A race that lasts only until the leader withdraws. `other` gets that share of the leader's
    effort, and can be taken up again afterwards."""
    owed = 0.0
    while True:
        try:
            effort = next(leader)
        except StopIteration as end:
            result: R | None = end.value
            return result
        yield effort
        owed += share * effort
        while owed > 0:
            try:
                effort = next(other)
            except StopIteration as end:
                result = end.value
                return (yield from leader) if result is None else result
            owed -= effort
            yield effort


def after(effort: int, search: Search[R]) -> Search[R]:
    """The search, which sits out as if it had spent this effort already."""
    yield effort
    return (yield from search)


def within(effort: float, search: Search[R]) -> Search[R]:
    """The search, until it has spent this effort. It can be taken up again afterwards."""
    try:
        while effort > 0:
            step = next(search)
            effort -= step
            yield step
    except StopIteration as end:
        result: R | None = end.value
        return result
    return None


def finish(search: Generator[int, None, R], control: Control) -> R:
    """Runs a search to its end."""
    with closing(search):
        try:
            while True:
                next(search)
                control.poll()
        except StopIteration as end:
            result: R = end.value
            return result
